"""The picture of a player's page in the docs: the sample's map and faces, in the stand-in."""

from importlib.resources import files

from desktop.campaign.documents import SCENES, SETUP
from desktop.sample import sample_changes
from rules.board.search import prepare
from tests.benchmarks.windows import window_with
from tests.foundry.overlay import photograph, point, words
from tests.foundry.pages import Foundry, launched, pair
from tests.foundry.world import CELL, actor, id_of, scene, token, wall, world
from tests.support.window import wait_for


def _world(place, tokens):
    actors, placed = [], []
    for each in tokens:
        sheet, is_player = each.creature, each.creature.kind == "character"
        size = "lg" if sheet.size == "large" else "med"
        actors.append(
            actor(sheet.name, player=is_player, size=size, abilities=sheet.abilities, **sheet.speeds)
        )
        art = {"src": f"art/{each.roster_id}.webp"}
        friendly = {"disposition": -1 if sheet.side == "foes" else 1}
        placed.append(
            token(each.id, actors[-1], each.cell, elevation=each.elevation, texture=art, **friendly)
        )
    walls = [wall(key, each.start, each.end, door=int(bool(each.door))) for key, each in place.walls.items()]
    shown = scene("Yard", 13, placed, walls, size=(place.columns, place.rows))
    shown |= {"background": {"src": f"art/{place.id}.webp"}, "tokenVision": True}
    return world(actors=actors, scenes=[shown])


def take_players_picture(name, token_id="token-fighter", to=(4, 14), view=(0, 5.4, 18, 12.6)):
    """`view` is the part of the map that is shown, in cells."""
    prepare()
    with launched() as browser, window_with(*sample_changes()) as window:
        session = window.session
        sample = session.scene
        foundry = Foundry(browser, _world(sample, session.tokens), window.live.connection.state.port)
        for file in (files("resources") / "sample").iterdir():
            foundry.server.files[f"/art/{file.name}"] = file.read_bytes()
        pair(window, gm := foundry.open())
        setup = session.campaign.setup.changed(players="move")
        session.campaign.record([SCENES.put(session.scene.changed(paint=sample.paint)), SETUP.put(setup)])
        player = foundry.open("player")
        player.tab.set_viewport_size({"width": 1000, "height": 700})
        player.tab.add_style_tag(content="#chat { display: none }")
        player.js("(...cells) => standIn.frame(...cells)", *(each * CELL for each in view))
        gm.start_combat(token_id)
        player.js("id => standIn.select(id)", id_of(token_id))
        wait_for(lambda: "Dash" in words(player, "bar"))
        assert "Jump" in point(player, to)
        photograph(player, name)
        assert foundry.close() == []
