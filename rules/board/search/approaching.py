"""The goal of going to hit someone: every place from which they are in reach."""

import numpy as np

from rules.board.geometry.arrays import Ints
from rules.board.mover.melee import strikes
from rules.board.mover.posture import GROUND, elevation_of
from rules.board.search.heights import Stop
from rules.board.search.journey import Goal, Journey
from rules.board.search.space import Space
from rules.token import Token


def beside(journey: Journey, target: Token, reach: float) -> Goal:
    """Reach is the same from either end, so it is measured from the target. A rider has its mount's body."""
    view, last, theirs = journey.view, journey.stops[-1], target.creature.size
    board, mine = view.board.on(target.level), view.creature.size
    node, feet = view.lattice.index_for(target.at, theirs), np.array([elevation_of(board, target)])
    struck = strikes(board, view.rules.diagonals, theirs, reach, mine, np.array([node]), feet)

    def places(space: Space) -> Ints:
        found = []
        for layer in (layer for layer in space.layers if layer.board is board):
            heights = layer.costs.footings["elevation"][layer.kinds[struck.nodes]]
            found.append(space.place(layer, struck.nodes[struck.at_height(feet, theirs, heights, mine)]))
        within_reach = np.unique(np.concatenate(found))
        return within_reach[space.rests(within_reach)]

    layer = last.layer if board is last.layer.board else view.layer(board.level, GROUND)
    return Goal(Stop(layer, node), places)
