"""Stat blocks in the 2014 or the 2024 layout, as they are copied from a page, a PDF or Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bridge.importers.fields import slug
from bridge.importers.imported import Imported, source_id
from bridge.importers.monsters.description import Description, creature_described
from bridge.importers.monsters.markup import framed_parts, plain_lines
from bridge.importers.monsters.obsidian import monsters_in_note
from bridge.importers.monsters.scores import scores_in
from bridge.importers.reading import UnreadableError, skipping
from rules.creature import SIZES

MAX_TEXT_LENGTH = 5_000_000
MAX_STAT_BLOCK_LENGTH = 50_000  # What follows is taken to be the prose around it.

_SIZE = "|".join(SIZES)
_SIZE_LINE = re.compile(rf"(?:{_SIZE})\b", re.IGNORECASE)
_LABELS = (
    "Armou?r Class|AC|Initiative|Hit Points|HP|Speed|Saving Throws|Saves|Skills|Damage [IRV][a-z]+|Gear"
    "|Senses|Condition Immunities|Vulnerabilities|Resistances|Immunities|Languages|Challenge|CR"
    "|Proficiency Bonus"
)
_HEADING = re.compile(r"(?:traits|(?:bonus |legendary |re)?actions)", re.IGNORECASE)
_FIELD_LINE = re.compile(
    rf"(?:{_LABELS}|mod|ability|score|actions|traits)(?![a-z])|str\w*(?: |$)(?![+-])", re.IGNORECASE
)
# Where the line breaks were lost, they go back before each label and before the size.
_RUN_ON = re.compile(
    rf"(?<=[\w).]) (?=(?:{_LABELS}|STR|MOD|Str(?= \d))\b|(?:{_SIZE.title()}) (?:swarm|\w+(?: \([^()]*\))?,))"
)
_SPEED_LINE = re.compile(
    r"(?:speed|movement)s?:?\s*(?:$|[^a-z\s]|walk|fl ?y|swim|climb|burrow)", re.IGNORECASE
)
_ABOVE_SPEED = re.compile(r"(?:armou?r class|ac|hit points|hp|initiative)(?![a-z])", re.IGNORECASE)
_GOES_ON = re.compile(r"[\d(+]|ft\b|fl ?y\b|swim|climb|burrow|[a-z ]{0,20}[+-] ?\d", re.IGNORECASE)
_NAMED_BONUS = re.compile(r"([^\d+,;()-]*)([+-]? ?\d+[^,;+-]*?(?=[,;]|$| [A-Z][a-z]))?")
_TRAIT_NAME = re.compile(
    r"^(?!At [Ww]ill|Cantrips|Hit:|Failure|Success|Trigger|Response)"
    r"([A-Z][\w'’-]*(?: (?:[A-Z][\w'’-]*|of|the|and|with|in|to)){0,4}(?: \([^()\n]{1,60}\))?) ?[.:][ \n]",
    re.MULTILINE,
)
_MOST_LINES_ABOVE_SPEED = 12


def stat_blocks_in(text: str) -> Imported:
    """Reading one of the same name again gives the same id, and so updates it."""
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadableError(f"it is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
    imported, seen = Imported(), Counter[str]()
    monsters, rest = monsters_in_note(text, imported.warnings)
    written = (_monster(block) for part in framed_parts(rest) for block in _blocks(part))
    # A vehicle or an object in the prose has a speed too, but neither a size nor scores.
    monsters += (monster for monster in written if monster.size or monster.scores)
    for monster in monsters:
        seen[key := slug(monster.name)] += 1
        creature_id = source_id("stat-block", key if seen[key] == 1 else f"{key}#{seen[key]}")
        monster.source = monster.source or "Stat block"
        with skipping(monster.name, imported.warnings):
            imported.creatures[creature_id] = creature_described(monster, creature_id)
    return imported


def _blocks(text: str) -> Iterator[list[str]]:
    """Each has one line for its speed, and runs from its name to the next one's."""
    lines = plain_lines(text).splitlines()
    if not any(map(_SPEED_LINE.match, lines)):
        lines = _RUN_ON.sub("\n", "\n".join(lines)).splitlines()
    speeds = [at for at, line in enumerate(lines) if _SPEED_LINE.match(line)]
    starts: list[int] = []
    for before, at in pairwise([-1, *speeds]):
        first = max(before + 1, at - _MOST_LINES_ABOVE_SPEED)
        if (start := _start(lines[first:at])) is not None:
            starts.append(first + start)
        elif len(speeds) == 1 and scores_in("\n".join(lines[at:]), [])[0]:
            starts.append(max(0, at - 1))
    for start, end in pairwise([*starts, len(lines)]):
        yield "\n".join(lines[start:end])[:MAX_STAT_BLOCK_LENGTH].splitlines()


