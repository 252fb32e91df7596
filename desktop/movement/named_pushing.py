"""The tools with which the selected creature pushes or grapples others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from desktop.map.layer import Overlay
from desktop.map.shapes import CellShape
from desktop.map.view import Pointer
from desktop.map.zones import paint_zone
from desktop.movement.answer_card import Answer, Remark, Suggestion
from desktop.movement.previewing import PreviewTool
from desktop.movement.save_dc import dc_row
from desktop.movement.stage import Stage
from desktop.session import CastPush
from rules.fight.pushes import NamedPush
from rules.scene import Area
from rules.token import Token
from rules.units import length

if TYPE_CHECKING:
    from rules.board.board import Board
    from rules.tactics.pushing import PushPlan


class _VictimTool(PreviewTool):
    """The victim is the token under the pointer."""

    is_for_one_token = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.victim_ids: tuple[str, ...] = ()

    @property
    def victims(self) -> list[Token]:
        return [token for token in self.session.tokens if token.id in self.victim_ids]

    def hover(self, pointer: Pointer | None) -> None:
        if not self.held and (victim_ids := self._under(pointer)) != self.victim_ids:
            self.victim_ids = victim_ids
            self.refresh()

    def click(self, pointer: Pointer) -> None:
        if victim_ids := self._under(pointer):
            self.victim_ids = victim_ids
            self.confirm()

    def leave(self) -> None:
        super().leave()
        self.victim_ids = ()

    def _under(self, pointer: Pointer | None) -> tuple[str, ...]:
        token = self.stage.map.token_at(pointer.point) if pointer else None
        return (token.id,) if token and token != self.session.selected_token else ()


class GrappleTool(_VictimTool):
    @property
    def name(self) -> str:
        return "Grapple"

    def planning(self, board: "Board") -> "Callable[[], PushPlan] | None":
        from rules.tactics.pushing import plan_grapple

        session, grappler, victims = self.session, self.session.selected_token, self.victims
        if not (grappler and victims):
            return None
        return partial(plan_grapple, board, session.rules, session.tokens, grappler, victims[0])

    def advice(self) -> Answer:
        return Answer("Click whom to grapple", "muted", hint="Once it is held, it is dragged along.")


class NamedPushTool(_VictimTool):
    def __init__(self, stage: Stage, push: NamedPush, cast: CastPush | None = None) -> None:
        """One that was `cast` in Foundry opens with the template or the targets that it was given there."""
        super().__init__(stage)
        self._given = self._push = replace(push, dc=cast.dc) if cast and cast.dc else push
        self._area: Area | None = None  # Where its blast is aimed.
        if cast:
            self.victim_ids = tuple(each for each in cast.target_ids if each != cast.caster_id)
            # A template that arrives as an outline has no size to tell how high it reaches.
            self._area = cast.area and cast.area.changed(feet=cast.area.feet or (push.area or cast.area).feet)
            self.held = bool(self._area or self.victim_ids)
        if push.effect.saves and push.identifier != "shove" and not (cast and cast.dc):
            self.controls.setLayout(dc_row(push.dc, self._set_dc))

    @property
    def name(self) -> str:
        return self._push.name

    def planning(self, board: "Board") -> "Callable[[], PushPlan] | None":
        from rules.tactics.aiming import caught
        from rules.tactics.pushing import plan_push

        rules, tokens, pusher = self.session.rules, self.session.tokens, self.session.selected_token
        push, area, named = self._push, self._area, self.victims
        if not (pusher and (named or area)):
            return None
        return lambda: plan_push(
            board, rules, tokens, push, pusher, named or (caught(board, area, pusher, tokens) if area else ())
        )

    def hover(self, pointer: Pointer | None) -> None:
        if not self._push.area:
            super().hover(pointer)
        elif not self.held and (area := self._aimed(pointer)) != self._area:
            self._area, self.victim_ids = area, ()
            self.refresh()

    def click(self, pointer: Pointer) -> None:
        if not self._push.area:
            super().click(pointer)
            return
        self._area, self.victim_ids = self._aimed(pointer), ()
        self.confirm()

    def marks(self) -> Sequence[Overlay]:
        from rules.board.terrain.areas import cells_in

        if not (self._area and (grid := self.stage.map.grid)):
            return ()
        shape = CellShape(grid, cells_in(self._area, grid, self.session.selected_token))
        return [lambda painter, camera: paint_zone(painter, camera, shape)]

    def advice(self) -> Answer:
        push, effect = self._push, self._push.effect
        verb = "Pulls" if effect.direction == "toward" else "Pushes"
        facts = [
            f"{verb} {length(effect.feet, self.session.units)}" if effect.feet else "",
            "Knocks prone" if effect.prone else "",
            f"Costs {push.definition.price}" if push.definition.price else "",
        ]
        remarks = [Remark(fact, "muted") for fact in facts if fact]
        headline = f"{push.name}: {'point where it goes' if push.area else 'click its target'}"
        return Answer(
            headline, "muted", remarks, suggestions=self.suggestions(), hint=push.definition.reminder
        )

    def suggestions(self) -> Sequence[Suggestion]:
        """The choices that the push itself leaves open."""
        given = self._given.effect
        if self._push != self._given:
            return [Suggestion("Push away instead", partial(self._vary, self._given))]
        if self._given.identifier == "shove":
            toppling = replace(self._given, effect=given.changed(feet=0, prone=True))
            return [Suggestion("Knock prone instead", partial(self._vary, toppling))]
        if given.direction == "chosen":
            pulling = replace(self._given, effect=given.changed(direction="toward"))
            return [Suggestion("Pull instead", partial(self._vary, pulling))]
        return []

    def _aimed(self, pointer: Pointer | None) -> Area | None:
        from rules.tactics.aiming import aimed_from

        area, grid, pusher = self._push.area, self.stage.map.grid, self.session.selected_token
        return aimed_from(area, grid, pusher, pointer.point) if area and grid and pusher and pointer else None

    def _set_dc(self, dc: int) -> None:
        self._given, self._push = replace(self._given, dc=dc), replace(self._push, dc=dc)
        self.refresh()

    def _vary(self, push: NamedPush) -> None:
        self._push = push
        self.refresh()
