"""Setting a chase up, with its odds beside every choice."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from desktop.chase import actions
from desktop.chase.balancing import BalanceView
from desktop.chase.controller import ChaseController
from desktop.chase.documents import expected_table, table_names
from desktop.chase.sides import MemberForm, SideBox
from desktop.widgets.controls import (
    STRETCH,
    Choice,
    button,
    check_box,
    column,
    number_box,
    panel,
    row,
    scrolling,
    text_box,
)
from desktop.widgets.text import Label
from rules.chase.forecast import Setting, brief, set_to
from rules.chase.setup import (
    DIFFICULTIES,
    MAX_DC,
    MAX_MARKS,
    SIDES,
    Difficulty,
    HeadStart,
    Setup,
    difficulty_name,
)
from rules.errors import RuleError

_HEAD_STARTS: dict[HeadStart | None, str] = {
    None: "Head start by pace", "pursuers": "Pursuers start ahead",
    "quarry": "Quarry starts ahead", "nobody": "No head start",
}  # fmt: skip
_FEWEST_LINES, _MOST_LINES = 3, 8


class SetupPage(QWidget):
    """Typing changes the odds at once, and is saved when the GM moves on."""

    finished = Signal()

    def __init__(self, controller: ChaseController) -> None:
        super().__init__()
        self._controller = controller
        self._chase = controller.chase
        self._selected = ""
        self._headline = Label(scale=1.45, bold=True, wrap=True)
        self._headline.setAccessibleName("Answer")
        self._reasons, self._warnings = Label(wrap=True), Label(tone="bad", wrap=True)
        self._reasons.setAccessibleName("Reasons")
        self._warnings.setAccessibleName("Warnings")
        self._sides = {side: SideBox(controller.session, side, self._edit) for side in SIDES}
        self._member = MemberForm(self._edit)
        difficulties: dict[Difficulty | None, str] = {each: difficulty_name(each) for each in DIFFICULTIES}
        self._difficulty = Choice("Difficulty", difficulties | {None: "Custom"})
        self._successes = number_box("Successes to catch", 0, MAX_MARKS)
        self._failures = number_box("Failures to escape", 0, MAX_MARKS)
        self._dc = number_box("DC", 0, MAX_DC)
        self._head_start = Choice("Head start", _HEAD_STARTS)
        self._table: Choice[str] = Choice("Complications")
        self._expects = check_box(
            "One a round in the odds", tip="The odds count a complication after every round"
        )
        self._name = text_box("Name of the chase", placeholder="Name (optional)")
        self._balance = BalanceView()
        self._prepare = button("Keep as prepared", self._keep, tip="So that it can be run more than once")
        self.primary = button("Start chase", self._start, primary=True)
        self._lay_out()
        self._connect()

    def redraw(self) -> None:
        self._chase = self._controller.chase
        setup, stage = self._chase.setup, self._chase.stage
        for box, value in (
            (self._successes, setup.successes),
            (self._failures, setup.failures),
            (self._dc, setup.dc),
        ):
            with QSignalBlocker(box):
                box.setValue(value)
        self._name.setText(setup.name)
        self._head_start.set_value(setup.head_start)
        self._table.set_options({"": "No table"} | table_names(self._controller.campaign))
        self._table.setCurrentIndex(0)
        self._table.set_value(setup.table_id)
        self._expects.setChecked(setup.expects_complications)
        self._expects.setEnabled(bool(self._table.value))
        longest = max(sum(member.side == side for member in setup.members) for side in SIDES)
        if not setup.member(self._selected):
            self._selected = setup.members[-1].id if setup.members else ""
        for listed in self._sides.values():
            listed.show_members(setup, self._selected, min(_MOST_LINES, max(_FEWEST_LINES, longest)))
        self._member.show_member(setup.member(self._selected), setup)
        self._prepare.setVisible(stage != "prepared")
        self.primary.setText("Back to the chase" if stage == "run" else "Start chase")
        self.primary.setAccessibleName(self.primary.text())
        self.preview()

    def offer_creatures(self) -> None:
        for box in self._sides.values():
            box.offer_creatures()

    def save_typing(self) -> None:
        self._edit("Change the chase's set-up", lambda setup: setup)

    def _lay_out(self) -> None:
        marks = row(
            self._difficulty,
            self._successes,
            Label("successes before"),
            self._failures,
            Label("failures, DC"),
            self._dc,
        )
        marks.setStretch(0, 1)
        extras = row(self._head_start, self._table, self._expects)
        extras.setStretch(0, 1)
        extras.setStretch(1, 1)
        body = column(
            row(*self._sides.values()),
            self._member,
            marks,
            extras,
            self._reasons,
            self._warnings,
            self._balance,
            STRETCH,
        )
        swap = button("Swap sides", lambda: self._edit("Swap the chase's sides", Setup.swapped))
        layout = column(self._headline)
        layout.addWidget(scrolling(panel(body)), 1)
        layout.addLayout(row(self._name, swap, self._prepare, self.primary))
        self.setLayout(layout)

    def _connect(self) -> None:
        for box in (self._successes, self._failures, self._dc):
            box.valueChanged.connect(self.preview)
            box.editingFinished.connect(self.save_typing)
        for signal in (
            self._name.editingFinished,
            self._head_start.activated,
            self._table.activated,
            self._expects.clicked,
        ):
            signal.connect(self.save_typing)
        for listed in self._sides.values():
            listed.selected.connect(self._select)
        self._difficulty.activated.connect(self._set_difficulty)
        self._balance.picked.connect(self._set_balance)

    @property
    def _typed(self) -> Setup:
        return self._chase.setup.changed(
            name=self._name.text().strip(),
            successes=self._successes.value(),
            failures=self._failures.value(),
            dc=self._dc.value(),
            head_start=self._head_start.value,
            table_id=self._table.value,
            expects_complications=self._expects.isChecked(),
        )

    def preview(self) -> None:
        setup, campaign = self._typed, self._controller.campaign
        self._difficulty.set_value(setup.difficulty)
        try:
            chase = self._chase.changed(setup=setup)
            if chase.stage != "run":
                chase = chase.started(campaign.setup.rules)
            table = expected_table(campaign, setup)
            briefing = brief(chase, table)
        except RuleError as error:
            self._headline.setText("Who is chasing whom?" if not setup.members else "Not ready yet")
            hint = "Add creatures to both sides, or drag them in from the roster. Add one again for a copy."
            self._reasons.setText("" if setup.members else hint)
            self._warnings.setText(str(error) if setup.members else "")
            self._balance.hide()
        else:
            self._headline.setText(briefing.headline)
            self._reasons.setText("\n".join(briefing.why))
            self._warnings.setText("\n".join(briefing.warnings))
            self._balance.show()
            self._balance.show_chase(chase, table)
        self._warnings.setVisible(bool(self._warnings.text()))

    def _edit(self, title: str, change: Callable[[Setup], Setup]) -> None:
        def save() -> None:
            chase, campaign, setup = self._chase, self._controller.campaign, change(self._typed)
            if setup != chase.setup:
                if len(setup.members) > len(chase.setup.members):
                    self._selected = setup.members[-1].id
                campaign.commit(actions.setting_up(campaign, chase, setup, title))

        if not self._controller.session.attempt(save):
            self.redraw()

    def _select(self, member_id: str) -> None:
        self._selected, setup = member_id, self._chase.setup
        member = setup.member(member_id)
        self._member.show_member(member, setup)
        for side, listed in self._sides.items():
            if member and side != member.side:
                listed.deselect()

    def _set_difficulty(self) -> None:
        if difficulty := self._difficulty.value:
            self._edit(
                f"Make the chase {difficulty_name(difficulty).lower()}", lambda setup: setup.at(difficulty)
            )
        else:
            self._successes.setFocus()

    def _set_balance(self, setting: Setting) -> None:
        title = f"Make the chase {difficulty_name(setting[0]).lower()} at DC {setting[1]}"
        self._edit(title, lambda setup: set_to(setup, setting))

    def _keep(self) -> None:
        self.save_typing()
        if self._controller.do(lambda: actions.preparing(self._controller.chase)):
            self._controller.session.announced.emit("It is in the list of chases, ready to be run.")

    def _start(self) -> None:
        self.save_typing()
        if self._controller.chase.stage == "run":
            self.finished.emit()
        else:
            self._controller.start()
