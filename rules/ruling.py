"""What every answer of the rules carries."""

from dataclasses import dataclass

from rules.checks import Check


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """The window, the command line and the chat cards all show these same words."""

    headline: str  # The answer, short enough to be the largest thing on the screen.
    why: tuple[str, ...]  # The reasons, one sentence a line, fit to be read aloud.
    checks: tuple[Check, ...] = ()
