"""Keeps the campaign in step with the scene that Foundry shows. Nothing here is an undo step."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from bridge.importers.fields import Document, text
from bridge.importers.imported import source_id
from bridge.importers.pictures import digest_of
from bridge.importers.reading import skipping
from bridge.protocol.reports import LiveActor, SceneChanged, ScenePicture
from bridge.translate.originals import OriginalScene, OriginalToken
from bridge.translate.reports import Showing, amended, original_token
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import CREATURES, SCENES, SETUP, TOKENS, Change
from desktop.live.aligning import aligned, with_gms_work, with_modifiers_of, with_news, with_picture
from desktop.live.documents import ORIGINAL_SCENES, ORIGINAL_TOKENS
from rules.creature import Creature
from rules.scene import DoorState, Scene
from rules.token import Token


class Follower:
    def __init__(self, campaign: Campaign, busy_tokens: Callable[[], set[str]]) -> None:
        self.scene_id = ""  # Ours, for the scene that Foundry shows.
        self._campaign, self._busy_tokens = campaign, busy_tokens
        self._documents: dict[str, Document] = {}
        self._actors: dict[str, LiveActor | None] = {}

    def show(self, showing: Showing) -> None:
        scene = with_gms_work(showing.scene, self._prepared(showing.scene))
        self._documents, self._actors = dict(showing.tokens), dict(showing.actors)
        warnings = list(showing.warnings)
        ours = (*self._campaign[TOKENS], *self._campaign[ORIGINAL_TOKENS])
        # A token that the GM placed in Headlong has another kind of id, and stays.
        known = [own_id for home, _, own_id in (id_.rpartition(".") for id_ in ours) if home == scene.id]
        setup = self._campaign.setup.changed(live_diagonals=showing.diagonals)
        changes = [
            SCENES.put(scene),
            ORIGINAL_SCENES.put(OriginalScene(id=scene.id, doors=_doors(showing.scene, showing.scene.walls))),
            SETUP.put(setup),
            *self._tokens(scene, dict.fromkeys([*self._documents, *known]), warnings),
        ]
        self._record(changes, warnings if scene.id != self.scene_id else [])
        self.scene_id = scene.id

    def amend(self, report: SceneChanged, scene: Scene) -> None:
        warnings: list[str] = []
        changes: list[Change] = []
        if report.walls or report.regions:
            scene = amended(scene, report, warnings)
            original = self._campaign[ORIGINAL_SCENES][scene.id]
            doors = {id_: state for id_, state in original.doors.items() if id_ not in report.walls}
            original = original.changed(doors=doors | _doors(scene, report.walls))
            changes += [SCENES.put(scene), ORIGINAL_SCENES.put(original)]
        self._actors |= report.actors
        for own_id, document in report.tokens.items():
            if document:
                self._documents[own_id] = document
            else:
                self._documents.pop(own_id, None)
                self._actors.pop(own_id, None)
        self._record([*changes, *self._tokens(scene, {**report.tokens, **report.actors}, warnings)], warnings)

    def picture(self, report: ScenePicture, scene: Scene) -> None:
        if not report.content:
            self._campaign.record(
                title=f"Foundry could not send {scene.name}'s picture", why=[report.problem]
            )
            return
        digest = digest_of(report.content)
        if (pictured := with_picture(scene, report.source, digest)) != scene:
            self._campaign.record([SCENES.put(pictured)], pictures={digest: report.content})

    def _prepared(self, scene: Scene) -> Scene | None:
        """Our copy of it. An exported file has lost its world's id, so its name and size must do."""
        scenes = self._campaign[SCENES]
        if scene.id in scenes:
            return scenes[scene.id]
        alike = (scenes[id_] for id_, name in scenes.names.items() if name == scene.name)
        shape = scene.grid, scene.columns, scene.rows
        return next(
            (it for it in alike if (it.grid, it.columns, it.rows) == shape and not it.rehearsal_of), None
        )

    def _tokens(self, scene: Scene, own_ids: Iterable[str], warnings: list[str]) -> Iterator[Change]:
        busy = self._busy_tokens()
        for own_id in own_ids:
            token_id = source_id(scene.id, own_id)
            if (document := self._documents.get(own_id)) is None:
                yield from (TOKENS.drop(token_id), ORIGINAL_TOKENS.drop(token_id))
                continue
            with skipping(f"token {text(document, 'name') or own_id} of {scene.name}", warnings):
                original = self._remembering(original_token(document, self._actors.get(own_id), scene))
                token = self._updated(original, source_id(scene.live_world, text(document, "actorId")))
                yield ORIGINAL_TOKENS.put(original)
                yield TOKENS.put(token if token_id in busy else aligned(token, original.token))

    def _remembering(self, now: OriginalToken) -> OriginalToken:
        """dnd5e takes every speed but walking from the prone, which they have again once they stand."""
        before, sheet = self._campaign[ORIGINAL_TOKENS].get(now.id), now.token.creature
        if before is None or not sheet.prone:
            return now
        others = {speed: feet for speed, feet in before.token.creature.speeds.items() if speed != "walk"}
        return now.changed(token=now.token.changed(creature=sheet.changed(speeds=others | sheet.speeds)))

    def _updated(self, now: OriginalToken, roster_id: str) -> Token:
        mine, before = self._campaign[TOKENS].get(now.id), self._campaign[ORIGINAL_TOKENS].get(now.id)
        if mine and before:
            sheet = with_news(mine.creature, before.token.creature, now.token.creature)
            return mine.changed(creature=sheet, hidden=now.token.hidden)
        entry = self._campaign[CREATURES].get(roster_id)
        earlier = mine.creature if mine else self._elsewhere(now) or entry
        sheet = with_modifiers_of(earlier, now.token.creature) if earlier else now.token.creature
        return now.token.changed(creature=sheet, roster_id=entry.id if entry else "")

    def _elsewhere(self, now: OriginalToken) -> Creature | None:
        """What the GM gave the same character on the scene before this one."""
        originals, tokens = self._campaign[ORIGINAL_TOKENS], self._campaign[TOKENS]
        for token_id in originals:
            if now.actor and token_id.startswith(f"{self.scene_id}.") and token_id in tokens:
                before, mine = originals[token_id], tokens[token_id].creature
                if before.actor == now.actor:
                    given = (each for each in mine.modifiers if each not in before.token.creature.modifiers)
                    return mine.changed(modifiers=tuple(given))
        return None

    def _record(self, changes: Iterable[Change], warnings: list[str]) -> None:
        """Only what differs, so that a reload of the page redraws nothing."""
        news = [each for each in changes if self._campaign[each.collection].get(each.id) != each.document]
        if news or warnings:
            self._campaign.record(news, title="Foundry's scene had faults" if warnings else "", why=warnings)


def _doors(scene: Scene, wall_ids: Mapping[str, object]) -> dict[str, DoorState]:
    return {id_: wall.door for id_ in wall_ids if (wall := scene.walls.get(id_)) and wall.door}
