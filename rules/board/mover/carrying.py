"""A mount and its rider, or a grappler and those that it holds, as one mover."""

import math
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from rules.board.board import Board
from rules.board.mover.posture import STEP_HEIGHT, occupants, overlap
from rules.board.route import Place
from rules.ruleset import Ruleset
from rules.token import Token

_LONGEST_TRAIL = 12  # In steps, which is enough for the largest body to clear the one behind it.


class Group(NamedTuple):
    leader: Token  # Whose body and speeds the move has: a mount, and not its rider.
    riders: tuple[Token, ...]
    held: tuple[Token, ...]
    others: tuple[Token, ...]

    @classmethod
    def of(cls, mover: Token, tokens: Sequence[Token]) -> "Group":
        own = mover.id
        others = tuple([token for token in tokens if token.id != own])
        if not (mover.rides or mover.holds or own in map(attrgetter("rides"), others)):
            return cls(mover, (), (), others)
        leader = next((token for token in others if token.id == mover.rides), mover)
        everyone = [token for token in (mover, *others) if token is not leader]
        riders = tuple(token for token in everyone if token.rides == leader.id)
        holds = {name for token in (leader, *riders) for name in token.holds}
        held = tuple(token for token in everyone if token.id in holds and token.rides != leader.id)
        rest = (token for token in everyone if token.id not in holds and token.rides != leader.id)
        return cls(leader, riders, held, tuple(rest))

    @property
    def carried(self) -> tuple[Token, ...]:
        return self.riders + self.held

    def follow(
        self, board: Board, rules: Ruleset, trail: Sequence[Place], before: Sequence[Place]
    ) -> tuple[Place, ...]:
        """Where the carried are at the end of the leader's trail, from where they were a step before."""
        leader = trail[-1].holding(self.leader)
        places = [self.beside(rider, trail[-1]) for rider in self.riders]
        standing = [leader, *self.others]
        for token, was in zip(self.held, before[len(places) :], strict=True):
            choices = (
                each
                for each in self._choices(board, token, trail, was)
                if _has_room(board, rules, each.holding(token), standing)
            )
            places.append(next(choices, trail[max(len(trail) - 2, 0)]))
            standing.append(places[-1].holding(token))
        return tuple(places)

    def beside(self, token: Token, place: Place) -> Place:
        """At the offset that it had from the leader when the move began."""
        (x, y), (from_x, from_y), (to_x, to_y) = token.at, self.leader.at, place.at
        elevation = place.elevation + token.elevation - self.leader.elevation
        return Place((x + to_x - from_x, y + to_y - from_y), elevation, place.level)

    def _choices(self, board: Board, token: Token, trail: Sequence[Place], was: Place) -> Iterator[Place]:
        grid, size = board.grid, token.creature.size
        kept = self.beside(token, trail[-1])
        if grid.is_hex:
            (a, b), (c, d), (e, f) = (
                grid.node_of((round(x), round(y))) for x, y in (token.at, self.leader.at, trail[-1].at)
            )
            kept = kept._replace(at=grid.cell_of((a + e - c, b + f - d)))
        # A wall may come neither across its own way nor between it and the one who holds it.
        grip = grid.body_centre(trail[-1].at, self.leader.creature.size), grid.body_centre(kept.at, size)
        if grid.holds(kept.at, size) and not board.walls_on(
            [grip], kept.elevation, kept.elevation + STEP_HEIGHT
        ):
            far = was.level != kept.level or math.dist(was.at, kept.at) > 2
            if far or not board.obstruction(size, was.at, kept.at, kept.elevation):
                yield _on_the_ground(board, token, kept)
        yield from (
            _on_the_ground(board, token, each)
            for each in reversed(trail[-_LONGEST_TRAIL:-1])
            if grid.holds(each.at, size)
        )


def _on_the_ground(board: Board, token: Token, place: Place) -> Place:
    ground = board.ground_under(place.at, token.creature.size)
    return place._replace(elevation=ground) if abs(place.elevation - ground) < STEP_HEIGHT else place


def _has_room(board: Board, rules: Ruleset, token: Token, standing: Sequence[Token]) -> bool:
    leader, size = standing[0], token.creature.size
    aloft = leader.elevation > board.ground_under(leader.at, leader.creature.size)
    kinds = {terrain.kind for terrain in board.terrain_under(token.at, size)}
    sunk = board.ground_under(token.at, size) > token.elevation and "chasm" not in kinds
    if "solid" in kinds or sunk or (kinds == {"chasm"} and not aloft) or overlap(board, token, leader):
        return False
    return not occupants(board, rules, token, standing[1:])
