"""A push from its start to its end: who resists, who is moved, who falls, and which riders are thrown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rules.board.board import Board
from rules.board.forced.force import Force, ForcedMove, Shove, rule_on_drop, rule_on_force
from rules.board.pricing.playing import Suffered
from rules.checks import Check, OutcomesByCheck
from rules.effects.kinds import Activation
from rules.fight.actions import having_taken
from rules.fight.attempts import Attempt
from rules.fight.holds import grapple_attempt, holding
from rules.fight.mounts import rider_save, shaken_riders, thrown
from rules.fight.pushes import NamedPush
from rules.movement.falling import stays_aloft
from rules.reasons import Reason
from rules.ruleset import Ruleset
from rules.ruling import Ruling
from rules.tactics.measuring import feet_apart
from rules.tactics.placing import put_down
from rules.token import Token

# A check that is missing is still to be rolled, and one with None was waived. Neither stops the push.


@dataclass(frozen=True, kw_only=True)
class PushResult(Ruling):
    shoves: tuple[Shove, ...]  # Their damage is still to be rolled.
    suffered: Mapping[str, tuple[Suffered, ...]]  # In zones on the way, by the id of who was shoved.
    changed: tuple[Token, ...]  # Everyone who is different afterwards, shoved or not.
    knocked_down: frozenset[str]  # Those who are prone whatever a fall deals them.
    events: tuple[Reason, ...]  # One short line for each thing that the table sees happen.
    details: tuple[Reason, ...]  # The events that the headline does not tell.
    summary: str  # The headline, to follow the push's name.
    riders: tuple[Token, ...]  # Those who must save to stay in the saddle.


@dataclass(frozen=True, kw_only=True)
class PushPlan:
    board: Board
    rules: Ruleset
    tokens: Sequence[Token]
    attempts: tuple[Attempt, ...] = ()
    force: Force | None = None
    also: Literal["prone", "hold"] | None = None  # What else it does to each victim.
    name: str = ""
    pusher: Token | None = None
    takes: Activation | None = None
    earlier: Sequence[Token] = ()  # The tokens before something else, such as a spell, upset them.
    dropped: Sequence[str] = ()  # The ids of those that the GM lets fall from where they are.

    @property
    def is_possible(self) -> bool:
        """A pusher needs someone on whom it could work."""
        return self.pusher is None or any(each.allowed for each in self.attempts)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """The victims' own, those of the zones on their way, and those of the riders that it could shake."""
        return self._checks_for(self.result({}))

    def result(self, outcomes: OutcomesByCheck) -> PushResult:
        before = {token.id: token for token in self.tokens}
        tried = [each for each in self.attempts if each.allowed]
        victims = [
            before[each.victim_id]
            for each in tried
            if each.works(outcomes.get(each.check) if each.check else None)
        ]
        forced = (
            rule_on_force(self.board, self.rules, self.force, victims, self.tokens)
            if self.force and victims
            else None
        )
        shoves = {shove.before.id: shove for shove in forced.shoves} if forced else {}
        now = before | {each.id: each for shove in shoves.values() for each in (shove.after, *shove.carried)}
        suffered = {name: _suffered(shove, outcomes) for name, shove in shoves.items()}
        now |= {name: _afflicted(now[name], each) for name, each in suffered.items()}
        events = [Reason("warning", shove.headline, (name,)) for name, shove in shoves.items()]
        events += self._knock_down_or_hold(now, victims)
        events += self._drop_flyers(now, shoves)
        riders = shaken_riders(self.earlier or self.tokens, now.values(), forced=bool(shoves))
        events += self._throw_riders(now, riders, outcomes)
        firm = (before[each.victim_id] for each in tried if before[each.victim_id] not in victims)
        events += [Reason("check", f"{each.creature.label} holds firm", (each.id,)) for each in firm]
        if self.pusher:
            now[self.pusher.id] = having_taken(now[self.pusher.id], self.takes)
        prone = {name for name, token in before.items() if token.creature.prone}
        unrolled = (reason for each in self.attempts if not each.checks for reason in each.reasons)
        summary, details = self._summary(events, len(victims), forced)
        return PushResult(
            headline=f"{self.name} {self._tally(len(victims))}" if self._is_blast else summary,
            summary=summary,
            details=tuple(details),
            reasons=(*unrolled, *(forced.reasons if forced else ())),
            shoves=tuple(shoves.values()),
            suffered=suffered,
            changed=tuple(token for token in now.values() if token != before[token.id]),
            knocked_down=frozenset(prone | {each.id for each in victims if self.also == "prone"}),
            events=tuple(events),
            riders=tuple(riders),
        )

    def that_counted(self, outcomes: OutcomesByCheck) -> OutcomesByCheck:
        """Saves are rolled together, but a rider whose mount has held firm needed none."""
        needed = set(self._checks_for(self.result(outcomes)))
        return {check: outcome for check, outcome in outcomes.items() if check in needed}

    def _checks_for(self, result: PushResult) -> tuple[Check, ...]:
        zones = (check for shove in result.shoves for check in shove.checks)
        saddles = (rider_save(self._before(rider), self.rules.edition) for rider in result.riders)
        return (*(each.check for each in self.attempts if each.check), *zones, *saddles)

    def _knock_down_or_hold(self, now: dict[str, Token], victims: Sequence[Token]) -> list[Reason]:
        events = []
        for name, label in ((victim.id, victim.creature.label) for victim in victims):
            if self.also == "prone":
                now[name] = now[name].changed(creature=now[name].creature.with_condition("prone"))
                events.append(Reason("warning", f"{label} is knocked prone", (name,)))
            elif self.also == "hold" and self.pusher:
                now[self.pusher.id], now[name] = holding(now[self.pusher.id], now[name])
                events.append(Reason("warning", f"{label} is grappled", (name,)))
        return events

    def _drop_flyers(self, now: dict[str, Token], shoves: dict[str, Shove]) -> list[Reason]:
        events = []
        falling = grounded(self.earlier or self.tokens, list(now.values()), self.rules)
        for flyer in (*falling, *(now[name] for name in self.dropped if name in now)):
            if not any(flyer.id in each.holds for each in now.values() if each.elevation >= flyer.elevation):
                for drop in (
                    ruling.shoves if (ruling := rule_on_drop(self.board, flyer, self.rules.edition)) else ()
                ):
                    pushed = shoves.get(flyer.id)
                    shoves[flyer.id] = _followed_by(pushed, drop) if pushed else drop
                    now[flyer.id] = drop.after
                    events.append(Reason("warning", drop.headline, (flyer.id,)))
        return events

    def _throw_riders(
        self, now: dict[str, Token], riders: Sequence[Token], outcomes: OutcomesByCheck
    ) -> list[Reason]:
        events = []
        for rider in riders:
            if (
                outcome := outcomes.get(rider_save(self._before(rider), self.rules.edition))
            ) and not outcome.passed:
                ground = beside_mount(self.board, rider, list(now.values()))
                now[rider.id] = thrown(rider, ground.at).changed(elevation=ground.elevation)
                events.append(Reason("warning", f"{rider.creature.label} falls off", (rider.id,)))
        return events

    def _before(self, token: Token) -> Token:
        return next(each for each in self.tokens if each.id == token.id)

    @property
    def _is_blast(self) -> bool:
        return bool(self.name) and len(self.attempts) > 1

    def _tally(self, worked: int) -> str:
        return f"works on {worked or 'none'} of {len(self.attempts)}"

    def _summary(
        self, events: Sequence[Reason], worked: int, forced: ForcedMove | None
    ) -> tuple[str, Sequence[Reason]]:
        """With the events that it leaves untold."""
        if self._is_blast:
            return f"it {self._tally(worked)}", events
        if forced and len(forced.shoves) > 1:
            return forced.headline, events
        return events[0].text if events else self.name or "The rider must keep its seat", events[1:]


