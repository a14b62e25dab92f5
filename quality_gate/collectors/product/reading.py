"""One pass of lizard over a text, which also keeps every token with its line and every function with its tokens."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from lizard import FileInfoBuilder, preprocessing
from lizard_ext import lizardcognitive, lizardns
from lizard_languages import get_reader_for

from quality_gate.collectors.product import decisions
from quality_gate.collectors.product.content import MAX_NESTING
from quality_gate.languages import Language

DIRECTIVE = "quality-gate:"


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
    directive_comments: list[tuple[int, str]] = field(default_factory=list)
    finished: bool = False
    left_open: bool = False


class _Context(FileInfoBuilder):  # type: ignore[misc]
    """Notes where in the tokens each function begins and ends."""

    current_function: Any

    def __init__(self, filename: str, reading: Reading) -> None:
        super().__init__(filename)
        self.reading = reading
        reading.top = self.global_pseudo_function

    def try_new_function(self, name: str) -> None:
        super().try_new_function(name)
        self.reading.spans[self.current_function] = Span(self.current_function, len(self.reading.tokens))

    def end_of_function(self) -> None:
        if span := self.reading.spans.get(self.current_function):
            span.finish = len(self.reading.tokens)
        super().end_of_function()


def read(text: str, language: Language, reader_extension: str) -> Reading:
    """If lizard fails part of the way, the result holds what came before."""
    reading = Reading()
    filename = f"source.{reader_extension}"
    context = _Context(filename, reading)
    reader = get_reader_for(filename)(context)
    try:
        tokens = _record(preprocessing(reader.generate_tokens(text), reader), reader, reading, language)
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


def _record(tokens: Iterable[str], reader: Any, reading: Reading, language: Language) -> Iterator[str]:
    """Stands in for lizard's comment, line, token and condition stages.

    It is one loop because it runs for every token. lizard's own comment stage also obeys markers in comments,
    and takes a form feed for a line end.
    """
    context, seen = reader.context, reading.tokens
    keep, keep_line = seen.append, reading.lines.append
    rules = decisions.rules_for(language.name, reader.conditions)
    notable = {*rules, "{", "}"}
    line = context.current_line = 1
    fresh, depth = True, 0
    for token in tokens:
        if token == "\n":
            line = context.current_line = line + 1
            fresh = True
            if type(token) is str:  # A line end inside Python's brackets has a type of its own.
                reading.line_starts.append(len(seen))
            continue
        if token[:1] in "/#= \t" and _is_trivia(token, reader, reading, line):
            if breaks := token.count("\n"):
                line = context.current_line = line + breaks
                fresh = True
            continue
        keep_line(line)
        if "\n" in token:
            reading.multiline.append(len(seen))
            line = context.current_line = line + token.count("\n")
            fresh = True
        elif token in notable:
            if token == "{":
                depth += 1
                if depth > MAX_NESTING:
                    raise TooDeepError
            elif token == "}":
                depth -= 1
            elif not getattr(token, "is_member_name", False):
                context.add_condition(rules[token](seen, fresh))
        keep(token)
        context.newline, fresh = fresh, False
        context.current_function.end_line = line
        yield token


def _is_trivia(token: str, reader: Any, reading: Reading, line: int) -> bool:
    if token == "=":
        return False
    if reader.get_comment_from_token(token) is None:
        return not token
    if DIRECTIVE in token:
        reading.directive_comments.append((line, token))
    if "\n" in token and hasattr(reader, "multiline_comment"):
        reader.multiline_comment(token.count("\n"))
    return True
