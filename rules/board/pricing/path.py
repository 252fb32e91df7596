"""What a given path costs, and which rules it breaks. Planned, overruled and refereed moves all end here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from rules.board.airspace import flightpath
from rules.board.geometry.grid import Node, height_of
from rules.board.geometry.lines import pieces
from rules.board.leaping import judge_jump
from rules.board.places import node_of
from rules.board.pricing.narration import told
from rules.board.pricing.spending import affordable, dashing
from rules.board.route import Fault, Route, Step, Stride
from rules.board.survey import Survey
from rules.board.tariff import LEVEL, STEP_HEIGHT, posture_of
from rules.board.terrain.surface import Spot
from rules.board.tolls import Tolls
from rules.checks import Check
from rules.jumping import RUN_UP_FEET, jump_expense
from rules.movement.cost import Expense, standing_up
from rules.movement.falling import fall_dice
from rules.movement.legs import athletics_option
from rules.movement.passing import best_contest, contest_check
from rules.movement.turn import Deed
from rules.scene import Hazard, Point


def price(survey: Survey, strides: Iterable[Stride], *, dashes: int = 0, contests: bool = False) -> Route:
    """With `contests`, it overruns or tumbles wherever the path enters an enemy's space."""
    situation = survey.situation
    mover = situation.mover
    walk = _Walk(survey, contests=contests and situation.rules.overrun_and_tumble)
    for stride in strides:
        walk.take(stride)
    steps = tuple(walk.steps)
    if steps and not steps[-1].can_stop:
        walk.note_occupants()
    turn = dashing(mover, dashes)
    count = affordable(turn, mover.creature, situation.rules, steps)
    headline, why = told(situation, turn, steps, count, walk.faults)
    return Route(
        headline=headline,
        why=why,
        checks=tuple(check for step in steps for check in step.checks),
        mover=mover,
        steps=steps,
        dashes=dashes,
        affordable=count,
        faults=tuple(walk.faults),
        doors=_doors_passed(survey, steps[:count]),
    )


