"""Tables of chase complications."""

from rules.creature import Ability
from rules.values import Value


class Complication(Value):
    low: int  # The range of rolls that gives it.
    high: int
    text: str  # To read aloud.
    save: Ability | None = None  # None until the GM supplies what an imported table lacks.
    dc: int | None = None


class ComplicationTable(Value):
    id: str
    name: str
    formula: str = ""  # Such as 1d12. Empty: one die over the rows' whole span.
    rows: tuple[Complication, ...]
