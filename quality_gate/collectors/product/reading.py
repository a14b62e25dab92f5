"""One pass of lizard over a text, which also keeps every token with its line and every function with its tokens."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from keyword import kwlist, softkwlist
from operator import attrgetter
from typing import Any

from lizard import FileInfoBuilder, preprocessing
from lizard_ext import lizardcognitive, lizardns
from lizard_languages import get_reader_for

from quality_gate.collectors.product import decisions
from quality_gate.collectors.product.content import MAX_NESTING


class TooDeepError(Exception):
    pass


@dataclass(slots=True)
class Span:
    """A function as a range of tokens, from just after its name."""

    info: Any
    """lizard's FunctionInfo."""
    begin: int
    finish: int = -1
    """Negative if lizard never reached its end, or found that it was no function."""


@dataclass
class Reading:
    tokens: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """The line on which each token starts."""
    multiline: list[int] = field(default_factory=list)
    """Which tokens hold a line end."""
    line_starts: list[int] = field(default_factory=list)
    """Which tokens start a line; in Python, a statement."""
    spans: dict[Any, Span] = field(default_factory=dict)
    """All that lizard took for the start of a function."""
    top: Any = None
    """lizard's FunctionInfo for the top level."""
    comments: list[tuple[int, str]] = field(default_factory=list)
    """Each with its first line."""
    finished: bool = False
    left_open: bool = False


class _Context(FileInfoBuilder):  # type: ignore[misc]
    """Notes where in the tokens each function begins and ends."""

    current_function: Any

    def __init__(self, filename: str, reading: Reading) -> None:
        super().__init__(filename)
        self.reading = reading
        reading.top = self.global_pseudo_function

    # lizard finds these through `__getattr__`, which is slow, and asks for them on most lines.
    last_function = property(attrgetter("_nesting_stack.last_function"))
    current_nesting_level = property(attrgetter("_nesting_stack.current_nesting_level"))
    add_bare_nesting = property(attrgetter("_nesting_stack.add_bare_nesting"))
    with_namespace = property(attrgetter("_nesting_stack.with_namespace"))

    def try_new_function(self, name: str) -> None:
        super().try_new_function(name)
        self.reading.spans[self.current_function] = Span(self.current_function, len(self.reading.tokens))

    def end_of_function(self) -> None:
        if span := self.reading.spans.get(self.current_function):
            span.finish = len(self.reading.tokens)
        super().end_of_function()


def read(text: str, language: str, reader_extension: str) -> Reading:
    """If lizard fails part of the way, the result holds what came before."""
    reading = Reading()
    filename = f"source.{reader_extension}"
    context = _Context(filename, reading)
    reader = get_reader_for(filename)(context)
    try:
        tokens = decisions.respelled(reader.generate_tokens(text), language)
        tokens = _record(preprocessing(tokens, reader), reader, reading, language)
        if language == "python":
            tokens = _without_plain_names(tokens, reader, text)
        for extension in (lizardcognitive, lizardns):
            tokens = extension.LizardExtension()(tokens, reader)
        deque(reader(tokens, reader), maxlen=0)
        reading.finished = True
    except (TooDeepError, MemoryError):
        raise
    except RecursionError as error:
        raise TooDeepError from error
    except Exception:  # lizard's readers assume valid code, and fail in any way on the rest.
        reading.finished = False
    reading.left_open = bool(context.stacked_functions)
    listed = set(context.fileinfo.function_list)
    for info, span in reading.spans.items():
        if info not in listed:
            span.finish = -1
    return reading


def _record(tokens: Iterable[str], reader: Any, reading: Reading, language: str) -> Iterator[str]:
    """Stands in for lizard's comment, line, token and condition stages.

    It is one loop because it runs for every token. lizard's own comment stage also obeys markers in comments,
    and takes a form feed for a line end.
    """
    context, seen = reader.context, reading.tokens
    keep, keep_line = seen.append, reading.lines.append
    rules = decisions.rules_for(language, reader.conditions)
    notable = {*rules, "{", "}"}
    inspect = _Inspector(context, seen, rules).inspect
    comment_starts = "#=" if language == "ruby" else "#/"
    line = context.current_line = 1
    fresh = True
    for token in tokens:
        if token == "\n":
            line = context.current_line = line + 1
            fresh = True
            if type(token) is str:  # A line end inside Python's brackets has a type of its own.
                reading.line_starts.append(len(seen))
            continue
        if token[:1] in comment_starts and _is_trivia(token, reader, reading, line):
            line = context.current_line = line + token.count("\n")
            fresh = fresh or "\n" in token
            continue
        keep_line(line)
        if token in notable:
            token = inspect(token, fresh)
        elif "\n" in token:
            reading.multiline.append(len(seen))
            line = context.current_line = line + token.count("\n")
            fresh = True
        keep(token)
        context.newline, fresh = fresh, False
        context.current_function.end_line = line
        yield token


def _without_plain_names(tokens: Iterable[str], reader: Any, text: str) -> Iterator[str]:
    """Saves time: a Python name matters to lizard only in a signature, first on its line, or as a recursive call."""
    needed = {*kwlist, *softkwlist, "self", "cls", *re.findall(r"def\s+(\w+)", text)}
    context, in_signature = reader.context, False
    for token in tokens:
        if token == "def":
            in_signature = True
        elif context.newline:
            in_signature = in_signature and not reader.is_statement_line
        elif token.isidentifier() and not in_signature and token not in needed:
            continue
        yield token


@dataclass(slots=True)
class _Inspector:
    """Looks at the few tokens that are braces or may be decisions."""

    context: Any
    seen: list[str]
    rules: dict[str, decisions.Rule]
    depth: int = 0

    def inspect(self, token: str, starts_line: bool) -> str:
        if token == "{":
            self._open()
        elif token == "}":
            self.depth -= 1
        elif not getattr(token, "is_member_name", False):
            weight = self.rules[token](self.seen, starts_line)
            if weight is None and type(token) is str:
                return decisions.disguised(token)
            # lizard has plans for a token that it gave a type of its own, and may take the point back.
            self.context.current_function.cyclomatic_complexity += 1 if weight is None else weight
        return token

    def _open(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise TooDeepError
        context = self.context
        if self.seen and self.seen[-1] == "static" and not (context.stacked_functions or context.last_function):
            # lizard would charge Java's static block to the field before it, and count no cognitive complexity.
            context.current_function = context.global_pseudo_function


def _is_trivia(token: str, reader: Any, reading: Reading, line: int) -> bool:
    if reader.get_comment_from_token(token) is None:
        return not token
    reading.comments.append((line, token))
    if "\n" in token and hasattr(reader, "multiline_comment"):
        reader.multiline_comment(token.count("\n"))
    return True
