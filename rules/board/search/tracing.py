"""The search's hops as strides that can be priced. With no grid they are pulled straight."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from rules.board.geometry.grid import height_of
from rules.board.geometry.lines import pieces
from rules.board.route import Stride
from rules.board.search.graph import STEP, Hop
from rules.board.search.steps import Steps
from rules.board.tariff import LEVEL
from rules.ruleset import JumpStyle
from rules.scene import Point

_STYLES: dict[str, JumpStyle] = {"realistic": "realistic", "simple": "simple", "action": "action"}


def traced(hops: Sequence[Hop], start: Point, end: Point) -> list[Stride]:
    """Of one leg. With no grid, its real ends lie near the first and last nodes, and not on them."""
    moves = [hop for hop in hops if hop.kind != "shift"]
    if not moves or not moves[0].graph.steps.places.window.grid.is_gridless:
        return [_stride(hop) for hop in moves]
    strides: list[Stride] = []
    runs = [(plain, list(run)) for (plain, _), run in groupby(moves, lambda hop: (_is_plain(hop), hop.graph))]
    for number, (plain, run) in enumerate(runs):
        steps = run[0].graph.steps
        first = steps.places.at_of(run[0].source % steps.states.nodes)
        own = [_stride(hop) for hop in run]
        if number == 0 and first != start:
            own.insert(0, Stride(first, speeds=tuple(steps.speed_weights)))
        if number == len(runs) - 1 and plain and _line_cost(steps, own[-1].at, end) < np.inf:
            own.append(own[-1]._replace(at=end))
        strides += _pulled(steps, first if number else start, own) if plain else own
    return strides


def _stride(hop: Hop) -> Stride:
    steps, states = hop.graph.steps, hop.graph.states
    places, node = steps.places, hop.target % states.nodes
    at = places.at_of(node)
    if hop.kind in _STYLES:
        return Stride(at, motion="jump", speeds=("walk",), style=_STYLES[hop.kind])
    if states.run_up and states.is_running(states.state(hop.target).gait):
        return Stride(at, speeds=("walk",))
    if places.window.grid.is_gridless:
        return Stride(at, speeds=tuple(steps.speed_weights), drops=hop.kind == "drop")
    speed = steps.best_speed(node, steep=hop.kind == STEP and _is_steep(hop))
    return Stride(at, speeds=(speed,), drops=hop.kind == "drop")


def _is_steep(hop: Hop) -> bool:
    places, nodes = hop.graph.steps.places, hop.graph.states.nodes
    if places.tariff.is_level:
        return False
    source, target = hop.source % nodes, hop.target % nodes
    return bool(places.rises[source, places.window.offsets.index(target - source)])


def _is_plain(hop: Hop) -> bool:
    """A run-up is left as it is, since a shorter one would not do."""
    states = hop.graph.states
    return hop.kind == STEP and not _is_steep(hop) and not states.is_running(states.state(hop.target).gait)


def _pulled(steps: Steps, start: Point, strides: list[Stride]) -> list[Stride]:
    """Each corner is cut off if the straight line is open and no dearer."""
    kept: list[Stride] = []
    corner, cost = start, _line_cost(steps, start, strides[0].at)
    for last, stride in pairwise(strides):
        onward, straight = _line_cost(steps, last.at, stride.at), _line_cost(steps, corner, stride.at)
        if straight < np.inf and straight <= cost + onward + LEVEL:
            cost = straight
        else:
            kept.append(last)
            corner, cost = last.at, onward
    return [*kept, strides[-1]]


def _line_cost(steps: Steps, start: Point, end: Point) -> float:
    places, size = steps.places, steps.places.creature.size
    window, walls = places.window, places.board.walls
    first, last = window.grid.body_centre(start, size), window.grid.body_centre(end, size)
    nodes, feet, _ = pieces(window, first, last)
    heights = places.elevation[nodes]
    among = walls.blocking & walls.meeting(heights.min(), heights.max() + height_of(size))
    if np.ptp(heights) > LEVEL or len(walls.touching(first, last, among)):
        return np.inf
    closed = places.crowd.closed
    if closed and not closed.keys().isdisjoint(nodes[1:].tolist()):
        return np.inf
    rates = np.minimum.reduce([steps.rate(speed)[nodes] for speed in steps.speed_weights])
    rates[0] = rates[0] if rates[0] < np.inf else 1
    return float(rates @ feet) if np.isfinite(rates).all() else np.inf
