"""Menus whose items depend on the chase as it stands."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QPushButton

from desktop.widgets.text import caption


def give_menu(owner: QPushButton, fill: Callable[[QMenu], object]) -> None:
    """It is filled afresh each time that it opens."""
    menu = QMenu(owner)

    def refill() -> None:
        for inner in menu.findChildren(QMenu):
            inner.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    owner.setMenu(menu)


def add_item(menu: QMenu, text: str, run: Callable[[], object], *, checked: bool | None = None) -> None:
    item = menu.addAction(caption(text))
    item.setCheckable(checked is not None)
    item.setChecked(bool(checked))
    item.triggered.connect(lambda: run())
