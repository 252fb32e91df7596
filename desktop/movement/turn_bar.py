"""The turn as a bar: what is spent, what the move on view would spend, and the two actions."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.map.ink import DARK, colour, text_colour_on
from desktop.widgets.theme import MOTION_COLOURS, colours
from rules.movement.budget import Budget
from rules.movement.turn import SLOT_NAMES
from rules.units import length


class TurnBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The turn")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._budget: Budget | None = None
        self._spent = 0.0

    def show_turn(self, now: Budget | None, planned: Budget | None = None) -> None:
        self._budget = planned or now
        if now and self._budget:
            # A planned Dash makes what is spent a smaller share.
            turn = self._budget.turn.changed(expenses=now.turn.expenses)
            self._spent = float(Budget(now.creature, now.rules, turn).share)
        self.setAccessibleDescription(self._budget.sum_line if self._budget else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            area = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            if self._budget:
                area.setRight(self._paint_actions(painter, area, self._budget))
            painter.setPen(QColor(colours().line))
            painter.setBrush(QColor(colours().base))
            painter.drawRoundedRect(area, 3, 3)
            if self._budget:
                self._paint_legs(painter, area.adjusted(1.5, 1.5, -1.5, -1.5), self._budget)

    def _paint_actions(self, painter: QPainter, area: QRectF, budget: Budget) -> float:
        right = area.right()
        for slot, name in reversed(SLOT_NAMES.items()):
            deed = getattr(budget.turn, slot)
            text = deed.capitalize() if deed else name.split()[0].capitalize()
            width = self.fontMetrics().horizontalAdvance(text) + 14
            chip = QRectF(right - width, area.top(), width, area.height())
            painter.setPen(QColor(colours().line))
            painter.setBrush(QColor(colours().accent) if deed else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(chip, 8, 8)
            painter.setPen(QColor("white" if deed else colours().muted))
            painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, text)
            right = chip.left() - 4
        return right

    def _paint_legs(self, painter: QPainter, area: QRectF, budget: Budget) -> None:
        shares = [min(1.0, float(share)) for share in budget.running_shares]
        start = 0.0
        for expense, end in zip(budget.turn.expenses, shares, strict=True):
            part = QRectF(
                area.left() + area.width() * start, area.top(), area.width() * (end - start), area.height()
            )
            painter.fillRect(part, QColor(MOTION_COLOURS[expense.motion]))
            text = expense.sum_term(budget.units), length(expense.cost, budget.units)
            self._paint_text(painter, part, text, text_colour_on(MOTION_COLOURS[expense.motion]))
            start = max(start, end)
        spent = QRectF(area.left(), area.bottom() - 3, area.width() * min(1.0, self._spent), 3)
        painter.fillRect(spent, colour(DARK, 190))
        if budget.fault:
            painter.fillRect(area, QBrush(colour(DARK, 110), Qt.BrushStyle.BDiagPattern))
        rest = area.adjusted(area.width() * start, 0, 0, 0)
        self._paint_text(painter, rest, (budget.left_text,), colours().text)

    def _paint_text(self, painter: QPainter, area: QRectF, choices: tuple[str, ...], ink: str) -> None:
        fitting = (text for text in choices if self.fontMetrics().horizontalAdvance(text) + 4 < area.width())
        painter.setPen(QColor(ink))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, next(fitting, ""))
