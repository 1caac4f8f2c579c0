"""The Final TK# of a hit, and its odds (C7.1-.3)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import DR
from sangar.core.explain import Odds, Term, total
from sangar.core.hexes import Location, distance
from sangar.tactical.arcs import Aspect, aspect_shown
from sangar.tactical.guns.kill_numbers import aerial_armor, range_change, unarmored_kill
from sangar.tactical.guns.kill_numbers import basic_kill as basic_kill
from sangar.tactical.guns.rounds import Round, TargetType
from sangar.tactical.hardware import Ammo, WeaponKind, WeaponType, supplied
from sangar.tactical.units import Unit, Weapon
from sangar.tactical.vehicles.fates import DUD, Chances, Fate, Threat, chances, destruction, mixed, named
from sangar.tactical.vehicles.hull_down import is_hull_down
from sangar.tactical.vehicles.vulnerability import looks_into

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

KILLING_ROUNDS = (Ammo.AP, Ammo.APCR, Ammo.APDS, Ammo.HEAT, Ammo.HE)
_BY_COLOURED_DIE = (Aspect.REAR, Aspect.SIDE, Aspect.FRONT)
_TURRET_HITS = 15 / 36
_FLAMETHROWER, _MOLOTOV, _CHARGE = 8, 6, 16


class Kill(NamedTuple):
    """One blow at a vehicle, ready to be rolled for."""

    terms: tuple[Term, ...]
    threat: Threat
    turret: bool = False
    facing: Aspect = Aspect.FRONT
    brews_up: bool = False

    @property
    def number(self) -> int:
        return int(total(self.terms))

    @property
    def spot(self) -> str:
        return f"{self.facing} {'turret' if self.turret else 'hull'}"

    def fate(self, roll: DR) -> Fate:
        """C7.35, C7.7."""
        if roll.original == DUD:
            return Fate.DUD
        return destruction(self.threat, self.number, roll.original, self.turret, self.brews_up)

    @property
    def chances(self) -> Chances:
        return _chances(self.number, self.threat, self.turret, self.brews_up)


@lru_cache(maxsize=1 << 10)
def _chances(number: int, threat: Threat, turret: bool, brews_up: bool) -> Chances:
    return chances(Kill((Term(number, ""),), threat, turret, brews_up=brews_up).fate)


def reaches(weapon: WeaponType, ammo: Ammo, range: int) -> bool:
    """C7.24: whether the round has a TK# against armor that far off."""
    return range_change(weapon, ammo, range) is not None


