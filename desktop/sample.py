"""The campaign that a new user starts with."""

from importlib.resources import files

from desktop.campaign.documents import CREATURES, SCENES, SETUP, TOKENS, Change, Setup
from desktop.chase.documents import CHASES
from desktop.presets import default_rules
from desktop.sketch import paint_of
from rules.chase.record import Chase
from rules.chase.setup import Setup as ChaseSetup
from rules.creature import Creature
from rules.scene import Cell, Scene, Terrain
from rules.token import Token
from rules.values import Value


class _Placing(Value):
    creature: str
    at: Cell
    name: str = ""


class _Sample(Value):
    scene: Scene
    map: tuple[str, ...]
    legend: dict[str, Terrain]
    creatures: tuple[Creature, ...]
    tokens: tuple[_Placing, ...]
    chase: str
    chase_table: str
    pursuers: tuple[str, ...]
    quarry: tuple[str, ...]


def sample_changes() -> list[Change]:
    sample = _Sample.model_validate_json((files("resources") / "sample.json").read_bytes())
    scene = sample.scene.changed(paint=paint_of(sample.map, sample.legend))
    roster = {creature.id: creature for creature in sample.creatures}
    return [
        SETUP.put(Setup(rules=default_rules(), scene_id=scene.id)),
        SCENES.put(scene),
        *map(CREATURES.put, sample.creatures),
        *(TOKENS.put(_token(sample, placing, roster[placing.creature])) for placing in sample.tokens),
        CHASES.put(_chase(sample, roster)),
    ]


def _token(sample: _Sample, placing: _Placing, sheet: Creature) -> Token:
    name, (column, row) = placing.name or sheet.name, placing.at
    token_id = f"token-{name.lower().replace(' ', '-')}"
    return Token(
        id=token_id,
        creature=sheet.changed(id=token_id, name=name),
        scene_id=sample.scene.id,
        roster_id=sheet.id,
        at=placing.at,
        elevation=sample.legend.get(sample.map[row][column], Terrain()).ground,
    )


def _chase(sample: _Sample, roster: dict[str, Creature]) -> Chase:
    setup = ChaseSetup(name=sample.chase, table_id=sample.chase_table)
    for creature_id in sample.pursuers:
        setup = setup.with_creature(roster[creature_id], "pursuers")
    for creature_id in sample.quarry:
        setup = setup.with_creature(roster[creature_id], "quarry")
    return Chase(id="sample-chase", setup=setup, stage="prepared")
