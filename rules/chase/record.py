"""A chase as it is stored: its set-up and a list of what happened. All else comes from replaying that.

An entry names a member (`who`), never a branch of the chase. It applies wherever that member is by
then, so it keeps its meaning when an earlier split is corrected or removed.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.chase.setup import Setup
from rules.checks import Outcome
from rules.creature import Ability
from rules.dice import Roll
from rules.ruleset import Ruleset
from rules.values import Value

Ending = Literal["caught", "escaped"]
Role = Literal["action", "reaction", "save"]


class Initiative(Value):
    """The roll for the side of `who`."""

    kind: Literal["initiative"] = "initiative"
    who: str
    roll: Roll


class GoFirst(Value):
    """The GM puts the side of `who` first, with no roll."""

    kind: Literal["first"] = "first"
    who: str


class Attempt(Value):
    """An action, a reaction or a save against a complication."""

    kind: Literal["attempt"] = "attempt"
    who: str
    role: Role = "action"
    result: Outcome | bool  # A roll, or a success or failure that needed none.
    description: str = ""
    reasons: tuple[str, ...] = ()  # The jump rules' working, for a leap.

    @property
    def passed(self) -> bool:
        return self.result if isinstance(self.result, bool) else self.result.passed


class EndTurn(Value):
    """Those on the side of `who` that have not acted let the round go by."""

    kind: Literal["end-turn"] = "end-turn"
    who: str


class Complicate(Value):
    """Ends the round with a save for each side."""

    kind: Literal["complication"] = "complication"
    who: str
    text: str
    save: Ability
    dc: int


class NextRound(Value):
    """Ends the round with no further save."""

    kind: Literal["next-round"] = "next-round"
    who: str


class Split(Value):
    kind: Literal["split"] = "split"
    groups: tuple[tuple[str, ...], ...]  # Each holds some quarry and the pursuers who follow them.
    keep_initiative: bool = True


class Rejoin(Value):
    """The group of `who` joins that of `into`, whose track, round and initiative go on."""

    kind: Literal["rejoin"] = "rejoin"
    who: str
    into: str


class Decree(Value):
    kind: Literal["decree"] = "decree"
    who: str
    ending: Ending
    reason: str = ""


Entry = Annotated[
    Initiative | GoFirst | Attempt | EndTurn | Complicate | NextRound | Split | Rejoin | Decree,
    Field(discriminator="kind"),
]


class Chase(Value):
    id: str
    setup: Setup = Field(default_factory=Setup)
    # Starting a draft turns it into a run. Starting a prepared chase leaves it there to be run again.
    stage: Literal["draft", "prepared", "run"] = "draft"
    # The house rule as it stood at the start, so that changing the rules never rewrites an old chase.
    quarry_failure: Literal["success", "nothing"] = "success"
    entries: tuple[Entry, ...] = ()

    def started(self, rules: Ruleset) -> "Chase":
        """A fresh run of its set-up."""
        self.setup.require_playable()
        return self.changed(stage="run", quarry_failure=rules.quarry_failure, entries=())

    def then(self, *entries: Entry) -> "Chase":
        return self.changed(entries=(*self.entries, *entries))

    def corrected(self, index: int, *entries: Entry) -> "Chase":
        """With one entry replaced, or with it removed if nothing is given."""
        return self.changed(entries=(*self.entries[:index], *entries, *self.entries[index + 1 :]))