def grounded(before: Sequence[Token], after: Sequence[Token], rules: Ruleset) -> list[Token]:
    """Those of `after` who could stay in the air and no longer can."""
    aloft = {token.id for token in before if stays_aloft(token.creature, rules.edition)}
    return [each for each in after if each.id in aloft and not stays_aloft(each.creature, rules.edition)]


def beside_mount(board: Board, rider: Token, tokens: Sequence[Token]) -> Token:
    """The rider on the nearest free ground."""
    return put_down(board, rider, board.grid.body_centre(rider.at, rider.creature.size), tokens)


def plan_force(
    board: Board, rules: Ruleset, tokens: Sequence[Token], force: Force, targets: Sequence[Token]
) -> PushPlan:
    """The GM's own push, which nobody resists."""
    attempts = tuple(Attempt(headline="", victim_id=target.id) for target in targets)
    return PushPlan(board=board, rules=rules, tokens=tokens, attempts=attempts, force=force)


def plan_push(
    board: Board,
    rules: Ruleset,
    tokens: Sequence[Token],
    push: NamedPush,
    pusher: Token,
    victims: Sequence[Token],
) -> PushPlan:
    grid, effect = board.grid, push.effect
    source = grid.body_centre(pusher.at, pusher.creature.size)
    kind: Literal["push", "pull"] = "pull" if effect.direction == "toward" else "push"
    return PushPlan(
        board=board,
        rules=rules,
        tokens=tokens,
        attempts=tuple(
            push.on(pusher, each, rules.edition, feet_apart(grid, pusher, each)) for each in victims
        ),
        force=Force(kind=kind, feet=effect.feet, source=source, source_elevation=pusher.elevation)
        if effect.feet
        else None,
        also="prone" if effect.prone else None,
        name=push.name,
        pusher=pusher,
        # A shove is one of the attacks of an action.
        takes=push.definition.takes or ("action" if push.definition.origin == "rule" else None),
    )


def plan_grapple(
    board: Board, rules: Ruleset, tokens: Sequence[Token], grappler: Token, victim: Token
) -> PushPlan:
    attempt = grapple_attempt(grappler, victim, rules.edition, feet_apart(board.grid, grappler, victim))
    return PushPlan(
        board=board,
        rules=rules,
        tokens=tokens,
        attempts=(attempt,),
        also="hold",
        name="Grapple",
        pusher=grappler,
        takes="action",
    )


def _suffered(shove: Shove, outcomes: OutcomesByCheck) -> tuple[Suffered, ...]:
    """A save that is still to be rolled counts as failed, to show the worst."""

    def saved(save: Check | None) -> bool:
        return save is not None and save in outcomes and (not (outcome := outcomes[save]) or outcome.passed)

    return tuple(Suffered(harm, saved(harm.save)) for harm in shove.harms)


def _afflicted(token: Token, suffered: Sequence[Suffered]) -> Token:
    for harm in (each.harm for each in suffered if not each.saved):
        trips = harm.save is not None and "prone" in harm.save.on_failure
        for condition in filter(None, (harm.condition, "prone" * trips)):
            token = token.changed(creature=token.creature.with_condition(condition))
    return token


def _followed_by(push: Shove, drop: Shove) -> Shove:
    return replace(push, after=drop.after, fall=drop.fall, fall_dice=drop.fall_dice)
