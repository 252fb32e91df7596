"""The roster's dock: find, select, edit and place creatures."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from desktop.campaign.campaign import Touched
from desktop.campaign.documents import CREATURES, SETUP, TOKENS, new_id
from desktop.roster.actions import copy_to_roster, remove_creatures, save_creature, save_token
from desktop.roster.editor import CONDITIONS, CreatureEditor
from desktop.roster.modifiers import KIND_NAMES, new_modifier
from desktop.roster.tree import RosterTree
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.controls import button, column, row, text_box
from desktop.widgets.text import Label
from rules.creature import Creature, ModifierKind


class RosterPanel(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        self._session, self._shell = session, shell
        self._search = text_box("Find a creature", placeholder="Find")
        self._foundry = button("Search Foundry", self._search_foundry, tip="Its actors and compendiums")
        self._empty = Label("Nobody yet. Press New, or drop an actor’s file here.", tone="muted", wrap=True)
        self.tree = RosterTree()
        self._new = button("New", self.add, tip="Add a creature to the roster")
        self._edit = button("Edit", self.edit, tip="Edit the selected creature")
        self._place = button("Put on map", self.place, tip="Or drag it there")
        for each in (self._new, self._edit):
            each.setMinimumWidth(40)
        buttons = row(self._new, self._edit)
        self.setLayout(
            column(self._search, self._foundry, self._empty, self.tree, buttons, self._place, margin=4)
        )
        self._add_commands()

        self._search.textChanged.connect(self.tree.filter)
        self.tree.itemSelectionChanged.connect(self._select)
        self.tree.itemActivated.connect(self._activate)
        self.tree.customContextMenuRequested.connect(self._show_menu)
        session.changed.connect(self._follow)
        session.selection_changed.connect(self._show_selection)
        session.link_changed.connect(self._show_link)
        self._follow({SETUP.name: frozenset()})
        self._show_link()

    def add(self) -> None:
        self._open_editor(Creature(id=new_id(), name="Unnamed", kind="character"), new=True)

    def edit(self) -> None:
        if sheet := self._session.selected_creature:
            self._open_editor(sheet, new=False)

    def place(self) -> None:
        for sheet in self._selected_entries():
            self._shell.place_requested.emit(sheet.id)

    def _add_commands(self) -> None:
        _, self._edit_action, self._place_action, self._copy_action, self._remove_action, _ = (
            self._shell.add_commands(
                "Edit",
                Command("New creature…", self.add, "Ctrl+N"),
                Command("Edit creature…", self.edit, "Ctrl+E"),
                Command("Put on map", self.place, "Ctrl+Shift+E"),
                Command("Copy into the roster", self._copy),
                Command("Remove from the roster", self._remove),
                Command("Find a creature", self._find, QKeySequence.StandardKey.Find),
            )
        )
        delete = QAction(self.tree)
        delete.setShortcut(QKeySequence.StandardKey.Delete)
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        delete.triggered.connect(self._remove)
        self.tree.addAction(delete)

    def _find(self) -> None:
        self._shell.show_panel(self)
        self._search.setFocus()
        self._search.selectAll()

    def _search_foundry(self) -> None:
        self._shell.foundry_search_requested.emit(self._search.text())

    def _open_editor(self, sheet: Creature, *, new: bool) -> None:
        editor = CreatureEditor(sheet, self._session.units, self)
        editor.saved.connect(partial(self._save, sheet, new=new))
        editor.open()

    def _save(self, sheet: Creature, fields: Mapping[str, Any], *, new: bool = False) -> None:
        campaign = self._session.campaign
        if not (fields or new):
            return
        if token := campaign[TOKENS].get(sheet.id):
            self._session.commit(save_token(token, token.creature.changed(**fields)))
        elif self._session.commit(
            save_creature(campaign, campaign[CREATURES].get(sheet.id, sheet).changed(**fields))
        ):
            self._session.select(sheet.id)

    def _copy(self) -> None:
        if sheet := self._session.selected_creature:
            name = sheet.label if self._session.selected_token else f"{sheet.label} (copy)"
            self._session.commit(copy_to_roster(sheet, name))

    def _remove(self) -> None:
        if sheets := self._selected_entries():
            self._session.commit(remove_creatures(sheets))

    def _selected_entries(self) -> list[Creature]:
        roster = self._session.campaign[CREATURES]
        return [roster[each] for each in self.tree.selected_ids if each in roster]

    def _select(self) -> None:
        if selected := self.tree.selected_ids:
            self._session.select(selected[-1])

    def _activate(self) -> None:
        if self._session.selected_token:
            self.edit()
        else:
            self.place()

    def _show_menu(self, where: QPoint) -> None:
        if not (sheet := self._session.selected_creature):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self._edit_action, self._place_action, self._copy_action, self._remove_action])
        conditions, modifiers = menu.addMenu("Condition"), menu.addMenu("Modifier")
        for name in CONDITIONS:
            _add_toggle(
                conditions, name.capitalize(), name in sheet.conditions, partial(self._toggle, sheet, name)
            )
        for kind, title in KIND_NAMES.items():
            _add_toggle(modifiers, title, bool(sheet.modifier(kind)), partial(self._modify, sheet, kind))
        menu.popup(self.tree.viewport().mapToGlobal(where))

    def _toggle(self, sheet: Creature, condition: str, active: bool) -> None:
        self._save(sheet, {"conditions": sheet.with_condition(condition, active=active).conditions})

    def _modify(self, sheet: Creature, kind: ModifierKind, active: bool) -> None:
        others = tuple(modifier for modifier in sheet.modifiers if modifier.kind != kind)
        self._save(sheet, {"modifiers": (*others, new_modifier(kind)) if active else others})

    def _follow(self, touched: Touched) -> None:
        session = self._session
        if not {SETUP.name, TOKENS.name, CREATURES.name} & touched.keys():
            return
        self.tree.show_tokens([token.creature for token in session.tokens], session.units)
        if {SETUP.name, CREATURES.name} & touched.keys():
            self.tree.show_creatures(list(session.campaign[CREATURES].values()), session.units)
        self.tree.filter(self._search.text())
        self._empty.setVisible(not session.campaign[CREATURES] and not session.tokens)
        self._show_selection()

    def _show_selection(self) -> None:
        sheet = self._session.selected_creature
        self.tree.show_selected(sheet.id if sheet else "")
        for needs_any in (self._edit, self._edit_action, self._copy_action):
            needs_any.setEnabled(sheet is not None)
        for needs_entry in (self._place, self._place_action, self._remove_action):
            needs_entry.setEnabled(bool(self._selected_entries()))

    def _show_link(self) -> None:
        self._foundry.setVisible(self._session.linked)


def _add_toggle(menu: QMenu, title: str, checked: bool, on_toggle: "partial[None]") -> None:
    action = menu.addAction(title)
    action.setCheckable(True)
    action.setChecked(checked)
    action.toggled.connect(on_toggle)