def target_facing(vehicle: Unit, origin: Location, turret: bool = False, coloured: int | None = None) -> Aspect:
    """D3.2. In its own hex the `coloured` die of the To Hit DR decides, and without one it is the rear.

    A vehicle in bypass has its side to the middle of its hex (D2.32).
    """
    if (vehicle.location or origin).hex == origin.hex:
        if coloured is None:
            return Aspect.REAR
        if vehicle.skirting is None:
            return _BY_COLOURED_DIE[(coloured - 1) // 2]
    return aspect_shown(vehicle, origin.hex, turret)


def armor_terms(vehicle: Unit, facing: Aspect, turret: bool, aerial: bool = False) -> list[Term]:
    """C7.11-.12, C7.21."""
    armor = vehicle.chassis.armor
    assert armor is not None
    rear = [Term(1, "rear Target Facing", "C7.21")] if facing is Aspect.REAR else []
    if aerial:
        return [*rear, Term(-aerial_armor(min(armor)), "Aerial Armor Factor", "C7.12")]
    factor = armor[2 * (facing is not Aspect.FRONT) + turret]
    return [*rear, Term(-factor, f"{facing} {'turret' if turret else 'hull'} armor", "C7.11")]


def bare(game: TacticalGame, vehicle: Unit, origin: Location, facing: Aspect, turret: bool) -> bool:
    """C7.11, D5.311: the blow meets no armor."""
    open_behind = turret and facing is Aspect.REAR and vehicle.has("open-rear")
    return not vehicle.afv or open_behind or looks_into(game, vehicle, origin) > 0


def kill_of(
    game: TacticalGame,
    round: Round,
    vehicle: Unit,
    turret: bool,
    critical: bool = False,
    *,
    facing: Aspect | None = None,
    aerial: bool = False,
) -> Kill:
    """`facing` takes the place of the one that it shows the firer. An Underbelly Hit meets `aerial` armor."""
    weapon, ammo, brews_up = round.weapon, round.ammo, vehicle.brews_up
    facing = facing or target_facing(vehicle, round.origin, turret)
    doubled = [Term(2, "Critical Hit", "C7.23", times=True)] if critical else []
    if bare(game, vehicle, round.origin, facing, turret):
        return Kill((unarmored_kill(weapon, ammo), *doubled, *round.punch), Threat.UNARMORED, turret, facing, brews_up)
    threat = Threat.BULLETS if weapon.kind is WeaponKind.MG else Threat.BLAST if ammo is Ammo.HE else Threat.SHOT
    range = distance(round.origin.hex, round.at.hex)
    if (change := range_change(weapon, ammo, range)) is None:
        return Kill((Term(0, f"{ammo} is spent at {range} hexes", "C7.24"),), threat, turret, facing)
    reach = [Term(change, f"range {range}", "C7.24")] if change else []
    terms = (basic_kill(weapon, ammo), *doubled, *round.punch, *reach, *armor_terms(vehicle, facing, turret, aerial))
    return Kill(terms, threat, turret and not aerial, facing, brews_up)


def heavier(kill: Kill) -> Kill:
    """The second roll of a Main Armament that pairs a 12.7mm machine gun with a lighter one."""
    armored = kill.threat is Threat.BULLETS
    return kill._replace(terms=(*kill.terms, Term(1, "the 12.7mm barrel", "C7.31"))) if armored else kill


def likely_kills(game: TacticalGame, round: Round, vehicle: Unit, facing: Aspect | None = None) -> dict[Kill, float]:
    """The ordinary hits that this round can make, each with about its share of them (C3.9)."""
    shares = {False: 1 - _TURRET_HITS, True: _TURRET_HITS}
    if not vehicle.afv or is_hull_down(game, vehicle, round.origin):
        shares = {vehicle.afv: 1.0}
    dice = (1, 3, 5) if round.origin.hex == round.at.hex and vehicle.afv else (1,)
    found: dict[Kill, float] = {}
    for turret, share in shares.items():
        for die in dice:
            shown = facing or target_facing(vehicle, round.origin, turret, die)
            kill = kill_of(game, round, vehicle, turret, facing=shown)
            found[kill] = found.get(kill, 0) + share / len(dice)
    return found


def kill_chances(game: TacticalGame, round: Round, vehicle: Unit, facing: Aspect | None = None) -> Chances:
    """Of an ordinary hit, wherever it strikes."""
    kills = likely_kills(game, round, vehicle, facing).items()
    return mixed((fate, share * chance) for kill, share in kills for fate, chance in kill.chances)


def kill_odds(game: TacticalGame, round: Round, vehicle: Unit, facing: Aspect | None = None) -> Odds:
    return Odds(f"If it hits {vehicle.label}", named(kill_chances(game, round, vehicle, facing)))


def _openings(vehicle: Unit) -> tuple[list[Term], list[Term]]:
    exposed = [Term(1, "crew exposed", "C7.344")] if vehicle.ce or vehicle.has("always-ce") else []
    return exposed, [Term(2, "open-topped", "C7.344")] if vehicle.has("open-topped") else []


def _flame(vehicle: Unit, origin: Location, terms: list[Term]) -> Kill:
    facing = target_facing(vehicle, origin)
    rear = [Term(1, "rear Target Facing", "C7.21")] if facing is Aspect.REAR else []
    return Kill((*terms, *rear), Threat.FLAME, False, facing, vehicle.brews_up)


def flamethrower_kill(vehicle: Unit, origin: Location, long_range: bool) -> Kill:
    """A22.34, C7.344: against an AFV, whose armor counts for nothing."""
    exposed, open_topped = _openings(vehicle)
    halved = [Term(0.5, "long range", "C7.344", times=True)] if long_range else []
    return _flame(vehicle, origin, [Term(_FLAMETHROWER, "flamethrower", "C7.344"), *halved, *exposed, *open_topped])


def height_bonus(game: TacticalGame, vehicle: Unit, origin: Location) -> int:
    """C7.22."""
    above = vehicle.location is not None and game.ground.height(origin) - game.ground.height(vehicle.location) >= 1
    return above * (1 + vehicle.has("open-topped"))


def molotov_kill(game: TacticalGame, vehicle: Unit, origin: Location) -> Kill:
    """A22.612."""
    exposed, open_topped = _openings(vehicle)
    terms = [Term(_MOLOTOV, "Molotov cocktail", "C7.344"), *(open_topped or exposed)]
    terms += [Term(-2, "moving target", "A22.612")] if vehicle.moving_target or vehicle.motion else []
    terms += [Term(bonus, "from above", "C7.22")] if (bonus := height_bonus(game, vehicle, origin)) else []
    return _flame(vehicle, origin, terms)


def charge_kill(vehicle: Unit, facing: Aspect, turret: bool, aerial: bool) -> Kill:
    """C7.346: of a DC that has been put where it can do harm."""
    terms = (Term(_CHARGE, "demolition charge", "C7.346"), *armor_terms(vehicle, facing, turret, aerial))
    return Kill(terms, Threat.BLAST, turret, facing, vehicle.brews_up)


def could_kill(game: TacticalGame, attacker: Unit, target: Unit, original: int = 5) -> bool:
    """D2.6: whether a weapon of its own, with a round that never runs out, would destroy or Shock on that DR.

    The shot is taken to come from the target's own hex, and to strike its weakest spot.
    """
    if (here := target.location) is None:
        return False
    roll = DR(original - 1, 1)
    for weapon in attacker.weapons:
        kills = [flamethrower_kill(target, here, False)] if weapon.type.kind is WeaponKind.FT else []
        for ammo in _usual_rounds(game, weapon):
            round = Round(attacker.side, weapon.type, ammo, TargetType.VEHICLE, here, here)
            kills += [kill_of(game, round, target, turret) for turret in (False, True)]
        if not weapon.malfunctioned and any(is_grave(kill.fate(roll)) for kill in kills):
            return True
    return False


def is_grave(fate: Fate) -> bool:
    """D2.6, D5.5: it destroys the vehicle, or may Shock it."""
    return fate.destroys or fate in (Fate.SHOCKED, Fate.POSSIBLE_SHOCK)


def _usual_rounds(game: TacticalGame, weapon: Weapon) -> Iterator[Ammo]:
    type = weapon.type
    if type.kind is WeaponKind.MG and (type.main or not type.mount):
        yield Ammo.AP
    elif type.ordnance and not type.mortar and not (type.carriage and weapon.limbered):
        stock = supplied(type.ordnance.supplies, game.scenario.date)
        yield from (ammo for ammo in KILLING_ROUNDS if stock.get(ammo) == 0)
