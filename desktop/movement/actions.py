"""Everything that the Movement tab can confirm, each as one action."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from bridge.effects import Effect, SetDoor, Stop
from desktop.campaign.actions import Action
from desktop.campaign.documents import SCENES, TOKENS, new_id
from desktop.movement import effects
from desktop.movement.injury import injure
from desktop.session import Session
from rules.board.geometry.doors import segments_of_door
from rules.board.pricing.narration import reasons
from rules.board.pricing.playing import Outcomes, after_contest, play, stood_up
from rules.board.route import Route
from rules.checks import Outcome
from rules.creature import Creature
from rules.movement.collisions import Collision
from rules.movement.legs import LegsRuling
from rules.movement.passing import Contest
from rules.movement.turn import Deed
from rules.ruleset import Ruleset
from rules.scene import DoorState, Scene
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.forced.force import ForcedMove, Shove

_DOOR_VERBS: dict[DoorState, str] = {"open": "Open", "closed": "Close", "locked": "Lock"}


def move(session: Session, route: Route, outcomes: Outcomes, *, overruled: bool = False) -> Action:
    mover = route.mover
    played = play(route, session.rules, outcomes, overruled=overruled, units=session.units)
    odds = [str(check) for check in route.checks]
    names = {token.id: token.creature.label for token in session.tokens}
    whole = len(played.steps) == len(route.steps)
    told = route.why if whole else reasons(played.steps, session.rules, names, session.units)
    why = [line for line in told if line not in odds]
    why += [str(outcome) for outcome in outcomes if outcome]
    if overruled:
        why.insert(0, "The GM allows it anyway.")
    rolls = [roll for outcome in outcomes if outcome for roll in outcome.rolls]
    hurt = injure(played.token, {"fall": played.fall_dice}, session.random)
    rolls += hurt.rolls
    why += hurt.lines
    notes = [f"{each.name}: {each.note}" for step in played.steps for each in step.hazards if each.note]
    verb = "jumps" if any(step.motion == "jump" for step in played.steps) else "moves"
    title = f"{mover.creature.label} {verb}" + (" anyway" if overruled else "")
    table: list[Effect] = [
        *effects.moving(mover, effects.stops_of(mover, played.steps), route.doors),
        *hurt.effects,
        *effects.conditions(mover, hurt.token),
        effects.card(mover, title, played.headline, why, rolls, notes),
    ]
    return Action(f"{title}: {played.headline}", [TOKENS.put(hurt.token)], [*why, *notes], table)


def force(ruling: "ForcedMove", random: Random) -> Action:
    changes, why, table = [], list(ruling.why), list[Effect]()
    for shove in ruling.shoves:
        hurt = injure(shove.after, {"collision": shove.collision_dice, "fall": shove.fall_dice}, random)
        notes = [f"{hazard.name}: {hazard.note}" for hazard in shove.hazards if hazard.note]
        lines = [*shove.why, *hurt.lines]
        table += [
            *effects.moving(shove.before, _forced_stops(shove)),
            *hurt.effects,
            *effects.conditions(shove.before, hurt.token),
            effects.card(hurt.token, "Forced movement", shove.headline, lines, hurt.rolls, notes),
        ]
        changes.append(TOKENS.put(hurt.token))
        why += [*hurt.lines, *notes]
    return Action(ruling.headline, changes, why, table)


def push(token: Token, ruling: Collision, random: Random) -> Action:
    """With no map."""
    hurt = injure(token, {"collision": ruling.dice}, random)
    title, why = f"{token.creature.label} is pushed", [*ruling.why, *hurt.lines]
    card = effects.card(hurt.token, title, ruling.headline, why, hurt.rolls)
    return Action(f"{title}: {ruling.headline}", [TOKENS.put(hurt.token)], why, [card])


def legs(token: Token, ruling: LegsRuling, outcomes: Outcomes) -> Action:
    after = token.changed(creature=ruling.budget.creature, turn=ruling.budget.turn)
    title = f"{token.creature.label} moves" + ("" if ruling.legal else " anyway")
    odds = [str(check) for check in ruling.checks]
    why = [*(line for line in ruling.why if line not in odds), *(str(each) for each in outcomes if each)]
    rolls = [roll for outcome in outcomes if outcome for roll in outcome.rolls]
    if any(outcome and not outcome.passed for outcome in outcomes):
        why.append("It spends the movement and makes no headway.")
    card = effects.card(after, title, ruling.headline, why, rolls)
    return Action(f"{title}: {ruling.headline}", [TOKENS.put(after)], why, [card])


def contest(token: Token, kind: Contest, defender: Creature, outcome: Outcome | None) -> Action:
    won, why = outcome is None or outcome.passed, [str(outcome or "The GM waives the contest.")]
    after = after_contest(token, kind, defender.id, won=won)
    headline = f"{'Gets' if won else 'Does not get'} through {defender.label}"
    title = f"{token.creature.label} tries to {kind}"
    card = effects.card(token, title, headline, why, outcome.rolls if outcome else ())
    return Action(f"{title}: {headline}", [TOKENS.put(after)], why, [card])


def deed(token: Token, kind: Deed) -> Action:
    """Or takes it back, if it is done already."""
    turn, name = token.turn, token.creature.label
    if kind in (turn.action, turn.bonus_action):
        return Action(
            f"{name} takes back its {kind.capitalize()}", [TOKENS.put(token.changed(turn=turn.undoing(kind)))]
        )
    done = token.changed(turn=turn.doing(kind, token.creature))
    return Action(f"{name} uses {kind.capitalize()}", [TOKENS.put(done)])


def stand(token: Token, rules: Ruleset) -> Action:
    after = stood_up(token, rules)
    why = [after.turn.expenses[-1].reason()]
    table = list(effects.conditions(token, after))
    return Action(f"{token.creature.label} stands up", [TOKENS.put(after)], why, table)


def end_turn(token: Token) -> Action:
    return Action(f"{token.creature.label} ends its turn", [TOKENS.put(token.after_turn())])


def set_door(scene: Scene, wall_id: str, state: DoorState) -> Action:
    before, segments = scene.walls[wall_id].door or "closed", segments_of_door(scene.walls, wall_id)
    orders = [SetDoor(scene_id=scene.id, wall_id=each, before=before, after=state) for each in segments]
    walls = scene.walls | {each: scene.walls[each].changed(door=state) for each in segments}
    verb = "Unlock" if (before, state) == ("locked", "closed") else _DOOR_VERBS[state]
    noun = "window" if scene.walls[wall_id].window else "door"
    return Action(f"{verb} a {noun}", [SCENES.put(scene.changed(walls=walls))], effects=orders)


def new_token(sheet: Creature, scene_id: str, present: Sequence[Token]) -> Token:
    """A second goblin is Goblin 2."""
    token_id, names = new_id(), {token.creature.label for token in present}
    numbered = (f"{sheet.label} {number}" for number in range(2, len(names) + 3))
    name = next(name for name in (sheet.label, *numbered) if name not in names)
    return Token(
        id=token_id, creature=sheet.changed(id=token_id, name=name), scene_id=scene_id, roster_id=sheet.id
    )


def place(token: Token) -> Action:
    return Action(f"Put {token.creature.label} on the map", [TOKENS.put(token)])


def reposition(before: Token, after: Token) -> Action:
    stop = Stop(at=after.at, elevation=after.elevation, motion="place")
    return Action(
        f"Reposition {after.creature.label}", [TOKENS.put(after)], effects=effects.moving(before, [stop])
    )


def remove(token: Token) -> Action:
    return Action(f"Take {token.creature.label} off the map", [TOKENS.drop(token.id)])


def _forced_stops(shove: "Shove") -> list[Stop]:
    stops = [Stop(at=at, elevation=elevation or 0, motion="forced") for at, elevation in shove.path]
    if shove.fall:
        stops.append(Stop(at=shove.after.at, elevation=shove.after.elevation, motion="fall"))
    return stops
