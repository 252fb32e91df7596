"""The cheapest route and the safest, side by side."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QSizePolicy, QWidget

from desktop.widgets.controls import row
from desktop.widgets.text import caption, tooltip
from rules.board.route import Route
from rules.units import Units, length, percent


class Alternatives(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._cards = [QPushButton(), QPushButton()]
        for number, (card, name) in enumerate(
            zip(self._cards, ("Cheapest route", "Safest route"), strict=True)
        ):
            card.setAccessibleName(name)
            card.setCheckable(True)
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._group.addButton(card, number)
        self._group.idClicked.connect(self.picked)
        self.setLayout(row(*self._cards))
        self.hide()

    def offer(self, routes: tuple[Route, Route], chosen: int, names: Mapping[str, str], units: Units) -> None:
        for card, route, title in zip(self._cards, routes, ("Cheapest", "Safest"), strict=True):
            deeds = [deed.capitalize() for deed in route.deeds] or ["no action"]
            turn = [] if route.within_turn else ["not this turn"]
            first = f"{title}: {', '.join([length(route.cost, units), *deeds, *turn])}"
            odds = f"{percent(route.chance)} to pass" if route.chance < 1 else "no check"
            attackers = ", ".join(names[enemy] for enemy in route.provokes)
            second = f"{odds}, {f'provokes {attackers}' if attackers else 'provokes nobody'}"
            card.setText(caption(f"{first}\n{second}"))
            card.setToolTip(tooltip(first, second))
        self._cards[chosen].setChecked(True)
        self.show()
