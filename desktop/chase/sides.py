"""Picking the members of a side, and the details of one member."""

from collections.abc import Callable
from functools import reduce

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QListWidget, QListWidgetItem, QWidget

from desktop.campaign.documents import CREATURES
from desktop.chase.checks import trial_options
from desktop.session import Session
from desktop.widgets.controls import Choice, button, check_box, column, row
from desktop.widgets.dragging import CREATURE_MIME
from desktop.widgets.text import Label
from rules.chase.pace import pace_of
from rules.chase.setup import Member, Setup, Side
from rules.checks import Trial
from rules.creature import PARTY, Creature, Speed
from rules.errors import RuleError
from rules.token import Token
from rules.units import length

Edit = Callable[[str, Callable[[Setup], Setup]], None]  # Takes a title for the log, and the change.

_ID = Qt.ItemDataRole.UserRole
_Source = tuple[str, str]  # What kind of thing is added, and its id.


class SideBox(QWidget):
    selected = Signal(str)

    def __init__(self, session: Session, side: Side, edit: Edit) -> None:
        super().__init__()
        self._session, self._side, self._edit = session, side, edit
        self.setAcceptDrops(True)
        self._picker: Choice[_Source] = Choice(f"Add to the {side}")
        self._picker.setEditable(True)
        self._picker.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if (completer := self._picker.completer()) and (line := self._picker.lineEdit()):
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            line.setPlaceholderText("Add: type or pick")
            line.setAccessibleName(f"Search for {side}")
            line.returnPressed.connect(self._add_first_match)
        self._picker.activated.connect(self._add_picked)
        self._list = QListWidget()
        self._list.setAccessibleName(f"Members of the {side}")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemSelectionChanged.connect(self._announce)
        top = row(Label(side.capitalize(), bold=True), self._picker)
        top.setStretch(1, 1)
        layout = column(top, self._list)
        layout.setSpacing(3)
        self.setLayout(layout)

    def offer_creatures(self) -> None:
        tokens, roster = self._session.tokens, self._session.campaign[CREATURES].names
        options: dict[_Source, str] = {("party", ""): "The party"}
        if any(token.creature.side != PARTY for token in tokens):
            options["foes", ""] = "All other tokens"
        options |= {("token", token.id): f"{token.creature.label} (token)" for token in tokens}
        options |= {
            ("roster", key): roster[key] or key for key in sorted(roster, key=lambda k: roster[k].casefold())
        }
        typed = self._picker.currentText()
        self._picker.set_options(options)
        self._picker.setCurrentIndex(-1)
        self._picker.setEditText(typed)

    def show_members(self, setup: Setup, selected: str, lines: int) -> None:
        with QSignalBlocker(self._list):
            self._list.clear()
            for member in setup.members:
                if member.side == self._side:
                    item = QListWidgetItem(_describe(member, setup), self._list)
                    item.setData(_ID, member.id)
                    if member.id == selected:
                        self._list.setCurrentItem(item)
        self._list.setFixedHeight(lines * (self.fontMetrics().height() + 2) + 6)

    def deselect(self) -> None:
        with QSignalBlocker(self._list):
            self._list.clearSelection()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(CREATURE_MIME))

    def dropEvent(self, event: QDropEvent) -> None:
        self._add(("roster", bytes(event.mimeData().data(CREATURE_MIME).data()).decode()))

    def _announce(self) -> None:
        for item in self._list.selectedItems():
            self.selected.emit(item.data(_ID))

    def _add_first_match(self) -> None:
        typed = self._picker.currentText().strip()
        if typed and (index := self._picker.findText(typed, Qt.MatchFlag.MatchContains)) >= 0:
            self._picker.setCurrentIndex(index)
            self._add_picked()

    def _add_picked(self) -> None:
        if self._picker.currentIndex() >= 0:
            source = self._picker.value
            self._picker.setCurrentIndex(-1)
            self._add(source)

    def _add(self, source: _Source) -> None:
        def join(setup: Setup, new: Creature | Token) -> Setup:
            return (
                setup.with_token(new, self._side)
                if isinstance(new, Token)
                else setup.with_creature(new, self._side)
            )

        self._edit(f"Add to the {self._side}", lambda setup: reduce(join, self._found(source, setup), setup))

    def _found(self, source: _Source, setup: Setup) -> list[Creature] | list[Token]:
        """The party's tokens come before its roster entries, since only they can reach Foundry."""
        (kind, key), tokens, roster = source, self._session.tokens, self._session.campaign[CREATURES]
        if kind == "roster":
            return [roster[key]] if key in roster else []
        if kind != "party":
            return [
                each for each in tokens if each.id == key or (kind == "foes" and each.creature.side != PARTY)
            ]
        party = [token for token in tokens if token.creature.side == PARTY]
        sheets = [each for each in roster.values() if each.side == PARTY and not setup.member(each.id)]
        if not party and not sheets:
            raise RuleError("The roster has nobody on the party's side who is not in the chase already.")
        return party or sheets


