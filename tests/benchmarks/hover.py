"""From the pointer entering a cell to its route being painted, on the benchmark's board."""

from random import Random
from statistics import quantiles
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from desktop.campaign.documents import SCENES, SETUP, TOKENS, Setup
from desktop.map.camera import Camera
from tests.benchmarks.battlefield import RULES, Battlefield
from tests.benchmarks.figures import Figure
from tests.benchmarks.windows import window_with
from tests.support.pointing import hover
from tests.support.window import wait_for


def measure(quick):
    field, random = Battlefield(), Random(1)
    tokens = map(TOKENS.put, [field.mover(field.middle), *field.others])
    setup = SETUP.put(Setup(rules=RULES, scene_id="scene"))
    with window_with(setup, SCENES.put(field.scene), *tokens, size=(1200, 760)) as window:
        tab, (x, y) = window.movement, field.middle
        window.session.select("mover")
        tab.map.look(Camera(scale=24).centred_on(field.middle, tab.map.size()))
        wait_for(lambda: tab.stage.boards.board and not tab.moving.busy)
        beat, times = QTimer(interval=50), []
        beat.start()
        cells = [(x + a, y + b) for a in range(-14, 15) for b in range(-8, 9)]
        for cell in random.sample(cells, 120 if quick else 400):
            start = perf_counter()
            hover(tab.map, cell)
            while tab.moving.found is None:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            QApplication.processEvents()
            times.append((perf_counter() - start) * 1000)
            wait_for(lambda: not tab.moving.busy)
    cuts = quantiles(times, n=20)
    yield Figure("hover_p95", cuts[18], "ms", 16, f"median {cuts[9]:.1f} ms, slowest {max(times):.0f} ms")
