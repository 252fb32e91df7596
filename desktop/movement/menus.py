"""Menus that are made for one click and then thrown away."""

import math
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from desktop.widgets.text import caption

_MOST_ITEMS = 18

# By their text. An item that is itself a mapping is a submenu.
Items = dict[str, "Callable[[], object] | Items"]


def menu_of(parent: QWidget, *groups: Items) -> QMenu:
    """With a line between each two groups."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for items in groups:
        menu.addSeparator()
        _fill(menu, items)
    return menu


def alphabetical(items: Items) -> Items:
    """In submenus such as Aid to Fly, if there are too many for a small screen."""
    names = sorted(items, key=str.casefold)
    if len(names) <= _MOST_ITEMS:
        return {name: items[name] for name in names}
    size = math.ceil(len(names) / math.ceil(len(names) / _MOST_ITEMS))
    pages = [names[start : start + size] for start in range(0, len(names), size)]
    return {f"{page[0]} to {page[-1]}": {name: items[name] for name in page} for page in pages}


def _fill(menu: QMenu, items: Items) -> None:
    for text, item in items.items():
        if not isinstance(item, Mapping):
            menu.addAction(caption(text), item)
        elif item:
            _fill(menu.addMenu(caption(text)), item)