def _start(above: list[str]) -> int | None:
    """Which of the lines above a speed is the name. None if they are no stat block's."""
    sizes = [at for at, line in enumerate(above) if _SIZE_LINE.match(line)]
    fields = [at for at, line in enumerate(above) if _ABOVE_SPEED.match(line)]
    # The last size, as a name may itself start with one.
    heading = sizes[-1:] or fields[:1]
    return max(0, heading[0] - 1) if heading else None


def _monster(lines: list[str]) -> Description:
    doubts: list[str] = []
    block = "\n".join(lines)
    size_line = next((line for line in reversed(lines[:2]) if _SIZE_LINE.match(line)), "")
    name = lines[0].removeprefix("title: ")[:100]
    if lines[0] is size_line or _ABOVE_SPEED.match(name) or _SPEED_LINE.match(name):
        doubts.append("The stat block gives no name.")
        name = "Unnamed creature"
    scores, saves = scores_in(block, doubts)
    hit_points = re.search(r"\b(?:hit points|hp):?\s*(\d[\d,]*)", block, re.IGNORECASE)
    pieces = _TRAIT_NAME.split("\n".join(line for line in lines if not _HEADING.fullmatch(line)))
    traits = [
        (title, " ".join(wording.split())) for title, wording in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
    return Description(
        name=name.title() if name.isupper() else name,
        size=size_line,
        type=size_line,
        speed=_field(lines[1:] or lines, "speeds?|movement"),
        hit_points=hit_points[1] if hit_points else "",
        challenge=_field(lines, "challenge(?: rating)?|cr"),
        senses=_field(lines, "senses"),
        scores=scores,
        skills=_named_bonuses(_field(lines, "skills")),
        saves=saves + _named_bonuses(_field(lines, "saving throws|saves")),
        traits=[("", pieces[0]), *traits],
        edition="2024" if len(saves) == len(scores) > 0 else None,
        doubts=doubts,
    )


def _field(lines: list[str], label: str) -> str:
    """What follows a label. It may start on the next line, and go on over lines that were wrapped."""
    pattern = re.compile(rf"(?:{label})(?![a-z]):?(.*)", re.IGNORECASE)
    for at, line in enumerate(lines):
        if found := pattern.match(line):
            value = found[1].strip()
            for more in lines[at + 1 : at + 5]:
                if _FIELD_LINE.match(more) or not (value[-1:] in ("", ",") or _GOES_ON.match(more)):
                    break
                value += f" {more}"
            return _RUN_ON.split(value)[0].strip()
    return ""


def _named_bonuses(line: str) -> list[tuple[str, str]]:
    """Nothing for the dash or the word that fills an empty line."""
    pairs = _NAMED_BONUS.findall(re.sub(r"\([^()]*\)", "", line))
    named = [(name.strip(" .:"), bonus.strip(" .")) for name, bonus in pairs]
    return [(name, bonus) for name, bonus in named if bonus or name.lower() not in ("", "none")]
