"""One stage's moves as a sparse matrix, and the shortest distances over it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rules.board.geometry.arrays import Floats, Ints
from rules.board.search.states import FREE, Edges
from rules.board.search.steps import Steps

STEP = "step"


def shortest(weights: Floats, targets: Ints, rows: Ints, sources: Ints, limit: float) -> tuple[Floats, Ints]:
    """Distances and predecessors, from the nearest of the sources."""
    from scipy.sparse import csgraph, csr_array  # Slow to load, so not before the window shows.

    count = len(rows) - 1
    matrix: Any = csr_array((weights, targets, rows), shape=(count, count))
    found: Any = csgraph.dijkstra(
        matrix, indices=sources, min_only=True, return_predecessors=True, limit=limit
    )
    return found[0], found[1]


class Feed(NamedTuple):
    """States that a search starts from, each already some way along."""

    states: Ints
    distances: Floats
    flood: "Flood"


class Graph:
    def __init__(self, steps: Steps, specials: Sequence[Edges]):
        self.steps, self.states = steps, steps.states
        weights, targets = steps.arrays()
        self._degree = degree = weights.shape[-1]
        self._weights, self._targets = weights.ravel(), targets.ravel()
        self._rows: Ints = np.arange(0, len(self._weights) + 1, degree, dtype=np.int32)
        self._kinds = np.empty(0, np.int8)
        self._kind_names = sorted({each.kind for each in specials})
        if specials:
            self._insert(specials)

    def flood(self, starts: Ints, feeds: Sequence[Feed], limit: float) -> "Flood":
        if not feeds:
            return Flood(self, *shortest(self._weights, self._targets, self._rows, starts, limit), ())
        # One more state, with an edge to each of those that are fed.
        weights = np.concatenate((self._weights, *(feed.distances for feed in feeds)))
        targets = np.concatenate((self._targets, *(feed.states for feed in feeds)), dtype=np.int32)
        rows = np.append(self._rows, np.int32(len(weights)))
        distances, before = shortest(weights, targets, rows, np.array([self.states.count]), limit)
        return Flood(self, distances[:-1], before[:-1], tuple(feeds))

    def kind_of(self, source: int, target: int) -> str:
        """Of the cheapest move between two states."""
        first, last = self._rows.item(source), self._rows.item(source + 1)
        if last - first == self._degree:
            return STEP
        slot = int(np.where(self._targets[first:last] == target, self._weights[first:last], np.inf).argmin())
        if slot < self._degree:
            return STEP
        return self._kind_names[int(self._kinds[first + slot - (source + 1) * self._degree])]

    def steps_into(self, target: int, direction: int) -> Iterator[tuple[int, float]]:
        """The states from which a step in that direction leads to the target, and its weights."""
        nodes = self.states.nodes
        node = target % nodes - self.steps.places.window.offsets[direction]
        for source in range(node % nodes, self.states.count, nodes):
            slot = self._rows.item(source) + direction
            if self._targets.item(slot) == target:
                yield source, self._weights.item(slot)

    def _insert(self, specials: Sequence[Edges]) -> None:
        """Each state's special moves go after its steps."""
        sources = np.concatenate([each.sources for each in specials])
        order = np.argsort(sources.astype(np.int32), kind="stable")
        slots = (sources[order] + 1) * self._degree + np.arange(len(order))
        is_step = np.ones(len(self._weights) + len(order), bool)
        is_step[slots] = False
        weights, targets = np.empty(len(is_step)), np.empty(len(is_step), np.int32)
        weights[is_step], targets[is_step] = self._weights, self._targets
        weights[slots] = np.concatenate([each.weights for each in specials])[order]
        targets[slots] = np.concatenate([each.targets for each in specials])[order]
        self._weights, self._targets = weights, targets
        self._rows[1:] += np.bincount(sources, minlength=self.states.count).cumsum(dtype=np.int32)
        kinds = np.array([self._kind_names.index(each.kind) for each in specials], np.int8)
        self._kinds = kinds.repeat([len(each.sources) for each in specials])[order]


class Hop(NamedTuple):
    graph: Graph
    source: int
    target: int
    kind: str


@dataclass(frozen=True, eq=False)
class Flood:
    graph: Graph
    distances: Floats
    before: Ints
    feeds: tuple[Feed, ...]

    def hops_to(self, state: int) -> list[Hop]:
        """From the mover, through the floods that fed this one."""
        hops: list[Hop] = []
        directions = {offset: number for number, offset in enumerate(self.graph.steps.places.window.offsets)}
        nodes, heading = self.graph.states.nodes, None
        while 0 <= (source := self.before.item(state)) < len(self.distances):
            if heading is not None and (straight := self._straight_on(state, heading)) is not None:
                hops.append(Hop(self.graph, straight, state, STEP))
            else:
                hops.append(Hop(self.graph, source, state, self.graph.kind_of(source, state)))
                heading = directions.get(state % nodes - source % nodes)
            state = hops[-1].source
        givers = [(feed.distances[feed.states == state].min(initial=np.inf), feed) for feed in self.feeds]
        earlier = min(givers, key=lambda giver: giver[0])[1].flood.hops_to(state) if givers else []
        return earlier + hops[::-1]

    def _straight_on(self, state: int, heading: int) -> int | None:
        """Of equally good ways into a state, the one that does not bend."""
        distance = self.distances.item(state)
        for source, weight in self.graph.steps_into(state, heading):
            if (earlier := self.distances.item(source)) < distance and earlier + weight < distance + FREE / 2:
                return source
        return None
