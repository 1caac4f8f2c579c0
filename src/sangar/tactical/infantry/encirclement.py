"""Encirclement: by fire from opposite sides, or by being cut off upstairs (A7.7-.72)."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Term
from sangar.core.hexes import PILLBOX, Location, sides_facing
from sangar.tactical.ground import Entry
from sangar.tactical.hardware import Ammo
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.fire_groups import FireGroup
from sangar.tactical.infantry.fire_table import result_odds
from sangar.tactical.infantry.targets import victims
from sangar.tactical.module import Module
from sangar.tactical.state import Phase, State
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.exposure import exposed

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.guns.shots import Shot

_ROUND = 12
"""Bearings count clockwise from the top hexside: even ones are hexsides, and odd ones the hexspines between them."""
_ABOVE, _BELOW = 12, 13


class Approach(NamedTuple):
    """A bearing from which fire has come."""

    target: Location
    bearing: int


@dataclass(slots=True)
class Crossfire:
    approaches: tuple[Approach, ...] = ()
    """Of the consecutive attacks on the latest target."""
    cut_off: tuple[tuple[Location, str], ...] = ()
    """The stacks, by Location and side, that are Encircled only for want of a way down."""

    def copy(self) -> Crossfire:
        return Crossfire(self.approaches, self.cut_off)

    def veil(self, side: str | None) -> None:
        self.cut_off = tuple(stack for stack in self.cut_off if stack[1] == side)


def _crossfire(state: State) -> Crossfire:
    return state.slices[Encirclement.name]  # type: ignore[return-value]


def surrounds(bearings: Sequence[int]) -> bool:
    """Opposite hexsides or hexspines do, and so do any three that leave no half of the hex free of fire.

    >>> surrounds([0, 6]), surrounds([0, 5]), surrounds([0, 4, 8]), surrounds([1, 6, 8])
    (True, False, True, True)
    """
    if _ABOVE in bearings and _BELOW in bearings:
        return True
    level = sorted({bearing for bearing in bearings if bearing < _ROUND})
    return len(level) > 1 and all((bearing - level[index - 1]) % _ROUND <= 6 for index, bearing in enumerate(level))


def approaches_after(state: State, attack: Attack) -> tuple[Approach, ...]:
    """Those on its target, with its own if it could cause a morale check."""
    target = attack.target
    earlier = tuple(each for each in _crossfire(state).approaches if each.target == target)
    if state.phase is Phase.MOVEMENT or target.level == PILLBOX:  # B30.32
        return ()
    results = (result_odds(aim.column, aim.modifier, attack.cowering)[0][0] for aim in attack.aims)
    if not any(best.kills or best.morale_check is not None for best in results):
        return earlier
    origins = [piece.origin for piece in attack.group.pieces if piece.range <= piece.normal_range]
    own = (Approach(target, _bearing(origin, target)) for origin in origins if origin != target)
    return tuple(dict.fromkeys((*earlier, *own)))


def encircles(state: State, attack: Attack) -> bool:
    """Whether this attack would close the ring. `state` may be a view's."""
    return surrounds([each.bearing for each in approaches_after(state, attack)])


def _bearing(origin: Location, target: Location) -> int:
    if origin.hex == target.hex:
        return _ABOVE if origin.level > target.level else _BELOW
    first, *second = sides_facing(target.hex, origin.hex)
    return 2 * first + len(second)


def _tell(game: TacticalGame, units: Sequence[Unit], deed: str, rule: str) -> None:
    """Not all units can be Encircled, so a word about a "?" would tell something of what is under it."""
    for veiled in (False, True):
        if some := [unit for unit in units if unit.veiled == veiled]:
            game.tell("note", some, deed, secret=veiled, rule=rule)


def _liable(unit: Unit) -> bool:
    return not (unit.berserk or unit.hero or unit.heroic) and (unit.on_foot or (unit.immobile and exposed(unit)))


def _has_way_down(game: TacticalGame, place: Location, side: str) -> bool:
    """A7.72. Locations that are ablaze are no `exits`."""
    reached = [place]
    for here in reached:
        for to in game.ground.exits(here):
            enemies = game.state.known_enemies_at(to, side)
            if to not in reached and all(enemy.broken or enemy.has("unarmed") or enemy.crewless for enemy in enemies):
                if to.level <= 0:
                    return True
                reached.append(to)
    return False


