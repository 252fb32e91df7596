"""How much of a window of half a screen the map's view takes."""

from PySide6.QtWidgets import QApplication

from desktop.sample import sample_changes
from tests.benchmarks.figures import Figure
from tests.benchmarks.windows import window_with


def measure(quick):
    with window_with(*sample_changes(), size=(960, 600)) as window:
        window.session.select("token-fighter")
        QApplication.processEvents()
        view = window.movement.map
        share = view.width() * view.height() / (window.width() * window.height())
        detail = f"{view.width()} × {view.height()} of {window.width()} × {window.height()}"
        yield Figure("map_share", share, "ratio", detail=detail, at_least=0.8)
