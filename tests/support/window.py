"""Real windows on real campaign files, and ways to find and press what is in them."""

import os
from contextlib import suppress
from random import Random
from time import monotonic

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from desktop.campaign.campaign import Campaign
from desktop.session import Session
from desktop.widgets.theme import apply_theme
from desktop.window.main import MainWindow


class Windows:
    """Opens windows, and closes them as quitting would."""

    def __init__(self, folder):
        self.path = folder / "Test.headlong"
        self._open = []

    def open(self, *changes, path=None, port=0, seed=1, size=(960, 600), theme="light", pictures=None):
        """Port 0 is any free one."""
        apply_theme(theme)
        campaign = Campaign(path or self.path)
        campaign.record(changes, pictures=pictures)
        window = MainWindow(Session(campaign, Random(seed)), port)
        self._open.append(window)
        window.resize(*size)
        window.show()
        window.finish_loading()
        window.activateWindow()
        assert QTest.qWaitForWindowExposed(window)
        return window

    def close(self, window):
        self._open.remove(window)
        window.close()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        window.session.campaign.close()

    def restart(self, window, **options):
        path = window.session.campaign.path
        self.close(window)
        return self.open(path=path, **options)

    def close_all(self):
        for window in list(self._open):
            with suppress(RuntimeError):
                self.close(window)


def wait_for(condition, seconds=20):
    """Qt's events run meanwhile. It returns what the condition gave."""
    deadline = monotonic() + seconds
    while not (result := condition()):
        assert monotonic() < deadline, "it never happened"
        pause(0.002)
    return result


def pause(seconds):
    """Unlike QTest's own wait, this lets the workers run too."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def control(parent, name):
    """The one visible control with that accessible name."""
    visible = [widget for widget in parent.findChildren(QWidget) if widget.isVisible()]
    found = [widget for widget in visible if widget.accessibleName() == name]
    assert len(found) == 1, (
        f"{len(found)} named {name!r} among {sorted({w.accessibleName() for w in visible})}"
    )
    return found[0]


def click(parent, name):
    target = control(parent, name)
    assert target.isEnabled(), f"{name!r} is disabled"
    # A check box reacts on its box and text alone, so aim near its left edge.
    spot = target.rect().center()
    spot.setX(min(spot.x(), 10))
    QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=spot)


def type_into(parent, name, text):
    target = control(parent, name)
    target.selectAll()
    QTest.keyClicks(target, text)


def choose(parent, name, text):
    box = control(parent, name)
    index = box.findText(text)
    assert index >= 0, f"no {text!r} among {[box.itemText(i) for i in range(box.count())]}"
    box.setCurrentIndex(index)
    box.activated.emit(index)


def command(window, text):
    """Pick the menu item whose text starts so."""
    actions = [action for action in window.findChildren(QAction) if not action.menu()]
    action = next(action for action in actions if action.text().replace("&", "").startswith(text))
    assert action.isEnabled(), f"{text!r} is disabled"
    action.trigger()


def dialog(window):
    """The one that is open."""
    (found,) = [each for each in window.findChildren(QDialog) if each.isVisible()]
    return found


def fits(widget):
    """Whether it has all the room that it needs."""
    return widget.size().expandedTo(widget.minimumSizeHint()) == widget.size()


def press(widget, keys):
    """A shortcut such as "Ctrl+B", in the widget's window."""
    widget.activateWindow()
    wait_for(lambda: QApplication.activeWindow() is widget.window())
    QTest.keySequence(widget.focusWidget() or widget, QKeySequence(keys))


def answer(parent):
    return control(parent, "Answer").text()


def drop_files(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    where = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(5, 5), *where))


def import_files(window, *paths):
    drop_files(window, *paths)
    importing, last = dialog(window), window.session.campaign.log(1)
    wait_for(importing.tree.isVisible)
    click(importing, "Import")
    wait_for(lambda: window.session.campaign.log(1) != last)
    for remarks in window.findChildren(type(importing)):
        remarks.reject()


def photograph(widget, name):
    """Kept only when HEADLONG_SHOTS names a folder."""
    if folder := os.environ.get("HEADLONG_SHOTS"):
        pause(0.7)
        widget.grab().save(f"{folder}/{name}.png")
