"""Why there is no route: the cheapest thing to change, between where the mover can get to and the target."""

from itertools import pairwise, takewhile

import numpy as np

from rules.board.geometry.arrays import Flags, Floats, Ints, ahead
from rules.board.geometry.grid import Node, height_of, width_of
from rules.board.geometry.lattice import Lattice
from rules.board.places import Places
from rules.board.route import Fault, Options
from rules.board.search.graph import shortest
from rules.board.search.stages import UNLIMITED
from rules.board.situation import Situation
from rules.board.survey import Survey
from rules.board.tariff import Posture
from rules.creature import SPEEDS
from rules.jumping import RUN_UP_FEET, jump_limits
from rules.units import length

# What each breach weighs, where a step is 1.
_DOOR, _ENEMY, _IMPASSABLE, _NARROW = 40, 20, 100, 300
_FIRST_RADIUS, _SMALL_ROOM = 12, 8  # In cells.


def refusal(situation: Situation) -> Fault | None:
    """Why it cannot move at all."""
    creature = situation.mover.creature
    if condition := creature.immobilised_by:
        return Fault("no-speed", f"{creature.label} is {condition} and cannot move.")
    return None if any(map(creature.speed, SPEEDS)) else Fault("no-speed", f"{creature.label} has no speed.")


def unfit(places: Places, index: int) -> Fault | None:
    """Why no move can end at a node, wherever it comes from."""
    name, size, at = places.creature.label, places.creature.size, places.at_of(index)
    cells = places.window.grid.body_cells(at, size)
    kinds = {terrain.kind for terrain in places.board.terrain_under(at, size)}
    for other in places.crowd.inside.get(index, ()):
        return Fault("occupied", f"{other.creature.label} is there.", token_id=other.id, cells=cells)
    if not places.body.room[:, index].any():
        if kinds == {"solid"}:
            return Fault("solid", "That is solid.", cells=cells)
        return Fault("too-narrow", f"{name} does not fit there, even squeezing.", cells=cells)
    if not _passable(places)[index]:
        cause = "That is over a chasm." if "chasm" in kinds else f"{name} has no speed that goes there."
        return Fault("terrain", cause, cells=cells)
    return None


def cause(survey: Survey, searched: Places, reached: Flags, target: Node, options: Options) -> Fault:
    """`reached` is by the nodes of `searched`. It looks near the target first, which is usually enough."""
    radius = _FIRST_RADIUS * searched.window.fineness
    while True:
        window = searched.window.window([target], radius)
        places = survey.of(window, searched.posture)
        known = searched.window.cut(reached.reshape(searched.window.height, -1), window)
        distances, onward = _towards(places, window.index_of(target))
        if (frontier := np.where(known, distances, np.inf)).min() < np.inf:
            path = [int(frontier.argmin())]
            while (node := onward.item(path[-1])) >= 0:
                path.append(node)
            last_known = max(number for number, node in enumerate(path) if known[node])
            return _breach(places, path[last_known:], options)
        if window == searched.window or not touches_rim(window, np.isfinite(distances), 2):
            return _sealed(searched, reached, target)
        radius *= 4


def walled_in(survey: Survey, start: Node, target: Node, posture: Posture) -> Fault | None:
    """A quick look for a small room with no way in, which spares a search of the whole board."""
    board = survey.situation.board
    window = board.lattice.window([target], _SMALL_ROOM * board.lattice.fineness)
    if window.contains(start) or np.isfinite(board.walls.top).any():
        return None
    places = survey.of(window, posture)
    inside = np.isfinite(_towards(places, window.index_of(target))[0])
    if touches_rim(window, inside, 2):
        return None
    return _sealed(places, ~inside & ~board.surface.solid[places.numbers], target)


def touches_rim(window: Lattice, flags: Flags, depth: int) -> bool:
    rows = flags.reshape(window.height, window.width)
    return bool(rows.sum() > rows[depth:-depth, depth:-depth].sum())


def _passable(places: Places) -> Flags:
    speeds = [speed for speed in SPEEDS if places.creature.speed(speed)]
    return np.asarray(np.isfinite([places.rates(speed) for speed in speeds]).any(0))


