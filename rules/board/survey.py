"""The windows on a board that one mover's questions have needed so far."""

import math
from collections.abc import Sequence

from rules.board.geometry.grid import Node, width_of
from rules.board.geometry.lattice import MARGIN, Lattice
from rules.board.places import Places
from rules.board.situation import Situation
from rules.board.tariff import Posture

_SPARE = 6  # Nodes, so that the next few steps of a path need no new window.
_MOST_KEPT = 48


class Survey:
    def __init__(self, situation: Situation, crawl: bool = False):
        self.situation, self.crawl = situation, crawl
        lattice = situation.board.lattice
        # How far inside a window a node must be for the window's closed rim not to touch the body there.
        self.rim = math.ceil(width_of(situation.mover.creature.size)) * lattice.fineness + 1
        self._kept: dict[tuple[Lattice, Posture], Places] = {}

    def of(self, window: Lattice, posture: Posture) -> Places:
        if (window, posture) not in self._kept:
            if len(self._kept) >= _MOST_KEPT:
                del self._kept[min(self._kept, key=lambda key: key[0].size)]  # The cheapest to make again.
            self._kept[window, posture] = Places(self.situation, window, posture, self.crawl)
        return self._kept[window, posture]

    def around(self, nodes: Sequence[Node], posture: Posture) -> Places:
        """Any window that holds those nodes."""
        for (_, kept), places in self._kept.items():
            if kept == posture and all(self.holds(places.window, node) for node in nodes):
                return places
        return self.of(self.situation.board.lattice.window(nodes, self.rim + _SPARE), posture)

    def holds(self, window: Lattice, node: Node) -> bool:
        if window.contains(node, self.rim):
            return True
        needed = self.situation.board.lattice.window([node], max(self.rim, MARGIN))
        corners = (needed.left, needed.top), (needed.left + needed.width - 1, needed.top + needed.height - 1)
        return all(map(window.contains, corners))
