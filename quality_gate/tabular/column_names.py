"""What the heading of a column says about its numbers."""

import re

_IN_PERCENT = r"(_(pct|percent|percentage))?"
_LINE_COVERAGE = re.compile(rf"((line|test|code)_?)?(cov|cover|coverage){_IN_PERCENT}|line_rate|percent_covered")
_PART = r"(lines?|branch(es)?|statements?|stmts|functions?|funcs|methods?|conditions?|instructions?|mutation)"
_OTHER_COVERAGE = re.compile(rf"{_PART}_?(cov|coverage|covered|rate){_IN_PERCENT}|covered(_{_PART})?")
# As Istanbul heads its columns.
_PERCENT_OF_PART = re.compile(rf"% *{_PART}")


def identifier_of(column: str) -> str:
    """In lower case, with `_` between the words."""
    if part := _PERCENT_OF_PART.fullmatch(column.lower()):
        return f"{part[1].replace('lines', 'line')}_coverage"
    name = "_".join(re.findall(r"[^\W_]+", column.lower()))
    return name if name.isidentifier() else f"metric_{name}".rstrip("_")


def is_line_coverage(column: str) -> bool:
    return _LINE_COVERAGE.fullmatch(identifier_of(column)) is not None


def is_coverage(column: str) -> bool:
    """Of lines, branches or anything else. More of it is better."""
    return is_line_coverage(column) or _OTHER_COVERAGE.fullmatch(identifier_of(column)) is not None
