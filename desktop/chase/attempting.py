"""An action, a reaction or a save: what is rolled, what is at stake, and the ways to settle it."""

from PySide6.QtWidgets import QWidget

from desktop.chase.checks import CheckForm
from desktop.chase.controller import ChaseController
from desktop.chase.leaping import LeapDialog
from desktop.widgets.controls import STRETCH, button, check_box, column, row, text_box
from desktop.widgets.rolling import RollButtons
from desktop.widgets.text import Label
from rules.chase.forecast import stakes, viewpoint
from rules.chase.pursuit import Pursuit
from rules.chase.record import Attempt, Role
from rules.chase.setup import Member
from rules.checks import Outcome
from rules.units import percent


class AttemptStage(QWidget):
    def __init__(self, controller: ChaseController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[Pursuit, Member] | None = None
        self._complication = Label(bold=True, wrap=True)
        self._complication.setAccessibleName("Complication")
        self._form = CheckForm()
        self._reaction = check_box("Reaction", tip="It marks the track without using up anyone's turn")
        self._description = text_box("Description", placeholder="What do they try? (optional)")
        self._stakes = Label(tone="muted", wrap=True)
        self._stakes.setAccessibleName("At stake")
        self.rolls = RollButtons(controller.session, primary=True)
        self.primary = self.rolls.roll_button
        self.success = button("Success", lambda: self._settle(True), tip="With no roll, as for a spell")
        self.failure = button("Failure", lambda: self._settle(False), tip="With no roll, as for a spell")
        self.leap = button("Leap…", self._leap, tip="Let the jump rules decide")
        self.setLayout(
            column(
                self._complication,
                self._form,
                row(self._description, self._reaction),
                row(self.rolls, STRETCH, self.success, self.failure, self.leap),
                self._stakes,
            )
        )
        self._form.edited.connect(self._weigh)
        self._reaction.toggled.connect(self._weigh)
        self.rolls.settled.connect(self._settle)

    def show_member(self, pursuit: Pursuit, member: Member) -> None:
        if self._shown != (pursuit, member):  # Otherwise keep what the GM has filled in.
            self._shown = None
            saving = pursuit.phase == "save"
            self._form.load(member, pursuit.setup, pursuit.check_for(member), fixed=saving)
            self._reaction.setChecked(member.side != pursuit.turn or member.id in pursuit.acted)
            self._complication.setText(pursuit.owed[0][0].text if saving else "")
            self._complication.setVisible(saving)
            for part in (self._description, self._reaction, self.leap):
                part.setVisible(not saving)
            self._shown = pursuit, member
        self._weigh()

    def leave(self) -> None:
        self._shown = None
        self.rolls.set_check(None)

    @property
    def _role(self) -> Role:
        if self._shown and self._shown[0].phase == "save":
            return "save"
        return "reaction" if self._reaction.isChecked() else "action"

    def _weigh(self) -> None:
        if not self._shown:
            return
        (pursuit, member), check, setup = self._shown, self._form.check, self._controller.chase.setup
        self.rolls.set_check(check)
        after = stakes(pursuit, member, self._controller.odds_table, reaction=self._role == "reaction")
        passed, failed = (percent(odds.of(viewpoint(setup))) for odds in after)
        whose = "The party's" if setup.players else "The pursuers'"
        self._stakes.setText(
            f"{member.name}: {percent(check.chance)} to succeed. "
            f"{whose} chance is then {passed}, or else {failed}."
        )

    def _settle(self, result: Outcome | bool) -> None:
        if self._shown:
            self._play(Attempt(who=self._shown[1].id, result=result))

    def _play(self, attempt: Attempt) -> bool:
        typed = "" if self._role == "save" else self._description.text().strip()
        description = ": ".join(filter(None, (typed, attempt.description)))
        done = self._controller.play(attempt.changed(role=self._role, description=description))
        if done:
            self._description.clear()
        return done

    def _leap(self) -> None:
        if self._shown:
            (pursuit, member), session = self._shown, self._controller.session
            session.attempt(lambda: LeapDialog(self, session, member, pursuit.setup, self._play))
