"""A browser's text may hold half an emoji, which is no character, and which would spoil its whole message."""

import re

# An escaped backslash or a whole pair, which are kept, or else half of a pair.
_ESCAPES = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)


def with_whole_characters(json: str | bytes | bytearray) -> bytes:
    """The JSON, with U+FFFD in place of each such half."""
    data = json.encode() if isinstance(json, str) else bytes(json)
    # Looking first spares a large picture or world the slower search.
    is_suspect = b"\\ud" in data or b"\\uD" in data
    return _ESCAPES.sub(lambda found: found[1] or rb"\ufffd", data) if is_suspect else data
