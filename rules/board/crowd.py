"""The spaces of the other creatures in a window, as the mover meets them."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rules.board.geometry.grid import Node, height_of, width_of
from rules.board.tariff import LEVEL
from rules.movement.passing import passage, takes_up_space
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.places import Places

_WIDEST_BODY = 4  # In cells.


def tokens_near(places: "Places", cells: float = 0) -> list[Token]:
    """The others whose bodies may be in the window, or within so many cells of it."""
    window, situation = places.window, places.situation
    right, bottom = window.left + window.width, window.top + window.height
    corners = [window.grid.cell_of((a, b)) for a in (window.left, right) for b in (window.top, bottom)]
    (left, *_, right), (top, *_, bottom) = (sorted(each) for each in zip(*corners, strict=True))
    slack, scale = cells + _WIDEST_BODY, window.fineness
    x0, x1, y0, y1 = left / scale - slack, right / scale + slack, top / scale - slack, bottom / scale + slack
    near = [other for other in situation.others if x0 < (at := other.at)[0] < x1 and y0 < at[1] < y1]
    return list(filter(situation.is_present, near))


def nodes_of(places: "Places", token: Token) -> list[Node]:
    """Of a token's cells, on a grid."""
    a, b = places.window.grid.node_of(token.cell)
    return [(a + da, b + db) for da, db in places.window.grid.shape(token.creature.size)]


def disc_round(places: "Places", token: Token, beyond: float) -> Iterator[tuple[Node, float]]:
    """With no grid: the nodes where the two discs are less than so many cells apart, and how far."""
    window = places.window
    centre = window.grid.body_centre(token.at, token.creature.size)
    touching = (width_of(token.creature.size) + width_of(places.creature.size)) / 2
    box = window.window([window.nearest(centre)], math.ceil((touching + beyond) * window.fineness) + 1)
    for b in range(box.top, box.top + box.height):
        for a in range(box.left, box.left + box.width):
            if (gap := math.dist(window.point_of((a, b)), centre) - touching) < beyond:
                yield (a, b), gap


class Crowd:
    def __init__(self, places: "Places"):
        # Not `places` itself, which holds this: a cycle would keep large arrays until the next collection.
        self._window, self._shape = places.window, places.shape
        self._rule = places.situation.rules.enemy_diagonals
        self.inside: dict[int, list[Token]] = {}  # By node, those whose space the body would share.
        self.closed: dict[int, list[str]] = {}  # The ids of those among them who bar the way.
        self.crowded: list[int] = []  # The nodes that they make difficult.
        self.heads: dict[int, float] = {}  # By node, the height that a jump must rise above.
        self.enemy_cells: dict[int, Token] = {}  # By the node of each of their own cells.
        for token in tokens_near(places):
            if takes_up_space(token.creature):
                self._add(places, token)

    @cached_property
    def corners(self) -> dict[tuple[int, int], tuple[Token, ...]]:
        """By node and direction, the diagonals that enemies close, and who they are."""
        window, cells = self._window, self.enemy_cells
        if self._rule == "open" or window.grid.kind != "square":
            return {}
        found = {}
        for direction, (a, b) in list(enumerate(window.directions))[4:]:
            down = b * window.width
            starts = [cell - a for cell in cells if self._rule == "any-corner" or cell - a + down in cells]
            starts += [cell - down for cell in cells if self._rule == "any-corner"]
            for start, offset in ((start, offset) for start in starts for offset in self._shape):
                node = start - offset
                shared = (*self.inside.get(node, ()), *self.inside.get(node + a + down, ()))
                beside = [cells[cell] for cell in (start + a, start + down) if cell in cells]
                beside = [enemy for enemy in beside if not any(enemy is other for other in shared)]
                if len(beside) >= (1 if self._rule == "any-corner" else 2) and 0 <= node < window.size:
                    found[node, direction] = tuple(beside)
        return found

    def entries(self, opened: tuple[str, ...]) -> Iterator[tuple[int, int, int]]:
        """The steps into enemies' closed spaces: node, direction, and how many contests each takes."""
        closed, size = self.closed, self._window.size
        for direction, crossed in enumerate(self._window.crossed if closed else ()):
            for node in {inside - offset for inside in closed for offset in crossed}:
                met = {name for offset in crossed for name in closed.get(node + offset, ())}
                if (count := len(met.difference(closed.get(node, ()), opened))) and 0 <= node < size:
                    yield node, direction, count

    def _add(self, places: "Places", token: Token) -> None:
        window, mover = self._window, places.creature
        if window.grid.is_gridless:
            own, nodes = [], {node for node, _ in disc_round(places, token, -0.5 / window.fineness)}
        else:
            own = nodes_of(places, token)
            nodes = {(a - da, b - db) for a, b in own for da, db in window.grid.shape(mover.size)}
        if not (indices := [window.index_of(node) for node in nodes if window.contains(node)]):
            return
        feet = places.situation.elevation_of(token)
        low, high = feet - height_of(mover.size) + LEVEL, feet + height_of(token.creature.size) - LEVEL
        kind = passage(mover, token.creature, places.situation.rules)
        for index in indices:
            elevation = places.elevation.item(index)
            if low < elevation:
                self.heads[index] = max(self.heads.get(index, -math.inf), feet + token.creature.height)
            if low < elevation < high:
                self.inside.setdefault(index, []).append(token)
                if kind != "free":
                    self.crowded.append(index)
                if kind == "closed":
                    self.closed.setdefault(index, []).append(token.id)
        if mover.is_enemy_of(token.creature):
            cells = (window.index_of(node) for node in own if window.contains(node))
            self.enemy_cells.update(
                (cell, token) for cell in cells if low < places.elevation.item(cell) < high
            )
