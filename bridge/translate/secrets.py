"""The last check before players read anything: no hidden token's name, no DC, no odds that give one away."""

import re
from collections.abc import Iterable

from bridge.effects import Card
from rules.token import Token

_DC = re.compile(r"\s*(?:\b(?:against|at|on) (?:a )?)?\(?\bDC:? ?\d+\)?", re.IGNORECASE)
_ODDS = re.compile(r"[:,]? (?:under |over )?\d+%")


class Secrets:
    """Who is hidden, among the tokens that a text could be about."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._tokens = {token.id: token for token in tokens}
        names = sorted({token.creature.label for token in self._tokens.values()}, key=len, reverse=True)
        # Longest first, so that a visible Goblin Boss is not read as a hidden Goblin.
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def hides(self, token_id: str) -> bool:
        return token_id in self._tokens and self._tokens[token_id].hidden

    def betrayed_by(self, text: str, speaker_id: str = "") -> bool:
        """A visible speaker's own name is no secret, though its hidden twins share it."""
        hidden = {token.creature.label for token in self._tokens.values() if token.hidden}
        named = [name for name in self._names.findall(text) if name in hidden]
        if speaker_id in self._tokens and (own := self._tokens[speaker_id].creature.label) in named:
            named.remove(own)
        return bool(named)


def without_dc(text: str) -> str:
    plain, found = _DC.subn("", text)
    return _ODDS.sub("", plain).strip() if found else text


def fit_for_players(card: Card, secrets: Secrets) -> Card | None:
    """With each line that tells too much moved to the GM's. None: it cannot be shown at all."""

    def betrays(text: str) -> bool:
        return secrets.betrayed_by(text, card.token_id)

    def public(line: str) -> str:
        return "" if betrays(line) else without_dc(line)

    if secrets.hides(card.token_id) or any(map(betrays, (card.title, *(each.label for each in card.tracks)))):
        return None
    said = (card.headline, *card.lines)
    withheld = (line for line in said if public(line) != line)
    return card.changed(
        title=without_dc(card.title),
        headline=public(card.headline),
        lines=tuple(filter(None, map(public, card.lines))),
        gm_lines=tuple(dict.fromkeys((*withheld, *card.gm_lines))),
        rolls=() if any(map(betrays, said)) else card.rolls,  # One of the dice may be the hidden creature's.
    )
