"""What every answer of the rules carries."""

from dataclasses import dataclass

from rules.checks import Check
from rules.reasons import Reason, texts


class _Texts(tuple[str, ...]):
    """Lines that were made from reasons, so that a copy can tell them from lines that its caller gave."""


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """The window, the command line and the chat cards all show these same words."""

    headline: str  # The answer, short enough to be the largest thing on the screen.
    public_headline: str | None = None  # What players see in its place, if it gives a sheet away.
    reasons: tuple[Reason, ...] = ()
    why: tuple[str, ...] = ()  # The reasons' text. A line that no reason has is a note for the GM.
    checks: tuple[Check, ...] = ()

    def __post_init__(self) -> None:
        is_given = bool(self.why) and not (self.reasons and isinstance(self.why, _Texts))
        if is_given:
            known = {reason.text: reason for reason in self.reasons}
            reasons = (known.get(line) or Reason("note", line, public_text="") for line in self.why)
            object.__setattr__(self, "reasons", tuple(reasons))
        object.__setattr__(self, "why", _Texts(self.why if is_given else texts(self.reasons)))