class Encirclement(Module):
    """The mark is `Unit.encircled`, which a unit loses as it leaves. Its lower morale is in `morale_level`."""

    name = "encirclement"
    standing = True
    slice_type = Crossfire

    def fire_notes(self, game: TacticalGame, attack: Attack) -> Iterator[str]:
        if encircles(game.state, attack):
            yield f"This Encircles {game.map.name(attack.target)}, where morale is then one lower (A7.7)."

    def aiming(self, game: TacticalGame, attacks: Sequence[Attack]) -> None:
        state, record = game.state, _crossfire(game.state)
        if state.phase is Phase.MOVEMENT:
            return
        record.approaches = tuple(each for attack in attacks for each in approaches_after(state, attack))
        for attack in attacks:
            if surrounds([each.bearing for each in record.approaches if each.target == attack.target]):
                record.cut_off = tuple(each for each in record.cut_off if each[0] != attack.target)
                self._mark(game, attack.target, victims(game, attack.side, attack.target), "by fire", "A7.7")

    def shot_landing(self, game: TacticalGame, shot: Shot, hit: bool) -> None:
        """Ordnance counts only if it hits."""
        record, origin, target = _crossfire(game.state), shot.gunner.origin, shot.order.target
        if game.state.phase is Phase.MOVEMENT:
            return
        record.approaches = tuple(each for each in record.approaches if each.target == target)
        if hit and shot.order.ammo not in (Ammo.SMOKE, Ammo.WP) and origin != target and target.level != PILLBOX:
            record.approaches = tuple(dict.fromkeys((*record.approaches, Approach(target, _bearing(origin, target)))))
            if surrounds([each.bearing for each in record.approaches]):
                record.cut_off = tuple(each for each in record.cut_off if each[0] != target)
                self._mark(game, target, victims(game, shot.side, target), "by fire", "A7.7")

    def _mark(self, game: TacticalGame, place: Location, units: Sequence[Unit], how: str, rule: str) -> None:
        caught = [unit for unit in units if _liable(unit) and not unit.encircled]
        for unit in caught:
            unit.encircled = True
        for side in game.sides:
            if own := [unit for unit in caught if unit.side == side]:
                _tell(game, own, f"is Encircled in {game.map.name(place)} {how}", rule)

    def entered(self, game: TacticalGame, units: Sequence[Unit]) -> None:
        place = units[0].location
        if place and any(unit.encircled and unit.side == units[0].side for unit in game.state.at(place)):
            self._mark(game, place, units, "with those already there", "A7.7")

    def shaken(self, game: TacticalGame, units: Sequence[Unit]) -> None:
        for unit in units:
            for other in game.state.at(unit.location) if unit.encircled else ():
                other.encircled &= _liable(other)

    def settling(self, game: TacticalGame) -> None:
        state, record = game.state, _crossfire(game.state)
        if state.phase is Phase.SET_UP:
            return
        trapped, ground = [], game.ground
        for side, enemy in (game.sides, game.sides[::-1]):
            for place in ground.upstairs & state.hostile[enemy]:
                contested = not state.hostile[side].isdisjoint(ground.under_one_roof[place])
                if (contested or ground.closed) and not _has_way_down(game, place, side):
                    trapped.append((place, side))
        if not (trapped or record.cut_off):
            return
        trapped.sort(key=lambda stack: (stack[0], game.sides.index(stack[1])))
        for place, side in record.cut_off:
            if (place, side) not in trapped and (freed := state.friends_at(place, side)):
                for unit in freed:
                    unit.encircled = False
                _tell(game, freed, "is no longer Encircled: the way down is open", "A7.72")
        by_fire = [stack for stack in trapped if any(unit.encircled for unit in state.friends_at(*stack))]
        record.cut_off = tuple(stack for stack in trapped if stack in record.cut_off or stack not in by_fire)
        for place, side in trapped:
            self._mark(game, place, state.friends_at(place, side), "with no way down", "A7.72")

    def phase_ending(self, game: TacticalGame) -> None:
        _crossfire(game.state).approaches = ()

    def firer_drm(self, game: TacticalGame, group: FireGroup) -> Iterator[Term]:
        if any(piece.unit.encircled and _liable(piece.unit) for piece in group.pieces):
            yield Term(1, "Encircled", "A7.7")

    def entry(self, game: TacticalGame, crossing: Crossing, entry: Entry) -> Entry:
        for unit in crossing.units:
            if unit.encircled and unit.location == crossing.origin and _liable(unit):
                leaves = crossing.to != crossing.origin or crossing.manner == "exit"
                terms = (*entry.terms, Term(entry.cost, "doubled, being Encircled", "A7.7"))
                return replace(entry, terms=terms, cost=2 * entry.cost) if leaves and not entry.whole else entry
        return entry

    def rout_prices(self, game: TacticalGame, unit: Unit) -> Hashable:
        return unit.location if unit.encircled else None

    def damage(self, game: TacticalGame, state: State) -> Iterator[str]:
        if any(side not in game.sides for _, side in _crossfire(state).cut_off):
            yield "a stack of an unknown side is cut off"
