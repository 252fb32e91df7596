"""The search against networkx, scipy and shapely."""

import networkx
import numpy as np
import shapely
from scipy.sparse import coo_array, csgraph

from rules.board.board import Board
from rules.board.planner import Planner
from rules.board.route import NoRoute, Options, Route
from rules.board.situation import Situation
from tests.benchmarks.battlefield import RULES, Battlefield
from tests.benchmarks.figures import Figure, medians, ratio


def every_step(side):
    """Each pair of neighbouring cells, once."""
    cells = np.argwhere(np.ones((side, side)))
    pairs = np.concatenate([np.stack((cells, cells + step), 1) for step in ((1, 0), (0, 1), (1, 1), (1, -1))])
    return pairs[((pairs >= 0) & (pairs < side)).all((1, 2))]


def plain_graph(field, steps, blocked):
    """One node a cell. A step is 5 ft, times what the cell that it enters costs this creature."""
    steps = np.delete(steps, blocked, 0)
    steps = np.concatenate((steps, steps[:, ::-1]))
    rates = np.array([[{".": 1, ":": 2, "~": 0.75}[each] for each in row] for row in field.rows])
    feet = 5 * rates[steps[:, 1, 1], steps[:, 1, 0]]
    nodes = (steps[..., 0] + steps[..., 1] * field.side).astype(np.int32)
    return coo_array((feet, (nodes[:, 0], nodes[:, 1])), shape=(field.side**2,) * 2).tocsr()


def planner(field, board, at, size="medium", **options):
    return Planner(Situation(board, RULES, field.mover(at, size=size), field.others), Options(**options))


def across(field, board, **options):
    far = field.side - (3 if options.get("size") else 1)
    return planner(field, board, (0, 0), **options).route((far, far))


def measure(quick):
    repeats, field = 5 if quick else 21, Battlefield()
    steps = every_step(field.side)
    step_lines = shapely.linestrings(steps + 0.5)

    def steps_blocked(lines):
        walls = shapely.linestrings([(wall.start, wall.end) for wall in field.scene.walls.values()])
        return shapely.STRtree(walls).query(lines, predicate="intersects")[0]

    matrix, board = plain_graph(field, steps, steps_blocked(step_lines)), Board.of(field.scene)
    graph = networkx.from_scipy_sparse_array(matrix, create_using=networkx.DiGraph)
    middle, opened = field.middle[0] + field.middle[1] * field.side, field.with_the_door_open()

    def reach(**options):
        return planner(field, board, field.middle, dash=True, **options).reach()

    def sealed():
        return planner(field, board, (0, 0)).route(field.sealed)

    assert isinstance(across(field, board), Route)
    assert isinstance(sealed(), NoRoute)
    assert len(reach().cells) > 200

    ours, theirs = medians(
        reach, lambda: networkx.single_source_dijkstra_path_length(graph, middle, 80), repeats=repeats * 9
    )
    yield ratio("reach_vs_networkx", ours, theirs, 0.33)
    route, no_route, whole = medians(
        lambda: across(field, board),
        sealed,
        lambda: csgraph.dijkstra(matrix, indices=0),
        repeats=repeats * 2 + 1,
    )
    yield ratio("route_vs_scipy", route, whole, 4)
    yield ratio("no_route_vs_scipy", no_route, whole, 4)
    compiling, door, tested, queried = medians(
        lambda: Board.of(field.scene),
        lambda: Board.of(opened, previous=board),
        lambda: steps_blocked(shapely.linestrings(steps + 0.5)),
        lambda: steps_blocked(step_lines),
        repeats=repeats,
    )
    yield ratio("compile_vs_shapely", compiling, tested, 0.2)
    yield ratio("compile_vs_shapely_ready_lines", compiling, queried)
    yield ratio("door_vs_compile", door, compiling, 0.1)

    large = Battlefield(632)
    across(large, Board.of(large.scene))
    grown, usual = medians(
        *(lambda each=each: across(each, Board.of(each.scene)) for each in (large, field)),
        repeats=3 if quick else 7,
    )
    yield ratio("growth_10x", grown, usual, 16)
    for name, options in (("jumps", {"jumps": True}), ("huge", {"size": "huge"})):
        (near,) = medians(lambda options=options: reach(**options), repeats=repeats)
        (far,) = medians(lambda options=options: across(field, board, **options), repeats=1 if quick else 5)
        yield Figure(f"reach_{name}", near, "ms")
        yield Figure(
            f"route_{name}", far, "ms", detail=across(field, board, **options).headline if not quick else ""
        )
