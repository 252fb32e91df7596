"""What the tools that push have in common: a preview under the pointer, a click that holds it, and Apply."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from desktop.actions import pushes
from desktop.campaign.campaign import Touched
from desktop.map.layer import Overlay
from desktop.map.overlays import badge, crossed, ghost, ringed
from desktop.map.routes import arrow
from desktop.movement.answer_card import Answer, Remark, Suggestion
from desktop.movement.stage import Stage, Tool
from desktop.widgets.background import Background
from rules.effects.reminders import reminders
from rules.reasons import texts

if TYPE_CHECKING:
    from rules.board.board import Board
    from rules.board.forced.force import Shove
    from rules.tactics.pushing import Outcomes, PushPlan, PushResult

_MOST_REMARKS = 4


class PreviewTool(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._worker = Background(self)
        self.held = False  # The aim is fixed, and the review is open.
        self._applying = False
        self.result: PushResult | None = None

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def planning(self, board: "Board") -> "Callable[[], PushPlan] | None":
        """A job that plans what is aimed at, or None if nothing is."""
        raise NotImplementedError

    def advice(self) -> Answer:
        """What to say while nothing is aimed at."""
        raise NotImplementedError

    def marks(self) -> Sequence[Overlay]:
        """What to draw under the preview."""
        return ()

    def suggestions(self) -> Sequence[Suggestion]:
        return ()

    def outlasts(self, touched: Touched) -> bool:
        """It plans again instead, and the review keeps the dice that still count."""
        return False

    def refresh(self) -> None:
        self.result, board = None, self.stage.boards.board
        if board and (planning := self.planning(board)):
            self._worker.run(partial(_rule, planning, dict(self.stage.review.outcomes)), self._show)
            return
        self._worker.cancel()
        if board:
            self.held = False
            self.stage.review.end()
        self.stage.draw(*self.marks())
        self.stage.tell(self.advice())

    def confirm(self) -> None:
        self.held = True
        self.refresh()

    def leave(self) -> None:
        self._worker.cancel()
        self.held, self._applying, self.result = False, False, None

    def _apply(self) -> None:
        self._applying = True
        self.refresh()

    def _show(self, ruled: "tuple[PushPlan, PushResult]") -> None:
        stage, (plan, result) = self.stage, ruled
        self.result, applying, self._applying = result, self._applying, False
        possible = any(each.allowed for each in plan.attempts) or not plan.pusher
        self.held &= possible
        if not self.held:
            stage.review.end()
        # Damage that the saves have only now brought about is shown before it is dealt.
        elif (
            stage.review.offer(
                result.headline, plan.checks, pushes.push_harms(self.session, result), self._apply
            )
            and applying
        ):
            self._commit(plan, result)
            return
        self._draw(plan, result)
        stage.tell(self._answer(plan, result, possible=possible))

    def _commit(self, plan: "PushPlan", result: "PushResult") -> None:
        review = self.stage.review
        action = pushes.push(self.session, plan, result, review.outcomes, review.harms)
        self.finished.emit()  # First, so that this tool does not plan again on what it has just changed.
        self.stage.commit_push(action)

    def _answer(self, plan: "PushPlan", result: "PushResult", *, possible: bool) -> Answer:
        refused = [each for each in plan.attempts if not each.allowed]
        if not possible:
            return Answer(
                f"{plan.name} {'cannot work' if refused else 'catches nobody'}",
                "bad",
                [Remark(each.headline) for each in refused[:_MOST_REMARKS]],
            )
        headline = result.headline
        if plan.name and plan.checks and not self.stage.review.outcomes:
            is_single = len(plan.attempts) == 1
            headline = plan.attempts[0].headline if is_single else f"{plan.name} catches {len(plan.attempts)}"
        events = [each.text for each in result.events if each.text != headline]
        remarks = [Remark(text) for each in result.shoves for text in self._troubles(each)]
        if self.held:  # The review now lists who is hurt.
            remarks = [
                Remark(f"{each.name}: {each.note}")
                for one in result.shoves
                for each in one.hazards
                if each.note
            ]
        if len(plan.attempts) == 1 and not remarks:
            remarks = [Remark(each, "muted") for each in events]
        remarks += [*(Remark(each.headline, "muted") for each in refused), *_reminders(plan, result)]
        why = list(dict.fromkeys((*(f"{each}." for each in events), *result.why)))
        hint = "" if self.held else "Click to aim here. Escape goes back to moving."
        return Answer(
            headline, "text", list(dict.fromkeys(remarks))[:_MOST_REMARKS], why, self.suggestions(), hint
        )

    def _troubles(self, shove: "Shove") -> Iterator[str]:
        name = self.stage.names[shove.before.id]
        if shove.collision_dice:
            yield f"{name} collides: {shove.collision_dice}d6"
        if shove.falls:
            yield f"{name} falls" + f": {shove.fall_dice}d6" * bool(shove.fall_dice)
        for place in (*(each.name for each in shove.hazards), *(each.name for each in shove.harms)):
            yield f"{name} is forced into {place}"

    def _draw(self, plan: "PushPlan", result: "PushResult") -> None:
        stage, grid = self.stage, plan.board.grid
        victims = [each for each in plan.tokens if any(each.id == one.victim_id for one in plan.attempts)]
        marks, points = (
            [*self.marks(), *(ringed(grid, each) for each in victims)],
            [*map(stage.centre_of, victims)],
        )
        for shove in result.shoves:
            start, end = stage.centre_of(shove.before), stage.centre_of(shove.after)
            points.append(end)
            if shove.path:
                marks += [ghost(grid, shove.before, shove.after.at), arrow(start, end)]
            if shove.falls or shove.hit:
                marks.append(badge(end, "arrow-down-bold") if shove.falls else crossed(end))
        stage.draw(*marks, keep_clear=points)


def _reminders(plan: "PushPlan", result: "PushResult") -> list[Remark]:
    """Of features that bear on a push or a fall, and that the GM must rule on."""
    pushed = [*filter(None, [plan.pusher]), *(each.before for each in result.shoves if each.path)]
    falling = (each.before for each in result.shoves if each.falls)
    found = (
        *(reason for each in pushed for reason in reminders(each.creature, "push", plan.rules.edition)),
        *(reason for each in falling for reason in reminders(each.creature, "fall", plan.rules.edition)),
    )
    return [Remark(text, "muted") for text in dict.fromkeys(texts(found))]


def _rule(planning: "Callable[[], PushPlan]", outcomes: "Outcomes") -> "tuple[PushPlan, PushResult]":
    plan = planning()
    return plan, plan.result({check: outcomes[check] for check in plan.checks if check in outcomes})
