"""The two ends of a pursuit: its initiative, and what can be done once it is over."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop.chase import actions
from desktop.chase.controller import ChaseController
from desktop.chase.documents import public_teller
from desktop.widgets.controls import STRETCH, button, column, row
from desktop.widgets.rolling import RollButtons
from desktop.widgets.text import Label, ShortLabel
from rules.chase.pursuit import Pursuit
from rules.chase.record import GoFirst, Initiative
from rules.chase.replay import roll_initiative
from rules.chase.setup import SIDES, Side
from rules.chase.telling import Teller
from rules.checks import Check, Outcome


class InitiativeStage(QWidget):
    def __init__(self, controller: ChaseController) -> None:
        super().__init__()
        self._controller = controller
        self._pursuit: Pursuit | None = None
        self._names = {side: ShortLabel() for side in SIDES}
        self._rolls = {side: RollButtons(controller.session, chips=False) for side in SIDES}
        self.primary = button(
            "Roll initiative", self._roll, primary=True, tip="For both sides; ties roll again"
        )
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for line, side in enumerate(SIDES):
            self._rolls[side].setAccessibleName(f"Initiative of the {side}")
            self._rolls[side].settled.connect(self._hear)
            grid.addWidget(self._names[side], line, 0)
            grid.addWidget(self._rolls[side], line, 1)
        first = (button(f"{side.capitalize()} first", partial(self._put_first, side)) for side in SIDES)
        self.setLayout(column(grid, row(self.primary, STRETCH, *first)))

    def show_pursuit(self, pursuit: Pursuit) -> None:
        self._pursuit = pursuit
        for side in SIDES:
            roller, total = pursuit.initiative_roller(side), pursuit.initiative.get(side)
            rolled = f"rolls at {roller.bonus:+d}" if total is None else f"rolled {total}"
            self._names[side].setText(f"{roller.name} {rolled} for the {side}")
            check = Check(roller=roller, against=0, purpose="for initiative")
            self._rolls[side].set_check(check if total is None else None)

    def leave(self) -> None:
        for rolls in self._rolls.values():
            rolls.set_check(None)

    def _roll(self) -> None:
        if self._pursuit:
            self._controller.play(*roll_initiative(self._pursuit, self._controller.session.random))

    def _hear(self, outcome: Outcome) -> None:
        self._controller.play(Initiative(who=outcome.check.roller.id, roll=outcome.roll))

    def _put_first(self, side: Side) -> None:
        if self._pursuit:
            self._controller.play(GoFirst(who=self._pursuit.setup.runners(side)[0].id))


class EndingStage(QWidget):
    def __init__(self, controller: ChaseController) -> None:
        super().__init__()
        self._controller = controller
        self._pursuit: Pursuit | None = None
        self._ending = Label(wrap=True, bold=True)
        self._ending.setAccessibleName("Ending")
        self.primary = button("Copy recap", self._copy, primary=True, tip="As the players may read it")
        self._combat = button("Start combat", self._fight, tip="Put their tokens into a combat in Foundry")
        self._again = button("Run again", controller.start)
        post = button("Post recap", self._post, tip="To Foundry's chat, and to the log")
        self.setLayout(column(self._ending, row(self.primary, post, self._combat, STRETCH, self._again)))

    def show_pursuit(self, pursuit: Pursuit) -> None:
        self._pursuit = pursuit
        self._ending.setText(Teller(self._controller.chase.setup).ending(pursuit))
        on_a_map = any(member.scene_id for member in pursuit.setup.members)
        self._combat.setVisible(pursuit.ending == "caught" and on_a_map)
        self._again.setVisible(self._controller.played.over)

    def _copy(self) -> None:
        teller = public_teller(self._controller.campaign, self._controller.chase.setup)
        QGuiApplication.clipboard().setText("\n".join((teller.title, *teller.recap(self._controller.played))))
        self._controller.session.announced.emit("The recap is copied, with no DCs or hidden names.")

    def _post(self) -> None:
        self._controller.do(lambda: actions.posting_recap(self._controller.campaign, self._controller.played))

    def _fight(self) -> None:
        if pursuit := self._pursuit:
            self._controller.do(lambda: actions.fighting(self._controller.chase, pursuit))
