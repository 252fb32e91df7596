"""A runner's best few skills with their chances, and behind them every other check."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from desktop.chase.menus import add_item, give_menu
from desktop.chase.play.checks import trial_options
from desktop.widgets.buttons import Button, IconButton
from desktop.widgets.flow import Flow
from desktop.widgets.text import caption
from desktop.widgets.theme import set_look
from rules.chase.attempts import best_checks
from rules.chase.pursuit import Pursuit
from rules.chase.setup import Member, other_side
from rules.checks import Check, Roller
from rules.units import percent

_SHOWN = 3


class SkillRow(Flow):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rival: Roller | None = None  # Set for a contest.
        self._runner: tuple[Pursuit, Member] | None = None
        self._rollers: list[Roller] = []
        self._index = 0
        self._buttons = [Button("", partial(self._pick_shown, index)) for index in range(_SHOWN)]
        for each in self._buttons:
            each.setCheckable(True)
            set_look(each, "choice")
        others = IconButton("dots-horizontal", "Other checks")
        give_menu(others, self._fill_others)
        self.set_widgets(*self._buttons, others)

    @property
    def roller(self) -> Roller:
        return self._rollers[self._index]

    def show_runner(self, pursuit: Pursuit, member: Member) -> None:
        self._runner, self._index, self.rival = (pursuit, member), 0, None
        self._rollers = [check.roller for check in best_checks(pursuit, member, _SHOWN)]

    def choose(self, roller: Roller) -> None:
        """Silently. One that is not among the best takes the last place."""
        if roller not in self._rollers:
            self._rollers[-1] = roller
        self._index = self._rollers.index(roller)

    def show_chances(self, check_for: Callable[[Roller], Check]) -> None:
        for index, (button, roller) in enumerate(zip(self._buttons, self._rollers, strict=True)):
            button.setText(f"{roller.trial.name} {roller.bonus:+d} · {percent(check_for(roller).chance)}")
            button.setAccessibleName(roller.trial.name)
            button.setChecked(index == self._index)

    def _pick_shown(self, index: int) -> None:
        self._pick(self._rollers[index])

    def _pick(self, roller: Roller) -> None:
        self.choose(roller)
        self.picked.emit()

    def _pick_rival(self, rival: Roller | None) -> None:
        self.rival = rival
        self.picked.emit()

    def _fill_others(self, menu: QMenu) -> None:
        if not self._runner:
            return
        pursuit, member = self._runner
        skills, plain = menu.addMenu("Skill"), menu.addMenu("Ability or save")
        for trial in trial_options(member):
            roller = pursuit.check_of(member, trial).roller
            add_item(
                skills if trial.skill else plain,
                f"{trial.name} {roller.bonus:+d}",
                partial(self._pick, roller),
            )
        contests = menu.addMenu("Against")
        add_item(contests, "The DC", partial(self._pick_rival, None), checked=self.rival is None)
        for opponent in pursuit.setup.runners(other_side(member.side)):
            trials = contests.addMenu(caption(opponent.name))
            for trial, text in trial_options(opponent).items():
                add_item(trials, text, partial(self._pick_rival, Roller.of(opponent.creature, trial)))
