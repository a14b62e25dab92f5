"""Spells Scala's methods in the one way that lizard knows: with a parameter list, and with braces."""

import re

_WITHOUT_PARAMETERS = re.compile(r"\bdef +\w+(?:\[[^\n=(]{1,100}?\])?(?= *(?::|= |=$))", re.M)
_OPENS_A_BODY = re.compile(r"\s*(?:\)|(?:[\w@\[\]]+ +){0,5}def ).*=\s*")
_TRAILING_COMMENT = re.compile(r'(?= //[^"]*$)|$')


def with_plain_methods(text: str) -> str:
    lines = _WITHOUT_PARAMETERS.sub(r"\g<0>()", text).split("\n")
    for head in [number for number, line in enumerate(lines) if _OPENS_A_BODY.fullmatch(line)]:
        body = _indented_below(lines, head)
        # A long string need not keep the indent, and would swallow the brace.
        if body and sum(lines[number].count('"""') for number in body) % 2 == 0:
            lines[head] += " {"
            lines[body[-1]] = _TRAILING_COMMENT.sub(" }", lines[body[-1]], count=1)
    return "\n".join(lines)


def _indented_below(lines: list[str], head: int) -> list[int]:
    """The lines of code of the block that a line opens."""
    body = []
    for number in range(head + 1, len(lines)):
        code = lines[number].lstrip()
        if code and not code.startswith(("//", "/*", "*")):
            if _indent(lines[number]) <= _indent(lines[head]):
                break
            body.append(number)
    return body


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
