"""The Close Combat Phase (A11): its steps and commands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.explain import Preview, Refusal
from sangar.core.hexes import PILLBOX, SEWER, Location
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.hooks.combat import CombatHooks
from sangar.tactical.infantry.ambush import ambush
from sangar.tactical.infantry.captivity import armed, captivity, guarding, risen_against
from sangar.tactical.infantry.combat_round import Combat, Declared, Leaving
from sangar.tactical.infantry.combat_table import Blow, stands
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.escape import uprisings
from sangar.tactical.infantry.hiding import surface
from sangar.tactical.infantry.surrender import never_surrenders, surrender
from sangar.tactical.infantry.withdrawal import left_behind, ways_out, withdraw
from sangar.tactical.step import Consequences, Route, Step
from sangar.tactical.units import ABOARD, ON_FOOT, Unit, ids, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def _fight_at(game: TacticalGame, place: Location) -> Combat | None:
    """B30.6: failing a fight in the Location, one with the pillbox of its hex, if no friend stands outside that."""
    state, units = game.state, game.state.at(place)
    fight = Combat(state.attacker, place)
    if not place.level and (inside := state.at(Location(place.hex, PILLBOX))):
        friends = [unit for unit in units if unit.side == inside[0].side]
        fight.pillbox = not any(unit.concealed or (armed(unit) and not unit.disrupted) for unit in friends)
    return fight if fight.contested(game) else None


def _meet_the_hidden(game: TacticalGame) -> None:
    """A11.19: in a pillbox, the enemy outside is near enough."""
    for unit in list(game.state.units.values()):
        if (place := unit.hidden_at) and game.ground.holds(place):
            outside = Location(place.hex) if place.level == PILLBOX else place
            if game.state.enemies_at(outside, unit.side):
                fellows = [each for each in game.state.units.values() if each.hidden_at == place]
                surface(game, fellows, "the enemy is upon it", "A11.19")


@dataclass(slots=True)
class CloseCombats(Step):
    """The Locations are fought one by one, in the ATTACKER's order. This step never waits."""

    tag = "close-combats"
    fought: tuple[Location, ...] = ()

    def resume(self, game: TacticalGame) -> Procedure[None]:
        state = game.state
        if not self.fought:
            _meet_the_hidden(game)
            yield from uprisings(game) if captivity(state).begun else ()
        while state.steps[-1] is self:
            stacks = state.stacks
            crowded = [place for place in sorted(stacks) if len(stacks[place]) > 1 or game.ground.pillboxes]
            fights = [fight for place in crowded if place not in self.fought and (fight := _fight_at(game, place))]
            if not fights:
                state.steps.pop()
                return
            places = [fight.place for fight in fights]
            names = [game.map.name(place) for place in places]
            fight = fights[(yield from game.choose(self.side, "Which Close Combat comes first?", names, places))]
            self.fought += (fight.place,)
            yield from _open(game, fight)


def _open(game: TacticalGame, fight: Combat) -> Procedure[None]:
    state, place = game.state, fight.place
    _show_strengths(game, fight)
    for side in game.sides:
        disrupted = [unit for unit in state.friends_at(place, side) if unit.disrupted and unit.on_foot]
        captors = [enemy for enemy in state.known_enemies_at(place, side) if enemy.good_order]
        yield from surrender(game, [unit for unit in disrupted if not never_surrenders(game, unit)], captors, "A19.12")
    if (combat := _fight_at(game, place)) is None:
        return
    _show_strengths(game, combat)
    if not combat.contested(game):
        return
    game.irreversible = True
    game.log("combat", f"Close Combat in {game.map.name(place)}", place=place, rule="A11.1")
    units = combat.units(game)
    ambusher = combat.ambusher = yield from ambush(game, place, units)
    order = [ambusher, state.enemy(ambusher)] if ambusher else [state.attacker, state.defender]
    steps: list[Step] = [Declarations(side, place) for side in order]
    for module in game.hooked[CombatHooks.combat_turns]:
        steps = module.combat_turns(game, combat, steps)
    rising = {unit.side for unit in units if risen_against(state, unit)}
    steps = [*(Declarations(side, place, True) for side in order if side in rising), *steps]  # A11.33
    if any(unit.melee for unit in units):
        steps = [*(Withdrawals(side, place) for side in order), *steps]
    if ambusher:
        _unmask(game, combat.units(game, state.enemy(ambusher)), "it was ambushed", "A11.4")
    state.steps += [combat, *reversed(steps)]


