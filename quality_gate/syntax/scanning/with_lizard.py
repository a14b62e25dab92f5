"""Reads a language that has no grammar here with lizard, which finds functions by their tokens and builds no tree."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lizard import FileInfoBuilder, condition_counter, line_counter, preprocessing
from lizard_ext import lizardcognitive, lizardns
from lizard_languages import get_reader_for

from quality_gate.syntax.grammars.loading import PUNCTUATION
from quality_gate.syntax.limits import MAX_NESTING, TooDeepError
from quality_gate.syntax.reading.definitions import ANONYMOUS
from quality_gate.syntax.same_shape import digest


class ScannedFunction(NamedTuple):
    name: str
    first_line: int
    last_line: int
    metrics: dict[str, float]
    fingerprint: int


@dataclass
class ScannedFile:
    functions: list[ScannedFunction] = field(default_factory=list)
    """The code outside functions comes first."""
    code_lines: bytes = b""
    comments: list[tuple[int, str]] = field(default_factory=list)
    """Each with its first line."""
    fault: str | None = None


def scan(text: str, extension: str) -> ScannedFile:
    """Raises `TooDeepError`."""
    filename, result = f"source.{extension}", ScannedFile()
    context = FileInfoBuilder(filename)
    reader = get_reader_for(filename)(context)
    seen: list[tuple[int, str]] = []
    comments: list[str] = []
    try:
        tokens = _without_comments(preprocessing(reader.generate_tokens(text), reader), reader, comments)
        tokens = condition_counter(_recorded(line_counter(tokens, reader), context, seen), reader)
        for stage in (lizardcognitive, lizardns):
            tokens = stage.LizardExtension()(tokens, reader)
        deque(reader(tokens, reader), maxlen=0)
    except TooDeepError, MemoryError:
        raise
    except RecursionError as error:
        raise TooDeepError from error
    except Exception:  # lizard's readers assume valid code, and fail in any way on the rest.
        result.fault = "the reader failed part of the way through"
    result.comments = list(_with_lines(comments, text))
    counts = Counter(token for _, token in seen)
    if counts["{"] + counts["${"] != counts["}"]:
        result.fault = result.fault or "its braces do not match"
    line_count = text.count("\n") + (text[-1:] not in "\n")
    holding_code = {line + offset for line, token in seen for offset in range(token.rstrip().count("\n") + 1)}
    result.code_lines = bytes(line in holding_code for line in range(1, line_count + 1))
    result.functions = _functions(context, seen, result.code_lines)
    return result


def _without_comments(tokens: Iterable[str], reader: Any, comments: list[str]) -> Iterator[str]:
    """lizard's own stage obeys markers in comments, such as `GENERATED CODE`, and takes a form feed for a line end."""
    for token in tokens:
        if reader.get_comment_from_token(token) is None:
            yield token
        else:
            comments.append(token)
            yield from "\n" * token.count("\n")


def _with_lines(comments: list[str], text: str) -> Iterator[tuple[int, str]]:
    """Some readers hold a comment back until the next line of code, so its line is looked up in the text."""
    line, position = 1, 0
    for comment in comments:
        if (start := text.find(comment, position)) >= 0:
            line += text.count("\n", position, start)
            yield line, comment
            line, position = line + comment.count("\n"), start + len(comment)


def _recorded(tokens: Iterable[str], context: Any, seen: list[tuple[int, str]]) -> Iterator[str]:
    depth = 0
    for token in tokens:
        depth += (token == "{") - (token == "}")
        if depth > MAX_NESTING:
            raise TooDeepError
        if token.strip():
            seen.append((context.current_line - token.count("\n"), token))
        yield token


def _functions(context: Any, seen: list[tuple[int, str]], code_lines: bytes) -> list[ScannedFunction]:
    last_line, top = max(len(code_lines), 1), context.global_pseudo_function
    found = sorted(context.fileinfo.function_list, key=lambda info: (info.start_line, -info.end_line))
    found = [info for info in found if info.name != top.name]
    extents = {top: (1, last_line)}
    owners = [top] * (last_line + 1)
    for info in found:
        first = min(max(info.start_line, 1), last_line)
        last = min(max(info.end_line, first), last_line)
        extents[info] = first, last
        owners[first : last + 1] = [info] * (last - first + 1)
    own: dict[Any, list[tuple[int, str]]] = {info: [] for info in extents}
    for line, token in seen:
        own[owners[min(line, last_line)]].append((line, token))
    uses, functions = Counter[str](), []
    for info, extent in extents.items():
        name = "" if info is top else " ".join(info.name.replace("::", ".").split()) or ANONYMOUS
        uses[name] += 1
        tokens = [token for _, token in own[info] if token not in PUNCTUATION]
        metrics = {
            "cyclomatic": max(info.cyclomatic_complexity, 1),
            "cognitive": getattr(info, "cognitive_complexity", 0),
            "length": max(len({line for line, _ in own[info]}), info is not top),
            "tokens": len(tokens),
            "nesting": getattr(info, "max_nested_structures", 0),
            "parameters": 0 if info is top else info.parameter_count,
        }
        text = "".join(token for token in tokens if token != name.rpartition(".")[2]).encode("utf-8", "replace")
        fingerprint = digest(text, [metrics["cognitive"], metrics["nesting"]])
        functions.append(
            ScannedFunction(name if uses[name] == 1 else f"{name}#{uses[name]}", *extent, metrics, fingerprint)
        )
    return functions
