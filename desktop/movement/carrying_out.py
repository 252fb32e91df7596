"""A route on its way to being done: its checks, then a look at its damage, then one action."""

from functools import partial

from desktop.actions import moves
from desktop.actions.harms import Harms
from desktop.campaign.documents import TOKENS
from desktop.movement.questions import opportunity_attacks
from desktop.movement.stage import Stage
from rules.board.pricing.playing import next_check
from rules.board.route import Route
from rules.checks import Outcomes
from rules.effects.offers import Offer


def carry_out(stage: Stage, route: Route, *, overruled: bool = False, paid_for: Offer | None = None) -> None:
    """It is done at once if nothing is to be rolled."""
    session = stage.session

    def review(outcomes: Outcomes) -> None:
        if harms := moves.move_harms(session, route, outcomes, overruled=overruled):
            title = f"{route.mover.creature.label} moves"
            stage.review.offer(title, (), harms, lambda: commit(outcomes, stage.review.harms))
        else:
            commit(outcomes, {})

    def commit(outcomes: Outcomes, harms: Harms) -> None:
        stage.review.end()
        stage.prompts.clear()
        if stage.commit(
            partial(
                moves.move, session, route, outcomes, overruled=overruled, harms=harms, paid_for=paid_for
            ),
            outcomes,
        ):
            taken = moves.played(session, route, outcomes, overruled=overruled).steps
            attackers = [enemy for step in taken for enemy in step.provokes]
            stage.prompts.ask(
                partial(opportunity_attacks, stage, session.campaign[TOKENS][route.mover.id], attackers)
            )

    stage.checks.run(partial(next_check, route, overruled=overruled), review)
