"""What every answer of the rules carries."""

from dataclasses import dataclass

from rules.checks import Check
from rules.reasons import Reason, texts


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """The window, the command line and the chat cards all show these same words."""

    headline: str  # The answer, short enough to be the largest thing on the screen.
    public_headline: str | None = None  # What players see in its place, if it gives a sheet away.
    reasons: tuple[Reason, ...] = ()
    why: tuple[str, ...] = ()  # The reasons' text. Given alone, each line is a note for the GM.
    checks: tuple[Check, ...] = ()

    def __post_init__(self) -> None:
        if self.reasons:
            object.__setattr__(self, "why", texts(self.reasons))
        else:
            notes = tuple(Reason("note", line, public_text="") for line in self.why)
            object.__setattr__(self, "reasons", notes)
