"""Starts Headlong as its command does, plays a little, and prints the process's peak memory in MB.

usage: python -m tests.benchmarks.as_played sample | picture FILE | gargantuan WAYPOINTS
"""

import os
import sys
import traceback
from pathlib import Path

from desktop import cli

cli.prepare_process()  # Before the window's modules load, as in the command.

# ruff: noqa: E402
from dataclasses import replace
from random import Random

from PySide6.QtCore import QTimer

from desktop.campaign.documents import SCENES
from desktop.map.pictures import Pictures
from desktop.window.main import MainWindow
from rules.board.board import Board
from rules.board.planner import Planner
from rules.board.route import Route, Waypoint
from rules.board.situation import Situation
from rules.scene import Picture
from tests.benchmarks.battlefield import DEFAULT, RULES, Battlefield
from tests.benchmarks.figures import peak_megabytes
from tests.support.pointing import plan
from tests.support.window import wait_for


def sample(window):
    window.resize(1920, 1080)
    wait_for(lambda: Pictures.of(window.session).get(window.session.scene.picture.digest))
    plan(window, "token-fighter", (20, 5))
    for index in range(window.tabs.count()):
        window.tabs.setCurrentIndex(index)
        window.repaint()


def picture(window, name):
    scene = window.session.scene.changed(picture=Picture(digest="large", width=25, height=20))
    window.session.campaign.record([SCENES.put(scene)], pictures={"large": Path(name).read_bytes()})
    sample(window)


def gargantuan(window, count):
    """A flyer with no grid, through waypoints that zigzag over the board at changing heights."""
    field, random = Battlefield(), Random(2)
    mover = field.mover((20, 20), "gargantuan", 27, flies=True)
    place = field.scene.changed(grid="gridless", walls=dict(list(field.scene.walls.items())[:250]))
    situation, via = Situation(Board.of(place), RULES, mover, field.others), ()
    while len(via) < int(count):
        stop = Waypoint((random.uniform(10, 190), random.uniform(10, 190)), random.choice([10, 20, 30]))
        if isinstance(Planner(situation, replace(DEFAULT, via=via)).route(*stop), Route):
            via += (stop,)
    assert isinstance(Planner(situation, replace(DEFAULT, via=via)).route((30, 30)), Route)


def main(name, *arguments):
    play = {each.__name__: each for each in (sample, picture, gargantuan)}[name]

    def play_and_report(window):
        try:
            play(window, *arguments)
        except Exception:  # noqa: BLE001 - Headlong would show it in a dialog, and wait.
            traceback.print_exc()
            os._exit(1)
        print(peak_megabytes(), flush=True)
        os._exit(0)

    def finish(window, finish_loading=MainWindow.finish_loading):
        finish_loading(window)
        QTimer.singleShot(0, lambda: play_and_report(window))

    MainWindow.finish_loading = finish
    cli.main(["--port", "0"])


if __name__ == "__main__":
    main(*sys.argv[1:])
