"""Playing a chase's entries in order, to learn where it stands and how it got there."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import reduce
from random import Random

from rules.chase.pursuit import Mark, Pursuit
from rules.chase.record import (
    Attempt,
    Chase,
    Complicate,
    Decree,
    EndTurn,
    Entry,
    GoFirst,
    Initiative,
    NextRound,
    Rejoin,
    Split,
)
from rules.chase.setup import SIDES, Member, Setup
from rules.checks import Outcome
from rules.dice import Roll, roll_d20
from rules.errors import RuleError

Pursuits = tuple[Pursuit, ...]


@dataclass(frozen=True)
class Step:
    """What one entry did."""

    entry: Entry  # As it counted: a save is judged against its complication as that stands now.
    before: Pursuit | None = None  # None if the entry no longer counts.
    after: Pursuits = ()  # What took its place: more than one after a split.
    void: str = ""  # Why it no longer counts.

    @property
    def mark(self) -> Mark | None:
        if not isinstance(self.entry, Attempt) or not self.before:
            return None
        if self.after[0].successes > self.before.successes:
            return "success"
        return "failure" if self.after[0].failures > self.before.failures else None

    @property
    def rolls(self) -> tuple[Roll, ...]:
        if isinstance(self.entry, Attempt) and isinstance(self.entry.result, Outcome):
            return self.entry.result.rolls
        return (self.entry.roll,) if isinstance(self.entry, Initiative) else ()


@dataclass(frozen=True)
class Replay:
    chase: Chase
    opening: Pursuit
    steps: tuple[Step, ...]  # One for each entry.
    pursuits: Pursuits  # Every member is in exactly one.

    @property
    def over(self) -> bool:
        return all(pursuit.phase == "over" for pursuit in self.pursuits)

    def pursuit_of(self, member_id: str) -> Pursuit:
        return _find(self.pursuits, member_id)[0]

    def history_of(self, member_id: str) -> Pursuits:
        """The pursuit that a member was in at the start, and after each step that touched it."""
        later = (each for step in self.steps for each in step.after if each.setup.member(member_id))
        return (self.opening, *later)


def replay(chase: Chase) -> Replay:
    """An entry that a correction has made impossible is kept, and counts for nothing."""
    chase.setup.require_playable()
    opening = Pursuit.opening(chase)
    pursuits: Pursuits = (opening,)
    steps = []
    for entry in chase.entries:
        try:
            step, pursuits = _play(entry, pursuits, chase.setup)
        except RuleError as error:
            step = Step(entry, void=str(error))
        steps.append(step)
    return Replay(chase, opening, tuple(steps), pursuits)


def play(chase: Chase, *entries: Entry) -> Replay:
    """With more entries, each of which must count."""
    played = replay(chase.then(*entries))
    for step in played.steps[len(chase.entries) :]:
        if step.void:
            raise RuleError(step.void)
    return played


def roll_initiative(pursuit: Pursuit, random: Random) -> tuple[Initiative, ...]:
    """Roll for whichever sides have not, and again for as long as they tie."""
    entries: list[Initiative] = []
    while not pursuit.first:
        side = next(side for side in SIDES if side not in pursuit.initiative)
        roller = pursuit.initiative_roller(side)
        entries.append(Initiative(who=roller.id, roll=roll_d20(random, roller.bonus)))
        pursuit = _with_initiative(pursuit, entries[-1], _find((pursuit,), roller.id)[1])
    return tuple(entries)


def parts_of(pursuit: Pursuit, split: Split) -> Pursuits:
    """Each gets a copy of the track. Anyone whom the split does not name stays with its first group."""
    if len(split.groups) < 2:
        raise RuleError("A split needs at least two groups.")
    listed = [who for group in split.groups for who in group]
    runners = {member.id for member in pursuit.runners}
    if len(set(listed)) < len(listed) or not runners.issuperset(listed):
        raise RuleError("A split must put members of one pursuit into one group each.")
    groups = ((*split.groups[0], *runners.difference(listed)), *split.groups[1:])
    fresh = pursuit if split.keep_initiative else replace(pursuit, initiative={}, first=None)
    return tuple(
        replace(fresh, setup=_narrowed(pursuit.setup, group), acted=pursuit.acted.intersection(group))
        for group in groups
    )


def _play(entry: Entry, pursuits: Pursuits, setup: Setup) -> tuple[Step, Pursuits]:
    if isinstance(entry, Split):
        step = _split(entry, pursuits)
    elif isinstance(entry, Rejoin):
        joining = _find(pursuits, entry.who)[0]
        step = _rejoin(entry, joining, _find_running(pursuits, entry.into)[0], setup)
        pursuits = tuple(each for each in pursuits if each is not joining)
    else:
        pursuit, member = _find_running(pursuits, entry.who)
        if isinstance(entry, Attempt):
            step = _attempt(entry, pursuit, member)
        else:
            step = Step(entry, pursuit, (_advance(entry, pursuit, member),))
    return step, tuple(new for old in pursuits for new in (step.after if old is step.before else (old,)))


def _find(pursuits: Pursuits, member_id: str) -> tuple[Pursuit, Member]:
    for pursuit in pursuits:
        if member := pursuit.setup.member(member_id):
            return pursuit, member
    raise RuleError(f"{member_id!r} is not in the chase.")


def _find_running(pursuits: Pursuits, member_id: str) -> tuple[Pursuit, Member]:
    pursuit, member = _find(pursuits, member_id)
    if pursuit.phase == "over":
        raise RuleError(f"The chase was already over for {member.name}.")
    return pursuit, member


def _advance(
    entry: Initiative | GoFirst | EndTurn | Complicate | NextRound | Decree, pursuit: Pursuit, member: Member
) -> Pursuit:
    match entry:
        case Initiative():
            return _with_initiative(pursuit, entry, member)
        case GoFirst():
            return replace(pursuit, first=member.side, initiative={})
        case EndTurn():
            passing = {each.id for each in pursuit.setup.runners(member.side)}
            return replace(pursuit, acted=pursuit.acted | passing)
        case Complicate():
            return replace(pursuit, owed=pursuit.owed + tuple((entry, side) for side in pursuit.sides))
        case NextRound():
            return pursuit.next_round()
        case Decree():
            return replace(pursuit, decreed=entry.ending)


def _with_initiative(pursuit: Pursuit, entry: Initiative, member: Member) -> Pursuit:
    if pursuit.first:
        raise RuleError("Initiative was already settled.")
    totals = {**pursuit.initiative, member.side: entry.roll.total}
    if len(totals) < len(SIDES):
        return replace(pursuit, initiative=totals)
    if totals["pursuers"] == totals["quarry"]:
        return replace(pursuit, initiative={})
    return replace(pursuit, initiative=totals, first=max(totals, key=totals.__getitem__))


def _attempt(entry: Attempt, pursuit: Pursuit, member: Member) -> Step:
    if entry.role != "save":
        after = pursuit.after(member, passed=entry.passed, reaction=entry.role == "reaction")
        return Step(entry, pursuit, (after,))
    complication = next((each for each, side in pursuit.owed if side == member.side), None)
    if not complication:
        raise RuleError(f"No complication called for a save from the {member.side}.")
    due = pursuit.save_check(complication, member.side)
    result = entry.result
    if isinstance(result, Outcome):
        # The die stands, but a corrected complication may call for another creature's bonus.
        roll = (
            result.roll if result.check.roller == due.roller else result.roll.changed(bonus=due.roller.bonus)
        )
        result = Outcome(check=due.changed(edge=result.check.edge), roll=roll)
    entry = entry.changed(who=due.roller.id, result=result)
    return Step(entry, pursuit, (pursuit.after_save(member.side, passed=entry.passed),))


def _split(entry: Split, pursuits: Pursuits) -> Step:
    """Members who have since been taken out of the chase are left out of their groups."""
    present = {member.id for pursuit in pursuits for member in pursuit.runners}
    groups = tuple(kept for group in entry.groups if (kept := tuple(filter(present.__contains__, group))))
    if not groups:
        raise RuleError("None of those who split are in the chase.")
    pursuit = _find_running(pursuits, groups[0][0])[0]
    return Step(entry, pursuit, parts_of(pursuit, entry.changed(groups=groups)))


def _narrowed(setup: Setup, runners: Collection[str]) -> Setup:
    """A mount goes with its first rider, and those of its riders who go another way do so on foot."""
    leaving = [each.id for each in setup.members if (*setup.riders_of(each), each)[0].id not in runners]
    return reduce(Setup.without, leaving, setup)


def _rejoin(entry: Rejoin, joining: Pursuit, joined: Pursuit, setup: Setup) -> Step:
    if joining is joined:
        raise RuleError("They were already together.")
    if joining.ending:
        raise RuleError(f"The chase was already over for {joining.lead.name}.")
    together = {member.id: member for member in (*joined.setup.members, *joining.setup.members)}
    members = tuple(together[member.id] for member in setup.members if member.id in together)
    # Having acted in another round than the one that goes on costs nobody a turn.
    acted = joined.acted | joining.acted if joining.round == joined.round else joined.acted
    return Step(entry, joined, (replace(joined, setup=setup.changed(members=members), acted=acted),))
