"""Every place where a move can end this turn: as cells to shade, and as a tree of routes."""

import numpy as np

from rules.board.geometry.arrays import Floats, Ints
from rules.board.mover.posture import LEVEL
from rules.board.pricing.walk import Walk
from rules.board.route import Branch, ReachTree
from rules.board.search.choosing import in_order, merits
from rules.board.search.journey import Journey
from rules.board.search.limits import Policy
from rules.board.search.records import START
from rules.board.search.searching import Found
from rules.scene import Cell


def endings(journey: Journey, dashes: int, policy: Policy) -> tuple[Found, Ints, Ints]:
    """The search, and the numbers and the places of its labels at which a move ends as high as it began."""
    last = journey.stops[-1]
    found = journey.this_turn(dashes, policy, last)
    (numbers, places), space = found.kept, found.space
    ends = space.rests(places)
    if len(space.layers) > 1:
        layers, altitude = places // space.size, last.layer.posture.altitude
        grounded = ~space.map.layers["aloft"][layers]
        if altitude is not None:
            grounded &= space.map.footings["elevation"][space.rows(places)] > altitude - LEVEL
        ends &= grounded | (layers == space.layers.index(last.layer))
    return found, numbers[ends], places[ends]


def nodes_in_reach(journey: Journey, dashes: int, policy: Policy) -> Ints:
    """On the level where the move starts."""
    found, _, places = endings(journey, dashes, policy)
    if len(found.space.layers) == 1:
        return places
    layers, nodes = np.divmod(places, found.space.size)
    return np.asarray(
        nodes[
            found.space.map.layers["level"][layers] == found.space.levels.index(journey.stops[-1].layer.board)
        ]
    )


def stances(journey: Journey, dashes: int, policy: Policy, level: str) -> tuple[Ints, Floats]:
    """The node and the height of each place on that level where a move can end, or where it stands now."""
    found, _, places = endings(journey, dashes, policy)
    space, lattice = found.space, journey.view.lattice
    places = places[lattice.is_central(places % space.size)] if lattice.fineness > 1 else places
    places = np.unique(np.append(places, space.place(*journey.stops[0])))
    places = places[np.array([layer.board.level == level for layer in space.layers])[places // space.size]]
    return places % space.size, space.map.footings["elevation"][space.rows(places)]


def cells_by_layer(journey: Journey, layers: list[list[tuple[int, Policy]]]) -> list[frozenset[Cell]]:
    """For each group of searches, the cells that it reaches and no earlier group does."""
    lattice = journey.view.lattice
    seen, cells = np.zeros(lattice.size, bool), []
    for searches in layers:
        before = seen.copy()
        for dashes, policy in searches:
            seen[nodes_in_reach(journey, dashes, policy)] = True
        cells.append(frozenset(lattice.cells_of(np.flatnonzero(seen > before)) if searches else ()))
    return cells


def reach_tree(journey: Journey, policy: Policy) -> ReachTree:
    """Each step is priced once, however many routes share it."""
    lattice = journey.view.lattice
    searches = {dashes: endings(journey, dashes, policy) for dashes in journey.dashes}
    rows = np.concatenate(
        [merits(found.labels[numbers], dashes, policy) for dashes, (found, numbers, _) in searches.items()]
    )
    ends = np.concatenate(
        [
            np.stack((places, numbers, np.full(len(places), dashes)), 1)
            for dashes, (_, numbers, places) in searches.items()
        ]
    )
    ends = ends[in_order(rows)]
    ends = ends[np.unique(ends[:, 0], return_index=True)[1]]
    ends = ends[lattice.is_central(ends[:, 0] % lattice.size)]
    branches: list[Branch] = []
    last_branches = []
    for dashes, (found, _, _) in searches.items():
        needed, walks = _with_forebears(found, ends[ends[:, 2] == dashes, 1]), dict[int, tuple[Walk, int]]()
        for number, move in zip(needed, found.moves(np.array(needed, np.int64)), strict=True):
            if found.labels["move"].item(number) == START:
                walk, before = Walk(journey.view, contests=True), -1
                for earlier in found.moves_to(number):
                    walk.take(*earlier)
            else:
                walk, before = walks[found.labels["before"].item(number)]
                (walk := walk.branch()).take(*move)
            for step in walk.steps:
                branches.append(Branch(step, before, dashes))
                before = len(branches) - 1
            walks[number] = walk, before
        last_branches += [walks[number][1] for number in ends[ends[:, 2] == dashes, 1].tolist()]
    return ReachTree(tuple(branches), tuple(number for number in last_branches if number >= 0))


def _with_forebears(found: Found, numbers: Ints) -> list[int]:
    """Those labels and all that lead to them, each after the one that it comes from."""
    ordered: dict[int, None] = {}
    before, moves = found.labels["before"], found.labels["move"]
    for number in numbers.tolist():
        chain = [number]
        while chain[-1] not in ordered and moves.item(chain[-1]) != START:
            chain.append(before.item(chain[-1]))
        ordered |= dict.fromkeys(reversed(chain))
    return list(ordered)