def _towards(places: Places, target: int) -> tuple[Floats, Ints]:
    """From the target backwards, for a small creature that opens doors and flies."""
    window, board = places.window, places.board
    walled = board.unlocked.blocked(window, places.elevation, height_of(places.creature.size))
    toll = np.where(places.body.room.any(0), np.where(_passable(places), 1.0, _IMPASSABLE), _NARROW)
    toll[list(places.crowd.closed)] += _ENEMY
    toll[board.surface.solid[places.numbers]] = np.inf
    count = min(len(window.offsets), 8)
    weights = np.empty((window.size, count))
    for direction, offset in enumerate(window.offsets[:count]):
        back = 1 << (direction ^ 1)
        doors = (ahead(places.links, offset) & back > 0) * _DOOR + np.hypot(*window.directions[direction])
        weights[:, direction] = np.where(ahead(walled, offset) & back, np.inf, ahead(toll, offset) + doors)
    targets = (np.arange(window.size)[:, None] + window.offsets[:count]).clip(0, window.size - 1)
    rows = np.arange(0, weights.size + 1, count, dtype=np.int32)
    return shortest(weights.ravel(), targets.ravel().astype(np.int32), rows, np.array([target]), UNLIMITED)


def _breach(places: Places, path: list[int], options: Options) -> Fault:
    """`path` starts at the last node that the mover can get to."""
    window, creature, passable = places.window, places.creature, _passable(places)
    for number, (node, ahead_of) in enumerate(pairwise(path)):
        direction = window.offsets.index(ahead_of - node)
        cells = window.grid.body_cells(places.at_of(ahead_of), creature.size)
        if places.links.item(node) >> direction & 1 and (door := _wall_between(places, node, ahead_of)):
            return door
        for enemy in places.crowd.inside.get(ahead_of, ()):
            if enemy.id in places.crowd.closed.get(ahead_of, ()):
                return Fault("enemy", f"{enemy.creature.label} bars the way.", token_id=enemy.id, cells=cells)
        if beside := places.crowd.corners.get((node, direction)):
            names = " and ".join(enemy.creature.label for enemy in beside)
            return Fault("diagonal", f"The diagonal past {names} is closed.", token_id=beside[0].id)
        if not places.body.room[:, ahead_of].any():
            break
        if not passable[ahead_of]:
            return _gap(
                places, [node, *takewhile(lambda each: not passable[each], path[number + 1 :])], options
            )
    cells = window.grid.body_cells(places.at_of(path[min(1, len(path) - 1)]), creature.size)
    if width_of(creature.size) > 1 or window.grid.is_gridless:
        return Fault(
            "too-narrow", f"The way is too narrow for {creature.label}, even squeezing.", cells=cells
        )
    return Fault("terrain", f"{creature.label} cannot get past there with the moves allowed.", cells=cells)


def _gap(places: Places, path: list[int], options: Options) -> Fault:
    """`path` is the take-off, and the nodes over the gap."""
    window, creature, rules = places.window, places.creature, places.situation.rules
    spots = [places.at_of(node) for node in path[1:]]
    cells = tuple(dict.fromkeys(cell for at in spots for cell in window.grid.body_cells(at, creature.size)))
    if not any(each.kind == "chasm" for each in places.board.terrain_under(spots[0], creature.size)):
        return Fault("terrain", f"{creature.label} has no speed that goes through there.", cells=cells)
    units, cell = places.board.scene.units, window.grid.cell_feet
    (a, b), (c, d) = window.node_of(path[0]), window.node_of(path[-1])
    gap = window.measure((c - a, d - b), rules.diagonals).feet
    chasm = f"A gap of {length(gap, units)}"
    if not options.jumps or not rules.jumps or not creature.speed("walk"):
        return Fault("gap", f"{chasm} is in the way, and it is not jumping.", cells=cells)
    longest = max(
        float(jump_limits(creature, style).long) - cell * (style == "action") for style in rules.jumps
    )
    if gap > longest:
        clears = f"{creature.label} clears {length(max(longest, 0), units)}"
        return Fault("gap", f"{chasm} is {length(gap - longest, units)} too wide: {clears}.", cells=cells)
    lacks = f"no run-up of {length(RUN_UP_FEET, units)}, or no clear flight and landing"
    return Fault("gap", f"{chasm} is in the way, and {creature.label} has {lacks}.", cells=cells)


def _wall_between(places: Places, start: int, end: int) -> Fault | None:
    window, walls, feet = places.window, places.board.walls, places.elevation.item(start)
    among = walls.blocking & walls.meeting(feet, feet + height_of(places.creature.size))
    met = walls.touching(window.point_of(window.node_of(start)), window.point_of(window.node_of(end)), among)
    return places.board.wall_fault(int(met[0])) if len(met) else None


def _sealed(places: Places, reached: Flags, target: Node) -> Fault:
    window, nodes = places.window, np.flatnonzero(reached)
    text = "Walls shut that place off, with no door."
    if not len(nodes):
        return Fault("wall", text)
    a, b = window.node_of(nodes)
    nearest = int(nodes[np.hypot(a - target[0], b - target[1]).argmin()])
    if wall := _wall_between(places, nearest, window.index_of(target)):
        return wall if "one-way" in wall.text else Fault("wall", text, wall_id=wall.wall_id)
    return Fault("solid", "Something solid shuts that place off.")
