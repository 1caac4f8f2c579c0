"""The Close Combat Phase (A11): declarations, resolution, withdrawal and Melee."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Preview, Refusal, total
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.infantry import casualties
from sangar.tactical.infantry.ambush import ambush
from sangar.tactical.infantry.combat_table import Blow, blow
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.infantry.withdrawal import slip_away, ways_out, withdraw
from sangar.tactical.step import Route, Step
from sangar.tactical.units import Unit, ids, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def _contested(game: TacticalGame, place: Location) -> bool:
    return len({unit.side for unit in game.state.at(place)}) > 1


@dataclass(slots=True)
class CloseCombats(Step):
    """The Locations are fought one by one, in the ATTACKER's order. This step never waits."""

    tag = "close-combats"
    fought: tuple[Location, ...] = ()

    def resume(self, game: TacticalGame) -> Procedure[None]:
        state = game.state
        while state.steps[-1] is self:
            places = [place for place in sorted(state.stacks) if place not in self.fought and _contested(game, place)]
            if not places:
                state.steps.pop()
                return
            names = [game.map.name(place) for place in places]
            place = places[(yield from game.choose(self.side, "Which Close Combat comes first?", names, places))]
            self.fought += (place,)
            yield from _open(game, place)


def _open(game: TacticalGame, place: Location) -> Procedure[None]:
    state = game.state
    for side in game.sides:
        reveal(game, [unit for unit in state.friends_at(place, side) if not unit.real], "Close Combat", "A11.19")
    if not _contested(game, place):
        return
    game.irreversible = True
    game.log("combat", f"Close Combat in {game.map.name(place)}", place=place, rule="A11.1")
    for unit in state.at(place):
        unit.disclosed = unit.concealed
    ambusher = yield from ambush(game, place)
    order = [state.attacker, state.defender]
    steps: list[Step] = [Declarations(side, place) for side in ([ambusher] if ambusher else order)]
    if any(unit.melee for unit in state.at(place)):
        steps = [*(Withdrawals(side, place) for side in order), *steps]
    if ambusher:
        reveal(game, state.enemies_at(place, ambusher), "it was ambushed", "A11.4")
    state.steps += [Combat(state.attacker, place, ambusher), *reversed(steps)]


class Declared(NamedTuple):
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


class Leaving(NamedTuple):
    unit: str
    to: Location


