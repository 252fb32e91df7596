"""The answer while nothing is aimed at: what the creature has left, and what it can do where it stands."""

from collections.abc import Iterator
from functools import partial

from desktop.actions import holds, moves, turns
from desktop.movement.answer_card import Answer, Remark, Suggestion
from desktop.movement.stage import Stage
from desktop.roster.placing import lacks_party, place_party
from desktop.widgets.checking import in_order
from rules.effects.offers import offers_on_a_turn
from rules.effects.reminders import reminders
from rules.fight.holds import escape_check
from rules.fight.mounts import is_steed, why_not_mount
from rules.movement.turn import Deed
from rules.tactics.measuring import feet_apart
from rules.token import Token

DEED_KEYS: dict[Deed, str] = {"dash": "D", "disengage": "G"}

_MOST_FEATURES = 4  # The token's menu has them all.


def answer_at_rest(stage: Stage, token: Token, body: Token) -> Answer:
    """`body` is the token whose speed it moves on: its mount, or itself."""
    names, edition = stage.names, stage.session.rules.edition
    effects = [each.name or each.identifier for each in token.creature.features if each.turns_left]
    remarks = [
        *(Remark(condition.capitalize()) for condition in token.creature.conditions),
        *(Remark(name, "good") for name in effects),
        *(Remark(each.text, "muted") for each in reminders(token.creature, "turn-start", edition)),
    ]
    riding = f" on {names[body.id]}" if body.id != token.id else ""
    return Answer(
        f"{names[token.id]}{riding}: {stage.budget(token).left_text}",
        remarks=remarks,
        suggestions=[
            *deed_suggestions(stage, body),
            *_carrying(stage, token),
            *feature_suggestions(stage, token)[:_MOST_FEATURES],
        ],
        hint="Click a place to move, or an enemy to go and hit it. Right-click for more.",
    )


def answer_with_no_mover(stage: Stage) -> Answer:
    """Or with no board yet to move it on."""
    session, boards = stage.session, stage.boards
    if boards.refusal:
        return Answer("This scene cannot be searched", "bad", [Remark(boards.refusal)])
    if boards.is_preparing:
        hint = "The first launch compiles the route search. Later ones only load it."
        return Answer("Preparing the search…", "muted", hint=hint)
    if token := session.selected_token:
        return Answer(f"{stage.names[token.id]}: {stage.budget(token).left_text}")
    if creature := session.selected_creature:
        return Answer(f"Click the map to put {creature.label} there", "muted")
    party = Suggestion(
        "Put the party on the map",
        lambda: session.attempt(partial(place_party, session, stage.map.middle, apart=True)),
        icon="account-group",
    )
    suggestions = [party] if lacks_party(session) else []
    if not stage.map.tokens:
        hint = "Ctrl+F finds any monster. Type “4 goblins” and press Enter."
        return Answer("Nobody is here yet", "muted", suggestions=suggestions, hint=hint)
    hint = "Or drag it." if stage.fight else "Outside a fight, dragging is free."
    hint += " Shift-drag a box to move several."
    return Answer("Click a token to move it", "muted", suggestions=suggestions, hint=hint)


def deed_suggestions(stage: Stage, token: Token) -> Iterator[Suggestion]:
    session = stage.session
    if token.creature.prone:
        yield Suggestion("Stand up", partial(stage.commit, partial(moves.stand, session, token)), "U")
    for deed, key in DEED_KEYS.items():
        if deed not in token.turn.deeds and token.turn.slot_for(deed, token.creature, session.rules.edition):
            yield Suggestion(
                deed.capitalize(), partial(stage.commit, partial(moves.deed, session, token, deed)), key
            )


def feature_suggestions(stage: Stage, token: Token) -> list[Suggestion]:
    """What it could pay for to move better."""
    return [
        Suggestion(
            offer.name, partial(stage.commit, partial(turns.use, token, offer)), "", "auto-fix", offer.price
        )
        for offer in offers_on_a_turn(token.creature, stage.session.rules.edition)
    ]


def _carrying(stage: Stage, token: Token) -> Iterator[Suggestion]:
    session, grid, names = stage.session, stage.map.grid, stage.names
    if token.rides:
        yield Suggestion(
            "Dismount", lambda: stage.commit(lambda: holds.dismount(session, stage.boards.compiled(), token))
        )
    for other in stage.map.tokens:
        if other.id in token.holds:
            yield Suggestion(
                f"Let go of {names[other.id]}",
                partial(stage.commit, partial(holds.release, session, token, other)),
            )
        elif token.id in other.holds:
            yield Suggestion(f"Break free of {names[other.id]}", partial(_struggle, stage, token, other))
        elif (
            grid
            and is_steed(other, token)
            and not why_not_mount(token, other, feet_apart(grid, token, other))
        ):
            yield Suggestion(
                f"Mount {names[other.id]}", partial(mount, stage, token, other), icon="horse-variant"
            )


def mount(stage: Stage, rider: Token, steed: Token) -> None:
    stage.commit(lambda: holds.mount(stage.session, stage.boards.compiled(), rider, steed))


def _struggle(stage: Stage, victim: Token, grappler: Token) -> None:
    session = stage.session
    check = escape_check(victim.creature, grappler.creature, session.rules.edition)
    stage.checks.run(
        in_order([check]),
        lambda rolled: stage.commit(partial(holds.escape, session, victim, grappler, rolled[0]), rolled),
    )
    if stage.checks.waiting:
        stage.tell(Answer(f"Break free of {stage.names[grappler.id]}"))