class _Walk:
    """The mover, part of the way along."""

    def __init__(self, survey: Survey, *, contests: bool):
        self._survey, self._contests = survey, contests
        self._situation = situation = survey.situation
        self._board, self._creature, mover = situation.board, situation.mover.creature, situation.mover
        self._tolls = Tolls(situation)
        self.steps: list[Step] = []
        self.faults: list[Fault] = []
        self._at, self._elevation = mover.at, situation.elevation_of(mover)
        self._node = node_of(self._board.lattice, mover.at, self._creature.size)
        self._places = survey.around([self._node], situation.posture)
        start = self._index(self._node)
        self._cores = self._places.start_cores(start)
        self._threats, self._hazards = self._places.threats.get(start, ()), self._hazards_at(start)
        self._inside = set(self._places.crowd.closed.get(start, ()))
        self._opened, self._provoked = set(mover.turn.opened), set[str]()
        self._prone, self._run_up = self._creature.prone, float(mover.turn.run_up)
        self._diagonals, self._athletics = mover.turn.diagonals, set[int]()

    def take(self, stride: Stride) -> None:
        grid, size = self._board.grid, self._creature.size
        if not grid.holds(stride.at, size):
            self._fault(Fault("solid", "That is past the edge of the map."))
            return
        if self._survey.crawl or stride.motion == "crawl":
            self._prone = True
        elif self._prone:
            self._prone = False
            standing = standing_up(self._creature)
            self._add(
                Step(
                    self._at, self._elevation, standing, self._cost + standing.cost, can_stop=not self._inside
                )
            )
        node, posture = node_of(self._board.lattice, stride.at, size), self._places.posture
        if stride.elevation is not None:
            posture = posture_of(self._board, self._creature, stride.at, stride.elevation)
        if posture != self._places.posture or not self._survey.holds(self._places.window, node):
            self._places = self._survey.around([self._node, node], posture)
        if stride.motion == "jump" and node != self._node:
            self._jump(stride, node)
        elif grid.is_gridless:
            self._line(stride)
        else:
            self._check_step(node, stride)
            self._move(stride, node, stride.at)

    def note_occupants(self) -> None:
        for other in self._situation.occupants(self._at, self._elevation)[:1]:
            text = f"A move cannot end in the space of {other.creature.label}."
            self.faults.append(Fault("occupied", text, len(self.steps) - 1, token_id=other.id))

    def _check_step(self, node: Node, stride: Stride) -> None:
        places, body, start = self._places, self._places.body, self._index(self._node)
        if node == self._node:
            return
        direction = places.window.directions.index((node[0] - self._node[0], node[1] - self._node[1]))
        cores = body.cores_from(self._cores, start) if body.shifts else self._cores
        free = [core for core in cores if not body.blocked.item(core, start) >> direction & 1]
        self._cores = {body.core_after[core][direction] if body.core_after else 0 for core in free}
        if not free:
            self._cores = set(range(len(body.cores)))
            self._fault(self._obstruction(stride.at, direction))
        beside = places.crowd.corners.get((start, direction), ())
        if beside and not any(enemy.id in self._opened for enemy in beside):
            names = " and ".join(enemy.creature.label for enemy in beside)
            self._fault(Fault("diagonal", f"The diagonal past {names} is closed.", token_id=beside[0].id))

    def _obstruction(self, at: Point, direction: int | None = None) -> Fault:
        if (
            direction
            and direction > 3
            and self._situation.rules.diagonals == "none"
            and not self._board.grid.is_hex
        ):
            return Fault("diagonal", "These rules allow no diagonal steps.")
        narrow = Fault("too-narrow", f"It is too narrow for {self._creature.label}, even squeezing.")
        return self._board.obstruction(self._creature.size, self._at, at, self._elevation) or narrow

    def _line(self, stride: Stride) -> None:
        grid, size, walls = self._board.grid, self._creature.size, self._board.walls
        places, (x, y), (to_x, to_y) = self._places, self._at, stride.at
        first, last = grid.body_centre(self._at, size), grid.body_centre(stride.at, size)
        nodes, feet, ends = pieces(places.window, first, last)
        height = places.elevation[nodes].max()
        met = walls.touching(first, last, walls.blocking & walls.meeting(height, height + height_of(size)))
        if len(met):
            self._fault(self._board.wall_fault(int(met[0])))
        elif not places.body.room[0, nodes[1:]].all():
            self._fault(self._obstruction(stride.at))
        if len(nodes) > 1 and (abs(places.elevation.item(nodes[0]) - self._elevation) > LEVEL):
            nodes, feet, ends = nodes[-1:], feet.sum(keepdims=True), ends[-1:]  # It slants up or down.
        for index, piece, share in zip(nodes.tolist(), feet.tolist(), ends.tolist(), strict=True):
            at = stride.at if share == 1 else (x + (to_x - x) * share, y + (to_y - y) * share)
            self._move(stride, places.window.node_of(index), at, piece)

    def _move(self, stride: Stride, node: Node, at: Point, flat_feet: float | None = None) -> None:
        places, index = self._places, self._index(node)
        rise = places.elevation.item(index) - self._elevation
        walked = places.posture.altitude is None and abs(rise) < STEP_HEIGHT - LEVEL
        fall = -rise if stride.drops and rise < 0 and not walked else 0
        rise = 0 if walked or fall or abs(rise) < LEVEL else abs(rise)
        if flat_feet is None:
            offset = node[0] - self._node[0], node[1] - self._node[1]
            feet, diagonals = places.window.measure(
                offset, self._situation.rules.diagonals, rise, self._diagonals
            )
        else:
            feet, diagonals = (flat_feet**2 + rise**2) ** 0.5, 0
        if not feet:
            return
        expense, fault = self._tolls.expense(places, index, stride, feet, steep=bool(rise))
        if fault and (node != self._node or rise):
            self._fault(fault)
        deeds, entered, checks = self._meet_enemies(index)
        step = Step(
            at,
            0,
            expense,
            0,
            diagonals,
            midway=at != stride.at,
            deeds=deeds,
            checks=checks + self._rough_going(index, expense),
            entered=entered,
            fall=fall,
        )
        self._arrive(node, step, self._threats)

    def _jump(self, stride: Stride, node: Node) -> None:
        places, start = self._places, self._index(self._node)
        offset = node[0] - self._node[0], node[1] - self._node[1]
        verdict = judge_jump(places, start, offset, stride.style, running=self._run_up >= RUN_UP_FEET - LEVEL)
        if verdict.fault:
            self._fault(verdict.fault)
        rise = places.elevation.item(self._index(node)) - self._elevation
        climbed = rise if rise >= STEP_HEIGHT - LEVEL else 0
        feet, diagonals = places.window.measure(
            offset, self._situation.rules.diagonals, climbed, self._diagonals
        )
        flat_price = verdict.style == "action"
        step = Step(
            stride.at,
            0,
            jump_expense(verdict.style, feet),
            0,
            0 if flat_price else diagonals,
            style=verdict.style,
            deeds=("jump",) if flat_price else (),
            checks=verdict.checks,
            fall=-rise if fall_dice(max(0, -rise)) else 0,
        )
        passed = places.window.flat(flightpath(places.window.grid, offset).crossed)
        threats = [enemy for each in passed for enemy in places.threats.get(start + each, ())]
        self._cores, self._inside = set(range(len(places.body.cores))), set()
        self._arrive(node, step, (*self._threats, *threats))

    def _arrive(self, node: Node, step: Step, threatened_by: Sequence[str]) -> None:
        places, index = self._places, self._index(node)
        self._threats = places.threats.get(index, ())
        provokes = self._provoke(threatened_by) if threatened_by else ()
        entered = self._enter_hazards(index, step) if self._has_hazards else ()
        squeezed = not places.body.fits.item(index)
        self._at, self._node, self._elevation = step.at, node, places.elevation.item(index)
        self._diagonals += step.diagonals
        self._prone = self._prone or bool(step.fall and fall_dice(step.fall))
        self._add(
            step._replace(
                cost=round(self._cost + step.expense.cost, 9),
                elevation=self._elevation,
                squeezed=squeezed,
                core=places.core_cell(index, min(self._cores))
                if squeezed and places.body.core_after
                else None,
                can_stop=index not in places.crowd.inside,
                provokes=provokes,
                hazards=entered,
            )
        )

    def _provoke(self, threatened_by: Sequence[str]) -> tuple[str, ...]:
        spared = self._provoked.union(self._threats)
        provokes = tuple(dict.fromkeys(enemy for enemy in threatened_by if enemy not in spared))
        self._provoked.update(provokes)
        return provokes

    def _enter_hazards(self, index: int, step: Step) -> tuple[Hazard, ...]:
        before, self._hazards = (
            self._hazards,
            () if step.motion in ("fly", "hover") else self._hazards_at(index),
        )
        return tuple(hazard for hazard in self._hazards if hazard not in before)

    def _add(self, step: Step) -> None:
        self._run_up = self._run_up + step.expense.feet if step.motion == "walk" else 0
        self.steps.append(step)

    def _meet_enemies(self, index: int) -> tuple[tuple[Deed, ...], tuple[str, ...], tuple[Check, ...]]:
        closed = self._places.crowd.closed.get(index, ())
        if not closed and not self._inside:
            return (), (), ()
        entered = tuple(enemy for enemy in closed if enemy not in self._inside)
        self._inside = set(closed)
        deeds: list[Deed] = []
        checks = []
        for other in self._places.crowd.inside.get(index, ()):
            if other.id not in entered or other.id in self._opened:
                continue
            if self._contests:
                deeds.append(kind := best_contest(self._creature, other.creature))
                checks.append(contest_check(kind, self._creature, other.creature))
            else:
                text = f"The space of {other.creature.label} is closed to it."
                self._fault(Fault("enemy", text, token_id=other.id))
        return tuple(deeds), entered, tuple(checks)

    def _rough_going(self, index: int, expense: Expense) -> tuple[Check, ...]:
        if expense.motion not in ("swim", "climb"):
            self._athletics = set()
            return ()
        dcs = {dc for spot in self._spots_at(index) if (dc := spot.terrain.athletics_dc)}
        new, self._athletics = dcs - self._athletics, dcs
        return (athletics_option(self._creature, expense.motion, max(new)),) if new else ()

    def _spots_at(self, index: int) -> list[Spot]:
        return [self._board.surface.spots[number] for number in self._places.numbers_under(index)]

    def _hazards_at(self, index: int) -> tuple[Hazard, ...]:
        under = (self._places.tariff.hazards[number] for number in self._places.numbers_under(index))
        return tuple(dict.fromkeys(filter(None, under)))

    @cached_property
    def _has_hazards(self) -> bool:
        return any(spot.terrain.hazard for spot in self._board.surface.spots)

    @property
    def _cost(self) -> float:
        return self.steps[-1].cost if self.steps else 0

    def _index(self, node: Node) -> int:
        return int(self._places.window.index_of(node))

    def _fault(self, fault: Fault) -> None:
        if not any((each.text, each.wall_id) == (fault.text, fault.wall_id) for each in self.faults):
            self.faults.append(replace(fault, step=len(self.steps)))


def _doors_passed(survey: Survey, steps: Sequence[Step]) -> tuple[str, ...]:
    board, mover = survey.situation.board, survey.situation.mover
    walls, ajar = board.walls, board.walls.door & ~board.walls.shut
    if not ajar.any():
        return ()
    ends = [mover.at, *(step.at for step in steps if not step.midway or step is steps[-1])]
    bodies = [board.centres(at, mover.creature.size) for at in ends]
    lines = (line for pair in pairwise(bodies) for line in zip(*pair, strict=True))
    return tuple(
        dict.fromkeys(walls.ids[each] for line in lines for each in walls.touching(*line, ajar).tolist())
    )
