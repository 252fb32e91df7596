"""Whether a move ends in a straight run at an enemy in reach, which is what earns a charge."""

import numpy as np

from rules.board.mover.melee import strikes
from rules.board.mover.view import MoverView
from rules.board.route import Step
from rules.fight.charges import charges_earned, straight_run
from rules.reasons import Reason


def earned_charges(view: MoverView, steps: list[Step]) -> list[Reason]:
    if not view.traits.charges or not steps:
        return []
    lattice, creature, last = view.lattice, view.creature, steps[-1]
    points = [
        lattice.grid.body_centre(at, creature.size) for at in (view.token.at, *(step.at for step in steps))
    ]
    node, feet, run = np.array([lattice.index_for(last.at, creature.size)]), np.array([last.elevation]), 0.0
    for enemy in view.group.others:
        size = enemy.creature.size
        if (
            creature.is_enemy_of(enemy.creature)
            and not enemy.creature.dead
            and enemy.level in ("", last.level)
        ):
            struck = strikes(
                view.board.on(last.level),
                view.rules.diagonals,
                creature.size,
                creature.reach,
                size,
                node,
                feet,
            )
            if (
                lattice.index_for(enemy.at, size)
                in struck.nodes[struck.at_height(feet, creature.size, enemy.elevation, size)]
            ):
                lengths = [*(step.expense.feet for step in steps), 0]
                run = max(run, straight_run([*points, lattice.grid.body_centre(enemy.at, size)], lengths))
    return charges_earned(creature, run, view.rules.edition, view.board.scene.units)