@dataclass(slots=True)
class Combat(Step):
    """One Location's fight, which is resolved when the declarations above it are in. This step never waits."""

    tag = "combat"
    place: Location
    ambusher: str | None = None
    declared: tuple[Declared, ...] = ()
    leaving: tuple[Leaving, ...] = ()
    ambush_sprung: bool = False

    def here(self, game: TacticalGame, unit_ids: Sequence[str]) -> list[Unit]:
        return [unit for unit in game.state.living(unit_ids) if unit.location == self.place]

    def blow(self, game: TacticalGame, attackers: list[Unit], defenders: list[Unit]) -> Blow:
        return blow(game, attackers, defenders, self.ambusher, [each.unit for each in self.leaving])

    def resume(self, game: TacticalGame) -> Procedure[None]:
        state = game.state
        springing = self.ambusher is not None and not self.ambush_sprung
        yield from self._resolve(game, springing)
        self.declared = ()
        if self.ambusher and springing and _contested(game, self.place):
            self.ambush_sprung = True
            state.steps.append(Declarations(state.enemy(self.ambusher), self.place))
            return
        if self.ambusher and _contested(game, self.place):
            yield from slip_away(game, state.friends_at(self.place, self.ambusher), "Having ambushed", "A11.41")
        for id, to in self.leaving:
            yield from withdraw(game, self.here(game, [id]), to, "A11.2")
        self._lock(game)
        state.steps.pop()

    def _resolve(self, game: TacticalGame, springing: bool) -> Procedure[None]:
        """A11.12: every attack is rolled against the starting strengths, and only then are losses taken."""
        if not springing:
            for declared in self.declared:
                reveal(game, self.here(game, declared.attackers), "it attacked", "A11.19")
        killed: list[Unit] = []
        reduced: list[Unit] = []
        for declared in self.declared:
            attackers, defenders = self.here(game, declared.attackers), self.here(game, declared.defenders)
            if not attackers or not defenders:
                continue
            attack = self.blow(game, attackers, defenders)
            deed = f"attacks {labels(defenders)} at {attack.odds} (kill number {attack.kill})"
            roll = yield from game.roll(attackers[0].side, f"{labels(attackers)} {deed}")
            finals = [(unit, roll.original + total(drm)) for unit, drm in zip(defenders, attack.drm, strict=True)]
            dead = [unit for unit, final in finals if final < attack.kill]
            grazed = [unit for unit, final in finals if final == attack.kill]
            outcome = "Eliminated" if dead else "Casualty Reduction" if grazed else "NE"
            game.tell("strike", attackers, deed, dice=roll[:2], outcome=outcome, rule="A11.11", figures=attack.figures)
            killed += dead
            reduced += yield from random_selection(game, grazed, "who is hit")
            if len(dead) < len(defenders):
                reveal(game, attackers, "its ambush left survivors", "A11.4")
            if roll.original in (2, 12):
                lucky = [unit for unit in (attackers if roll.original == 2 else defenders) if unit not in killed]
                yield from slip_away(game, lucky, f"On that {roll.original}", "A11.22")
        for unit in killed:
            casualties.eliminate(game, unit, "is eliminated in Close Combat", "A11.11")
        for unit in filter(game.state.alive, reduced):
            yield from casualties.reduce(game, unit)

    def _lock(self, game: TacticalGame) -> None:
        """A11.15: a unit that is still concealed is not held, and holds nobody."""
        state = game.state
        for unit in list(state.at(self.place)):
            if (
                unit.broken
                and unit.melee
                and any(not enemy.broken for enemy in state.enemies_at(self.place, unit.side))
            ):
                casualties.eliminate(game, unit, "cannot get out of the Melee and is eliminated", "A11.16")
        for unit in state.at(self.place):
            holders = state.known_enemies_at(self.place, unit.side)
            unit.melee = not unit.concealed and bool(holders) and not all(each.broken for each in (unit, *holders))
        if any(unit.melee for unit in state.at(self.place)):
            game.log("combat", f"{game.map.name(self.place)} is locked in Melee", place=self.place, rule="A11.15")


def _combat(game: TacticalGame) -> Combat:
    combat = game.state.step(Combat)
    if combat is None:
        raise Refusal("No Close Combat is being fought.", "A11.1")
    return combat


@dataclass(slots=True)
class Deciding(Step):
    """One side's say in a fight."""

    place: Location

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.friends_at(self.place, self.side) if not unit.acted]

    def routes(self, game: TacticalGame, units: Sequence[Unit], mode: str) -> list[Route]:
        ways = [each for each in Withdraw.candidates(game, self.side, units) if game.allows(self.side, each)]
        return [Route(each.to, 0, (each,), "Withdraw") for each in ways]

    def resume(self, game: TacticalGame) -> None:
        if not _contested(game, self.place):
            game.state.steps.pop()


@dataclass(slots=True)
class Withdrawals(Deciding):
    tag = "withdrawals"
    done = "Stay and fight"

    def prompt(self, game: TacticalGame) -> str:
        return f"Melee in {game.map.name(self.place)}: a unit may give up its attack and try to withdraw."

    def check_finish(self, game: TacticalGame) -> None:
        for unit in self.actors(game):
            if unit.broken and unit.melee and not unit.disrupted and not unit.pinned and ways_out(game, [unit]):
                raise Refusal(f"{unit.label} is broken and must try to withdraw.", "A11.16")


@dataclass(slots=True)
class Declarations(Deciding):
    tag = "declarations"
    done = "Finish declaring"

    def prompt(self, game: TacticalGame) -> str:
        return f"Close Combat in {game.map.name(self.place)}: pick your attackers, and whom they attack."

    def warnings(self, game: TacticalGame) -> list[str]:
        idle = [unit for unit in self.actors(game) if not unit.broken]
        return [f"{labels(idle)} will not attack."] if idle and open_targets(game, self.side) else []


