"""A stat block in the 2014 or the 2024 layout, as it is copied from a page, a PDF or Markdown."""

import re
import unicodedata
from collections.abc import Iterator

from bridge.importers.features import Feature, modifiers_from
from bridge.importers.fields import slug
from bridge.importers.imported import source_id
from bridge.importers.reading import UnreadableError
from bridge.importers.sheets import (
    HEIGHTS,
    ability_named,
    reach_in,
    size_named,
    skill_named,
    speeds_in,
    usable_scores,
)
from rules.creature import ABILITY_NAMES, FOES, SIZES, Ability, Creature, HitPoints, Skill

MAX_STAT_BLOCK_LENGTH = 50_000

_MARKDOWN = re.compile(r"[*_#>|`]|:?-{3,}:?")
_DASHES = str.maketrans("−–—\N{HYPHEN}", "----")
_SIZE_LINE = re.compile(rf"(?:{'|'.join(SIZES)})\b", re.IGNORECASE)
_ABILITY = r"(?:strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)"
_FIELD = (
    r"(?:armou?r class|ac|initiative|hit points|hp|speed|saving throws|saves|skills|damage \w+|gear|senses"
    r"|condition immunities|vulnerabilities|resistances|immunities|languages|challenge|cr"
    rf"|mod|ability|score|{_ABILITY})\b"
)
_BONUS = r"([+-] ?\d{1,2})\b"
_SCORE_BESIDE_NAME = re.compile(
    rf"\b({_ABILITY}):?\s*(\d{{1,2}})\b(?:\s*\(?{_BONUS}\)?)?(?:\s+{_BONUS})?", re.IGNORECASE
)
_NAMES_IN_A_ROW = re.compile(r"\s+".join(f"{short}[a-z]*" for short in ABILITY_NAMES), re.IGNORECASE)
_SCORE = re.compile(r"\s*(\d{1,2})\b(?:\s*\(\s*[+-]?\s*\d{1,2}\s*\)|\s*[+-]\d{1,2}\b)?")
_FEATURE_NAME = re.compile(r"^([A-Z][\w'’-]*(?: [\w'’-]+){0,4}(?: \([^()\n]{1,60}\))?)[.:] ", re.MULTILINE)


def is_stat_block(block: str) -> bool:
    return _field(_tidied(block[:MAX_STAT_BLOCK_LENGTH]), "speed") != ""


def creature_from_stat_block(block: str) -> Creature:
    """Pasting one of the same name again gives the same id, and so updates it."""
    if len(block) > MAX_STAT_BLOCK_LENGTH:
        raise UnreadableError(f"A stat block can have at most {MAX_STAT_BLOCK_LENGTH:,} characters.")
    block = _tidied(block)
    if not (speed_line := _field(block, "speed")):
        raise UnreadableError('No line gives its speed, such as "Speed 30 ft.".')
    doubts: list[str] = []
    name, size_line = _heading(block, doubts)
    size = size_named(size_line, doubts)
    scores, saves = _abilities(block, doubts)
    features = list(_features(block))
    hit_points = re.search(r"\b(?:hit points|hp):? (\d{1,3}(?:,?\d{3})?)\b", block, re.IGNORECASE)
    points = int(hit_points[1].replace(",", "")) if hit_points else 0
    return Creature(
        id=source_id("stat-block", slug(name)),
        name=name,
        side=FOES,
        size=size,
        speeds=speeds_in(speed_line, doubts),
        abilities=scores,
        skills=_skills(block, doubts),
        saves=saves | _listed_saves(block),
        height=HEIGHTS[size],
        reach=reach_in([block]),
        swarm="swarm" in size_line.lower(),
        hit_points=HitPoints(value=points, maximum=points) if points else None,
        modifiers=modifiers_from(features, doubts),
        doubts=tuple(doubts),  # Last, as each line above may add one.
    )


def _tidied(block: str) -> str:
    plain = _MARKDOWN.sub(" ", unicodedata.normalize("NFKC", block).translate(_DASHES))
    visible = "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cf", "Cs"))
    lines = (" ".join(line.split()).removeprefix("- ").replace(" :", ":") for line in visible.splitlines())
    return "\n".join(filter(None, lines))


def _field(block: str, label: str) -> str:
    """What follows a label. It may start on the next line, and go on over a line that was wrapped."""
    wrapped = rf"(?:(?:(?<=,)\n|\n(?=[\d(+]|ft|fly|swim|climb|burrow))(?!{_FIELD}[^+\n]*$).*)*"
    found = re.search(
        rf"(?:^|(?<=[\d)] ))(?:{label})\b:?\s*(.*{wrapped})", block, re.IGNORECASE | re.MULTILINE
    )
    value = found[1] if found else ""
    # Where the line breaks were lost, the table of abilities ends the field.
    return " ".join(re.split(r"\b(?:STR|Str|MOD)\b", value)[0].split() if label == "speed" else value.split())


def _heading(block: str, doubts: list[str]) -> tuple[str, str]:
    lines = block.splitlines()
    first_field = next(
        (at for at, line in enumerate(lines) if re.match(_FIELD + r":?\s*(\d|$)", line, re.IGNORECASE)), 2
    )
    above = lines[:first_field]
    # The last, as a name may itself start with a size.
    size_at = max((at for at, line in enumerate(above) if _SIZE_LINE.match(line)), default=len(above))
    if size_at == 0:
        doubts.append("The stat block gives no name.")
    name = above[size_at - 1] if size_at else "Unnamed creature"
    return name.title() if name.isupper() else name, "".join(above[size_at:][:1])


def _abilities(block: str, doubts: list[str]) -> tuple[dict[Ability, int], dict[Ability, int]]:
    scores: dict[Ability, int] = {}
    saves: dict[Ability, int] = {}
    if names := _NAMES_IN_A_ROW.search(block):
        position = names.end()
        for column in ABILITY_NAMES:
            if found := _SCORE.match(block, position):
                scores[column], position = int(found[1]), found.end()
    else:
        for name, score, _, save in _SCORE_BESIDE_NAME.findall(block):
            if (ability := ability_named(name)) and ability not in scores:
                scores[ability] = int(score)
                saves |= {ability: _signed(save)} if save else {}
    return usable_scores(scores, doubts), saves


def _signed(bonus: str) -> int:
    return int(bonus.replace(" ", ""))


def _named_bonuses(line: str) -> list[tuple[str, int]]:
    return [
        (name.strip(), _signed(bonus)) for name, bonus in re.findall(rf"([A-Za-z ]{{3,30}}){_BONUS}", line)
    ]


def _listed_saves(block: str) -> dict[Ability, int]:
    listed = _named_bonuses(_field(block, "saving throws|saves"))
    return {ability: bonus for name, bonus in listed if (ability := ability_named(name))}


def _skills(block: str, doubts: list[str]) -> dict[Skill, int]:
    skills = {}
    for name, bonus in _named_bonuses(_field(block, "skills")):
        if skill := skill_named(name):
            skills[skill] = bonus
        else:
            doubts.append(f'"{name}" is not a skill, and was left out.')
    return skills


def _features(block: str) -> Iterator[Feature]:
    pieces = _FEATURE_NAME.split(re.sub(r" \.", ".", block))
    for name, wording in zip(pieces[1::2], pieces[2::2], strict=True):
        yield Feature(name, " ".join(wording.split()))
