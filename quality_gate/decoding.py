"""The text of files that people type or export, which Windows may have saved with a byte order mark or as UTF-16."""

from json import detect_encoding
lazy import unicodedata


def as_utf8(data: bytes) -> bytes:
    """Without the mark. Bytes in an encoding that cannot be told stay as they are, for the reader to refuse."""
    encoding = detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding, "replace").encode()


def text_of(data: bytes, errors: str = "replace") -> str:
    """With a line feed at each line's end."""
    return as_utf8(data).decode(errors=errors).replace("\r\n", "\n").replace("\r", "\n")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
