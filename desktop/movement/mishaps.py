"""The tools that open by themselves: a flyer falls, a rider is shaken, or a zone strikes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from desktop.actions import zones
from desktop.campaign.campaign import Touched
from desktop.campaign.documents import TOKENS
from desktop.movement.answer_card import Answer
from desktop.movement.previewing import PreviewTool
from desktop.movement.stage import Stage, Tool
from rules.fight.mounts import shaken_riders
from rules.fight.strikes import Strike, strike_harms
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.board import Board
    from rules.tactics.pushing import PushPlan


def is_upset(stage: Stage, before: Sequence[Token]) -> bool:
    """Whether a change to the tokens has left a flyer without its wings, or shaken a rider."""
    now, scenery = stage.map.tokens, stage.map.scenery
    old = {token.id: token.creature for token in before}
    if not scenery or all(old.get(token.id, token.creature) is token.creature for token in now):
        return False
    from rules.tactics.pushing import grounded  # Here, so that the first window does not wait for it.

    falling = (each for each in grounded(before, now, stage.session.rules) if scenery.is_over_air(each))
    return any(falling) or bool(shaken_riders(before, now))


class FallTool(PreviewTool):
    def __init__(self, stage: Stage, *, earlier: Sequence[Token] = (), dropped: Sequence[str] = ()) -> None:
        """For what has changed since the tokens were `earlier`, or for those that the GM has `dropped`."""
        super().__init__(stage)
        self._earlier, self._dropped, self.held = earlier, dropped, True

    def planning(self, board: "Board") -> "Callable[[], PushPlan] | None":
        from rules.tactics.pushing import PushPlan

        if not (self._dropped or is_upset(self.stage, self._earlier)):
            return None
        rules, tokens = self.session.rules, self.session.tokens
        return partial(
            PushPlan, board=board, rules=rules, tokens=tokens, earlier=self._earlier, dropped=self._dropped
        )

    def refresh(self) -> None:
        super().refresh()
        if not self.held:
            self.finished.emit()  # Its cause has been undone.

    def advice(self) -> Answer:
        return Answer("Working out the fall", "muted")


class StrikeTool(Tool):
    def __init__(self, stage: Stage, strikes: Sequence[Strike]) -> None:
        super().__init__(stage)
        self._strikes = strikes
        self._checks = tuple(each.check for each in strikes if each.check)

    def outlasts(self, touched: Touched) -> bool:
        return False

    def refresh(self) -> None:
        stage, session = self.stage, self.session
        if not all(each.victim.id in session.campaign[TOKENS] for each in self._strikes):
            self.finished.emit()
            return
        headline = zones.strike_title(session, self._strikes)
        harms = strike_harms(self._strikes, stage.review.outcomes, session.random)
        stage.review.offer(headline, self._checks, harms, self._apply)
        stage.draw()
        stage.tell(Answer(headline, why=[each.reason.text for each in self._strikes]))

    def _apply(self) -> None:
        self.refresh()
        review = self.stage.review
        action = zones.strike(self.session, self._strikes, review.outcomes, review.harms)
        rolled = list(review.outcomes.values())
        self.finished.emit()
        self.stage.commit(lambda: action, rolled)
