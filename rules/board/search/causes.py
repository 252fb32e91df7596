"""Why there is no route: the first thing in the way, past the last place that the mover can get to."""

from itertools import takewhile

import numpy as np

from rules.board.geometry.arrays import Flags
from rules.board.geometry.grid import height_of
from rules.board.mover.posture import GROUND, LEVEL
from rules.board.mover.view import MoverView
from rules.board.pricing.walk import Walk
from rules.board.route import Fault, Step
from rules.board.search.heights import Stop, space_between
from rules.board.search.limits import Policy
from rules.board.search.searching import Found, Move, Stopper, toward
from rules.creature import SPEEDS, Creature
from rules.jumping import RUN_UP_FEET
from rules.movement.budget import Budget
from rules.movement.turn import Turn
from rules.token import Token
from rules.units import length


def refusal(view: MoverView) -> Fault | None:
    """Why it cannot move at all."""
    creature, edition = view.creature, view.rules.edition
    if not view.lattice.grid.holds(view.token.at, creature.size):
        return Fault("solid", f"{creature.label} is off the map.")
    if condition := creature.stopped_by(edition):
        return Fault("no-speed", f"{creature.label} is {condition} and cannot move.")
    moves = any(creature.speed(speed, edition) for speed in SPEEDS)
    return None if moves else Fault("no-speed", f"{creature.label} has no speed.")


def unfit(view: MoverView, stop: Stop) -> Fault | None:
    """Why no move can end there, wherever it comes from."""
    (layer, node), name, size = stop, view.creature.label, view.creature.size
    at, kind = view.lattice.at_for(node, size), layer.kinds.item(node)
    occupant = next((each.token for each in layer.crowd.inside(node) if each.occupies), None)
    if not occupant and layer.footing(node)["rests"] and layer.costs.rates[kind, 0].min() < np.inf:
        return None
    cells, kinds = (
        view.lattice.grid.body_cells(at, size),
        {each.kind for each in layer.board.terrain_under(at, size)},
    )
    if occupant:
        return Fault("occupied", f"{occupant.creature.label} is there.", token_id=occupant.id, cells=cells)
    if layer.footing(node)["rests"]:
        cause = "That is over a chasm." if "chasm" in kinds else f"{name} has no speed that goes there."
        return Fault("terrain", cause, cells=cells)
    if kinds == {"solid"}:
        return Fault("solid", "That is solid.", cells=cells)
    return Fault("too-narrow", f"{name} does not fit there, even squeezing.", cells=cells)


def cause(searched: Found, start: Stop, target: Stop, policy: Policy, stopper: Stopper) -> Fault:
    """It follows a small creature that opens every door, on foot if that will do and else on the wing."""
    view, numbers = (
        searched.space.view,
        {board.level: number for number, board in enumerate(searched.space.levels)},
    )
    layers, nodes = np.divmod(searched.kept[1], view.lattice.size)
    reached = np.zeros((len(numbers), view.lattice.size), bool)
    reached[searched.space.map.layers["level"][layers], nodes] = True
    flown = _scouted(view, start, target, stopper, flies=True)
    if flown is None:
        return _sealed(view, reached[numbers[target.layer.board.level]], target)
    fault = None
    for moves in (_scouted(view, start, target, stopper, flies=False) or flown, flown):
        known = [
            reached[numbers[move.layer.board.level], view.lattice.index_for(move.stride.at, "medium")]
            for move in moves
        ]
        passed = max((number + 1 for number, each in enumerate(known) if each), default=0)
        fault = fault or _breach(view, start, moves, passed, policy)
    return fault or Fault("terrain", f"{view.creature.label} cannot get there with the moves allowed.")


def _scouted(
    view: MoverView, start: Stop, target: Stop, stopper: Stopper, *, flies: bool
) -> list[Move] | None:
    scout = Creature.model_construct(id="", speeds={"fly" if flies else "walk": 30})
    token = Token.model_construct(
        id="", creature=scout, at=view.lattice.at_for(start.node, "medium"), elevation=start.elevation
    )
    rules = view.rules if view.rules.diagonals == "none" else view.rules.changed(diagonals="5/5/5")
    open_view = MoverView(start.layer.board.unlocked, rules, token, ())
    end = Stop(open_view.layer(target.layer.board.level, open_view.start[0].posture), target.node)
    space = space_between(open_view, Stop(*open_view.start), end, heights=False)
    goal = space.place(*end).reshape(1)
    found = toward(space, Budget(scout, rules, Turn()), Policy(), None, stopper, goal, last=True)
    arrivals = found.at(goal)
    return found.moves_to(int(arrivals[0])) if len(arrivals) else None


