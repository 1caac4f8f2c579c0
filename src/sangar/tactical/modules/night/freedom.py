"""Freedom of Movement (E1.21). Only its owner knows whether a unit has it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, cast

from sangar.core.dice import DR
from sangar.core.explain import Refusal
from sangar.core.grammar import sentence
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action
from sangar.tactical.fortifications.tunnels import UseTunnel
from sangar.tactical.ground import Entry
from sangar.tactical.hooks.demolition import Explosion
from sangar.tactical.hooks.driving import Going, Passage
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry.climbing import Climb
from sangar.tactical.infantry.hiding import hidden_in
from sangar.tactical.infantry.movement import Moving, moving_at
from sangar.tactical.infantry.wave import Wave
from sangar.tactical.infantry.wave_launch import LaunchWave
from sangar.tactical.modules.night.allotments import scenario_defender
from sangar.tactical.modules.night.light import flashing
from sangar.tactical.modules.night.module import Nocturnal, night_settings
from sangar.tactical.modules.night.vision import unit_within_nvr
from sangar.tactical.modules.sewers.movement import SewerMove
from sangar.tactical.scenario import Scenario
from sangar.tactical.state import Phase, State
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.drive import Drive
from sangar.tactical.vehicles.impulses import Impulse
from sangar.tactical.vehicles.loading import Load
from sangar.tactical.vehicles.reliability import radioless

if TYPE_CHECKING:
    from collections.abc import Mapping

    from sangar.tactical.game import TacticalGame
    from sangar.tactical.guns.shots import Shot
    from sangar.tactical.infantry.aims import Aim, Exposure
    from sangar.tactical.infantry.attack import Attack

NO_MOVE = "no-move"
_NAME = "night-freedom"


@dataclass(slots=True)
class Alarm:
    raised: bool = False
    """The Scenario Attacker has attacked, other than from an Ambush."""
    roused: bool = False
    """This Movement Phase has had its dr."""

    def copy(self) -> Self:
        return copy(self)

    def veil(self, side: str | None) -> None:
        """Both players know these."""


def _alarm(state: State) -> Alarm:
    return cast(Alarm, state.slices[_NAME])


def _unwary(scenario: Scenario) -> str | None:
    return scenario_defender(scenario) or next(filter(None, (module.unwary() for module in scenario.modules)), None)


def rooted(unit: Unit) -> bool:
    return NO_MOVE in unit.traits


def _check_free(units: Iterable[Unit]) -> None:
    for unit in filter(rooted, units):
        how = "it is attacked, sees a Known enemy, or starts its Movement Phase with a leader who has it"
        raise Refusal(f"{unit.label} has no Freedom of Movement until {how}.", "E1.21")


def set_free(game: TacticalGame, units: Iterable[Unit], why: str) -> None:
    if freed := [unit for unit in units if rooted(unit) and game.state.alive(unit)]:
        for unit in freed:
            unit.traits = tuple(trait for trait in unit.traits if trait != NO_MOVE)
        text, side = sentence([unit.label for unit in freed], f"gains Freedom of Movement: {why}"), freed[0].side
        game.log("note", text, side=side, only=side, place=_place(freed[0]), rule="E1.21")


def _place(unit: Unit) -> Location | None:
    return unit.location or unit.hidden_at


def _stack(state: State, place: Location | None, side: str) -> list[Unit]:
    return [*state.friends_at(place, side), *hidden_in(state, place, side)]


class FreedomOfMovement(Nocturnal):
    name = _NAME
    slice_type = Alarm

    @classmethod
    def implied(cls, scenario: Scenario) -> Self | None:
        return cls() if night_settings(scenario) or _unwary(scenario) else None

    def dormant(self, game: TacticalGame, hidden: Unit) -> bool:
        """It may not move, and has no enemy to fire at."""
        places = game.state.enemy_locations(hidden.side)
        targets = (place for place in places if unit_within_nvr(game, hidden, place) or flashing(game.state, place))
        return rooted(hidden) and next(targets, None) is None

    def phase_ending(self, game: TacticalGame) -> None:
        _alarm(game.state).roused = False
        side = _unwary(game.scenario) if game.state.phase is Phase.SET_UP else None
        for unit in game.state.units.values() if side else ():
            present = _place(unit) if scenario_defender(game.scenario) else unit.location
            if unit.side == side and present and not unit.motion:
                unit.traits += (NO_MOVE,)

    def settling(self, game: TacticalGame) -> Procedure[None]:
        state, alarm = game.state, _alarm(game.state)
        waiting = [unit for unit in state.units.values() if rooted(unit)]
        for side in game.sides if waiting else ():
            _look_out(game, [unit for unit in waiting if unit.side == side])
        if state.phase is Phase.MOVEMENT and not alarm.roused:
            alarm.roused = True
            if alarm.raised and state.attacker == _unwary(game.scenario):
                yield from _rouse_the_best_leader(game, state.attacker)
        if waiting and state.phase is Phase.MOVEMENT and not (state.step(Moving) or state.step(Wave)):
            _pass_the_word(game, state.attacker)
        for side in game.sides if waiting and game.scenario.mechanized else ():
            net = list(_on_the_air(game, side))
            if not all(map(rooted, net)):
                set_free(game, net, "it has word by radio")

    # Attacks

    def _attacked(self, game: TacticalGame, side: str, place: Location) -> None:
        _alarm(game.state).raised |= side != _unwary(game.scenario)
        set_free(game, _stack(game.state, place, game.state.enemy(side)), "it was attacked")

    def aiming(self, game: TacticalGame, attacks: Sequence[Attack]) -> None:
        for attack in attacks:
            self._attacked(game, attack.side, attack.target)

    def shot_fired(self, game: TacticalGame, shot: Shot, roll: DR) -> None:
        self._attacked(game, shot.gunner.unit.side, shot.order.target)

    def exploded(self, game: TacticalGame, explosion: Explosion) -> None:
        self._attacked(game, explosion.side, explosion.at)

    def grappling(self, game: TacticalGame, attackers: Sequence[Unit], defenders: Sequence[Unit], ambush: bool) -> None:
        _alarm(game.state).raised |= not ambush and attackers[0].side != _unwary(game.scenario)
        set_free(game, defenders, "it was attacked")

    def struck(
        self,
        game: TacticalGame,
        place: Location,
        aims: Sequence[Aim],
        targets: Mapping[Exposure, Sequence[Unit]],
        roll: DR,
        cowering: int,
    ) -> None:
        """Shells that fall on the defenders free nobody, but raise the alarm."""
        side = _unwary(game.scenario)
        _alarm(game.state).raised |= any(
            unit.side == side and not unit.hidden_at for units in targets.values() for unit in units
        )

    # What it forbids

    def entry(self, game: TacticalGame, crossing: Crossing, entry: Entry) -> Entry:
        if crossing.manner != "rout" and game.state.phase in (Phase.MOVEMENT, Phase.ADVANCE):
            _check_free(crossing.units)
        return entry

    def rout_prices(self, game: TacticalGame, unit: Unit) -> None:
        return None

    def drive_entry(self, game: TacticalGame, vehicle: Unit, passage: Passage, going: Going) -> Going:
        _check_free([vehicle])
        return going

    def veto(self, game: TacticalGame, side: str, action: Action) -> None:
        _check_free(unit for unit in game.state.living(setting_off(game, action)) if unit.side == side)


def setting_off(game: TacticalGame, action: Action) -> Sequence[str]:
    """The units that a command would set moving other than by an ordinary step."""
    if isinstance(action, Drive | Impulse) and action.do != "stop":
        return (action.vehicle, *(id for id, _ in (action.others if isinstance(action, Impulse) else ())))
    if isinstance(action, Climb | LaunchWave | Load | SewerMove | UseTunnel) and game.state.phase is Phase.MOVEMENT:
        return action.units
    return ()


def _pass_the_word(game: TacticalGame, side: str) -> None:
    """No stack is on the move, so whoever is with a free SMC could begin his own Movement Phase now."""
    state = game.state
    for man in [unit for unit in state.units.values() if unit.side == side and unit.single_man]:
        if man.good_order and not rooted(man):
            set_free(game, _stack(state, _place(man), side), f"it is with {man.label}")


def _look_out(game: TacticalGame, waiting: Sequence[Unit]) -> None:
    known = [unit for unit in game.state.known_enemies(waiting[0].side) if not unit.abandoned] if waiting else []
    places = list(dict.fromkeys(unit.vantage for unit in known if unit.vantage))
    stacks: dict[Location, list[Unit]] = {}
    for unit in waiting if places else ():
        if (eye := unit.vantage or unit.hidden_at) and any(_sees(game, unit, eye, place) for place in places):
            stacks.setdefault(eye, []).append(unit)
    for stack in stacks.values():
        set_free(game, stack, "it has seen a Known enemy")


def _sees(game: TacticalGame, unit: Unit, eye: Location, place: Location) -> bool:
    if night_settings(game.scenario) and not unit_within_nvr(game, unit, place):
        return False
    moving = moving_at(game.state, place)
    eye = eye if unit.location or game.ground.holds(eye) else Location(eye.hex)  # a hidden pillbox is no Location
    return sight.sees(game, eye, place, moving.pace.corners if moving else ())


def _on_the_air(game: TacticalGame, side: str) -> Iterator[Unit]:
    for unit in game.state.on_map(side):
        if unit.afv and not unit.immobile and not radioless(game, unit):
            yield unit


def _rouse_the_best_leader(game: TacticalGame, side: str) -> Procedure[None]:
    """Among equals the Random Selection is made in secret, since it would show how many there are."""
    leaders = [unit for unit in game.state.units.values() if unit.side == side and unit.leader and _place(unit)]
    top = min(map(_rank, leaders), default=None)
    best = [unit for unit in leaders if _rank(unit) == top]
    if not any(rooted(unit) and unit.good_order for unit in best):
        return
    while len(best) > 1:
        dice = []
        for unit in best:
            dice.append((yield from game.roll_die(side, f"Random Selection of the best leader: {unit.label}")))
        best = [unit for unit, die in zip(best, dice, strict=True) if die == max(dice)]
    if rooted(leader := best[0]) and leader.good_order:
        die, elr = (
            (yield from game.roll_die(side, f"Freedom of Movement for {leader.label}")),
            game.state.sides[side].elr,
        )
        deed, outcome = f"rolls for Freedom of Movement, needing less than the ELR of {elr}", die < elr
        details = {"dice": (die,), "outcome": "Succeeds" if outcome else "Fails", "rule": "E1.21"}
        game.log("roll", f"{leader.label} {deed}", side=side, only=side, place=_place(leader), **details)
        if outcome:
            set_free(game, [leader], "the alarm has reached him")


def _rank(leader: Unit) -> tuple[int, int]:
    return leader.leadership, -leader.type.morale
