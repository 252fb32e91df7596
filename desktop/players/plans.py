"""A token's reach, worked out and put in the form that a page draws. All of it is for a worker thread."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from bridge.protocol.overlay import ReachView, Spot, Target
from bridge.translate.originals import foundry_id
from desktop.players.notes import Notebook
from desktop.players.offers import offers_of
from desktop.players.questions import Question
from rules.board.board import Board
from rules.board.geometry.grid import width_of
from rules.board.planner import Planner
from rules.board.route import Options, ReachTree, Route
from rules.board.situation import Situation
from rules.movement.budget import Budget
from rules.scene import Point
from rules.tactics.secrets import known_to
from rules.token import Token
from rules.units import length

# A route spends a Dash, a jump or a contest only where it must, and the page says so before the click.
_OPTIONS = Options(may_dash=True, jumps=True, contests=True, prefer="sensible")


@dataclass(frozen=True)
class Plan:
    question: Question
    view: ReachView
    tree: ReachTree
    branches: tuple[int, ...]  # For each of the view's spots after the first, its branch of the tree.


def situations(question: Question, board: Board) -> tuple[Situation, Situation]:
    """As things really stand, and as the one who asks knows them."""
    truth = Situation(board, question.rules, question.mover, question.others)
    return truth, truth if question.for_gm else known_to(truth)


def plan(question: Question, board: Board) -> Plan:
    """Nothing in a player's view is read from the true situation."""
    _, known = situations(question, board)
    planner, body = Planner(known, _OPTIONS), known.view()
    tree, notebook = planner.tree(), Notebook(known, for_gm=question.for_gm)
    spots, branches = _spots(known, body.token, tree, notebook)
    ends = {
        tree.branches[number].step.at: index
        for index, number in enumerate(branches, 1)
        if spots[index].way != "passing"
    }
    view = ReachView(
        scene_id=foundry_id(question.scene.id),
        token_id=foundry_id(question.mover.id),
        origin=question.origin,
        left=Budget(body.creature, known.rules, body.token.turn, question.scene.units).left_text,
        is_turn=question.is_turn,
        may_move=question.may_move,
        tile=_tile(known.board),
        spots=tuple(spots),
        notes=notebook.notes,
        targets=tuple(_targets(planner, body.token, {body.token.at: 0} | ends)),
        offers=tuple(each.offer for each in offers_of(question)),
    )
    stamp = sha256(view.model_dump_json().encode()).hexdigest()[:16]
    return Plan(question, view.changed(stamp=stamp), tree, branches)


def _spots(
    known: Situation, body: Token, tree: ReachTree, notebook: Notebook
) -> tuple[list[Spot], tuple[int, ...]]:
    """A page shows one level, so a route that leaves it is left out."""
    scene, grid = known.board.scene, known.board.grid

    def centre(at: Point) -> dict[str, int]:
        x, y = grid.body_centre(at, body.creature.size)
        return {"x": round(x * scene.pixels_per_cell), "y": round(y * scene.pixels_per_cell)}

    spots = [Spot(**centre(body.at), before=0, way="move")]
    indices, ends, taken = {-1: 0}, set(tree.ends), {body.at}
    jumped, contested = set[int](), set[int]()
    for number, (step, before, dashes) in enumerate(tree.branches):
        if before not in indices or step.level not in ("", body.level):
            continue
        if before in jumped or step.motion == "jump":
            jumped.add(number)
        if before in contested or step.entered:
            contested.add(number)
        spot = Spot(**centre(step.at), before=indices[before], way="passing", notes=notebook.notes_on(step))
        if number in ends and step.at not in taken:
            taken.add(step.at)
            way = "dash" if dashes or number in contested else "jump" if number in jumped else "move"
            dashing = {0: "", 1: ", with a Dash"}.get(dashes, f", with {dashes} Dashes")
            spot = spot.changed(way=way, cost=length(step.cost, scene.units) + dashing)
        indices[number] = len(spots)
        spots.append(spot)
    return spots, tuple(indices)[1:]


def _tile(board: Board) -> tuple[Point, ...]:
    (x, y), scale = board.grid.centre((0, 0)), board.scene.pixels_per_cell
    return tuple(
        (round((a - x) * scale, 2), round((b - y) * scale, 2)) for a, b in board.grid.corners((0, 0))
    )


def _targets(planner: Planner, body: Token, ends: dict[Point, int]) -> Iterator[Target]:
    known = planner.situation
    for enemy in known.others:
        if not known.is_present(enemy) or not known.mover.creature.is_enemy_of(enemy.creature):
            continue
        # A search for one that is plainly too far away would cover the whole map.
        cells = known.mover.creature.reach / known.board.grid.cell_feet
        near = 2 * (cells + width_of(body.creature.size) + width_of(enemy.creature.size))
        if all(math.dist(at, enemy.at) > near for at in ends):
            continue
        route = planner.approach(enemy.id)
        if isinstance(route, Route) and route.within_turn:
            nearest = min(ends, key=lambda at: math.dist(at, route.path[-1]))
            yield Target(token_id=foundry_id(enemy.id), spot=ends[nearest])
