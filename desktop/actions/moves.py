"""A creature's own movement, and what it spends its actions on."""

from collections.abc import Sequence

from desktop.actions import effects
from desktop.actions.cards import cards, hazard_notes, outcome_reasons, rolls_of
from desktop.actions.game import Game, rules_for, units_for
from desktop.actions.injuries import Injury, damage_effects, impacts, injured
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.board.pricing.narration import reasons as reasons_for
from rules.board.pricing.playing import Outcomes, Played, after_contest, play, stood_up
from rules.board.route import Route
from rules.checks import Outcome
from rules.creature import Creature
from rules.movement.legs import LegsRuling
from rules.movement.passing import Contest
from rules.movement.turn import Deed
from rules.reasons import Reason, texts
from rules.token import Token

_OVERRULED = Reason("note", "The GM allows it anyway.")


def move_injuries(game: Game, route: Route, outcomes: Outcomes, *, overruled: bool = False) -> list[Injury]:
    """Rolled, for the GM to look over before `move` deals them."""
    return impacts(game.random, route.mover, fall=_played(game, route, outcomes, overruled).fall_dice)


def move(
    game: Game,
    route: Route,
    outcomes: Outcomes = (),
    *,
    overruled: bool = False,
    injuries: Sequence[Injury] | None = None,
) -> Action:
    """As far as the turn and the outcomes allow. Without `injuries`, they are rolled here."""
    mover, played = route.mover, _played(game, route, outcomes, overruled)
    if injuries is None:
        injuries = move_injuries(game, route, outcomes, overruled=overruled)
    after, name = injured(played.token, injuries), mover.creature.label
    odds = {str(check) for check in route.checks}
    told = route.reasons
    if len(played.steps) < len(route.steps):
        names = {token.id: token.creature.label for token in game.tokens_on(mover.scene_id)}
        lines = reasons_for(played.steps, rules_for(game, mover), names, units_for(game, mover))
        told = tuple(Reason("note", line, public_text="") for line in lines)
    reasons = [
        *[_OVERRULED] * overruled,
        *(each for each in told if each.text not in odds),
        *outcome_reasons(outcomes),
        *(each.reason(name) for each in injuries),
    ]
    notes = hazard_notes(hazard for step in played.steps for hazard in step.hazards)
    verb = "jumps" if any(step.motion == "jump" for step in played.steps) else "moves"
    title = f"{name} {verb}" + " anyway" * overruled
    rolls = [*rolls_of(outcomes), *(each.roll for each in injuries)]
    notable = bool(rolls) or any(step.provokes or step.hazards for step in played.steps)
    table = [
        *effects.moving(mover, effects.stops_of(mover, played.steps), route.doors),
        *damage_effects(mover.scene_id, injuries),
        *effects.conditions(mover, after),
        *cards(
            game, mover, title, Reason("cost", played.headline), reasons, rolls, notable=notable, notes=notes
        ),
    ]
    return Action(
        f"{title}: {played.headline}",
        [TOKENS.put(after)],
        [*texts(reasons), *notes],
        table,
        kind="violation" if overruled else "play",
    )


def legs(game: Game, token: Token, ruling: LegsRuling, outcomes: Outcomes) -> Action:
    """With no map."""
    after = token.changed(creature=ruling.budget.creature, turn=ruling.budget.turn)
    title = f"{token.creature.label} moves" + ("" if ruling.legal else " anyway")
    odds = {check.reason.text for check in ruling.checks}
    reasons = [*(each for each in ruling.reasons if each.text not in odds), *outcome_reasons(outcomes)]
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
    turn, name = token.turn, token.creature.label
    if kind in turn.deeds:
        undone = token.changed(turn=turn.undoing(kind))
        return Action(f"{name} takes back its {kind.capitalize()}", [TOKENS.put(undone)])
    done = token.changed(turn=turn.doing(kind, token.creature, rules_for(game, token).edition))
    return Action(f"{name} uses {kind.capitalize()}", [TOKENS.put(done)])


def stand(game: Game, token: Token) -> Action:
    after = stood_up(token, rules_for(game, token))
    why = [after.turn.expenses[-1].reason(units_for(game, token))]
    table = list(effects.conditions(token, after))
    return Action(f"{token.creature.label} stands up", [TOKENS.put(after)], why, table)


def end_turn(token: Token) -> Action:
    return Action(f"{token.creature.label} ends its turn", [TOKENS.put(token.after_turn())])


def _played(game: Game, route: Route, outcomes: Outcomes, overruled: bool) -> Played:
    rules, units = rules_for(game, route.mover), units_for(game, route.mover)
    return play(route, rules, outcomes, overruled=overruled, units=units)
