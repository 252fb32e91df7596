"""The creatures and the map that the Chase tab's tests share."""

from desktop.campaign.documents import SCENES, TOKENS
from rules.creature import HitPoints
from rules.scene import Scene
from tests.support.makers import creature

PARTY = [
    creature(name, kind="character", skills=skills, hit_points=HitPoints(value=20, maximum=20))
    for name, skills in (
        ("Fighter", {"athletics": 5}),
        ("Rogue", {"acrobatics": 7, "stealth": 6}),
        ("Ranger", {"survival": 6}),
        ("Wizard", {"arcana": 5}),
    )
]
THUG = creature("Thug", side="foes")
PONY = creature("Racing pony", side="foes", size="large", speeds={"walk": 60})


def names(setup):
    return [member.name for member in setup.members]


def with_map(window, *tokens, walls=()):
    scene = Scene(
        id="yard", name="Yard", columns=12, rows=8, walls={f"w{n}": each for n, each in enumerate(walls)}
    )
    tokens = [each.changed(scene_id="yard") for each in tokens]
    window.session.campaign.record(
        [SCENES.put(scene), window.session.viewing("yard"), *map(TOKENS.put, tokens)]
    )
