"""What a right click on the map offers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from desktop.actions import doors, placing, pushes
from desktop.map.view import Pointer
from desktop.movement.stage import Stage
from desktop.roster.actions import save_token
from desktop.widgets.text import caption
from rules.movement.passing import CONTESTS, rule_on_contest
from rules.scene import DoorState
from rules.token import Token

_DOOR_STATES: dict[DoorState, str] = {
    "open": "Open the door",
    "closed": "Shut the door",
    "locked": "Lock the door",
}

_Items = dict[str, Callable[[], object]]


def map_menu(stage: Stage, pointer: Pointer) -> QMenu | None:
    session, items = stage.session, _Items()
    scene, mover = session.scene, session.selected_token
    if scene and (door := stage.map.door_at(pointer.point)):
        for state, text in _DOOR_STATES.items():
            if state != scene.walls[door].door:
                items[text] = partial(session.commit, doors.set_door(scene, door, state))
    elif token := stage.map.token_at(pointer.point):
        items = _for_token(stage, token)
    elif mover:
        items[f"Put {mover.creature.label} here, spending nothing"] = partial(
            stage.reposition, mover, pointer.point
        )
    if not items:
        return None
    menu = QMenu(stage.map)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, run in items.items():
        menu.addAction(caption(text), run)
    return menu


def _for_token(stage: Stage, token: Token) -> _Items:
    from rules.board.forced.force import rule_on_drop  # Here, so that the first window does not wait for it.

    session, sheet, items = stage.session, token.creature, _Items()
    mover = session.selected_token
    if mover and mover.creature.is_enemy_of(sheet) and session.rules.overrun_and_tumble:
        for kind in CONTESTS:
            headline = rule_on_contest(kind, mover.creature, sheet, session.rules).headline
            items[f"{headline} {sheet.label}"] = partial(stage.contest, mover, kind, sheet)
    toppled = save_token(token, sheet.with_condition("prone", active=not sheet.prone))
    items[f"Mark {sheet.label} as {'not ' * sheet.prone}prone"] = partial(session.commit, toppled)
    if (board := stage.boards.board) and (drop := rule_on_drop(board, token)):
        items[drop.headline] = lambda: session.commit(pushes.force(session, drop))
    items[f"Take {sheet.label} off the map"] = partial(session.commit, placing.remove(token))
    return items
