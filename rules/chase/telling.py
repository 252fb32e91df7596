"""A chase in words, for the GM or for the players."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.chase.pace import head_start, head_start_reason
from rules.chase.pursuit import Pursuit
from rules.chase.record import (
    Attempt,
    Complicate,
    Decree,
    EndTurn,
    GoFirst,
    Initiative,
    NextRound,
    Rejoin,
    Split,
)
from rules.chase.replay import Replay, Step
from rules.chase.setup import Member, Setup, Side
from rules.checks import Outcome, Roller
from rules.creature import ABILITY_NAMES
from rules.dice import Roll

_MOST_NAMES = 4


@dataclass(frozen=True)
class Teller:
    """To the players it gives no DC, and neither the name nor the dice of a hidden member."""

    setup: Setup
    public: bool = False

    @property
    def title(self) -> str:
        return self.quote(self.setup.name) or "Chase"

    def knows(self, member: Member) -> bool:
        """This teller's own set-up decides, which may hide more than the pursuit's copy does."""
        return not (self.public and (self.setup.member(member.id) or member).hidden)

    def name(self, member_id: str) -> str:
        member = self.setup.member(member_id)
        if member is None:
            return "someone"
        return member.name if self.knows(member) else f"one of the {member.side}"

    def names(self, members: Iterable[Member], otherwise: str) -> str:
        names = [member.name for member in members if self.knows(member)]
        if len(names) > _MOST_NAMES:
            names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
        return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))) or otherwise

    def group(self, pursuit: Pursuit, side: Side) -> str:
        return self.names(pursuit.setup.runners(side), f"the {side}")

    def quote(self, text: str) -> str:
        """What the GM typed, with any hidden name taken out."""
        if all(map(self.knows, self.setup.members)):
            return text
        # Known names are matched too, longest first, so that a hidden Guard leaves Guard 2 alone.
        names = sorted((member.name for member in self.setup.members), key=len, reverse=True)
        known = {member.name.casefold() for member in self.setup.members if self.knows(member)}
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
        found = re.compile(pattern, re.IGNORECASE)
        return found.sub(lambda match: match[0] if match[0].casefold() in known else "someone", text)

    def matchup(self, pursuit: Pursuit) -> str:
        if pursuit.idle or not pursuit.setup.runners("pursuers"):
            return _opening(self.group(pursuit, pursuit.lead.side))
        return _opening(f"{self.group(pursuit, 'pursuers')} after {self.group(pursuit, 'quarry')}")

    def headline(self, pursuit: Pursuit) -> str:
        if pursuit.phase == "over":
            return "Out of the chase" if pursuit.idle else str(pursuit.ending).capitalize()
        return {
            "initiative": "Roll initiative",
            "turn": f"Round {pursuit.round}: the {pursuit.turn} act",
            "round-end": f"End of round {pursuit.round}",
            "save": f"Round {pursuit.round}: a complication",
        }[pursuit.phase]

    def ending(self, pursuit: Pursuit) -> str:
        pursuers, quarry = self.group(pursuit, "pursuers"), self.group(pursuit, "quarry")
        if pursuit.idle:
            return _opening(f"{pursuers} left the chase.")
        if not pursuit.setup.runners("pursuers"):
            return _opening(f"{quarry} got away, with nobody following.")
        verb = f"{pursuers} caught {quarry}" if pursuit.ending == "caught" else f"{quarry} got away"
        return _opening(f"{verb} in round {pursuit.round}.")

    def complication(self, entry: Complicate) -> str:
        dc = "" if self.public else f", DC {entry.dc}"
        return f"{_sentence(self.quote(entry.text))} {ABILITY_NAMES[entry.save]} save{dc}.".lstrip()

    def step(self, step: Step) -> str:
        """What happened, whose track moved and why, and the ending if it brought one."""
        if step.before is None:
            return f"No longer counts. {step.void}"
        endings = (self.ending(pursuit) for pursuit in step.after if pursuit.phase == "over")
        return " ".join((_opening(self._event(step, step.before)), *endings))

    def summary(self, step: Step) -> str:
        """A few words, for a title."""
        entry, after = step.entry, step.after[0]
        if isinstance(entry, Split | Rejoin):
            return "a split" if isinstance(entry, Split) else "two groups rejoin"
        if isinstance(entry, Attempt) and not after.ending:
            return f"{self.name(entry.who)} {'succeeds' if entry.passed else 'fails'}"
        return "initiative" if isinstance(entry, Initiative | GoFirst) else self.headline(after).lower()

    def reasons(self, step: Step) -> tuple[str, ...]:
        """The working behind a leap, which holds DCs."""
        return step.entry.reasons if isinstance(step.entry, Attempt) and not self.public else ()

    def rolls(self, step: Step) -> tuple[Roll, ...]:
        entry = step.entry
        if not isinstance(entry, Attempt | Initiative) or step.void:
            return ()
        rollers = [entry.who]
        if isinstance(entry, Attempt) and isinstance(entry.result, Outcome):
            against = entry.result.check.against
            rollers += [against.id] if isinstance(against, Roller) else []
        return tuple(roll for who, roll in zip(rollers, step.rolls, strict=False) if self._shows_dice_of(who))

    def recap(self, played: Replay) -> tuple[str, ...]:
        lines = [f"{self.matchup(played.opening)}."]
        if not self.public:
            lines.append(head_start_reason(self.setup))
        elif head_start(self.setup) != "nobody":
            lines.append(f"The {head_start(self.setup)} had a head start.")
        notable = Attempt | Complicate | Split | Rejoin | Decree
        lines += [self.step(step) for step in played.steps if step.before and isinstance(step.entry, notable)]
        return tuple(lines)

    def _event(self, step: Step, before: Pursuit) -> str:
        match step.entry:
            case Attempt() as entry:
                return f"{self._attempt(entry)} {_marking(step, before, self._side(entry.who))}"
            case Initiative() as entry:
                return self._initiative(entry, step.after[0])
            case GoFirst() as entry:
                return f"The {self._side(entry.who)} go first, by the GM's choice."
            case EndTurn() as entry:
                return f"The {self._side(entry.who)} end their turn."
            case Complicate() as entry:
                return f"Complication: {self.complication(entry)}"
            case NextRound():
                return f"Round {before.round + 1} begins."
            case Split() as entry:
                groups = "; ".join(self.matchup(each) for each in step.after if each.phase != "over")
                initiative = "is kept" if entry.keep_initiative else "is rolled again"
                kept = f": {groups}. The track is copied and initiative {initiative}" if groups else ""
                return f"The chase splits{kept}."
            case Rejoin():
                return f"Two groups rejoin, at {track(step.after[0])}: {self.matchup(step.after[0])}."
            case Decree() as entry:
                return f"The GM ends it. {_sentence(self.quote(entry.reason))}".rstrip()

    def _initiative(self, entry: Initiative, after: Pursuit) -> str:
        total = f": {entry.roll.working}" if self._shows_dice_of(entry.who) else ""
        text = f"{self.name(entry.who)} rolls initiative for the {self._side(entry.who)}{total}."
        if after.first:
            return f"{text} The {after.first} go first."
        return text if after.initiative else f"{text} A tie: both sides roll again."

    def _attempt(self, entry: Attempt) -> str:
        who = self.name(entry.who) + (", reacting," if entry.role == "reaction" else "")
        verdict = "succeeds" if entry.passed else "fails"
        described = f" “{self.quote(entry.description)}”" if entry.description else ""
        if isinstance(entry.result, bool):
            return f"{who} {verdict}.{described}"
        outcome, against = entry.result, entry.result.check.against
        rolled = outcome.check.roller.trial.name
        if self._shows_dice_of(entry.who):
            rolled += f" {outcome.roll.working}"
        if isinstance(against, Roller):
            rolled += f" against {self.name(against.id)}"
            if outcome.opposing_roll and self._shows_dice_of(against.id):
                rolled += f"'s {against.trial.name} {outcome.opposing_roll.working}"
        elif not self.public:
            rolled += f" against DC {against}"
        return f"{who} {verdict}: {rolled}.{described}"

    def _side(self, member_id: str) -> Side:
        return next(member.side for member in self.setup.members if member.id == member_id)

    def _shows_dice_of(self, member_id: str) -> bool:
        member = self.setup.member(member_id)
        return member is None or self.knows(member)


def track(pursuit: Pursuit) -> str:
    setup = pursuit.setup
    successes = f"{pursuit.successes} of {setup.successes} successes"
    return f"{successes} and {pursuit.failures} of {setup.failures} failures"


def _marking(step: Step, before: Pursuit, side: Side) -> str:
    if step.mark is None:
        return "By the house rules, the quarry's failure adds no mark."
    after, setup = step.after[0], before.setup
    have, needed = (
        (after.successes, setup.successes) if step.mark == "success" else (after.failures, setup.failures)
    )
    cause = (
        "That" if side == "pursuers" else f"The quarry's {'failure' if step.mark == 'success' else 'success'}"
    )
    return f"{cause} gives the pursuers a {step.mark}: {have} of {needed}."


def _opening(text: str) -> str:
    """Only our own words get a capital: a name keeps its spelling."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "one of ", "someone")) else text


def _sentence(text: str) -> str:
    text = text.strip()
    return f"{text}." if text[-1:].isalnum() else text
