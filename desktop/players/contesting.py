"""A Tumble or an Overrun that was pressed in Foundry. A win opens the enemy's space for the next route."""

from functools import partial

from desktop.actions import moves
from desktop.players.attempts import Attempt
from desktop.players.questions import ViewQuestion
from rules.checks import Outcome
from rules.movement.passing import Contest, contest_check
from rules.token import Token


class Contesting(Attempt):
    def start(self, kind: Contest, rival: Token) -> None:
        if question := self._question_with(rival):
            check = contest_check(kind, question.body.creature, rival.creature, question.rules.edition)
            self._roll(check, partial(self._make, kind, rival))
        else:
            self._give_up()

    def _question_with(self, rival: Token) -> ViewQuestion | None:
        """None also if the rival is no longer as it was."""
        question = self._question()
        return (
            question if question and question.rules.overrun_and_tumble and rival in question.others else None
        )

    def _make(self, kind: Contest, rival: Token, outcome: Outcome) -> None:
        session, question, enemy = self._session, self._question_with(rival), rival.creature
        name = self._mover.creature.label
        if not question or not session.attempt(
            lambda: session.campaign.commit(moves.contest(session, question.body, kind, enemy, outcome))
        ):
            self._give_up()
        elif outcome.passed:
            self._end(f"{name} wins, and may go through {enemy.label} once. Point beyond it.")
        else:
            self._end(f"{name} loses, and does not get through {enemy.label}.")
