"""The other creatures as the mover meets them: the spaces that they hold and threaten."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from rules.board.board import Board
from rules.board.geometry.arrays import Array, Floats, Ints, record
from rules.board.geometry.grid import height_of, width_of
from rules.board.geometry.lattice import Lattice
from rules.board.mover.melee import strikes
from rules.board.mover.posture import LEVEL, elevation_of
from rules.creature import Size
from rules.movement.opportunity import may_attack_leaver
from rules.movement.passing import may_share_space, passage
from rules.ruleset import Ruleset
from rules.token import Token

# What the crowd is at one node. `closed` and `threats` have a bit for each enemy, and `corners` one for each
# direction. Past so many enemies some share a bit, which can misjudge a tie: the pricing goes by their ids.
PRESENCE = record(closed="i8", threats="i8", head="f8", corners="i4", crowded="u1", occupied="?")
ENEMY_BITS = 40
NOBODY = np.array([(0, 0, -np.inf, 0, 0, False)], PRESENCE)


class Neighbour(NamedTuple):
    token: Token
    node: int
    feet: float
    bit: int
    closed: bool  # Its space is closed to the mover.
    slows: bool
    occupies: bool  # The mover cannot end a move there.
    attacks: bool


def neighbours(
    board: Board, rules: Ruleset, mover: Token, others: Sequence[Token], *, threats: bool
) -> list[Neighbour]:
    """Those who matter to the mover, with like bodies together."""
    found = []
    for number, other in enumerate(others):
        if board.grid.holds(other.at, "medium"):
            way = passage(mover.creature, other.creature, rules)
            roles = (
                way == "closed" and other.id not in mover.turn.opened,
                way != "free",
                not may_share_space(mover.creature, other.creature, rules.edition),
                threats and may_attack_leaver(other, mover, rules),
            )
            node = board.lattice.index_for(other.at, other.creature.size)
            if any(roles):
                found.append(
                    Neighbour(other, node, elevation_of(board, other), 1 << number % ENEMY_BITS, *roles)
                )
    return sorted(found, key=_body)


def enemies_that_close(board: Board, rules: Ruleset, size: Size) -> int:
    """How many of the two sides of a diagonal enemies must hold to close it. 3 is never."""
    if board.grid.kind != "square" or rules.enemy_diagonals == "open":
        return 3
    # No cell of a large body has strangers on both sides of its diagonal.
    return 1 if rules.enemy_diagonals == "any-corner" else 2 + (width_of(size) > 1)


class Crowd:
    """On one layer. `elevations` gives the mover's height at any nodes."""

    def __init__(
        self,
        board: Board,
        rules: Ruleset,
        size: Size,
        people: Sequence[Neighbour],
        elevations: Callable[[Ints], Floats],
    ):
        self._lattice, self._size, self._people = board.lattice, size, people
        self._closing = enemies_that_close(board, rules, size)
        under, inside, reach, first = [], [], [], 0
        for (their_size, their_reach), group in groupby(people, _body):
            alike = list(group)
            numbers, first = np.arange(first, first + len(alike)), first + len(alike)
            places, feet = np.array([each.node for each in alike]), np.array([each.feet for each in alike])
            offsets = _overlapping(board.lattice, their_size, size)
            nodes = (places[:, None] + offsets).ravel().clip(0, board.lattice.size - 1)
            pairs = np.stack((numbers.repeat(len(offsets)), nodes))
            above = elevations(nodes) - feet.repeat(len(offsets))
            over = above > LEVEL - height_of(size)
            under.append(pairs[:, over])
            inside.append(pairs[:, over & (above < height_of(their_size) - LEVEL)])
            if their_reach:
                struck = strikes(board, rules.diagonals, their_size, their_reach, size, places, feet)
                held = struck.at_height(feet, their_size, elevations(struck.nodes), size)
                reach.append(np.stack((numbers[struck.attackers[held]], struck.nodes[held])))
        # Each is a row of people's numbers over a row of nodes.
        self._under, self._inside, self._reach = (
            np.concatenate(pairs, 1) if pairs else np.empty((2, 0), np.int64)
            for pairs in (under, inside, reach)
        )

    def inside(self, node: int) -> list[Neighbour]:
        """Those whose space the body would share."""
        return self._at(self._inside, node)

    def beneath(self, node: int) -> list[Neighbour]:
        """Those whom a jump over that node must rise above."""
        return [each for each in self._at(self._under, node) if each.occupies or each.slows]

    def threats(self, node: int) -> tuple[str, ...]:
        """The ids of the enemies whose reach it would provoke by leaving."""
        return tuple(dict.fromkeys(each.token.id for each in self._at(self._reach, node)))

    @cached_property
    def threatened(self) -> Ints:
        return np.unique(self._reach[1])

    @cached_property
    def marked(self) -> frozenset[int]:
        """The nodes at which any of this has something to say."""
        return frozenset(self.presences[0].tolist())

    @cached_property
    def corners(self) -> dict[tuple[int, int], list[Token]]:
        """By node and direction, the diagonals that enemies close, and who they are."""
        closing: dict[int, list[Token]] = {}
        for number, node in self._inside.T.tolist() if self._closing < 3 else ():
            if self._people[number].closed:
                closing.setdefault(node, []).append(self._people[number].token)
        width, found = self._lattice.width, {}
        for direction, (a, b) in enumerate(self._lattice.directions[4:], 4):
            starts = [node - a for node in closing if self._closing == 1 or node - a + b * width in closing]
            for start in starts + [node - b * width for node in closing if self._closing == 1]:
                shared = closing.get(start, []) + closing.get(start + a + b * width, [])
                sides = [
                    [each for each in closing.get(start + side, ()) if each not in shared]
                    for side in (a, b * width)
                ]
                if sum(map(bool, sides)) >= self._closing:
                    found[start, direction] = sides[0] + sides[1]
        return found

    @cached_property
    def presences(self) -> tuple[Ints, Array]:
        """The marked nodes, and the crowd at each."""
        if not self._people:
            return np.empty(0, np.int64), NOBODY[:0]
        corners = np.array(list(self.corners), np.int64).reshape(-1, 2)
        nodes = np.unique(np.concatenate((self._under[1], self._reach[1], corners[:, 0])))
        rows = NOBODY.repeat(len(nodes))
        tops = [
            each.feet + each.token.creature.height + 2 * LEVEL if each.occupies or each.slows else -np.inf
            for each in self._people
        ]
        bits, closed, slows, occupies = np.array([each[3:7] for each in self._people], np.int64).T
        who, where = self._inside[0], nodes.searchsorted(self._inside[1])
        np.bitwise_or.at(rows["closed"], where, (bits * closed)[who])
        rows["crowded"][where[slows[who] > 0]] = 1
        rows["occupied"][where[occupies[who] > 0]] = True
        np.maximum.at(rows["head"], nodes.searchsorted(self._under[1]), np.array(tops)[self._under[0]])
        np.bitwise_or.at(rows["threats"], nodes.searchsorted(self._reach[1]), bits[self._reach[0]])
        np.bitwise_or.at(rows["corners"], nodes.searchsorted(corners[:, 0]), 1 << corners[:, 1])
        return nodes, rows

    def _at(self, pairs: Ints, node: int) -> list[Neighbour]:
        if node not in self.marked:
            return []
        return [self._people[number] for number in pairs[0, pairs[1] == node].tolist()]


def _body(neighbour: Neighbour) -> tuple[Size, float]:
    return neighbour.token.creature.size, neighbour.token.creature.reach * neighbour.attacks


@lru_cache(maxsize=256)
def _overlapping(lattice: Lattice, theirs: Size, mine: Size) -> Ints:
    """From another's node, the offsets of those at which the mover would share its space."""
    if not lattice.grid.is_gridless:
        offsets = {
            (a - da, b - db) for (a, b), (da, db) in product(lattice.shape(theirs), lattice.shape(mine))
        }
        return np.array(lattice.flat(offsets))
    # Half a node of slack lets two discs that touch stand side by side.
    radius = (width_of(theirs) + width_of(mine)) / 2 * lattice.fineness - 0.5
    span = range(-math.ceil(radius), math.ceil(radius) + 1)
    return np.array(lattice.flat(each for each in product(span, span) if math.hypot(*each) < radius) or [0])
