"""Collects Python's garbage on the GUI thread alone.

Python collects on whichever thread happens to allocate. A Qt object that is freed on a worker takes Qt's
locks while it holds the interpreter's, and the GUI thread takes them in the other order, so both can hang.
"""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 200
_GROWTH_BEFORE_FULL = 1.25  # Python's own rule, which keeps full collections, and their stalls, rare.


class GarbageCollector(QObject):
    """Takes over from Python's automatic collection until `stop`."""

    def __init__(self) -> None:
        super().__init__()
        gc.disable()
        self._blocks_after_full = sys.getallocatedblocks()
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        gc.enable()

    def _collect(self) -> None:
        young, middle, old = (
            count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)
        )
        if old and sys.getallocatedblocks() > self._blocks_after_full * _GROWTH_BEFORE_FULL:
            gc.collect()
            self._blocks_after_full = sys.getallocatedblocks()
        elif young:
            gc.collect(1 if middle else 0)
