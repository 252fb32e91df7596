"""What the GM says that a token is under."""

from desktop.actions.game import Game
from desktop.actions.harms import ending_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.effects import offers
from rules.effects.features import Feature
from rules.effects.kinds import Definition
from rules.token import Token


def set_condition(game: Game, token: Token, condition: str, *, active: bool) -> Action:
    ending = ending_of(
        game, [token.changed(creature=token.creature.with_condition(condition, active=active))]
    )
    title = f"{token.creature.label} is {'' if active else 'no longer '}{condition}"
    return Action(title, ending.changes, effects=ending.effects)


def put_under(token: Token, definition: Definition) -> Action:
    after = token.changed(creature=offers.put_under(token.creature, definition))
    why = [definition.reminder] if definition.reminder else []
    return Action(f"{token.creature.label} is under {definition.name}", [TOKENS.put(after)], why)


def end_effect(token: Token, feature: Feature) -> Action:
    after = token.changed(creature=offers.ending(token.creature, feature.identifier))
    return Action(
        f"{feature.name or feature.identifier} ends for {token.creature.label}", [TOKENS.put(after)]
    )
