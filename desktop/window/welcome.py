"""The card that says how to begin: at the first launch, and in a campaign that holds nothing yet."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from desktop.campaign.documents import CREATURES, SCENES, TOKENS
from desktop.session import Session
from desktop.shell import Shell
from desktop.widgets.buttons import IconButton
from desktop.widgets.cards import Card
from desktop.widgets.controls import STRETCH, column, row
from desktop.widgets.text import Label
from desktop.widgets.theme import PAD, TITLE

_WIDTH = 520


class Beginnings(NamedTuple):
    sample: Callable[[], object]
    link: Callable[[], object]
    import_files: Callable[[], object]


class Welcome(Card):
    def __init__(self, shell: Shell, title: str, advice: str, beginnings: Beginnings) -> None:
        super().__init__(name="Welcome")
        ways = QGridLayout()
        ways.setSpacing(PAD)
        ways.setColumnStretch(1, 1)
        for line, (icon, name, begin, text) in enumerate(
            (
                ("map", "Try the sample", beginnings.sample, "A fight at a toll bridge, and a chase."),
                (
                    "link-variant",
                    "Link to Foundry",
                    beginnings.link,
                    "Your scene and party come by themselves.",
                ),
                ("import", "Import from files", beginnings.import_files, "Maps, sheets or a whole world."),
            )
        ):
            way = IconButton(icon, name, begin, labelled=True)
            way.setToolTip("")
            ways.addWidget(way, line, 0)
            ways.addWidget(Label(text, tone="muted", wrap=True), line, 1)
        dismiss = IconButton("close", "Close the welcome", self.hide)
        dismiss.setFlat(True)
        heading = row(Label(title, scale=TITLE, bold=True), STRETCH, dismiss)
        heading.setAlignment(dismiss, Qt.AlignmentFlag.AlignTop)
        layout = column(heading, Label(advice, wrap=True), ways, margin=2 * PAD)
        layout.setSpacing(PAD)
        self.setLayout(layout)
        shell.add_centred(self, _WIDTH)


def greet(shell: Shell, in_own_campaign: Callable[[Callable[[Shell], object]], object]) -> None:
    """Over the sample. The other two ways first leave it, so that nothing of it ends up in a real game."""

    def play() -> None:
        welcome.hide()
        shell.focus_tab()

    beginnings = Beginnings(
        play,
        lambda: in_own_campaign(_link),
        lambda: in_own_campaign(_import),
    )
    advice = "It rules on moves, jumps and chases, says why, and keeps Foundry in step."
    welcome = Welcome(shell, "Welcome to Headlong", advice, beginnings)


def advise_if_empty(session: Session, shell: Shell) -> None:
    """The card goes as soon as the campaign holds something."""

    def is_empty() -> bool:
        return not any(session.campaign[each] for each in (SCENES, CREATURES, TOKENS))

    def follow() -> None:
        if not is_empty():
            welcome.hide()

    if is_empty():
        beginnings = Beginnings(
            shell.sample_requested.emit,
            lambda: _link(shell),
            lambda: _import(shell),
        )
        advice = "Drop a map or a sheet here, find a monster in the roster, or begin in one of these ways."
        welcome = Welcome(shell, "This campaign is empty", advice, beginnings)
        session.changed.connect(follow)


def _link(shell: Shell) -> None:
    shell.when_loaded(shell.link_requested.emit)


def _import(shell: Shell) -> None:
    shell.when_loaded(shell.import_requested.emit)