def open_targets(game: TacticalGame, side: str) -> list[list[Unit]]:
    """The enemies not yet attacked, in the groups that defend together: each SMC stands with a MMC (A11.14)."""
    combat = _combat(game)
    enemies = game.state.enemies_at(combat.place, side)
    leaving = [each.unit for each in combat.leaving]
    hosts = sorted((unit for unit in enemies if unit.multi_man), key=lambda unit: (unit.broken, -unit.type.firepower))
    groups = [[host] for host in hosts]
    for unit in sorted((unit for unit in enemies if not unit.multi_man), key=lambda unit: unit.leadership):
        fitting = [each for each in groups if each[0].multi_man and (each[0].id in leaving) == (unit.id in leaving)]
        if fitting:
            min(fitting, key=lambda group: (group[0].broken, len(group))).append(unit)
        else:
            groups.append([unit])
    attacked = {id for declared in combat.declared for id in declared.defenders}
    return [group for group in groups if group[0].id not in attacked]


@dataclass(frozen=True, slots=True)
class CloseAttack(Action):
    """Declare one attack. It is rolled when all are declared."""

    tag = "close-attack"
    steps = (Declarations,)
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[CloseAttack]:
        groups = open_targets(game, side)
        if len(groups) > 1:
            groups.insert(0, [unit for group in groups for unit in group])
        attackers = ids([unit for unit in units if not unit.broken])
        return (cls(attackers, ids(group)) for group in groups)

    def check(self, game: TacticalGame, side: str) -> Blow:
        combat, attackers = _combat(game), game.own(side, self.attackers)
        for unit in attackers:
            if unit.location != combat.place or unit.broken or unit.acted:
                raise Refusal("Each unbroken unit in the Location may attack once, unless it withdraws.", "A11.12")
        groups = [group for group in open_targets(game, side) if any(unit.id in self.defenders for unit in group)]
        defenders = [unit for group in groups for unit in group]
        if not defenders or not set(self.defenders) <= set(ids(defenders)):
            raise Refusal("Choose enemy units in the Location that have not been attacked yet.", "A11.12")
        if len(defenders) != len(self.defenders):
            raise Refusal("A leader can be attacked only together with the unit that he stands with.", "A11.14")
        return combat.blow(game, attackers, defenders)

    def preview(self, game: TacticalGame, plan: Blow) -> Preview:
        return Preview(f"Attack {labels(plan.defenders)} at {plan.odds}", plan.figures, (plan.chances,))

    def run(self, game: TacticalGame, side: str, plan: Blow) -> None:
        _combat(game).declared += (Declared(self.attackers, ids(plan.defenders)),)
        for unit in plan.attackers:
            unit.acted = "attack"
        for unit in plan.defenders:
            unit.dm |= unit.broken  # A10.62
        game.tell("declare", plan.attackers, f"declares an attack on {labels(plan.defenders)}", rule="A11.12")


@dataclass(frozen=True, slots=True)
class Withdraw(Action):
    """Leave a Melee once its attacks are over (A11.2), or leave at once instead of springing an Ambush (A11.41)."""

    tag = "withdraw"
    steps = (Deciding,)
    units: tuple[str, ...]
    to: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Withdraw]:
        return (cls(ids(units), to) for to in ways_out(game, units))

    def check(self, game: TacticalGame, side: str) -> list[Unit]:
        combat, units = _combat(game), game.own(side, self.units)
        from_melee = isinstance(game.state.steps[-1], Withdrawals)
        for unit in units:
            if (
                unit.location != combat.place
                or unit.acted
                or not (unit.melee if from_melee else combat.ambusher == side)
            ):
                raise Refusal("Only a unit in Melee, or one that has ambushed, may withdraw.", "A11.2")
            if unit.pinned or unit.disrupted:
                raise Refusal(f"{unit.label} is {'pinned' if unit.pinned else 'Disrupted'}.", "A11.2")
        if self.to not in ways_out(game, units):
            raise Refusal("A withdrawal is to a Location that it could advance into, free of the enemy.", "A11.21")
        return units

    def preview(self, game: TacticalGame, plan: list[Unit]) -> Preview:
        notes = ("It gives up its attack, and attacks on it get −2 (A11.2).",) if plan[0].melee else ()
        return Preview(f"Withdraw to {game.map.name(self.to)}", notes=notes)

    def run(self, game: TacticalGame, side: str, plan: list[Unit]) -> Procedure[None]:
        for unit in plan:
            unit.acted = "withdraw"
        if plan[0].melee:
            _combat(game).leaving += tuple(Leaving(unit.id, self.to) for unit in plan)
            game.tell("declare", plan, "declares a withdrawal", rule="A11.2")
        else:
            yield from withdraw(game, plan, self.to, "A11.41")
