"""What a player wants to try, from the moment it is said until it is rolled or the chase moves on."""

from dataclasses import dataclass

from rules.chase.offers import Occasion, Offer
from rules.chase.record import Attempt, Cast, Initiative
from rules.chase.replay import Replay
from rules.checks import Check


@dataclass(frozen=True)
class Proposal:
    who: str
    occasion: Occasion
    moment: str  # As `moment_of` gave it when the proposal was made.
    check: Check
    words: str = ""
    approved: bool = False  # The player may roll.

    @property
    def stamp(self) -> str:
        """It changes with what is to be rolled, so that a roll for one skill never counts for another."""
        return f"{self.moment} {self.check.roller.trial.name} {self.check.edge}"

    def offer_in(self, played: Replay) -> Offer | None:
        """None once the chase has moved on."""
        for pursuit in played.pursuits:
            if (member := pursuit.setup.member(self.who)) and pursuit.phase != "over":
                offer = Offer(pursuit, member, self.occasion)
                if not offer.has_choice and offer.checks[0].roller.id != self.who:
                    return None
                return offer if moment_of(played, offer) == self.moment else None
        return None


def moment_of(played: Replay, offer: Offer) -> str:
    """Names a chance to roll. Other runners' rolls leave it as it is, so that players need not race."""
    pursuit, member = offer.pursuit, offer.member
    rolled = sum(
        isinstance(entry, Attempt | Cast | Initiative) and entry.who == member.id
        for entry in played.chase.entries
    )
    waiting = member.id not in pursuit.acted, member.side not in pursuit.initiative
    state = played.chase.id, offer.occasion, rolled, pursuit.round, pursuit.first, len(pursuit.owed), *waiting
    return ":".join(map(str, state))
