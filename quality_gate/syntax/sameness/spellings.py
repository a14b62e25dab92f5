"""One spelling for the literals that formatters write anew."""

import re
from collections.abc import Callable
from inspect import cleandoc

_STRING = re.compile(rb"([A-Za-z]*)('''|\"\"\"|['\"])(.*)\2", re.S)
_ESCAPE = re.compile(rb"\\(?:(['\"])|(x[0-9A-Fa-f]{2})|.)", re.S)
_DECIMAL = re.compile(rb"(\d*)(?:\.(\d*?)0*)?(?:e\+?(-?\d+))?([ji]?)")
_NAME = re.compile(rb"[A-Za-z_$][\w$]*")
_SPACE_IN_BRACES = re.compile(rb"""\{(?:" "|' ')\}""")
_LINE_BREAK = re.compile(rb"(?<![ \t])[ \t]*+\n[ \t\n]*+")
_QUOTED_OR_SPACE = re.compile(rb"""("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|[ \t](?:[ \t]|\\\n)*+""", re.S)


def string(text: bytes) -> bytes:
    if not (parts := _STRING.fullmatch(text)):
        return text
    prefix = bytes(sorted(parts[1].lower().replace(b"u", b"")))
    body = parts[3] if b"r" in prefix else _ESCAPE.sub(_unescaped, parts[3])
    return b'%b"%b"' % (prefix, body)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return escape[1] or (escape[0].lower() if escape[2] else escape[0])


def docstring(text: bytes) -> bytes:
    prefix, _, body = string(text).partition(b'"')
    if b"r" in prefix and b"\n" not in body:
        # Lexers keep their patterns in these.
        return string(text)
    lines = cleandoc(body[:-1].decode("utf-8", "replace")).strip().split("\n")
    return b'%b"%b"' % (prefix, "\n".join(map(str.rstrip, lines)).encode())


def unescaped_string(text: bytes) -> bytes:
    """A backslash in it is a backslash."""
    return b'"%b"' % text[1:-1]


def key(text: bytes) -> bytes:
    return text[1:-1] if _NAME.fullmatch(text[1:-1]) else string(text)


def number(text: bytes) -> bytes:
    """`1.0` stays apart from `1`."""
    text = text.lower()
    parts = _DECIMAL.fullmatch(text)
    if not parts or (parts[2] is None and parts[3] is None) or re.match(rb"0\d", text):
        return text
    return b"%b.%be%b%b" % (parts[1] or b"0", parts[2] or b"", parts[3] or b"0", parts[4])


def float_number(text: bytes) -> bytes:
    """Where `1.0` is `1`."""
    return number(text).removesuffix(b".e0")


def markup_text(text: bytes) -> bytes:
    """What JSX makes of the text between two tags: a line break is a space between words, and otherwise nothing."""
    return b" ".join(b" ".join(filter(None, _LINE_BREAK.split(part))) for part in _SPACE_IN_BRACES.split(text))


def directive(text: bytes) -> bytes:
    """Of a preprocessor: it matters whether there is white space, and not how much."""
    return (
        text
        if b'R"' in text or re.search(rb"<[^>]*\s[^>]*>\Z", text[-200:])
        else _QUOTED_OR_SPACE.sub(lambda match: match[1] or b" ", text)
    )


SPELLINGS: frozendict[str, Callable[[bytes], bytes]] = frozendict(
    {spell.__name__: spell for spell in (string, docstring, unescaped_string, key, number, float_number)}
)
