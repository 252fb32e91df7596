"""A chase in play: where it stands, what happens next, and what has happened."""

from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.chase.attempting import AttemptStage
from desktop.chase.complications import RoundEndStage
from desktop.chase.controller import ChaseController
from desktop.chase.correcting import DecreeDialog
from desktop.chase.drawings import SwingChart, TrackView
from desktop.chase.history import History
from desktop.chase.overview import RunnerList, pursuit_tile
from desktop.chase.splitting import RejoinDialog, SplitDialog
from desktop.chase.stages import EndingStage, InitiativeStage
from desktop.widgets.controls import STRETCH, button, clear, column, row
from desktop.widgets.text import Label, ShortLabel
from rules.chase.forecast import chance_line, hope, odds_line, swing, viewpoint
from rules.chase.odds import odds_of
from rules.chase.pursuit import Pursuit
from rules.chase.record import Decree, EndTurn
from rules.chase.setup import SIDES, Member
from rules.chase.telling import Teller
from rules.units import percent


class PlayPage(QWidget):
    def __init__(self, controller: ChaseController) -> None:
        super().__init__()
        self._controller = controller
        self._following = ""  # A member of the pursuit on view.
        self._picked = ""  # The member that the GM chose in place of the next to act.
        self._tiles = row()
        self._headline = ShortLabel(scale=1.45, bold=True)
        self._headline.setAccessibleName("Answer")
        self._chance = Label(bold=True)
        self._chance.setAccessibleName("The players' chance")
        self._odds = ShortLabel(tone="muted")
        self._odds.setAccessibleName("Odds")
        self._track, self._swing = TrackView(), SwingChart()
        self._runners = [RunnerList(side) for side in SIDES]
        self._initiative, self.attempt = InitiativeStage(controller), AttemptStage(controller)
        self.round_end, self._ending = RoundEndStage(controller), EndingStage(controller)
        self._stages = (self._initiative, self.attempt, self.round_end, self._ending)
        self.history = History(controller)
        self.end_turn = button("End turn", self._end_turn, tip="The rest of this side let the round go by")
        self.split = button("Split…", self._split)
        self.rejoin = button("Rejoin…", self._rejoin)
        self.decree = button("End chase…", self._decree, tip="By your decree, whatever the track says")
        self._correct = button("Correct…", self.history.correct, tip="The selected entry, or the newest")
        self._remove = button("Remove", self.history.remove, tip="The selected entry, or the newest")
        top, gauges = row(self._headline, self._chance), row(self._track, self._swing)
        top.setStretch(0, 1)
        gauges.setStretch(0, 3)
        gauges.setStretch(1, 2)
        layout = column(self._tiles, top, gauges, self._odds, row(*self._runners), *self._stages)
        layout.addWidget(self.history, 1)
        layout.addLayout(
            row(self.end_turn, self.split, self.rejoin, self.decree, STRETCH, self._correct, self._remove)
        )
        layout.setSpacing(4)
        self.setLayout(layout)
        for runners in self._runners:
            runners.picked.connect(self._pick)

    @property
    def pursuit(self) -> Pursuit:
        pursuits = self._controller.played.pursuits
        followed = (each for each in pursuits if each.setup.member(self._following))
        return next(followed, None) or next((each for each in pursuits if each.phase != "over"), pursuits[0])

    def redraw(self) -> None:
        self._picked = ""
        played = self._controller.played
        split_off = played.steps[-1].after if played.steps else ()
        if len(split_off) > 1:  # Go on with a group that is still being chased.
            self._following = next((each.lead.id for each in split_off if each.phase != "over"), "")
        self.history.redraw()
        self._show()

    def leave(self) -> None:
        """Withdraw any roll that was asked of a player."""
        self._initiative.leave()
        self.attempt.leave()

    def press_primary(self) -> None:
        next(stage for stage in self._stages if not stage.isHidden()).primary.click()

    def move_on(self) -> None:
        """End the turn, or skip the complication."""
        if self.round_end.isVisible():
            self.round_end.skip()
        else:
            self.end_turn.click()

    def next_pursuit(self) -> None:
        pursuits = self._controller.played.pursuits
        self._follow(pursuits[(pursuits.index(self.pursuit) + 1) % len(pursuits)].lead.id)

    def _follow(self, member_id: str) -> None:
        self._following, self._picked = member_id, ""
        self._show()

    def _pick(self, member_id: str) -> None:
        self._picked = member_id
        self._show()

    def _show(self) -> None:
        pursuit, played = self.pursuit, self._controller.played
        self._following = pursuit.lead.id
        member = self._roller(pursuit)
        self._show_standing(pursuit)
        for runners in self._runners:
            runners.show_pursuit(pursuit, member)
        self._show_stage(pursuit, member)
        running = pursuit.phase != "over"
        self.end_turn.setEnabled(pursuit.phase == "turn" or (pursuit.phase == "round-end" and bool(member)))
        self.end_turn.setText("Back" if pursuit.phase == "round-end" and member else "End turn")
        self.split.setEnabled(running and len(pursuit.runners) > 2)
        self.rejoin.setVisible(not played.over and sum(not each.ending for each in played.pursuits) > 1)
        self.decree.setEnabled(running)
        for each in (self._correct, self._remove):
            each.setEnabled(bool(played.steps))

    def _roller(self, pursuit: Pursuit) -> Member | None:
        if pursuit.phase == "save":
            return pursuit.setup.member(pursuit.save_check(*pursuit.owed[0]).roller.id)
        if pursuit.phase in ("turn", "round-end"):
            return pursuit.setup.member(self._picked) or next(iter(pursuit.waiting), None)
        return None

    def _show_standing(self, pursuit: Pursuit) -> None:
        played, table = self._controller.played, self._controller.odds_table
        setup = played.chase.setup
        teller, odds, running = Teller(setup), odds_of(pursuit, table), pursuit.phase != "over"
        self._headline.setText(teller.headline(pursuit))
        self._chance.setText(chance_line(odds, setup) if running else "")
        self._odds.setText(odds_line(odds))
        self._odds.setVisible(running)
        self._track.show_pursuit(pursuit)
        self._swing.show_chances(swing(played, pursuit.lead.id, table), hope(setup))
        for gauge in (self._track, self._swing):
            gauge.setVisible(not pursuit.idle)
        clear(self._tiles)
        for each in played.pursuits if len(played.pursuits) > 1 else ():
            chance = percent(odds_of(each, table).of(viewpoint(setup)))
            standing = teller.headline(each) if each.phase == "over" else f"Round {each.round}, {chance}"
            pick = partial(self._follow, each.lead.id)
            self._tiles.addWidget(pursuit_tile(each, teller, standing, pick, current=each is pursuit))

    def _show_stage(self, pursuit: Pursuit, member: Member | None) -> None:
        by_phase: dict[str, InitiativeStage | RoundEndStage | EndingStage] = {
            "initiative": self._initiative,
            "round-end": self.round_end,
            "over": self._ending,
        }
        shown = self.attempt if member else by_phase[pursuit.phase]
        had_focus = any(
            stage.isAncestorOf(self.window().focusWidget()) for stage in self._stages if stage is not shown
        )
        for stage in self._stages:
            stage.setVisible(stage is shown)
        for asking in (self._initiative, self.attempt):
            if asking is not shown:
                asking.leave()
        if member:
            self.attempt.show_member(pursuit, member)
        else:
            by_phase[pursuit.phase].show_pursuit(pursuit)
        if had_focus:
            shown.primary.setFocus()

    def _end_turn(self) -> None:
        pursuit = self.pursuit
        if pursuit.waiting:
            self._controller.play(EndTurn(who=pursuit.waiting[0].id))
        else:
            self._pick("")

    def _split(self) -> None:
        SplitDialog(self, self.pursuit, self._controller.play)

    def _rejoin(self) -> None:
        played = self._controller.played
        RejoinDialog(self, played.pursuits, Teller(played.chase.setup), self._controller.play)

    def _decree(self) -> None:
        DecreeDialog(self, Decree(who=self.pursuit.lead.id, ending="escaped"), self._controller.play)
