"""A chase played through its tab's own widgets."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.chase.documents import chase_on_view
from rules.chase.replay import replay
from tests.support.window import click, control, dialog


def played(window):
    return replay(chase_on_view(window.session.campaign))


def split_off(window, *, quarry, pursuers):
    """The last of each side listed so many times goes to the second group."""
    click(window, "Split…")
    splitting = dialog(window)
    for side, count in (("Quarry", quarry), ("Pursuers", pursuers)):
        members = control(splitting, f"{side} of group 1")
        for _ in range(count):
            members.setCurrentRow(members.count() - 1)
            QTest.keyClick(members, Qt.Key.Key_Right)
    click(splitting, "Split")


def entries(window):
    listed = control(window, "Entries")
    return [listed.item(number).text() for number in range(listed.count())]
