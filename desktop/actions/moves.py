"""A creature's own movement, and what it spends its actions on."""

from collections.abc import Iterable

from desktop.actions import effects
from desktop.actions.cards import cards, hazard_notes, outcome_reasons, rolls_of, secrets_around
from desktop.actions.game import Game, name_of, rules_for, units_for
from desktop.actions.harms import Harms, ending_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.board.pricing.playing import Played, after_contest, play, stood_up
from rules.board.route import Route
from rules.checks import Outcome, Outcomes
from rules.creature import Creature
from rules.effects.offers import Offer
from rules.movement.legs import LegsRuling
from rules.movement.passing import Contest
from rules.movement.turn import Deed
from rules.reasons import Reason, from_sheet, texts
from rules.tactics.suffering import roll_move_harms, stays_prone
from rules.token import Token

_OVERRULED = Reason("note", "The GM allows it anyway.")


def move_harms(game: Game, route: Route, outcomes: Outcomes, *, overruled: bool = False) -> Harms:
    """Rolled, for the GM to look over before `move` deals them."""
    return roll_move_harms(route, played(game, route, outcomes, overruled=overruled), game.random)


def move(
    game: Game,
    route: Route,
    outcomes: Outcomes = (),
    *,
    overruled: bool = False,
    harms: Harms | None = None,
    paid_for: Offer | None = None,
) -> Action:
    """As far as the turn and the outcomes allow. Without `harms`, they are rolled here.

    `paid_for` is the feature that the route's mover has put to use for it, whose price the log names.
    """
    mover, done = route.mover, played(game, route, outcomes, overruled=overruled)
    if harms is None:
        harms = roll_move_harms(route, done, game.random)
    ending = ending_of(game, [done.token, *done.carried], harms, [mover.id] * stays_prone(done, outcomes))
    told = route.reasons
    if len(done.steps) < len(route.steps):
        from rules.board.pricing.narration import reasons as reasons_for  # The first window must not wait.

        names = {token.id: token.creature.label for token in game.tokens_on(mover.scene_id)}
        told = tuple(
            reasons_for(done.steps, route.creature, rules_for(game, mover), names, units_for(game, mover))
        )
    reasons = [
        *[_OVERRULED] * overruled,
        *([_price(mover, paid_for)] if paid_for else ()),
        *_without_odds(told),
        *outcome_reasons(outcomes),
        *ending.reasons,
    ]
    notes = hazard_notes(hazard for step in done.steps for hazard in step.hazards)
    verb = "jumps" if any(step.motion == "jump" for step in done.steps) else "moves"
    verb += " anyway" * overruled
    title = f"{mover.creature.label} {verb}"
    rolls = [*rolls_of(outcomes), *ending.rolls]
    # A card that only a hidden enemy's attack had caused would give that enemy away.
    attackers = {enemy for step in done.steps for enemy in step.provokes} - set(secrets_around(game, mover))
    notable = bool(rolls or attackers) or any(step.hazards for step in done.steps)
    table = [
        *effects.travelling(route, done.steps),
        *ending.effects,
        *cards(
            game, mover, title, Reason("cost", done.headline), reasons, rolls, notable=notable, notes=notes
        ),
    ]
    return Action(
        f"{name_of(game, mover)} {verb}: {done.headline}",
        ending.changes,
        texts(reasons),
        table,
        kind="violation" if overruled else "play",
    )


def legs(game: Game, token: Token, ruling: LegsRuling, outcomes: Outcomes) -> Action:
    """With no map."""
    after = token.changed(creature=ruling.budget.creature, turn=ruling.budget.turn)
    title = f"{token.creature.label} moves" + ("" if ruling.legal else " anyway")
    reasons = [*_without_odds(ruling.reasons), *outcome_reasons(outcomes)]
    if any(outcome and not outcome.passed for outcome in outcomes):
        reasons.append(Reason("warning", "It spends the movement and makes no headway."))
    rolls = rolls_of(outcomes)
    return Action(
        f"{title}: {ruling.headline}",
        [TOKENS.put(after)],
        texts(reasons),
        cards(game, after, title, Reason("cost", ruling.headline), reasons, rolls, notable=bool(rolls)),
        kind="play" if ruling.legal else "violation",
    )


def contest(game: Game, token: Token, kind: Contest, defender: Creature, outcome: Outcome | None) -> Action:
    won = outcome is None or outcome.passed
    reasons = outcome_reasons([outcome]) or [Reason("note", "The GM waives the contest.")]
    headline = Reason(
        "check", f"{'Gets' if won else 'Does not get'} through {defender.label}", (defender.id,)
    )
    title = f"{token.creature.label} tries to {kind}"
    return Action(
        f"{title}: {headline.text}",
        [TOKENS.put(after_contest(token, kind, defender.id, won=won))],
        texts(reasons),
        cards(game, token, title, headline, reasons, rolls_of([outcome]), notable=outcome is not None),
    )


def deed(game: Game, token: Token, kind: Deed) -> Action:
    """Or takes it back, if it is done already."""
    turn, name = token.turn, name_of(game, token)
    if kind in turn.deeds:
        undone = token.changed(turn=turn.undoing(kind))
        return Action(f"{name} takes back its {kind.capitalize()}", [TOKENS.put(undone)])
    done = token.changed(turn=turn.doing(kind, token.creature, rules_for(game, token).edition))
    return Action(f"{name} uses {kind.capitalize()}", [TOKENS.put(done)])


def stand(game: Game, token: Token) -> Action:
    after = stood_up(token, rules_for(game, token))
    why = [after.turn.expenses[-1].reason(units_for(game, token))]
    table = list(effects.conditions(token, after))
    return Action(f"{name_of(game, token)} stands up", [TOKENS.put(after)], why, table)


def _without_odds(reasons: Iterable[Reason]) -> list[Reason]:
    """Once a check is rolled or waived, its chance is of no interest."""
    return [each for each in reasons if each.kind != "check"]


def _price(mover: Token, offer: Offer) -> Reason:
    return from_sheet(
        "cost", f"It uses {offer.name}{f', which costs {offer.price}' * bool(offer.price)}.", mover.creature
    )


def played(game: Game, route: Route, outcomes: Outcomes, *, overruled: bool = False) -> Played:
    rules, units = rules_for(game, route.mover), units_for(game, route.mover)
    return play(route, rules, outcomes, overruled=overruled, units=units)
