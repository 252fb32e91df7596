"""Choosing the light or the dark look."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QActionGroup

from desktop.preferences import preferences
from desktop.shell import Shell
from desktop.widgets.theme import Theme, apply_theme


def chosen_theme() -> Theme:
    stored = preferences().value("theme")
    return next((theme for theme in get_args(Theme) if theme == stored), "system")


def add_theme_menu(shell: Shell) -> None:
    menu = shell.menu("View").addMenu("Theme")
    group = QActionGroup(menu)
    for theme in get_args(Theme):
        action = group.addAction(menu.addAction(theme.capitalize(), partial(_choose, theme)))
        action.setCheckable(True)
        action.setChecked(theme == chosen_theme())


def _choose(theme: Theme) -> None:
    preferences().setValue("theme", theme)
    apply_theme(theme)