def _breach(view: MoverView, start: Stop, moves: list[Move], passed: int, policy: Policy) -> Fault | None:
    """The first rule that the mover would break on the scout's way, after the moves that it has `passed`."""
    lattice, size, name = view.lattice, view.creature.size, view.creature.label
    nodes = [start.node, *(lattice.index_for(move.stride.at, "medium") for move in moves)]
    layer = view.layer(moves[passed - 1].layer.board.level, start.layer.posture) if passed else start.layer
    at = lattice.at_for(nodes[passed], size)
    token = view.token.changed(
        at=at, elevation=layer.elevation(nodes[passed]), level=layer.board.level, core=None
    )
    walk = Walk(
        MoverView(layer.board, view.rules, token, view.group.others, crawl=view.crawl), contests=False
    )
    for move, node in zip(moves[passed:], nodes[passed + 1 :], strict=True):
        walk.take(
            move.stride._replace(at=lattice.at_for(node, size), speeds=(), level=move.layer.board.level)
        )
    if not walk.faults:
        return None
    fault = walk.faults[0]
    steps = walk.steps[fault.step :]
    cells = lattice.grid.body_cells(steps[0].at if steps else at, size)
    if fault.kind == "enemy":
        text = f"{view.token_named(fault.token_id).creature.label} bars the way."
        return Fault("enemy", text, token_id=fault.token_id, cells=cells)
    if fault.kind in ("wall", "solid", "too-narrow"):
        return Fault("too-narrow", f"The way is too narrow for {name}, even squeezing.", cells=cells)
    over = list(
        takewhile(
            lambda step: any(each.kind == "chasm" for each in layer.board.terrain_under(step.at, size)), steps
        )
    )
    return _gap(view, over, policy) if fault.kind == "terrain" and over else fault


def _gap(view: MoverView, over: list[Step], policy: Policy) -> Fault:
    """`over` are the steps that are above the chasm."""
    creature, grid, units = view.creature, view.lattice.grid, view.board.scene.units
    cells = tuple(dict.fromkeys(cell for step in over for cell in grid.body_cells(step.at, creature.size)))
    gap = sum(step.expense.feet for step in over)
    chasm = f"A gap of {length(gap, units)}"
    if not policy.jumps or not view.ways:
        return Fault("gap", f"{chasm} is in the way, and it is not jumping.", cells=cells)
    widest = max(way.widest_gap(grid.cell_feet) for way in view.ways)
    if gap > widest + LEVEL:
        clears = f"{creature.label} clears {length(max(widest, 0), units)}"
        text = f"{chasm} is {length(gap - widest, units)} too wide: {clears}."
        return Fault(
            "gap",
            text,
            cells=cells,
            public_text=None if creature.kind == "character" else f"{chasm} is too wide.",
        )
    lacks = f"no run-up of {length(RUN_UP_FEET, units)}, or no clear flight and landing"
    return Fault("gap", f"{chasm} is in the way, and {creature.label} has {lacks}.", cells=cells)


def _sealed(view: MoverView, reached: Flags, target: Stop) -> Fault:
    lattice, board, nodes = view.lattice, target.layer.board, np.flatnonzero(reached)
    if not len(nodes):
        return Fault("stairs", "No stairs that it can get to lead to that level.")
    (a, b), goal = lattice.node_of(nodes), lattice.node_of(target.node)
    nearest = lattice.node_of(int(nodes[((a - goal[0]) ** 2 + (b - goal[1]) ** 2).argmin()]))
    feet = (
        view.layer(board.level, GROUND).elevation(target.node)
        if target.layer.posture.altitude is None
        else target.elevation
    )
    met = board.walls_on(
        [(lattice.point_of(nearest), lattice.point_of(goal))], feet, feet + height_of("medium")
    )
    fault = board.wall_fault(met[0]) if met else None
    if not fault or fault.kind == "solid":
        return Fault("solid", "Something solid shuts that place off.")
    if board.scene.walls[fault.wall_id].blocks != "both":
        return fault
    return Fault(
        "wall",
        "Walls shut that place off, with no door.",
        wall_id=fault.wall_id,
        public_text="Walls shut that place off.",
    )
