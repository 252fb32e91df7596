"""The one chat card that an action may post. What players hear is chosen by each reason's fields."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from bridge.effects import Card
from desktop.actions.game import Game, scene_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import SETUP
from rules.checks import Outcome, Roller
from rules.dice import Roll
from rules.reasons import Reason
from rules.scene import Hazard
from rules.token import Token

CardChoice = Literal["all", "notable", "none"]

CARD_CHOICES: dict[CardChoice, str] = {
    "all": "For every move",
    "notable": "For rolls and harm",
    "none": "None",
}
# A monster's costs and refusals would tell its speed.
_HEARD_OF_A_MONSTER = "warning", "check"


def cards(
    game: Game,
    speaker: Token,
    title: str,
    headline: Reason,
    reasons: Sequence[Reason],
    rolls: Sequence[Roll] = (),
    *,
    notable: bool,
    notes: Sequence[str] = (),
) -> list[Card]:
    """One or none, as the GM has chosen. `title` must give nothing away but the speaker.

    What players may not hear stays in the log, since a whisper would be a second message. The `notes`
    of hazards are on the card only where the GM alone can read it.
    """
    wanted = game.campaign.setup.cards
    if wanted == "none" or (wanted == "notable" and not notable):
        return []
    secrets, is_character = set(secrets_around(game, speaker)), speaker.creature.kind == "character"

    def heard(reason: Reason) -> str:
        return reason.for_players(secrets) if is_character or reason.kind in _HEARD_OF_A_MONSTER else ""

    everything = headline, *reasons
    # One of the dice may be a hidden creature's.
    betraying = any(secrets.intersection(each.about) for each in reasons if each.kind == "check")
    about = {name for each in everything if heard(each) for name in each.about} - {speaker.id}
    card = Card(
        title=title,
        headline=heard(headline),
        lines=tuple(dict.fromkeys(filter(None, map(heard, reasons)))),
        gm_lines=tuple(notes),
        rolls=() if betraying else tuple(rolls),
        scene_id=speaker.scene_id,
        token_id=speaker.id,
        about=tuple(sorted(about & {token.id for token in game.tokens_on(speaker.scene_id)})),
    )
    return [card]


def choose_cards(game: Game, wanted: CardChoice) -> Action:
    setup = game.campaign.setup.changed(cards=wanted)
    return Action(f"Chat cards: {CARD_CHOICES[wanted].lower()}", [SETUP.put(setup)], kind="setup")


def outcome_reasons(outcomes: Iterable[Outcome | None]) -> list[Reason]:
    """Players hear the roll and how it went, but not the DC."""
    return [_outcome_reason(outcome) for outcome in outcomes if outcome]


def rolls_of(outcomes: Iterable[Outcome | None]) -> list[Roll]:
    return [roll for outcome in outcomes if outcome for roll in outcome.rolls]


def hazard_notes(hazards: Iterable[Hazard]) -> list[str]:
    return [f"{each.name}: {each.note}" for each in hazards if each.note]


def _outcome_reason(outcome: Outcome) -> Reason:
    roller, against = outcome.check.roller, outcome.check.against
    if isinstance(against, Roller):
        return Reason("check", str(outcome), (roller.id, against.id))
    verdict = "success" if outcome.passed else "failure"
    public = f"{roller.name} rolls {roller.trial.name}: {outcome.roll.working}, a {verdict}."
    return Reason("check", str(outcome), (roller.id,), public)


def secrets_around(game: Game, speaker: Token) -> Iterator[str]:
    """The ids of all that players do not know of, on the speaker's scene."""
    yield from (token.id for token in game.tokens_on(speaker.scene_id) if token.hidden)
    if scene := scene_of(game, speaker):
        yield from (name for name, zone in scene.zones.items() if zone.secret)
        yield from (name for name, wall in scene.walls.items() if wall.secret)
