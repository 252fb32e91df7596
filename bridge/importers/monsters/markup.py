"""Plain lines from what people paste: Markdown, Homebrewery's and Obsidian's markup, and text from a PDF."""

import html
import re
import unicodedata

_DASHES = str.maketrans("−–—\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{STRAIGHTNESS}", "-" * 7)
# Each pattern with what stands in its place.
_MARKUP = tuple(
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"!\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\]\([^()\n]*\)|\[![^\[\]\n]*\]", ""),
        (r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b]", ""),
        (r"<STATBLOCK-MARKDOWN-LINK>[^<|\n]*\|", ""),
        (r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]", r"\1"),
        (r"\[([^\[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\))*\)", r"\1"),
        (r"</?(?:br|p|div|tr|li|h\d)\b[^<>]*>|^\\(?:page|column)\w*", "\n"),
        (r"</?[a-zA-Z][^<>]*>|\{\{[^\s{}]*|\}\}|^```.*", " "),
        (r"[*_`]{1,3}(?=[.,:;)])|(?<=\()[*_`]+", ""),
        (r"[*_#>|`\\•]|:?-{3,}:?|:--?:?|::+", " "),
    )
)
_WORDS_THAT_MATTER = (
    "speed", "skills", "senses", "armor", "class", "points", "saving", "throws", "reach", "blindsight",
    "truesight", "tiny", "small", "medium", "large", "huge", "gargantuan", "str", "dex", "con", "int", "wis",
    "cha", "ft",
)  # fmt: skip
_SPACED_OUT = re.compile(rf"\b(?:{'|'.join(map(' ?'.join, _WORDS_THAT_MATTER))})\b", re.IGNORECASE)
_BROKEN_WORD = re.compile(r"(?<=[a-z])[-\N{SOFT HYPHEN}] *\r?\n *(?=[a-z])")
_BROKEN_LENGTH = re.compile(r"\b[1-9l](?: ?[\dO]){1,2}(?= ?ft\b)")


def plain_lines(text: str) -> str:
    """No line is empty, and words are one space apart."""
    plain = _BROKEN_WORD.sub("", unicodedata.normalize("NFKC", text).translate(_DASHES))
    for pattern, replacement in _MARKUP:
        plain = pattern.sub(replacement, plain)
    plain = html.unescape(plain)
    if not plain.isascii():
        plain = "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cf", "Cs"))
    lines = (" ".join(line.split()).removeprefix("- ").replace(" :", ":") for line in plain.splitlines())
    plain = "\n".join(line for line in lines if line.strip("-: "))
    # A PDF puts spaces inside words and numbers, and a scanned one takes 1 for l and 0 for O.
    plain = _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), plain)
    return _BROKEN_LENGTH.sub(lambda number: digits_of(number[0]), plain)


def digits_of(damaged: str) -> str:
    return damaged.translate(str.maketrans("lIO", "110", " "))


def framed_parts(text: str) -> list[str]:
    """The text, cut where each of Homebrewery's monster frames closes and its prose goes on."""
    cuts, opened = [0], []
    for brace in re.finditer(r"\{\{(monster)?|\}\}", text):
        if brace[0] != "}}":
            opened.append(brace[1])
        elif opened and opened.pop():
            cuts.append(brace.end())
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
