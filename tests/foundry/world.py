"""The documents that the stand-in starts with."""

from hashlib import sha256

CELL = 100
VERSIONS = {12: ("12.331", "3.3.1"), 13: ("13.351", "5.3.3"), 14: ("14.370", "6.1.0")}


def id_of(name):
    """Sixteen letters and digits, as Foundry's are."""
    return "F" + sha256(name.encode()).hexdigest()[:15]


def actor(
    name, *, player=False, size="med", hit_points=20, resists=(), skills=None, abilities=None, **speeds
):
    """`player` is the id of its owner, or True for the first player."""
    return {
        "_id": id_of(f"actor {name}"),
        "name": name,
        "type": "character" if player else "npc",
        "ownership": {"player" if player is True else player: 3} if player else {},
        "system": {
            "abilities": {key: {"value": value} for key, value in (abilities or {}).items()},
            "skills": {key: {"value": value} for key, value in (skills or {}).items()},
            "attributes": {"hp": {"value": hit_points, "max": hit_points}, "movement": speeds},
            "traits": {"size": size, "dr": {"value": list(resists)}},
        },
    }


def token(key, sheet, cell, **fields):
    friendly, width = sheet["type"] == "character", 2 if sheet["system"]["traits"]["size"] == "lg" else 1
    return {
        "_id": id_of(key),
        "name": sheet["name"],
        "actorId": sheet["_id"],
        "actorLink": friendly,
        "disposition": 1 if friendly else -1,
        "x": cell[0] * CELL,
        "y": cell[1] * CELL,
        "width": width,
        "height": width,
        **fields,
    }


def wall(key, start, end, **fields):
    return {"_id": id_of(key), "c": [round(value * CELL) for value in (*start, *end)], **fields}


def scene(name, generation, tokens, walls=(), size=(24, 16)):
    picture = {"src": "maps/ground.png"}
    ground = {"_id": "defaultLevel0000", "name": "Ground", "elevation": {"bottom": 0, "top": 100}}
    return {
        "_id": id_of(name),
        "name": name,
        "width": size[0] * CELL,
        "height": size[1] * CELL,
        "padding": 0,
        **({"levels": [ground | {"background": picture}]} if generation >= 14 else {"background": picture}),
        "tokens": list(tokens),
        "walls": list(walls),
    }


def world(generation=13, second_owns=(), **fields):
    """A yard with a wall and its door, three goblins of one name, a hidden spy, and a token with no actor."""
    ranger = actor("Ranger", player=True, skills={"ath": 1})
    fighter = actor("Fighter", player=True, abilities={"str": 16})
    rogue = actor("Rogue", player=True, abilities={"dex": 18}, skills={"acr": 2})
    for sheet in (ranger, fighter, rogue):
        if sheet["name"] in second_owns:
            sheet["ownership"] = {"second": 3}
    goblin, guard, spy = actor("Goblin", hit_points=12), actor("Guard"), actor("Spy")
    ogre = actor("Ogre", size="lg", hit_points=60, resists=["bludgeoning"], walk=40)
    dragon = actor("Dragon", size="lg", hit_points=100, walk=40, fly=80, swim=40)
    tokens = [
        token("ranger", ranger, (2, 2)),
        token("fighter", fighter, (2, 8)),
        token("rogue", rogue, (12, 13)),
        *(token(f"goblin {number}", goblin, (21, number * 2)) for number in (1, 2, 3)),
        token("guard 1", guard, (14, 13)),
        token("guard 2", guard, (14, 14)),
        token("spy", spy, (0, 15), hidden=True),
        token("ogre", ogre, (20, 10)),
        token("dragon", dragon, (15, 0), elevation=10),
        token("ghost", actor("Ghost"), (10, 10)),
    ]
    walls = [
        wall("screen", (4, 0), (4, 1.9)),
        wall("fence", (4, 6), (4, 8)),
        wall("door", (4, 8), (4, 9), door=1),
        wall("north", (11, 13), (18, 13)),
        wall("south", (11, 15), (18, 15)),
        wall("east", (23, 0), (23, 16)),
    ]
    version, system = VERSIONS[generation]
    return {
        "generation": generation,
        "version": version,
        "system_id": "dnd5e",
        "system": system,
        "world": "yard",
        "title": "The Yard",
        "diagonals": 0,
        "modules": ["headlong"],
        "other_options": ["RidingMovement", "token-attacher"],  # Those that other modules put on a move.
        "animations": True,
        "users": [
            {"id": "gm", "name": "Gamemaster", "role": 4},
            {"id": "assistant", "name": "Assistant", "role": 3},
            {"id": "player", "name": "Player", "role": 1},
            {"id": "second", "name": "Second Player", "role": 1},
        ],
        "actors": [ranger, fighter, rogue, goblin, guard, spy, ogre, dragon],
        "pack": [actor("Owlbear", size="lg", walk=40)],
        "scenes": [
            scene("Yard", generation, tokens, walls),
            scene("Cellar", generation, [token("ranger below", ranger, (1, 1))], size=(6, 6)),
        ],
        **fields,
    }
