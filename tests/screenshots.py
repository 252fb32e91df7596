"""The pictures in the docs, taken from the sample campaign in a real window."""

import os
import sys
from tempfile import TemporaryDirectory

from desktop.sample import sample_changes
from tests.benchmarks.windows import window_with
from tests.support.chasing import start
from tests.support.pointing import click_at, move, plan
from tests.support.window import click, command, photograph, wait_for


def take_all():
    with window_with(*sample_changes(), size=(1100, 700)) as window:
        move(window, "token-ranger", (8, 2))
        plan(window, "token-fighter", (4, 14))
        photograph(window, "movement")
        command(window, "Jumping")
        photograph(window, "jumping")
        command(window, "Who can cross")
        click_at(window.prep.map, (3, 15))
        click_at(window.prep.map, (22, 3))
        wait_for(lambda: window.prep.crossing.answers and not window.prep.crossing.busy)
        photograph(window, "prep")
        command(window, "Chase")
        start(window)
        for name in ("Pursuers first", *["Roll"] * 6, "Roll a complication", *["Roll"] * 4):
            click(window, name)
        photograph(window, "chase")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(HEADLONG_HOME=home, HEADLONG_SHOTS=sys.argv[1])
        take_all()
