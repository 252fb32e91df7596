"""Peak memory, each in a process of its own."""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter

from desktop.campaign.documents import SCENES
from desktop.map.pictures import Pictures
from desktop.sample import sample_changes
from rules.board.board import Board
from rules.board.planner import Planner
from rules.board.route import Route, Waypoint
from rules.board.search import prepare
from rules.board.situation import Situation
from rules.scene import Picture
from tests.benchmarks.battlefield import DEFAULT, RULES, Battlefield
from tests.benchmarks.figures import Figure
from tests.benchmarks.windows import peak_megabytes, window_with
from tests.foundry.server import png
from tests.support.pointing import plan
from tests.support.window import wait_for


def _write_picture(path):
    path.write_bytes(png(10_000, 8_000))


def _play(picture):
    with window_with(*sample_changes(), size=(1920, 1080)) as window:
        session = window.session
        if picture:
            scene = session.scene.changed(picture=Picture(digest="large", width=25, height=20))
            session.campaign.record([SCENES.put(scene)], pictures={"large": picture.read_bytes()})
            wait_for(lambda: Pictures.of(session).get("large"))
        plan(window, "token-fighter", (20, 5))
        for index in range(window.tabs.count()):
            window.tabs.setCurrentIndex(index)
            window.grab()
    return peak_megabytes()


def _gargantuan(count):
    """A flyer with no grid, through waypoints that zigzag over the board at changing heights."""
    field, random = Battlefield(), Random(2)
    mover = field.mover((20, 20), "gargantuan", 27, flies=True)
    place = field.scene.changed(grid="gridless", walls=dict(list(field.scene.walls.items())[:250]))
    situation, via = Situation(Board.of(place), RULES, mover, field.others), ()
    while len(via) < count:
        stop = Waypoint((random.uniform(10, 190), random.uniform(10, 190)), random.choice([10, 20, 30]))
        if isinstance(Planner(situation, replace(DEFAULT, via=via)).route(*stop), Route):
            via += (stop,)
    assert isinstance(Planner(situation, replace(DEFAULT, via=via)).route((30, 30)), Route)
    return peak_megabytes()


def _largest(_):
    field = Battlefield(1000)
    prepare()
    start = perf_counter()
    route = Planner(
        Situation(Board.of(field.scene), RULES, field.mover((0, 0), strength=16), field.others), DEFAULT
    ).route((999, 999))
    assert isinstance(route, Route)
    return perf_counter() - start, peak_megabytes()


def _apart(job, argument):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(job, argument).result()


def measure(quick):
    yield Figure("memory_sample", _apart(_play, None), "MB", 350)
    if not quick:
        yield Figure("memory_gargantuan_9_waypoints", _apart(_gargantuan, 9), "MB", 500)
        seconds, megabytes = _apart(_largest, None)
        yield Figure(
            "largest_board_route", seconds, "s", detail=f"with compiling, and {megabytes:.0f} MB at the peak"
        )
        _apart(_write_picture, picture := Path(os.environ["HEADLONG_HOME"], "large.png"))
        yield Figure("memory_large_picture", _apart(_play, picture), "MB", 700, "a 10,000 × 8,000 px PNG")
