"""What a world's settings and users add to the sheets in it."""

from dataclasses import dataclass, field

from bridge.importers.fields import Document, flag, number, section, text
from rules.ruleset import Edition

_OWNER = 3
_PLAYER_ROLES = (1, 2)  # Player and trusted player.


@dataclass
class World:
    """It is filled in while a world is listed. An export knows none of it."""

    edition: Edition | None = None
    is_metric: bool = False
    players: set[str] = field(default_factory=set)  # Their user ids.

    def note_setting(self, setting: Document) -> None:
        match text(setting, "key"):
            case "dnd5e.rulesVersion":
                self.edition = "2014" if "legacy" in text(setting, "value") else "2024"
            case "dnd5e.metricLengthUnits":
                self.is_metric = flag(setting, "value")

    def note_user(self, user: Document) -> None:
        if number(user, "role", 1) in _PLAYER_ROLES:
            self.players.add(text(user, "_id"))

    def is_a_players(self, actor: Document) -> bool:
        rights = section(actor, "ownership|permission")
        return any(number(rights, user, 0) == _OWNER for user in ("default", *self.players))