def _unmask(game: TacticalGame, units: Sequence[Unit], why: str, rule: str) -> None:
    """B8.43: nobody loses his "?" in a sewer."""
    reveal(game, [unit for unit in units if unit.location and unit.location.level != SEWER], why, rule)


def _show_strengths(game: TacticalGame, combat: Combat) -> None:
    """A11.19: dummies have none to show."""
    for side in game.sides:
        reveal(game, [unit for unit in combat.units(game, side) if not unit.real], "Close Combat", "A11.19")
    if combat.contested(game):
        for unit in combat.units(game):
            unit.disclosed = unit.concealed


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
        return [unit for unit in _combat(game).units(game, self.side) if not unit.acted]

    def resume(self, game: TacticalGame) -> Consequences:
        combat = game.state.step(Combat)
        if combat:
            _show_strengths(game, combat)  # an override may have brought somebody in
        if not combat or not combat.contested(game):
            game.state.steps.pop()
        return None


@dataclass(slots=True)
class Withdrawals(Deciding):
    tag = "withdrawals"
    done = "Stay and fight"

    def prompt(self, game: TacticalGame) -> str:
        return f"Melee in {game.map.name(self.place)}: a unit may give up its attack and try to withdraw."

    def check_finish(self, game: TacticalGame) -> None:
        for unit in self.actors(game):
            bound = unit.broken and unit.melee and not (unit.disrupted or unit.pinned or guarding(game.state, unit))
            if bound and ways_out(game, [unit]):
                raise Refusal(f"{unit.label} is broken and must try to withdraw.", "A11.16")


@dataclass(slots=True)
class Declarations(Deciding):
    tag = "declarations"
    done = "Finish declaring"
    prisoners: bool = False
    """This turn is for the prisoners who have risen, whose attacks come first and are rolled at once (A11.33)."""

    def actors(self, game: TacticalGame) -> list[Unit]:
        units = Deciding.actors(self, game)
        return [unit for unit in units if risen_against(game.state, unit)] if self.prisoners else units

    def resume(self, game: TacticalGame) -> Procedure[None]:
        Deciding.resume(self, game)
        if game.state.steps[-1] is self:
            yield from _combat(game).choose_weapons(game)

    def finish(self, game: TacticalGame) -> None:
        for unit in self.actors(game) if self.prisoners else ():
            unit.acted = "attack"

    def prompt(self, game: TacticalGame) -> str:
        name, combat = game.map.name(self.place), _combat(game)
        if self.prisoners:
            return f"Your prisoners in {name} strike first, and must attack their guard."
        if combat.ambusher == self.side and not combat.ambush_sprung:
            return f"You have ambushed the enemy in {name}: attack first, or withdraw without a fight."
        return f"Close Combat in {name}: pick your attackers, and whom they attack."

    def warnings(self, game: TacticalGame) -> list[str]:
        idle = [unit for unit in self.actors(game) if not unit.broken]
        return [f"{labels(idle)} will not attack."] if idle and open_targets(game, self.side) else []


def _in_a_truck(game: TacticalGame, unit: Unit) -> bool:
    return bool(unit.aboard) and not (unit.rider or game.state.units[unit.aboard].afv)


def open_targets(game: TacticalGame, side: str) -> list[list[Unit]]:
    """The enemies not yet attacked, in the groups that defend together."""
    combat = _combat(game)
    attacked = [id for declared in combat.declared for id in declared.defenders]
    enemies = [unit for unit in combat.units(game, game.state.enemy(side)) if unit.id not in attacked]
    enemies = [unit for unit in enemies if unit.on_foot or unit.rider or _in_a_truck(game, unit)]
    return stands(enemies, [each.unit for each in combat.leaving], [each.attackers for each in combat.declared])


