"""What zones do to those that a mover drags. Their movement is forced, so a house rule decides."""

from collections.abc import Iterator, Sequence

from rules.board.mover.view import MoverView
from rules.board.pricing.harms import Exposure, zones_on
from rules.board.route import DraggedHarm, Step, summed_damage
from rules.reasons import Reason


def dragged_harms(view: MoverView, steps: Sequence[Step]) -> Iterator[DraggedHarm]:
    group, edition = view.group, view.rules.edition
    if not (view.rules.pushes_trigger_zones and view.board.scene.zones):
        return
    for seat, held in enumerate(group.held, len(group.riders)):
        token, exposure = held, Exposure(frozenset(held.turn.zones_met))
        for number, step in enumerate(steps):
            before, token = token, step.carried[seat].holding(token) if step.carried else token
            if (token.at, token.level) == (before.at, before.level):
                continue
            board = view.board.on(token.level)
            zones = zones_on(token, board, view.surface(board), edition)
            feet = step.exposed_feet(board.grid.cell_feet)
            exposure, harms = exposure.after(zones, feet, token.creature, edition)
            yield from (DraggedHarm(token.id, number, harm) for harm in harms)


def dragging_reasons(view: MoverView, dragged: Sequence[DraggedHarm]) -> Iterator[Reason]:
    """A save is only named, since a failure would not stop the one who drags."""
    labels = {token.id: token.creature.label for token in view.group.held}
    for about in dict.fromkeys((each.token_id, each.harm.zone_id) for each in dragged):
        harms = [each.harm for each in dragged if (each.token_id, each.harm.zone_id) == about]
        opening = f"{labels[about[0]]} is dragged through {harms[0].name}"
        for dice in summed_damage(harm for harm in harms if not harm.save):
            yield Reason("warning", f"{opening}, which deals {dice} damage.", about)
        for save in (harm.save for harm in harms if harm.save):
            yield Reason("warning", f"{opening}, and owes a {save.roller.trial.name}.", about)
