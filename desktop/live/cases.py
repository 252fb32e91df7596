"""The moves of one token in Foundry that await the GM's word, and what each answer does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bridge.effects import Effect, Stop
from desktop.actions.effects import conditions, moving
from desktop.actions.game import Game, rules_for, units_for
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.board.pricing.referee import Verdict
from rules.fight.actions import marked
from rules.movement.budget import Budget
from rules.movement.turn import SLOT_NAMES, Deed, Turn
from rules.reasons import Reason
from rules.tactics.readings import having_done
from rules.token import Token

_OF_A_MOVE: tuple[Deed, ...] = ("jump", "overrun", "tumble")


@dataclass(frozen=True)
class Charge:
    """What the referee holds against one move."""

    number: int  # Moves are counted as they come.
    before: tuple[Token, ...]  # All that it moved, as they were. The first pays: a mount does for its rider.
    turn_if_free: Turn  # The payer's budget without this move, but with those made since.
    overspending: Reason | None = None
    faults: tuple[Reason, ...] = ()  # Whatever else it broke.
    attacks: tuple[Reason, ...] = ()  # Each is about the enemy that it provoked.
    hazards: tuple[Reason, ...] = ()

    @classmethod
    def of(cls, number: int, before: tuple[Token, ...], verdict: Verdict) -> "Charge":
        """Checks and zones are not the move's fault, and their dice are offered on their own."""
        provoked = {(enemy,) for route in verdict.routes for enemy in route.provokes}
        warnings = [each for each in verdict.warnings if each.kind != "check"]
        return cls(
            number,
            before,
            before[0].turn,
            overspending=verdict.faults[0] if verdict.overspent else None,
            faults=verdict.faults[verdict.overspent :],
            attacks=tuple(each for each in warnings if each.about in provoked),
            hazards=tuple(each for each in warnings if each.about not in provoked),
        )

    @property
    def is_illegal(self) -> bool:
        return bool(self.overspending or self.faults)

    @property
    def is_empty(self) -> bool:
        return not (self.is_illegal or self.attacks or self.hazards)


@dataclass(frozen=True)
class Case:
    token_id: str  # The one that was dragged.
    charges: tuple[Charge, ...]  # Oldest first.

    @property
    def alerts(self) -> tuple[Reason, ...]:
        """The latest overspending stands for all before it."""
        overspending = [each.overspending for each in self.charges if each.overspending][-1:]
        rest = (alert for each in self.charges for alert in (*each.faults, *each.attacks, *each.hazards))
        return tuple(dict.fromkeys((*overspending, *rest)))

    @property
    def overspent(self) -> bool:
        return any(each.overspending for each in self.charges)

    @property
    def is_illegal(self) -> bool:
        return any(each.is_illegal for each in self.charges)

    @property
    def provoked(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(attack.about[0] for each in self.charges for attack in each.attacks))

    @property
    def payer_id(self) -> str:
        return self.charges[-1].before[0].id

    @property
    def first_to_take_back(self) -> Charge:
        """The first illegal move, or else the latest."""
        return next((each for each in self.charges if each.is_illegal), self.charges[-1])

    def still_open(self, game: Game) -> "Case | None":
        """Without what has been put right since: by a Dash, a Disengage, or an attack that was made."""
        tokens: Mapping[str, Token] = game.campaign[TOKENS]
        payer, dragged = tokens.get(self.payer_id), tokens.get(self.token_id)
        if payer is None or dragged is None:
            return None
        is_safe = payer.turn.disengaged or dragged.turn.disengaged
        able = {each for each in self.provoked if not is_safe and each in tokens and tokens[each].reaction}

        def rest(charge: Charge) -> Charge:
            if charge.overspending and payer.turn.dashes > charge.before[0].turn.dashes:
                budget = Budget(payer.creature, rules_for(game, payer), payer.turn, units_for(game, payer))
                charge = replace(charge, overspending=budget.refusal)
            return replace(charge, attacks=tuple(each for each in charge.attacks if each.about[0] in able))

        return self.keeping([each for each in map(rest, self.charges) if not each.is_empty])

    def keeping(self, charges: Sequence[Charge]) -> "Case | None":
        return replace(self, charges=tuple(charges)) if charges else None


def sending_back(game: Game, case: Case) -> Action:
    """With whoever went along. What it has spent on anything but movement stays spent."""
    tokens, changes, effects = game.campaign[TOKENS], [], list[Effect]()
    for before in case.first_to_take_back.before:
        if token := tokens.get(before.id):
            sheet = token.creature.with_condition("prone", active=before.creature.prone)
            place = {field: getattr(before, field) for field in ("at", "elevation", "level", "core", "rides")}
            back = token.changed(**place, creature=sheet, turn=with_deeds(before.turn, token.turn))
            changes.append(TOKENS.put(back))
            effects += (*way_back(token, back), *conditions(token, back))
    return Action(f"Send {tokens[case.token_id].creature.label} back", changes, effects=effects)


def way_back(token: Token, back: Token) -> Iterator[Effect]:
    if (token.at, token.elevation) != (back.at, back.elevation):
        for move in moving(token, [Stop(at=back.at, elevation=back.elevation, motion="place")]):
            yield move.changed(takes_back=True)


def calling(game: Game, case: Case, deed: Deed) -> Action:
    """The GM says that it took a Dash or a Disengage."""
    payer = game.campaign[TOKENS][case.payer_id]
    done = having_done(payer, deed, rules_for(game, payer).edition)
    verb = "was Dashing" if deed == "dash" else "had Disengaged"
    return Action(f"{payer.creature.label} {verb}", [TOKENS.put(done)])


def attacking(game: Game, case: Case, enemy_id: str) -> Action:
    """The attack itself is rolled in Foundry."""
    enemy, victim = (game.campaign[TOKENS][each] for each in (enemy_id, case.token_id))
    title = f"{enemy.creature.label} makes an opportunity attack on {victim.creature.label}"
    return Action(title, [TOKENS.put(marked(enemy, "reaction"))])


def refunding(game: Game, case: Case, what: str) -> Action:
    """Its latest move was none of its own, so the cost is given back."""
    payer = game.campaign[TOKENS][case.payer_id]
    turn = with_deeds(case.charges[-1].turn_if_free, payer.turn)
    return Action(f"That move of {payer.creature.label} was {what}", [TOKENS.put(payer.changed(turn=turn))])


def with_deeds(earlier: Turn, now: Turn) -> Turn:
    """An earlier budget, with the actions spent since. Those that paid for a move's jump go back with it."""
    slots = {slot: getattr(now, slot) for slot in SLOT_NAMES}
    return earlier.changed(**{slot: deed for slot, deed in slots.items() if deed not in _OF_A_MOVE})
