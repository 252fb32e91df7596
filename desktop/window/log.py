"""The log: what happened, newest first, by round and turn, and why."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QTimer, QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from desktop.campaign.actions import LogEntry, LogKind
from desktop.campaign.campaign import LOG, Touched
from desktop.session import Session
from desktop.shell import Shell
from desktop.widgets.text import shortened
from desktop.widgets.theme import colours, set_look

_PAGE = 100
_HANG = 32  # Pixels, about as wide as an entry's time.
_FOLDED: dict[LogKind, str] = {"paint": "changes to the map", "setup": "steps of set-up"}


class LogView(QTextBrowser):
    """The newest entry shows its reasons. A click opens or folds any other's, or a run of like entries."""

    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        self.setAccessibleName("Log")
        self.setOpenLinks(False)
        set_look(self, "bare")
        self._session = session
        self._shown = _PAGE
        self._toggled: set[str] = set()  # The links that have been clicked an odd number of times.
        # Drawn once the event loop is free, so the log never delays the answer.
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._draw)
        self.anchorClicked.connect(self._follow_link)
        session.changed.connect(self._follow)
        shell.closing.connect(self._redraw.stop)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._redraw.start()

    def _follow(self, touched: Touched) -> None:
        if LOG in touched:
            self._shown, self._toggled = _PAGE, set()
            self.verticalScrollBar().setValue(0)
            if self.isVisible():
                self._redraw.start()

    def _follow_link(self, link: QUrl) -> None:
        if link.fragment() == "older":
            self._shown += 2 * _PAGE
        else:
            self._toggled ^= {link.fragment()}
        self._draw()

    def _draw(self) -> None:
        entries = self._session.campaign.log(self._shown + 1)
        opened = self._toggled ^ {f"entry-{entry.number}" for entry in entries[:1]}
        lines = list(_rounds(entries[: self._shown], opened))
        if len(entries) > self._shown:
            lines.append(_line(_link("older", "Show older entries", colours().good), above=10))
        empty = _line(_span("What you do is listed here, with its reasons.", colours().muted))
        position = self.verticalScrollBar().value()
        self.setHtml("".join(lines) or empty)
        self.verticalScrollBar().setValue(position)


def _rounds(entries: Sequence[LogEntry], opened: set[str]) -> Iterator[str]:
    has_fight = any(entry.round for entry in entries)
    rounds = groupby(entries, lambda entry: (entry.round, entry.scene))
    for place, ((number, scene), in_round) in enumerate(rounds):
        if has_fight:
            title = f"Round {number}" if number else "Out of combat"
            where = f"&nbsp; {_span(shortened(scene), colours().muted)}" if scene else ""
            yield _line(f"<big><b>{title}</b></big>{where}", above=16 if place else 0)
        for name, in_turn in groupby(in_round, lambda entry: entry.turn):
            if name:
                yield _line(f"<b>{_span(shortened(name), colours().muted)}</b>", above=9)
            for kind, run in groupby(in_turn, lambda entry: entry.kind):
                yield from _run(kind, list(run), opened)


def _run(kind: LogKind, entries: Sequence[LogEntry], opened: set[str]) -> Iterator[str]:
    is_folded = kind in _FOLDED and len(entries) > 1
    if is_folded:
        key = f"run-{entries[-1].number}"
        yield _line(_link(key, f"{len(entries)} {_FOLDED[kind]} {_arrow(key, opened)}", colours().muted))
        if key not in opened:
            return
    for entry in entries:
        yield from _entry(entry, opened, indent=12 if is_folded else 0)


def _entry(entry: LogEntry, opened: set[str], indent: int) -> Iterator[str]:
    key, is_violation = f"entry-{entry.number}", entry.kind == "violation"
    colour = colours().muted if entry.undone else colours().bad if is_violation else colours().text
    text = f"⚠ {entry.title}" if is_violation else entry.title
    title = (
        _link(key, f"{text}\N{NO-BREAK SPACE}{_arrow(key, opened)}", colour)
        if entry.why
        else _span(text, colour)
    )
    if entry.undone:
        title = f"<s>{title}</s> {_span('(undone)', colour)}"
    time = _span(f"{entry.time.astimezone():%H:%M}", colours().muted)
    yield _line(f"<small>{time}</small> {title}", indent=indent + _HANG, hang=_HANG)
    for reason in entry.why if key in opened else ():
        yield _line(_span(reason, colours().muted), above=2, indent=indent + _HANG)


def _arrow(key: str, opened: set[str]) -> str:
    return "▾" if key in opened else "▸"


def _line(html: str, *, above: int = 5, indent: int = 0, hang: int = 0) -> str:
    return f'<p style="margin:{above}px 0 0 {indent}px; text-indent:{-hang}px">{html}</p>'


def _span(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{escape(text)}</span>'


def _link(key: str, text: str, colour: str) -> str:
    return f'<a href="#{key}" style="color:{colour}; text-decoration:none">{escape(text)}</a>'
