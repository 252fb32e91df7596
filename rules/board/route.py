"""What is asked of the board, and what it answers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.checks import Check, chance_of_all
from rules.creature import Speed
from rules.movement.cost import Expense, Motion
from rules.movement.turn import Deed
from rules.ruleset import JumpStyle
from rules.ruling import Ruling
from rules.scene import Cell, Hazard, Point
from rules.token import Token

FaultKind = Literal[
    "wall", "door", "solid", "too-narrow", "enemy", "diagonal", "occupied", "terrain", "gap", "jump",
    "no-speed", "no-action", "switch", "overspent", "too-far",
]  # fmt: skip


class Waypoint(NamedTuple):
    at: Point  # As `Token.at`.
    elevation: float | None = None  # None keeps the height that it has, or follows the ground.


class Stride(NamedTuple):
    """One stretch of a path that is to be priced: straight from the place before."""

    at: Point
    elevation: float | None = None
    motion: Motion | None = None  # None is whatever suits the place.
    speeds: tuple[Speed, ...] = ()  # Those that may pay. None given is any.
    style: JumpStyle | None = None  # Of a jump. None is the first of the table's that reaches.
    drops: bool = False  # It steps off a ledge, and does not climb down.


@dataclass(frozen=True, kw_only=True)
class Options:
    dash: bool = False  # The GM asks for a Dash, needed or not.
    may_dash: bool = False  # A route may spend a Dash where it cannot otherwise arrive this turn.
    jumps: bool = False
    contests: bool = False
    crawl: bool = False
    falls: bool = False  # It may drop off a ledge that is high enough to hurt.
    speed: Speed | None = None  # The only one that may pay.
    via: tuple[Waypoint, ...] = ()


class Step(NamedTuple):
    """To the next cell, along one straight stretch if there is no grid, one jump, or standing up."""

    at: Point
    elevation: float
    expense: Expense
    cost: float  # Of the route so far, with this step.
    diagonals: int = 0  # How many it adds to the turn's count.
    squeezed: bool = False
    core: Cell | None = None  # While squeezed on a grid: the first cell of the smaller body that fits.
    can_stop: bool = True  # False in another creature's space.
    midway: bool = False  # With no grid: it ends part of the way along a straight stretch.
    style: JumpStyle | None = None
    deeds: tuple[Deed, ...] = ()  # An action jump or a contest.
    entered: tuple[str, ...] = ()  # Enemies whose space a contest opens for this step.
    checks: tuple[Check, ...] = ()
    provokes: tuple[str, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    fall: float | None = 0  # The feet that it drops at the end. None is a chasm whose depth is not given.

    @property
    def motion(self) -> Motion:
        return self.expense.motion

    @property
    def stride(self) -> Stride:
        """The same move, to be priced again."""
        motion = self.motion if self.motion in ("jump", "crawl") else None
        return Stride(self.at, self.elevation, motion, (self.expense.speed,), self.style, self.fall != 0)


@dataclass(frozen=True)
class Fault:
    """A broken rule, and what to mark on the map."""

    kind: FaultKind
    text: str
    step: int = 0  # The index of the step that breaks it.
    wall_id: str = ""
    cells: tuple[Cell, ...] = ()
    token_id: str = ""


@dataclass(frozen=True, kw_only=True)
class Route(Ruling):
    """Its `checks` are its steps' checks, in order."""

    mover: Token  # As it was before the move.
    steps: tuple[Step, ...]
    dashes: int  # Those that this route spends, not any spent before it.
    affordable: int  # How many of the steps this turn can pay for.
    faults: tuple[Fault, ...] = ()  # A planned route has none, even if it takes longer than the turn.
    doors: tuple[str, ...] = ()  # The open doors that it passes.

    @property
    def path(self) -> tuple[Point, ...]:
        """The start first."""
        return (
            self.mover.at,
            *(step.at for step in self.steps if step.motion != "stand" and not step.midway),
        )

    @property
    def cost(self) -> float:
        return self.steps[-1].cost if self.steps else 0

    @property
    def feet(self) -> float:
        return sum(step.expense.feet for step in self.steps)

    @property
    def within_turn(self) -> bool:
        return self.affordable == len(self.steps)

    @property
    def deeds(self) -> tuple[Deed, ...]:
        dash: Deed = "dash"
        return (*[dash] * self.dashes, *(deed for step in self.steps for deed in step.deeds))

    @property
    def jumps(self) -> int:
        return sum(step.motion == "jump" for step in self.steps)

    @property
    def squeezed(self) -> bool:
        return any(step.squeezed for step in self.steps)

    @property
    def provokes(self) -> tuple[str, ...]:
        return tuple(enemy for step in self.steps for enemy in step.provokes)

    @property
    def hazards(self) -> tuple[Hazard, ...]:
        return tuple(hazard for step in self.steps for hazard in step.hazards)

    @property
    def falls(self) -> tuple[float | None, ...]:
        return tuple(step.fall for step in self.steps if step.fall != 0)

    @property
    def is_risky(self) -> bool:
        """Whether it needs luck or an action other than a Dash, hurts, or provokes."""
        return bool(self.provokes) or self.is_hazardous

    @property
    def is_hazardous(self) -> bool:
        """The same, leaving opportunity attacks aside."""
        return bool(self.chance < 1 or self.hazards or self.falls or any(step.deeds for step in self.steps))

    @property
    def chance(self) -> Fraction:
        """That every check which must be made passes."""
        return chance_of_all(self.checks)


@dataclass(frozen=True, kw_only=True)
class NoRoute(Ruling):
    cause: Fault


@dataclass(frozen=True, kw_only=True)
class Reach(Ruling):
    """Where a move can end this turn, as values of `Token.at`. No cell is in two of the sets.

    With no grid they are the cells on whose centres the body's centre can end.
    """

    move: frozenset[Cell]  # With any Dash that the GM asked for.
    dash: frozenset[Cell]  # Only by spending an action on a Dash or a contest, where it may.
    jump: frozenset[Cell]  # Only by jumping, with or without those.

    @property
    def cells(self) -> frozenset[Cell]:
        return self.move | self.dash | self.jump
