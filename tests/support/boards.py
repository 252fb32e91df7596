"""Boards drawn as text, and questions put to them."""

from desktop.sketch import paint_of
from rules.board.board import Board
from rules.board.planner import Planner
from rules.board.route import Options
from rules.board.situation import Situation
from rules.scene import Hazard, Scene, Terrain, Wall
from tests.support.makers import house_rules, token

LEGEND = {
    ":": Terrain(difficult=True),
    "~": Terrain(kind="water"),
    "^": Terrain(kind="climb"),
    "_": Terrain(kind="chasm", depth=30),
    "#": Terrain(kind="solid"),
    "5": Terrain(ground=5),
    "T": Terrain(ground=10),
    "h": Terrain(obstacle=2),
    ">": Terrain(kind="water", current=(10, 0)),
    "!": Terrain(hazard=Hazard(name="Quicksand", note="DC 12")),
}


def wall(start, end, **fields):
    return Wall(start=start, end=end, **fields)


def scene(rows, walls=(), **fields):
    drawn = {"columns": len(rows[0]), "rows": len(rows), "paint": paint_of(rows, LEGEND)}
    numbered = {f"wall-{number}": each for number, each in enumerate(walls)}
    return Scene(**{"id": "scene", "name": "Test", "walls": numbered, **drawn, **fields})


def situation(place, mover=None, others=(), rules=None):
    board = Board.of(place if isinstance(place, Scene) else scene(place))
    return Situation(board, rules or house_rules(), mover or token(), others)


def planner(place, mover=None, others=(), rules=None, **options):
    return Planner(situation(place, mover, others, rules), Options(**options))
