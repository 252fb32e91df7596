"""Who takes part in a chase, and what it takes to end it."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.checks import ACROBATICS, ATHLETICS, Trial
from rules.creature import PARTY, Ability, Creature, Speed
from rules.errors import RuleError
from rules.token import Token
from rules.values import Value

Side = Literal["pursuers", "quarry"]
HeadStart = Literal["pursuers", "quarry", "nobody"]
Difficulty = Literal["very-easy", "easy", "medium", "hard", "very-hard", "almost-impossible"]

SIDES: tuple[Side, Side] = ("pursuers", "quarry")
# The successes that make a catch and the failures that make an escape.
DIFFICULTIES: dict[Difficulty, tuple[int, int]] = {
    "very-easy": (3, 6), "easy": (4, 5), "medium": (5, 4),
    "hard": (6, 4), "very-hard": (7, 3), "almost-impossible": (10, 3),
}  # fmt: skip
DEFAULT_DC = 15
MAX_DC = 50
MAX_MARKS = 30
MAX_MEMBERS = 100


def other_side(side: Side) -> Side:
    return "quarry" if side == "pursuers" else "pursuers"


def difficulty_name(difficulty: Difficulty) -> str:
    return difficulty.replace("-", " ").capitalize()


class Member(Value):
    """One creature in a chase, with its own copy of its sheet."""

    creature: Creature
    side: Side
    rides: str = ""  # The member that carries it. A mount takes no turn and makes no roll of its own.
    speed: Speed | None = None  # The GM's pick for its pace.
    trial: Trial | None = None  # The GM's pick for what it usually rolls.
    hidden: bool = False  # Its name is kept from the players.
    scene_id: str = ""  # Set if it came from a token, whose id it then shares.

    @property
    def id(self) -> str:
        return self.creature.id

    @property
    def name(self) -> str:
        return self.creature.label

    @property
    def usual_trial(self) -> Trial:
        return self.trial or max(ATHLETICS, ACROBATICS, key=lambda trial: trial.bonus_of(self.creature))


def weakest(members: Iterable[Member], ability: Ability) -> Member:
    """Who rolls for a whole side: the lowest score, and on a tie the first listed."""
    return min(members, key=lambda member: member.creature.score(ability))


class Setup(Value):
    """It may be unfinished while the GM works on it; `require_playable` says what is missing."""

    name: str = ""
    members: tuple[Member, ...] = ()
    successes: int = DIFFICULTIES["medium"][0]
    failures: int = DIFFICULTIES["medium"][1]
    dc: int = Field(default=DEFAULT_DC, ge=0, le=MAX_DC)
    head_start: HeadStart | None = None  # None goes by the sides' paces.
    table_id: str = ""  # The complications to offer first.
    expects_complications: bool = False  # The odds count a roll on that table after each round.

    @property
    def difficulty(self) -> Difficulty | None:
        """None for custom thresholds."""
        needed = (self.successes, self.failures)
        return next((name for name, marks in DIFFICULTIES.items() if marks == needed), None)

    @property
    def players(self) -> Side | None:
        """The side that most of the party is on."""
        sides = [member.side for member in self.members if member.creature.side == PARTY]
        lead = sides.count("pursuers") - sides.count("quarry")
        return None if lead == 0 else "pursuers" if lead > 0 else "quarry"

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def runners(self, side: Side) -> tuple[Member, ...]:
        """Those of a side who take turns, which is all but its mounts."""
        mounts = {member.rides for member in self.members}
        return tuple(member for member in self.members if member.side == side and member.id not in mounts)

    def riders_of(self, mount: Member) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.rides == mount.id)

    def mounts_for(self, rider: Member) -> tuple[Member, ...]:
        """Whom it could ride. Nobody both rides and is ridden."""
        if self.riders_of(rider):
            return ()
        mates = (member for member in self.members if member.side == rider.side and member.id != rider.id)
        return tuple(member for member in mates if not member.rides)

    def at(self, difficulty: Difficulty) -> "Setup":
        successes, failures = DIFFICULTIES[difficulty]
        return self.changed(successes=successes, failures=failures)

    def with_creature(self, creature: Creature, side: Side) -> "Setup":
        """With one more of that creature. Copies are numbered: Guard, Guard 2, Guard 3."""
        ids, names = {member.id for member in self.members}, {member.name for member in self.members}
        copy, count = creature, 1
        while copy.id in ids or copy.label in names:
            count += 1
            copy = creature.changed(id=f"{creature.id}#{count}", name=f"{creature.label} {count}")
        return self._with(Member(creature=copy, side=side))

    def with_token(self, token: Token, side: Side) -> "Setup":
        """A token takes part once, so adding it again only moves it to that side."""
        others = self.without(token.id)
        name = others.with_creature(token.creature, side).members[-1].name
        sheet = token.creature.changed(id=token.id, name=name)
        return others._with(Member(creature=sheet, side=side, hidden=token.hidden, scene_id=token.scene_id))

    def with_member(self, edited: Member) -> "Setup":
        return self.changed(members=tuple(edited if each.id == edited.id else each for each in self.members))

    def without(self, member_id: str) -> "Setup":
        rest = (member for member in self.members if member.id != member_id)
        return self.changed(
            members=tuple(each.changed(rides="") if each.rides == member_id else each for each in rest)
        )

    def swapped(self) -> "Setup":
        return self.changed(members=tuple(each.changed(side=other_side(each.side)) for each in self.members))

    def require_playable(self) -> None:
        _require_room(len(self.members))
        for member in self.members:
            if self.member(member.id) is not member:
                raise RuleError(f"Two members of the chase have the id {member.id!r}.")
            if member.rides and self.member(member.rides) not in self.mounts_for(member):
                raise RuleError(
                    f"{member.name} can't ride {member.rides!r}: a mount is another member of the same side, "
                    "and nobody both rides and is ridden."
                )
        if not self.runners("pursuers"):
            raise RuleError("There are no pursuers: add at least one creature to that side.")
        if not self.runners("quarry"):
            raise RuleError("There is no quarry: add at least one creature to that side.")
        for marks, needed in (("successes", self.successes), ("failures", self.failures)):
            if not 1 <= needed <= MAX_MARKS:
                raise RuleError(f"The threshold of {marks} is {needed}: it must be from 1 to {MAX_MARKS}.")

    def _with(self, member: Member) -> "Setup":
        _require_room(len(self.members) + 1)
        return self.changed(members=(*self.members, member))


def _require_room(members: int) -> None:
    if members > MAX_MEMBERS:
        raise RuleError(f"A chase can have at most {MAX_MEMBERS} members, not {members}.")
