"""How a range of a function's text uses its variables, and how the text around it does."""

from bisect import bisect_left
from collections import defaultdict
from functools import reduce
from itertools import accumulate
from operator import attrgetter, or_

from quality_gate.syntax.refactoring.steps import holds, overlap
from quality_gate.syntax.refactoring.survey import Survey
from quality_gate.syntax.refactoring.variables import Access, Use, VariableSet
from quality_gate.syntax.text import ByteRange


class Usage:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._accesses = sorted((access for access in survey.accesses if access.variable), key=attrgetter("byte"))
        self._bytes = [access.byte for access in self._accesses]
        self._in_order = list(dict.fromkeys(access.variable for access in self._accesses if access.variable))
        self._captures = [access for access in self._accesses if access.is_captured]
        self._by_closure, self._by_scope = defaultdict[ByteRange, int](int), defaultdict[ByteRange, int](int)
        for access in self._captures:
            self._by_closure[access.scope.function.extent] |= access.bit
        for variable in (variable for variable in survey.variables if variable.scope.parent):
            self._by_scope[variable.scope.extent] |= variable.bit
        self._references, self._records = survey.bits_under("reference"), survey.bits_under("record")
        sets = [access.bit if access.sets else 0 for access in self._accesses]
        self._set_until = list(accumulate(sets, or_, initial=0))
        self._set_from = list(accumulate(reversed(sets), or_, initial=0))[::-1]
        self._used_from = list(accumulate((access.bit for access in reversed(self._accesses)), or_, initial=0))[::-1]

    def names(self, variables: VariableSet) -> tuple[str, ...]:
        """In the order in which the function first names them."""
        return tuple(variable.name for variable in self._in_order if variable.bit & variables)

    def used(self, extent: ByteRange, *uses: Use) -> VariableSet:
        return sum({access.bit for access in self._within(extent) if access.use in uses})

    def local_to(self, extent: ByteRange) -> VariableSet:
        """Those that cannot be seen outside it."""
        return sum(bits for (first, last), bits in self._by_scope.items() if extent[0] <= first and last <= extent[1])

    def set_outside(self, extent: ByteRange) -> VariableSet:
        return self._set_until[self._index(extent[0])] | self._set_from[self._index(extent[1])]

    def changed_in_place(self, extent: ByteRange) -> VariableSet:
        """Those that may hold a record which a call would copy. A method may change the record that it is called on."""
        return (self.used(extent, Use.MUTATE) | (self.used(extent, Use.CALL) & self._records)) & ~self._references

    def declarations_needed_after(self, extent: ByteRange) -> VariableSet:
        """Those that it declares first and later code names, if only to assign them."""
        pending = self.used(extent, Use.DECLARE, Use.RESERVE) & ~self._set_until[self._index(extent[0])]
        pending &= self._used_from[self._index(extent[1])]
        needed = 0
        for access in self._accesses[self._index(extent[1]) :]:
            if not pending:
                break
            needed |= access.bit & pending if access.use is not Use.DECLARE else 0
            pending &= ~access.bit
        return needed

    def captured_outside(self, extent: ByteRange) -> VariableSet:
        return reduce(or_, (bits for closure, bits in self._by_closure.items() if not overlap(closure, extent)), 0)

    def parts_a_closure(self, extent: ByteRange, inputs: VariableSet, changed: VariableSet) -> bool:
        """Whether a closure and the code around it would be left with two copies of a variable that changes."""
        if self._survey.grammar.description.get("return_leaves_lambda"):
            # Such a language's lambdas are its loops, and are done when their statement is.
            return False
        set_later = self._set_from[self._index(extent[1])]
        for access in (access for access in self._captures if access.bit & (inputs | changed)):
            closure = access.scope.function.extent
            if holds(extent, closure):
                is_stale = access.bit & set_later or (access.sets and access.bit & changed)
            else:
                is_stale = closure[1] <= extent[0] and (access.sets or access.bit & changed)
            if is_stale:
                return True
        return False

    def _within(self, extent: ByteRange) -> list[Access]:
        return self._accesses[self._index(extent[0]) : self._index(extent[1])]

    def _index(self, byte: int) -> int:
        return bisect_left(self._bytes, byte)
