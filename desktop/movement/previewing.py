"""What the tools that push have in common: a preview under the pointer, a click that holds it, and Apply."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from desktop.actions import pushes
from desktop.actions.cards import hazard_notes
from desktop.campaign.campaign import Touched
from desktop.map.layer import Overlay
from desktop.map.overlays import badge, crossed, ghost, ringed
from desktop.map.routes import arrow
from desktop.movement.answer_card import Answer, Suggestion
from desktop.movement.push_words import PushWords
from desktop.movement.stage import Stage, Tool
from desktop.widgets.background import Background
from rules.checks import OutcomesByCheck

if TYPE_CHECKING:
    from rules.board.board import Board
    from rules.tactics.pushing import PushPlan, PushResult


class PreviewTool(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._worker = Background(self)
        self.held = False  # The aim is fixed, and the review is open.
        self._applying = False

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
        board = self.stage.boards.board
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
        self.held = self._applying = False

    def _apply(self) -> None:
        self._applying = True
        self.refresh()

    def _show(self, ruled: "tuple[PushPlan, PushResult]") -> None:
        stage, review, (plan, result) = self.stage, self.stage.review, ruled
        applying, self._applying = self._applying, False
        self.held &= plan.is_possible
        if self.held:
            harms = pushes.push_harms(self.session, result)
            notes = hazard_notes(hazard for shove in result.shoves for hazard in shove.hazards)
            # Damage that the saves have only now brought about is shown before it is dealt.
            if review.offer(result.headline, plan.checks, harms, self._apply, notes) and applying:
                self._commit(plan, result)
                return
        else:
            review.end()
        self._draw(plan, result)
        answer = PushWords(plan, result, stage.names).answer(
            in_review=self.held, is_rolled=bool(review.outcomes)
        )
        hint = "" if self.held or not plan.is_possible else "Click to aim here. Escape goes back to moving."
        stage.tell(replace(answer, suggestions=self.suggestions(), hint=hint))

    def _commit(self, plan: "PushPlan", result: "PushResult") -> None:
        review = self.stage.review
        outcomes = plan.that_counted(review.outcomes)
        action = pushes.push(self.session, plan, result, outcomes, review.harms)
        self.finished.emit()  # First, so that this tool does not plan again on what it has just changed.
        self.stage.commit_push(action, outcomes.values())

    def _draw(self, plan: "PushPlan", result: "PushResult") -> None:
        stage, grid = self.stage, plan.board.grid
        aimed_at = {each.victim_id for each in plan.attempts}
        victims = [token for token in plan.tokens if token.id in aimed_at]
        marks = [*self.marks(), *(ringed(grid, each) for each in victims)]
        points = [stage.centre_of(each) for each in victims]
        for shove in result.shoves:
            start, end = stage.centre_of(shove.before), stage.centre_of(shove.after)
            points.append(end)
            if shove.path:
                marks += [ghost(grid, shove.before, shove.after.at), arrow(start, end)]
            if shove.falls or shove.hit:
                marks.append(badge(end, "arrow-down-bold") if shove.falls else crossed(end))
        stage.draw(*marks, keep_clear=points)


def _rule(planning: "Callable[[], PushPlan]", outcomes: OutcomesByCheck) -> "tuple[PushPlan, PushResult]":
    plan = planning()
    return plan, plan.result({check: outcomes[check] for check in plan.checks if check in outcomes})
