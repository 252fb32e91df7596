"""Peak memory, each in a process of its own."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from desktop.campaign.documents import SCENES
from desktop.map.pictures import Pictures
from desktop.sample import sample_changes
from rules.scene import Picture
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


def _apart(job, argument):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(job, argument).result()


def measure(quick):
    yield Figure("memory_sample", _apart(_play, None), "MB", 300)
    if not quick:
        _apart(_write_picture, picture := Path(os.environ["HEADLONG_HOME"], "large.png"))
        yield Figure("memory_large_picture", _apart(_play, picture), "MB", 700, "a 10,000 × 8,000 px PNG")
