"""The log's dock: what happened, newest first, and why."""

from html import escape

from PySide6.QtCore import QEvent, QTimer, QUrl
from PySide6.QtWidgets import QTextBrowser

from desktop.campaign.actions import LogEntry
from desktop.campaign.campaign import LOG, Touched
from desktop.session import Session
from desktop.shell import Shell
from desktop.widgets.theme import colours

_PAGE = 40


class LogView(QTextBrowser):
    """The newest entry shows its reasons. A click on any other opens or folds its own."""

    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        self.setAccessibleName("Log")
        self.setOpenLinks(False)
        self._session = session
        self._shown = _PAGE
        self._toggled: set[int] = set()
        # Drawn once the event loop is free, so the log never delays the answer.
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._draw)
        self.anchorClicked.connect(self._follow_link)
        session.changed.connect(self._follow)
        shell.closing.connect(self._redraw.stop)
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._redraw.start()

    def _follow(self, touched: Touched) -> None:
        if LOG in touched:
            self._shown, self._toggled = _PAGE, set()
            self.verticalScrollBar().setValue(0)
            self._redraw.start()

    def _follow_link(self, link: QUrl) -> None:
        if link.fragment() == "older":
            self._shown += 5 * _PAGE
        else:
            self._toggled ^= {int(link.fragment())}
        self._draw()

    def _draw(self) -> None:
        entries = self._session.campaign.log(self._shown + 1)
        blocks = [
            _block(entry, opened=(place == 0) != (entry.number in self._toggled))
            for place, entry in enumerate(entries[: self._shown])
        ]
        if len(entries) > self._shown:
            blocks.append('<p><a href="#older">Show older entries</a></p>')
        empty = f'<p style="color:{colours().muted}">What you confirm is listed here, with its reasons.</p>'
        position = self.verticalScrollBar().value()
        self.setHtml("".join(blocks) or empty)
        self.verticalScrollBar().setValue(position)


def _block(entry: LogEntry, *, opened: bool) -> str:
    muted = f"color:{colours().muted}"
    title = f"<s>{escape(entry.title)}</s> (undone)" if entry.undone else escape(entry.title)
    style = f"{muted if entry.undone else f'color:{colours().text}'}; text-decoration:none"
    if entry.why:
        title = f'<a href="#{entry.number}" style="{style}">{title} {"▾" if opened else "▸"}</a>'
    reasons = "".join(
        f'<p style="margin:2px 0 0 0; {muted}">{escape(line)}</p>' for line in entry.why if opened
    )
    time = f'<small style="{muted}">{entry.time.astimezone():%H:%M}</small>'
    return f'<p style="margin:7px 0 0 0; {style}">{time} {title}</p>{reasons}'
