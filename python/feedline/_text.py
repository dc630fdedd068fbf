"""Makes names safe to show."""

_RAW_BYTES = range(0xDC80, 0xDD00)  # How Python holds the bytes of a name that is not UTF-8.


def _escaped(character: str) -> str:
    if ord(character) in _RAW_BYTES:
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode()


def printable(text: str) -> str:
    """One line, in which control characters and stray bytes are written as escapes."""
    return "".join(c if c.isprintable() else _escaped(c) for c in text)
