"""The moves that are not a step to a neighbour: jumps, drops, and changes of state on the spot."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from rules.board.airspace import Airspace, flightpath
from rules.board.geometry.arrays import Floats, Ints
from rules.board.search.leaps import Leaps
from rules.board.search.states import CROOKED, DEED_TOLL, FREE, MOVING, RISK, Edges
from rules.board.search.steps import Steps, measured, step_measures
from rules.board.tariff import LEVEL, STEP_HEIGHT
from rules.jumping import ACTION_JUMP_COST
from rules.movement.cost import standing_up
from rules.movement.falling import HARMLESS_FALL

_Layer = tuple[int, int, int, int]


def special_edges(steps: Steps, leaps: Sequence[Leaps]) -> list[Edges]:
    edges = list(_on_the_spot(steps))
    if not steps.places.tariff.is_level:
        edges += _drops(steps)
    if "walk" in steps.speed_weights:
        airspace = Airspace(steps.places)
        edges += (each for alike in leaps for each in _jumps(steps, airspace, alike))
    return edges


def _on_the_spot(steps: Steps) -> Iterator[Edges]:
    states, places = steps.states, steps.places
    deeds, gaits, parities, cores, _ = states.shape

    def change(before: _Layer, after: _Layer, nodes: Ints, weight: float = FREE) -> Edges:
        sources, targets = states.number(*before, nodes), states.number(*after, nodes)
        return Edges(sources, targets, np.full(len(nodes), weight), "shift")

    for shift in places.body.shifts:
        nodes = np.flatnonzero(shift.where)
        for layer in product(range(deeds), range(gaits), range(parities)):
            yield change((*layer, shift.core), (*layer, shift.to), nodes)
    for used, parity, core in product(range(deeds), range(parities), range(cores)) if gaits > 1 else ():
        nodes, moving = np.flatnonzero(places.body.room[core]), (used, MOVING, parity, core)
        if states.run_up:
            yield change(moving, (used, states.running(0), parity, core), nodes)
        if states.falls and (standing := standing_up(places.creature)).speed in steps.speed_weights:
            weight = standing.cost * steps.speed_weights[standing.speed]
            yield change((used, states.fallen, parity, core), moving, nodes, weight)


def _drops(steps: Steps) -> Iterator[Edges]:
    states, places = steps.states, steps.places
    tolls = np.zeros(places.rises.shape)
    for nodes, directions, toll in steps.tolls:
        tolls[nodes, directions] += toll
    rate = steps.best_rate()
    rate[list(places.crowd.inside)] = np.inf
    hurts = places.rises <= -HARMLESS_FALL
    possible = (places.rises < 0) & (~hurts | states.falls)
    for core in range(states.cores):
        nodes, directions = np.nonzero(possible & steps.ledges(core))
        ends, cores = steps.ends(nodes, directions), steps.cores_after(core)[directions]
        painful = hurts[nodes, directions]
        gaits = np.where(painful, states.fallen, MOVING)
        for parity, deeds in product(range(states.parities), range(states.shape[0])):
            rule = places.situation.rules.diagonals
            feet, diagonals = (each[directions] for each in step_measures(places.board.lattice, rule, parity))
            yield Edges(
                states.number(deeds, MOVING, parity, core, nodes),
                states.number(deeds, gaits, parity + diagonals, cores, ends),
                rate[ends] * feet + tolls[nodes, directions] + RISK * (1 + painful),
                "drop",
            )


def _jumps(steps: Steps, airspace: Airspace, leaps: Leaps) -> Iterator[Edges]:
    states, places, nodes = steps.states, steps.places, leaps.nodes
    ends = nodes + places.window.flat([leaps.offset])[0]
    tolls = RISK * (1 + airspace.hard_landings[ends]) + _provoking(steps, leaps, ends)
    tolls += math.dist(*map(places.window.grid.point_of, ((0, 0), leaps.offset))) * CROOKED
    if places.tariff.hazardous.any():
        tolls[places.under(places.tariff.hazardous)[ends]] += steps.hazard_toll
    rises = places.elevation[ends] - places.elevation[nodes]
    rises[rises < STEP_HEIGHT - LEVEL] = 0
    gait = states.running(states.run_up) if leaps.running else MOVING
    unlimited = steps.policy.deeds is None
    spent = int(leaps.style == "action" and not unlimited)
    for parity in range(states.parities):
        if leaps.style == "action":
            weights = tolls + ACTION_JUMP_COST * steps.speed_weights["walk"] + DEED_TOLL * unlimited
            diagonals: Ints = np.zeros_like(nodes)
        else:
            feet, diagonals = measured(places, leaps.offset, rises, parity)
            weights = tolls + feet * steps.speed_weights["walk"]
        for deeds in range(states.shape[0] - spent):
            yield Edges(
                states.number(deeds, gait, parity, 0, nodes),
                states.number(deeds + spent, MOVING, parity + diagonals, 0, ends),
                weights,
                leaps.style,
            )


def _provoking(steps: Steps, leaps: Leaps, ends: Ints) -> Floats | float:
    places = steps.places
    if (not steps.policy.tidy and steps.policy.provokes) or not places.threats:
        return 0
    passed = np.array(places.window.flat([(0, 0), *flightpath(places.window.grid, leaps.offset).crossed]))
    within = np.bitwise_or.reduce(places.threat_bits.take(passed[:, None] + leaps.nodes, mode="clip"))
    return steps.provoking(within & ~places.threat_bits[ends])
