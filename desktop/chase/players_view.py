"""A second window for a shared screen. All its words come from a public teller."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from desktop.campaign.campaign import Touched
from desktop.campaign.documents import TOKENS
from desktop.chase.controller import ChaseController
from desktop.chase.documents import public_teller
from desktop.chase.drawings import TrackView
from desktop.widgets.controls import clear, column
from desktop.widgets.text import Label
from desktop.widgets.theme import Tone
from rules.chase.pursuit import Pursuit
from rules.chase.telling import Teller

_MOST_COLUMNS = 3


class PlayersView(QWidget):
    """Its text grows with it. F11 or a double-click fills the screen."""

    def __init__(self, controller: ChaseController, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._controller = controller
        self._pixels = 16
        self.setWindowTitle("The chase")
        self.setAccessibleName("Players' view")
        self.setMinimumSize(420, 300)
        self.resize(900, 540)
        self._layout = column(margin=24)
        self.setLayout(self._layout)
        controller.changed.connect(self.redraw)
        controller.session.changed.connect(self._hear)

    def redraw(self) -> None:
        if self.isHidden():
            return
        clear(self._layout)
        if self._controller.chase.stage != "run":
            waiting = self._label("No chase is under way.", 1.5, "muted")
            waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._layout.addWidget(waiting)
            return
        played = self._controller.played
        teller = public_teller(self._controller.campaign, played.chase.setup)
        pursuits = [pursuit for pursuit in played.pursuits if not pursuit.idle]
        columns = min(len(pursuits), _MOST_COLUMNS)
        lines = -(-len(pursuits) // columns)
        self._pixels = max(
            11, round(min(self.width() / (20 + 14 * columns), self.height() / (8 + 14 * lines)))
        )
        grid = QGridLayout()
        grid.setHorizontalSpacing(2 * self._pixels)
        for index, pursuit in enumerate(pursuits):
            grid.addLayout(self._column(pursuit, teller), *divmod(index, columns))
            grid.setColumnStretch(index % columns, 1)
        latest = [teller.step(step) for step in played.steps if not step.void][-1:]
        self._layout.addWidget(self._label(teller.title, 1.1, "muted"))
        self._layout.addLayout(grid, 1)
        self._layout.addWidget(self._label("".join(latest), 0.85, "muted"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _hear(self, touched: Touched) -> None:
        if TOKENS.name in touched:
            self.redraw()

    def _column(self, pursuit: Pursuit, teller: Teller) -> QVBoxLayout:
        track = TrackView()
        track.setFont(self._label("", 1.3).font())
        track.show_pursuit(pursuit)
        layout = column(
            self._label(teller.headline(pursuit), 1.7, bold=True), self._label(teller.matchup(pursuit)), track
        )
        if pursuit.phase == "save":
            complication, side = pursuit.owed[0]
            roller = teller.name(pursuit.save_check(complication, side).roller.id)
            layout.addWidget(self._label(teller.complication(complication), 1.15, bold=True))
            layout.addWidget(self._label(f"To roll: {roller}"))
        elif pursuit.turn:
            waiting = [
                member.name
                for member in pursuit.waiting
                if member.side == pursuit.turn and teller.knows(member)
            ]
            layout.addWidget(self._label(f"To act: {', '.join(waiting) or f'the {pursuit.turn}'}", 1.15))
        elif pursuit.phase == "over":
            layout.addWidget(self._label(teller.ending(pursuit), 1.15))
        layout.addStretch(1)
        layout.setSpacing(self._pixels // 2)
        return layout

    def _label(self, text: str, scale: float = 1, tone: Tone = "text", *, bold: bool = False) -> Label:
        label = Label(text, tone=tone, wrap=True)
        font = label.font()
        font.setPixelSize(round(self._pixels * scale))
        font.setBold(bold)
        label.setFont(font)
        return label
