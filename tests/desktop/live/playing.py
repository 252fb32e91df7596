"""Short ways to act at a linked table, on either side."""

from bridge.effects import MoveToken, Stop
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.movement.cost import Expense
from tests.foundry.pages import live_id, settle
from tests.foundry.world import id_of


def token(table, key):
    return table.session.campaign[TOKENS][live_id(key)]


def stepping(table, key, cell):
    """An action that moves the token there for 5 ft."""
    mover = token(table, key)
    turn = mover.turn.spending([Expense(motion="walk", speed="walk", feet=5, cost=5)])
    move = MoveToken(
        scene_id=mover.scene_id, token_id=mover.id, origin=Stop(at=mover.at), stops=(Stop(at=cell),)
    )
    return Action("Step", [TOKENS.put(mover.changed(at=cell, turn=turn))], effects=[move])


def step_to(table, key, cell):
    assert table.session.commit(stepping(table, key, cell))
    settle(table.window)


def set_status(table, key, status, *, active=True, page=None):
    toggle = "async (id, status, how) => void await standIn.token(id).actor.toggleStatusEffect(status, how)"
    (page or table.gm).js(toggle, id_of(key), status, {"active": active})


def create(table, kind, data):
    """On the viewed scene. It returns the new document's id."""
    make = "async (kind, data) => (await game.scenes.viewed.createEmbeddedDocuments(kind, [data]))[0].id"
    return table.gm.js(make, kind, data)


def update_wall(table, key, **fields):
    update = "async (id, fields) => void await game.scenes.viewed.walls.get(id).update(fields)"
    table.gm.js(update, id_of(key), fields)
