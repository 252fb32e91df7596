"""Peak memory, each in a process of its own. All but the largest board's are the whole running program's."""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from rules.board.board import Board
from rules.board.planner import Planner
from rules.board.route import Route
from rules.board.search import prepare
from rules.board.situation import Situation
from tests.benchmarks.battlefield import DEFAULT, RULES, Battlefield
from tests.benchmarks.figures import Figure, peak_megabytes


def _as_played(*arguments):
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "tests.benchmarks.as_played", *arguments]
        return float(subprocess.check_output(command, env=os.environ | {"HEADLONG_HOME": home}))


def _largest():
    field = Battlefield(1000)
    prepare()
    start = perf_counter()
    route = Planner(
        Situation(Board.of(field.scene), RULES, field.mover((0, 0), strength=16), field.others), DEFAULT
    ).route((999, 999))
    assert isinstance(route, Route)
    return perf_counter() - start, peak_megabytes()


def measure(quick):
    prepare()  # So that no figure is of the one launch that compiles.
    yield Figure("memory_sample", _as_played("sample"), "MB", 350)
    if not quick:
        from tests.foundry.server import png  # Here, so that the largest board's process does not load it.

        yield Figure("memory_gargantuan_9_waypoints", _as_played("gargantuan", "9"), "MB", 500)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, megabytes = process.submit(_largest).result()
        yield Figure(
            "largest_board_route", seconds, "s", detail=f"with compiling, and {megabytes:.0f} MB at the peak"
        )
        (picture := Path(os.environ["HEADLONG_HOME"], "large.png")).write_bytes(png(10_000, 8_000))
        yield Figure(
            "memory_large_picture", _as_played("picture", picture), "MB", 700, "a 10,000 × 8,000 px PNG"
        )
