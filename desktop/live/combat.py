"""Foundry's combat tracker, as it affects each creature's turn."""

from bridge.importers.imported import source_id
from bridge.protocol.reports import CombatTurn
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import TOKENS, Change
from desktop.live.documents import FIGHTS, Fight
from rules.movement.turn import Turn


def follow_turn(campaign: Campaign, scene_id: str, reported: CombatTurn | None) -> list[Change]:
    """The same turn may be reported again, as after a reload, and then resets nothing."""
    fight = campaign[FIGHTS].get(scene_id)
    if reported is None:
        return [FIGHTS.drop(scene_id), *_fresh_turns(campaign, scene_id)] if fight else []
    turn = reported.changed(
        token_id=reported.token_id and source_id(scene_id, reported.token_id),
        token_ids=tuple(source_id(scene_id, each) for each in reported.token_ids),
    )
    if fight and _moment(fight.turn) == _moment(turn):
        return [FIGHTS.put(fight.changed(turn=turn))] if fight.turn != turn else []
    changes = _fresh_turns(campaign, scene_id)
    if not fight or fight.turn.combat_id != turn.combat_id:
        return [*changes, FIGHTS.put(Fight(id=scene_id, turn=turn))]
    if (turn.round, turn.turn) < (fight.turn.round, fight.turn.turn):
        # The GM has stepped back, so the creature gets its turn back as it left it.
        if (ended := fight.ended) and ended.id == turn.token_id and (token := campaign[TOKENS].get(ended.id)):
            sheet = token.creature.changed(modifiers=ended.creature.modifiers)
            changes.append(TOKENS.put(token.changed(turn=ended.turn, creature=sheet)))
        return [*changes, FIGHTS.put(Fight(id=scene_id, turn=turn))]
    ended = campaign[TOKENS].get(fight.turn.token_id)
    changes += [TOKENS.put(ended.after_turn())] if ended else []
    return [*changes, FIGHTS.put(Fight(id=scene_id, turn=turn, ended=ended))]


def _moment(turn: CombatTurn) -> tuple[object, ...]:
    """Not its place in the order, which shifts when a combatant joins."""
    return turn.combat_id, turn.round, turn.token_id or turn.turn


def _fresh_turns(campaign: Campaign, scene_id: str) -> list[Change]:
    present = (token for token in campaign[TOKENS].values() if token.scene_id == scene_id)
    return [TOKENS.put(token.changed(turn=Turn())) for token in present if token.turn != Turn()]
