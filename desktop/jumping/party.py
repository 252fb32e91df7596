"""How each member of a group does at the same gap or ledge."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from desktop.jumping.form import STYLE_NAMES
from desktop.prep.crossing.groups import GROUP_NAMES, NOBODY, Group
from desktop.widgets.controls import Choice, column, row
from desktop.widgets.table import Row, VerdictTable
from desktop.widgets.text import ShortLabel
from rules.creature import Creature
from rules.jumping import jump_limits, needs_run_up
from rules.leap import LeapRuling
from rules.ruleset import JumpStyle
from rules.units import Units, from_feet, length, number, percent


class PartyJumps(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.group = Choice[Group]("Whose jumps", GROUP_NAMES)
        self.summary = ShortLabel(bold=True)
        self.summary.setAccessibleName("Who makes it")
        self.table = VerdictTable("Everyone's jumps")
        heading = row(self.group, self.summary)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.table))

    def tell(
        self,
        rulings: Sequence[tuple[Creature, LeapRuling]],
        styles: Sequence[JumpStyle],
        units: Units,
        chosen_id: str,
    ) -> None:
        rows = [
            Row(
                creature.id,
                (
                    creature.label,
                    _verdict(ruling, units),
                    percent(ruling.chance) if ruling.makes_it else "",
                    *(_limits(creature, style, ruling, units) for style in styles),
                ),
                "good" if ruling.makes_it else "bad",
            )
            for creature, ruling in rulings
        ]
        self.table.fill(("Who", "This jump", "Odds", *map(STYLE_NAMES.__getitem__, styles)), rows, chosen_id)
        self.summary.setText(_summary(rulings) if rulings else NOBODY[self.group.value] if styles else "")


def _summary(rulings: Sequence[tuple[Creature, LeapRuling]]) -> str:
    left = [creature.label for creature, ruling in rulings if not ruling.makes_it]
    first = rulings[0][1]
    goal = f"the {first.goal} {first.leap.kind}"
    if not left or len(left) == len(rulings):
        return f"{'Nobody' if left else 'Everyone'} makes {goal}."
    return f"{len(rulings) - len(left)} of {len(rulings)} can make {goal}. Not {', '.join(left)}."


def _verdict(ruling: LeapRuling, units: Units) -> str:
    if ruling.result == "short":
        best = ruling.limits.long if ruling.leap.kind == "gap" else ruling.limits.reach
        return f"{length(ruling.leap.feet - float(best), units)} short"
    if not ruling.makes_it:
        return "Hits the obstacle" if ruling.result == "hits" else ruling.headline
    how = "action jump" if "jump" in ruling.deeds else "running" if ruling.ran else "standing"
    when = ", Dash" if "dash" in ruling.deeds else "" if ruling.within_turn else ", not this turn"
    return f"{'Clears' if ruling.result == 'clears' else 'Grabs'}, {how}{when}"


def _limits(creature: Creature, style: JumpStyle, ruling: LeapRuling, units: Units) -> str:
    if ruling.result == "cannot":
        return ""
    best = jump_limits(creature, style, running=ruling.leap.running or ruling.leap.kind == "gap")
    if ruling.leap.kind == "ledge":
        return f"{length(best.high, units)}, reach {number(from_feet(best.reach, units))}"
    if not needs_run_up(creature, style):
        return length(best.long, units)
    standing = jump_limits(creature, style, running=False)
    return f"{length(best.long, units)}, standing {number(from_feet(standing.long, units))}"
