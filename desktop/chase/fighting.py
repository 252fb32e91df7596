"""A catch becomes a fight: everyone gets a token, the sides meet, and initiative is rolled."""

from collections.abc import Iterator, Sequence

from bridge.effects import Effect, PlaceToken, StartCombat, Stop
from bridge.importers.imported import source_id
from desktop.actions.effects import moving
from desktop.actions.turns import start_fight
from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import CREATURES, TOKENS, new_id
from desktop.chase.players.owning import likeness_of
from desktop.live.documents import live_scene
from desktop.map.boards import Boards
from desktop.session import Session
from rules.chase.mustering import muster
from rules.chase.pursuit import Pursuit
from rules.chase.record import Chase
from rules.chase.setup import Member
from rules.chase.telling import Teller
from rules.errors import HeadlongError
from rules.scene import Point, Scene
from rules.token import Token


def tokens_on_map(session: Session, pursuit: Pursuit) -> dict[str, Token]:
    """By member. A character that came from the roster or another scene is the same one on this map."""
    found: dict[str, Token] = {}
    for member in pursuit.setup.members:
        own = [token for token in session.tokens if token.id == member.id]
        alike = [token for token in session.tokens if _is_same_character(member, token)]
        if token := next((each for each in own + alike if each not in found.values()), None):
            found[member.id] = token
    return found


def fighting(
    session: Session, chase: Chase, pursuit: Pursuit, point: Point | None, *, can_place: bool
) -> Action:
    """With no point, all have tokens and stay where they are. `can_place` is false for an old module."""
    scene, campaign, members = session.scene, session.campaign, pursuit.setup.members
    if scene is None:
        raise HeadlongError("A fight needs a map. Choose a scene on the Movement tab first.")
    before, in_foundry = (
        tokens_on_map(session, pursuit),
        session.linked and live_scene(campaign, scene.id) is not None,
    )
    if in_foundry and not can_place and (lacking := [each.name for each in members if each.id not in before]):
        raise HeadlongError(
            f"Foundry's Headlong module is too old to make a token for {lacking[0]}. Update it."
        )
    tokens = {
        each.id: before.get(each.id) or _new_token(campaign, each, scene, is_live=in_foundry)
        for each in members
    }
    fighters = list(tokens.values())
    if point:
        others = [token for token in session.tokens if token not in fighters]
        fighters = muster(Boards.of(session).compiled(), pursuit.setup, tokens, point, others)
    effects = list(_arrivals(campaign, members, tokens, fighters))
    teller = Teller(chase.everyone)
    title, why = f"{teller.title}: combat begins", [teller.ending(pursuit)]
    if in_foundry:
        combat = StartCombat(token_ids=tuple(each.id for each in fighters), roll_initiative=True)
        return Action(title, [TOKENS.put(each) for each in fighters], why, [*effects, combat])
    fight = start_fight(session, scene, fighters)
    return Action(title, [*map(TOKENS.put, fighters), *fight.changes], [*why, *fight.why], effects)


def _is_same_character(member: Member, token: Token) -> bool:
    is_named = token.roster_id == member.id or token.creature.label == member.name
    return is_named and member.creature.kind == token.creature.kind == "character"


def _new_token(campaign: Campaign, member: Member, scene: Scene, *, is_live: bool) -> Token:
    """On a live scene it gets the id that Foundry will report it under."""
    token_id = source_id(scene.id, new_id()) if is_live else new_id()
    return Token(
        id=token_id,
        creature=member.creature.changed(id=token_id),
        scene_id=scene.id,
        roster_id=member.source_id if member.source_id in campaign[CREATURES] else "",
        hidden=member.hidden,
    )


def _arrivals(
    campaign: Campaign, members: Sequence[Member], tokens: dict[str, Token], fighters: Sequence[Token]
) -> Iterator[Effect]:
    for member in members:
        before = tokens[member.id]
        after = next(each for each in fighters if each.id == before.id)
        stop = Stop(at=after.at, elevation=after.elevation, motion="place", level=after.level)
        if before.id not in campaign[TOKENS]:
            likeness = likeness_of(campaign, member)
            yield PlaceToken(
                scene_id=after.scene_id,
                token=after,
                actor_id=likeness.actor_id,
                actor_name=likeness.actor_name,
            )
        elif after.at != before.at:
            yield from moving(before, [stop])