@dataclass(frozen=True, slots=True)
class CloseAttack(Action):
    """Declare one attack. It is rolled when all are declared, or at once after an Ambush (A11.32)."""

    tag = "close-attack"
    steps = (Declarations,)
    roles = ON_FOOT | ABOARD
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    capture: bool = False
    """It is to take prisoners (A20.22)."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[CloseAttack]:
        groups = open_targets(game, side)
        if len(groups) > 1:
            groups.insert(0, [unit for group in groups for unit in group])
        attackers = ids([unit for unit in units if not unit.broken])
        return (cls(attackers, ids(group), capture) for capture in (False, True) for group in groups)

    def check(self, game: TacticalGame, side: str) -> Blow:
        combat, attackers = _combat(game), game.own(side, self.attackers, roles=self.roles)
        for unit in attackers:
            self._check_attacker(game, combat, unit)
        groups = [group for group in open_targets(game, side) if any(unit.id in self.defenders for unit in group)]
        defenders = [unit for group in groups for unit in group]
        if not defenders or not set(self.defenders) <= set(ids(defenders)):
            raise Refusal("Choose enemy units in the Location that have not been attacked yet.", "A11.12")
        for group in groups:
            if any(unit.id not in self.defenders for unit in group):
                raise Refusal(f"{labels(group)} stand together, and can only be attacked together.", "A11.14")
        for unit in [unit for unit in defenders if unit.aboard]:
            if self.capture and game.state.units[unit.aboard].motion:
                raise Refusal("Nobody can be captured from a vehicle that has not stopped.", "A11.52")
            if not (self.capture or unit.rider):
                raise Refusal("Passengers share the fate of their vehicle, unless they are captured.", "A11.611")
        if self.capture and any(unit.berserk for unit in (*attackers, *defenders)):
            raise Refusal("A berserk unit neither takes prisoners nor is taken.", "A20.2")
        for unit in attackers:
            guard = risen_against(game.state, unit)
            if guard is None and _prisoners_turn(game):
                raise Refusal("The prisoners attack first.", "A11.33")
            if guard and guard not in defenders:
                raise Refusal(f"{unit.label} must attack its guard, {guard.label}.", "A20.55")
        return combat.blow(game, attackers, defenders, self.capture)

    def _check_attacker(self, game: TacticalGame, combat: Combat, unit: Unit) -> None:
        if unit.location not in combat.places:
            raise Refusal(f"{unit.label} is not in {game.map.name(combat.place)}.", "A11.1")
        if unit.broken:
            raise Refusal(f"{unit.label} is broken, and cannot attack.", "A11.16")
        if unit.aboard and (combat.pillbox or not (unit.rider or _in_a_truck(game, unit))):
            raise Refusal(f"{unit.label} attacks only as a part of its vehicle.", "A11.62")
        if unit.acted == "withdraw":
            raise Refusal(f"{unit.label} gave up its attack to withdraw.", "A11.2")
        if unit.acted:
            raise Refusal(f"{unit.label} has made its one attack.", "A11.12")
        for declared in combat.declared:
            if unit.single_man and unit.id in declared.defenders:
                fellows = combat.here(game, declared.defenders)
                hosts = [each for each in fellows if each.multi_man and not each.broken and each.acted != "withdraw"]
                if hosts and not any(host.id in self.attackers for host in hosts):
                    raise Refusal(f"{unit.label} defends with {labels(hosts)}, and attacks with them.", "A11.14")

    def preview(self, game: TacticalGame, plan: Blow) -> Preview:
        ambusher, notes = _combat(game).ambusher, []
        if concealed := [unit for unit in plan.attackers if unit.concealed]:
            unless = ", unless the target is wiped out" if ambusher else ""
            notes.append(f"This costs {labels(concealed)} concealment{unless} (A11.19).")
        if _prisoners_turn(game):
            notes.append(f"Nobody else may then attack {labels(plan.defenders)} in this phase (A11.12).")
        undecided = ambusher is None and not _combat(game).sequential and plan.attackers[0].side == game.state.attacker
        if undecided and any(unit.concealed for unit in plan.defenders):
            notes.append("If the concealed defenders strike back, your firepower is not halved (A11.19).")
        summary = f"{'Try to capture' if plan.capture else 'Attack'} {labels(plan.defenders)} at {plan.odds}"
        return Preview(summary, plan.figures, plan.all_chances, tuple(notes))

    def run(self, game: TacticalGame, side: str, plan: Blow) -> Procedure[None]:
        combat = _combat(game)
        combat.declared += (Declared(self.attackers, ids(plan.defenders), self.capture),)
        for unit in plan.attackers:
            unit.acted = "attack"
        for unit in plan.defenders:
            unit.dm |= unit.broken  # A10.62
        if combat.ambusher is None and not (combat.sequential or _prisoners_turn(game)):
            deed = f"declares {'an attempt to capture' if self.capture else 'an attack on'} {labels(plan.defenders)}"
            game.tell("declare", plan.attackers, deed, rule="A20.22" if self.capture else "A11.12")
            _unmask(game, plan.attackers, "it attacked", "A11.19")
            return
        combat.ambush_sprung |= not _prisoners_turn(game)
        if combat.sequential and combat.ambusher is None:
            _unmask(game, plan.attackers, "it attacked", "A11.19")
        yield from combat.resolve(game)
        if any(game.state.alive(unit) for unit in plan.defenders):  # A11.4: only a clean sweep keeps a "?"
            _unmask(game, plan.attackers, "its ambush left survivors", "A11.4")


def _prisoners_turn(game: TacticalGame) -> bool:
    step = game.state.steps[-1]
    return isinstance(step, Declarations) and step.prisoners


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

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        ways = [each for each in cls.candidates(game, side, units) if game.allows(side, each)]
        return [Route(each.to, 0, (each,), "Withdraw") for each in ways]

    def check(self, game: TacticalGame, side: str) -> list[Unit]:
        combat, units = _combat(game), game.own(side, self.units)
        from_melee = isinstance(game.state.steps[-1], Withdrawals)
        if not from_melee and combat.ambusher != side:
            raise Refusal("A withdrawal is declared before any attack, and only from Melee or an Ambush.", "A11.2")
        if combat.ambush_sprung:
            raise Refusal("The fight has begun: the ambushers may leave when it is over.", "A11.41")
        for unit in units:
            if unit.location != combat.place or (from_melee and not unit.melee):
                raise Refusal(f"{unit.label} is not locked in this fight.", "A11.2")
            if unit.acted:
                raise Refusal(f"{unit.label} is already withdrawing.", "A11.2")
            if unit.pinned or unit.disrupted or unit.berserk:
                why = "pinned" if unit.pinned else "berserk" if unit.berserk else "Disrupted"
                raise Refusal(f"{unit.label} is {why}.", "A11.2")
        if self.to not in ways_out(game, units):
            raise Refusal("A withdrawal is to a Location that it could advance into, free of Known enemies.", "A11.21")
        return units

    def preview(self, game: TacticalGame, plan: list[Unit]) -> Preview:
        notes = ["It gives up its attack, and attacks on it get −2 (A11.2)."] if plan[0].melee else []
        notes += [f"The {weapon.type.name} stays behind (A11.21)." for unit in plan for weapon in left_behind(unit)]
        if game.state.enemies_at(self.to, plan[0].side):
            notes.append('If anyone real is under that "?", those who withdraw are eliminated (A11.21).')
        return Preview(f"Withdraw to {game.map.name(self.to)}", notes=tuple(notes))

    def run(self, game: TacticalGame, side: str, plan: list[Unit]) -> Procedure[None]:
        for unit in plan:
            unit.acted = "withdraw"
        if isinstance(game.state.steps[-1], Withdrawals):
            _combat(game).leaving += tuple(Leaving(unit.id, self.to) for unit in plan)
            game.tell("declare", plan, "declares a withdrawal", rule="A11.2")
        else:
            yield from withdraw(game, plan, self.to, "A11.41")
