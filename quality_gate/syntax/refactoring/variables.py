"""Which variable each name means, from syntax alone. A set of variables is an integer with a bit for each."""

from dataclasses import dataclass, field
from enum import Enum

from quality_gate.syntax.refactoring.dialect import Dialect
from quality_gate.syntax.text import ByteRange

type VariableSet = int


class Use(Enum):
    READ = "read"
    WRITE = "write"
    DECLARE = "declare"
    RESERVE = "reserve"
    """Declares it without a value."""
    MUTATE = "mutate"
    """Changes a member of it, which a copy would not pass on."""
    CALL = "call"
    """Calls a method of it."""


@dataclass(slots=True, eq=False)
class VariableScope:
    extent: ByteRange
    parent: VariableScope | None
    is_function: bool = False
    variables: dict[str, Variable] = field(default_factory=dict)
    shared: set[str] = field(default_factory=set)
    """Names that it assigns without making them its own: Python's `nonlocal`."""

    @property
    def function(self) -> VariableScope:
        """The innermost function or lambda."""
        scope = self
        while scope.parent and not scope.is_function:
            scope = scope.parent
        return scope

    def find(self, name: str) -> Variable | None:
        scope: VariableScope | None = self
        while scope and name not in scope.variables:
            scope = scope.parent
        return scope.variables[name] if scope else None


@dataclass(slots=True, eq=False)
class Variable:
    name: str
    bit: VariableSet
    scope: VariableScope


@dataclass(slots=True, eq=False)
class Access:
    """One use of a name."""

    name: str
    use: Use
    byte: int
    scope: VariableScope
    is_conditional: bool
    """It stands in a part of an expression that may not be evaluated."""
    variable: Variable | None = None
    """None for a global, a field or a function."""

    @property
    def bit(self) -> VariableSet:
        return self.variable.bit if self.variable else 0

    @property
    def is_captured(self) -> bool:
        """Whether it is in a closure, and the variable is from outside that."""
        return self.variable is not None and self.variable.scope.function is not self.scope.function

    @property
    def sets(self) -> bool:
        return self.use in (Use.WRITE, Use.DECLARE)


def resolve(accesses: list[Access], dialect: Dialect) -> list[Variable]:
    """Fills in `Access.variable`. The accesses are in the order in which they are evaluated."""
    resolver = _Resolver(dialect)
    if dialect.variables == "function":
        for access in accesses:
            resolver.bind_in_whole_function(access)
    for access in accesses:
        access.variable = resolver.variable_of(access)
    if dialect.declarations_hoist:
        for access in accesses:
            access.variable = access.variable or access.scope.find(access.name)
    return resolver.variables


@dataclass
class _Resolver:
    dialect: Dialect
    variables: list[Variable] = field(default_factory=list)

    def bind_in_whole_function(self, access: Access) -> None:
        function = access.scope.function
        is_own = access.name not in function.shared and access.name not in function.variables
        if is_own and access.use in (Use.WRITE, Use.RESERVE):
            self._declare(access.name, function)

    def variable_of(self, access: Access) -> Variable | None:
        name, scope = access.name, access.scope
        if access.use in (Use.DECLARE, Use.RESERVE):
            known = scope.variables.get(name) if self.dialect.redeclaring_assigns else None
            return known or self._declare(name, scope)
        if known := scope.find(name):
            return known
        if access.sets and self.dialect.variables == "closure":
            return self._declare(name, scope.function)
        if self.dialect.reading_declares:
            # Nothing else sets it, so it is passed by reference here.
            access.use = Use.WRITE
            return self._declare(name, scope.function)
        return None

    def _declare(self, name: str, scope: VariableScope) -> Variable:
        variable = scope.variables[name] = Variable(name, 1 << len(self.variables), scope)
        self.variables.append(variable)
        return variable
