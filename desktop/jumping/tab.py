"""The Jumping tab: one creature at a gap or ledge, and everyone else at the same one."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.actions import moves
from desktop.campaign.campaign import Touched
from desktop.campaign.documents import CREATURES, SCENES, SETUP, TOKENS
from desktop.jumping.arc import Arc, Profile
from desktop.jumping.confirming import confirm_leap
from desktop.jumping.form import LeapForm
from desktop.jumping.on_map import MapJump
from desktop.jumping.party import PartyJumps
from desktop.prep.crossing.groups import members
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.answer import Answer
from desktop.widgets.checking import CheckStrip, Outcomes, in_order
from desktop.widgets.controls import STRETCH, button, check_box, column, row
from desktop.widgets.text import ShortLabel
from rules.board.pricing.playing import next_check
from rules.board.route import Route
from rules.creature import Creature
from rules.leap import LeapRuling, best_leap, rule_on_leap
from rules.movement.turn import Turn

_WATCHED = {each.name for each in (CREATURES, SCENES, SETUP, TOKENS)}


class JumpingTab(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        self._session = session
        self._who = ShortLabel(bold=True)
        self._from_map = check_box("On the map", tip="Measure the gap on the map, and move the token")
        self.form = LeapForm(before=self._who, after=self._from_map)
        self.arc, self.answer, self.party = Arc(), Answer(), PartyJumps()
        self.on_map, self.checks = MapJump(session, self), CheckStrip(session)
        self._jump = button("Jump", self._confirm, primary=True)
        self._ruling: LeapRuling | None = None
        self._lay_out()
        shell.add_commands(
            "Jump",
            Command("Jump, or roll", self._confirm, "J"),
            Command("Wider or higher", self.form.feet.stepUp, "]"),
            Command("Narrower or lower", self.form.feet.stepDown, "["),
            Command("Room to run", self.form.running.toggle, "R"),
            Command("Measure on the map", self._from_map.click, "M"),
            tab=self,
        )
        for signal in (
            self.form.edited,
            self._from_map.toggled,
            self.party.group.activated,
            self.on_map.stale,
            session.selection_changed,
        ):
            signal.connect(self._refresh)
        self.on_map.measured.connect(self._rule)
        self.party.table.chosen.connect(session.select)
        session.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _lay_out(self) -> None:
        pictures, verdict = row(self.on_map.map, self.arc), row(self.answer, column(self._jump, STRETCH))
        pictures.setStretch(0, 3)
        pictures.setStretch(1, 2)
        verdict.setStretch(0, 1)
        for part in (self.answer, self.party):
            part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        layout = column(self.form, pictures, self.checks, verdict, self.party, margin=8)
        for index, stretch in ((1, 5), (3, 4), (4, 5)):
            layout.setStretch(index, stretch)
        self.setLayout(layout)

    @property
    def _jumper(self) -> Creature | None:
        return self._session.selected_creature or next(
            iter(members(self._session, self.party.group.value)), None
        )

    @property
    def _route(self) -> Route | None:
        jump = self.on_map.jump
        return jump.route if jump and self._from_map.isChecked() else None

    def _follow(self, touched: Touched) -> None:
        if _WATCHED & touched.keys() and not self.checks.outlasts(touched):
            self._refresh()

    def _refresh(self) -> None:
        session = self._session
        if not self.isVisible():
            return
        self.form.follow(session.rules.jumps, session.units)
        self._from_map.setEnabled(session.scene is not None)
        if session.scene is None:
            self._from_map.setChecked(False)
        measuring = self._from_map.isChecked()
        self.form.set_measured(measured=measuring)
        self.on_map.map.setVisible(measuring)
        if measuring and session.rules.jumps:
            self.on_map.survey(self.form.jump_style.value, running=self.form.running.isChecked())
        self._rule()

    def _rule(self) -> None:
        session, jumper, route = self._session, self._jumper, self._route
        if route and self.on_map.jump:
            self.form.show_leap(self.on_map.jump.leap)
        self.checks.cancel()
        self._who.setText(jumper.label if jumper else "")
        ruling = self._ruling = self._ruling_for(jumper) if jumper else None
        self.arc.show_jump(Profile(ruling, jumper.height) if ruling and jumper else None, session.units)
        everyone = ((each, self._ruling_for(each)) for each in members(session, self.party.group.value))
        rulings = [(each, own) for each, own in everyone if own]
        self.party.tell(rulings, session.rules.jumps, session.units, jumper.id if jumper else "")
        lawful = bool(ruling and ruling.within_turn)
        if route:
            lawful = route.within_turn and not route.faults
            headline = route.faults[0].text if route.faults else route.headline
            self.answer.tell(headline, route.why[bool(route.faults) :], "good" if lawful else "bad")
        elif ruling and not self._from_map.isChecked():
            self.answer.tell(ruling.headline, ruling.why, "good" if ruling.makes_it else "bad")
        else:
            self.answer.tell(self._advice, tone="muted")
        ready = bool(route or (ruling and ruling.result != "cannot" and not self._from_map.isChecked()))
        self._jump.setEnabled(ready)
        self._jump.setText("Jump" if lawful or not ready else "Jump anyway")

    @property
    def _advice(self) -> str:
        if not self._session.rules.jumps:
            return "These house rules have no jumps"
        if not self._from_map.isChecked():
            return "Pick a creature in the roster"
        return "Point at a landing" if self._session.selected_token else "Click a token on the map"

    def _ruling_for(self, creature: Creature) -> LeapRuling | None:
        session, leap = self._session, self.form.leap
        token = session.campaign[TOKENS].get(creature.id)
        turn = token.turn if token else Turn()
        if session.rules.jumps and (style := self.form.jump_style.value):
            return rule_on_leap(creature, leap, style, session.rules, turn=turn, units=session.units)
        return best_leap(creature, leap, session.rules, turn=turn, units=session.units)

    def _confirm(self) -> None:
        session, ruling, jumper = self._session, self._ruling, self._jumper
        if self.checks.waiting:
            self.checks.rolls.roll()
        elif route := self._route:
            overruled = bool(route.faults) or not route.within_turn
            self.checks.run(
                partial(next_check, route, overruled=overruled),
                lambda outcomes: session.commit(moves.move(session, route, outcomes, overruled=overruled)),
            )
        elif ruling and jumper and self._jump.isEnabled():
            self.checks.run(in_order(ruling.checks), partial(self._land, jumper, ruling))

    def _land(self, jumper: Creature, ruling: LeapRuling, outcomes: Outcomes) -> None:
        token = self._session.campaign[TOKENS].get(jumper.id)
        rolled = [outcome for outcome in outcomes if outcome]
        self._session.commit(confirm_leap(jumper, token, ruling, rolled, token.scene_id if token else ""))