class MemberForm(QWidget):
    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self._member: Member | None = None
        self._rides: Choice[str] = Choice("Mount or vehicle")
        self._speed: Choice[Speed | None] = Choice("Pace")
        self._trial: Choice[Trial | None] = Choice("Usual check")
        self._hidden = check_box("Hidden", tip="Keep its name from the players")
        self._copy = button("+", self._add_copy, tip="One more of this creature")
        remove = button("−", self._remove, tip="Take it out of the chase")
        for small, name in ((self._copy, "Add a copy"), (remove, "Remove member")):
            small.setAccessibleName(name)
            small.setFixedWidth(self.fontMetrics().height() * 2)
        layout = row(self._rides, self._speed, self._trial, self._hidden, self._copy, remove)
        self.setLayout(layout)
        choices: tuple[QComboBox, ...] = self._rides, self._speed, self._trial
        for index, choice in enumerate(choices):
            choice.activated.connect(self._save)
            layout.setStretch(index, 1)
        self._hidden.clicked.connect(self._save)

    def show_member(self, member: Member | None, setup: Setup) -> None:
        self._member = member
        self.setVisible(member is not None)
        if member is None:
            return
        speeds: dict[Speed | None, str] = {None: "Usual pace"}
        speeds |= {
            speed: f"{speed.capitalize()} {length(feet)}"
            for speed, feet in member.creature.speeds.items()
            if feet
        }
        trials: dict[Trial | None, str] = {None: "Usual check"}
        trials.update(trial_options(member).items())
        self._rides.set_options(
            {"": "No mount"} | {each.id: f"On {each.name}" for each in setup.mounts_for(member)}
        )
        self._speed.set_options(speeds)
        self._trial.set_options(trials)
        self._rides.set_value(member.rides)
        self._speed.set_value(member.speed)
        self._trial.set_value(member.trial)
        self._hidden.setChecked(member.hidden)
        self._speed.setEnabled(not member.rides)
        for part in (self._rides, self._trial):
            part.setEnabled(not setup.riders_of(member))

    def _save(self) -> None:
        if self._member:
            edited = self._member.changed(
                rides=self._rides.value,
                speed=self._speed.value,
                trial=self._trial.value,
                hidden=self._hidden.isChecked(),
            )
            self._edit(f"Change {edited.name} in the chase", lambda setup: setup.with_member(edited))

    def _add_copy(self) -> None:
        if member := self._member:
            self._edit(
                f"Add another {member.name}", lambda setup: setup.with_creature(member.creature, member.side)
            )

    def _remove(self) -> None:
        if member := self._member:
            self._edit(f"Take {member.name} out of the chase", lambda setup: setup.without(member.id))


def _describe(member: Member, setup: Setup) -> str:
    pace, trial = pace_of(member, setup), member.usual_trial
    name = (
        member.name
        + (f" on {pace.carrier.name}" if member.rides else "")
        + (" (hidden)" if member.hidden else "")
    )
    role = "ridden" if setup.riders_of(member) else f"{trial.name} {trial.bonus_of(member.creature):+d}"
    return f"{name} · {length(pace.feet)} · {role}"
