"""What the search may do, and the states that it needs in order to keep count."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rules.board.geometry.arrays import Floats, Ints

# Among equally cheap routes, in order of weight. All of them together stay under SLACK in one turn.
RISK, PROVOKING, CROOKED, FREE = 1e-4, 1e-6, 1e-9, 1e-11
SLACK = 2e-3
# In a move of several turns, dearer than any detour.
HAZARD_TOLL, DEED_TOLL = 1e3, 1e5

MOVING = (
    0  # The usual gait. The next ones count the cells of a run-up, and the last may be lying after a fall.
)


@dataclass(frozen=True, kw_only=True)
class Policy:
    deeds: int | None = 0  # The most action jumps and contests. None is as few as it can.
    jumps: bool = False
    take_off_range: int = 0  # In nodes from the mover: no action jump of this turn starts further away.
    contests: bool = False
    falls: bool = False
    hazards: bool = True
    checks: bool = True
    provokes: bool = True
    tidy: bool = True  # Ties are broken, which shading the reach can do without.

    @property
    def allows_deeds(self) -> bool:
        return self.deeds != 0


class State(NamedTuple):
    deeds: int
    gait: int
    parity: int
    core: int
    node: int


@dataclass(frozen=True)
class States:
    most_deeds: int
    run_up: int  # In steps of the lattice. 0 if no jump needs one.
    falls: bool
    parities: int
    cores: int
    nodes: int

    @cached_property
    def shape(self) -> tuple[int, ...]:
        gaits = 1 + (self.run_up + 1 if self.run_up else 0) + self.falls
        return self.most_deeds + 1, gaits, self.parities, self.cores, self.nodes

    @cached_property
    def count(self) -> int:
        return math.prod(self.shape)

    @property
    def fallen(self) -> int:
        return self.shape[1] - 1

    @property
    def resting_gaits(self) -> list[int]:
        """Those in which a move can end."""
        return [MOVING, self.fallen] if self.falls else [MOVING]

    def running(self, steps: Any) -> Any:
        return 1 + np.minimum(steps, self.run_up)

    def is_running(self, gait: int) -> bool:
        return bool(self.run_up) and 1 <= gait <= self.run_up + 1

    def number(self, deeds: Any, gait: Any, parity: Any, core: Any, node: Any) -> Any:
        """For numbers or arrays."""
        layer = ((deeds * self.shape[1] + gait) * self.parities + parity % self.parities) * self.cores + core
        return layer * self.nodes + node

    def state(self, number: int) -> State:
        rest, node = divmod(number, self.nodes)
        rest, core = divmod(rest, self.cores)
        rest, parity = divmod(rest, self.parities)
        return State(*divmod(rest, self.shape[1]), parity, core, node)

    def at(self, node: int) -> Ints:
        return np.arange(node, self.count, self.nodes)


class Edges(NamedTuple):
    """Moves other than a plain step."""

    sources: Ints
    targets: Ints
    weights: Floats
    kind: str  # "shift", "drop", or a jump's style.
