"""Who acts when, as Headlong keeps it while Foundry does not."""

from collections.abc import Iterable
from random import Random
from typing import Annotated

from pydantic import Field

from rules.checks import Trial, edge_of
from rules.dice import roll_d20
from rules.errors import RuleError
from rules.ruleset import Edition
from rules.token import Token
from rules.values import Value


class Combatant(Value):
    token_id: str
    initiative: float
    dexterity: int = 10  # The higher score wins a tie.


class Order(Value):
    combatants: tuple[Combatant, ...]  # The first to act comes first.
    up: str  # The id of the token whose turn it is.
    round: Annotated[int, Field(ge=1)] = 1

    @property
    def token_ids(self) -> tuple[str, ...]:
        return tuple(each.token_id for each in self.combatants)

    def joined(self, *newcomers: Combatant) -> "Order":
        """One that is in the order already moves to its new place. The turn stays where it is."""
        everyone = {each.token_id: each for each in (*self.combatants, *newcomers)}
        return self.changed(combatants=_ranked(everyone.values()))

    def without(self, token_id: str) -> "Order":
        """The one who is up stays until its turn is passed, since the next is counted from it."""
        staying = (each for each in self.combatants if each.token_id != token_id or token_id == self.up)
        return self.changed(combatants=tuple(staying))

    def advanced(self, tokens: Iterable[Token]) -> "Order":
        """To the next who takes a turn. Those whose tokens are gone leave the order."""
        present = {token.id: token for token in tokens}
        acting, ids = _acting(present.values(), self.token_ids), self.token_ids
        place = ids.index(self.up) + 1 if self.up in ids else 0
        for laps, candidates in enumerate((ids[place:], ids[:place])):
            if up := next((each for each in candidates if each in acting), None):
                staying = tuple(each for each in self.combatants if each.token_id in present)
                return Order(combatants=staying, up=up, round=self.round + laps)
        raise RuleError("Nobody in the fight can take a turn.")


def roll_initiative(token: Token, random: Random, edition: Edition) -> Combatant:
    sheet = token.creature
    roll = roll_d20(random, sheet.ability_bonus("dex"), edge_of(sheet, Trial(ability="dex"), edition))
    return Combatant(token_id=token.id, initiative=roll.total, dexterity=sheet.score("dex"))


def roll_order(tokens: Iterable[Token], random: Random, edition: Edition) -> Order:
    """For all of them but the dead, with the first one up."""
    living = [token for token in tokens if not token.creature.dead]
    combatants = _ranked(roll_initiative(token, random, edition) for token in living)
    return Order(combatants=combatants, up="").advanced(living)


def _ranked(combatants: Iterable[Combatant]) -> tuple[Combatant, ...]:
    return tuple(sorted(combatants, key=lambda each: (-each.initiative, -each.dexterity)))


def _acting(tokens: Iterable[Token], in_order: tuple[str, ...]) -> set[str]:
    """The dead take no turn, and a mount moves on its rider's. The unconscious still have saves to make."""
    living = [token for token in tokens if not token.creature.dead and token.id in in_order]
    return {token.id for token in living} - {token.rides for token in living}
