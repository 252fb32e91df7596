"""Small questions that the GM may answer or ignore, such as whether an opportunity attack was made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from desktop.movement.answer_card import Pills, Suggestion
from desktop.session import Session
from desktop.widgets.buttons import IconButton
from desktop.widgets.cards import Card
from desktop.widgets.controls import column, row
from desktop.widgets.text import Label


class Prompt(NamedTuple):
    text: str
    answers: Sequence[Suggestion]


class Prompts(Card):
    """Shows the latest that still stands."""

    def __init__(self, session: Session) -> None:
        self._text, self._answers = Label(tone="bad", bold=True, wrap=True), Pills()
        self._text.setAccessibleName("Question")
        dismiss = IconButton("close", "Dismiss", self._dismiss)
        dismiss.setFlat(True)
        top = row(self._text, dismiss)
        top.setStretch(0, 1)
        super().__init__(column(top, self._answers), name="A question", margin=8)
        self._sources: list[Callable[[], Prompt | None]] = []
        session.changed.connect(self._refresh)
        self.hide()

    def ask(self, source: Callable[[], Prompt | None]) -> None:
        """It is asked again at every change to the campaign, until it gives None."""
        self._sources.append(source)
        self._refresh()

    def clear(self) -> None:
        self._sources.clear()
        self._refresh()

    def _dismiss(self) -> None:
        self._sources.pop()
        self._refresh()

    def _refresh(self) -> None:
        standing = {source: prompt for source in self._sources if (prompt := source())}
        self._sources = list(standing)
        if prompt := next(reversed(standing.values()), None):
            self._text.setText(prompt.text)
            self._answers.fill((), prompt.answers)
        self.setHidden(prompt is None)
