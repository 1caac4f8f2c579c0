"""Who may fire, with what and when (A7.35, A7.5, A8.3-.4, A9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sangar.boards.facts import Terrain
from sangar.core.explain import Refusal
from sangar.core.hexes import Location, arcs_holding, distance
from sangar.tactical import sight
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.state import Phase
from sangar.tactical.units import Fired, Unit, Weapon, best_leader

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

UNDIRECTED_RANGE = 16


class Piece(NamedTuple):
    """A unit's own firepower, or one weapon's."""

    unit: Unit
    weapon: Weapon | None
    origin: Location
    range: int
    again: bool = False
    """It is firing on after First Fire, at half strength."""
    protective: bool = False
    """Final Protective Fire."""
    assisted: bool = False
    """A second SMC helps to man it."""

    @property
    def id(self) -> str:
        return self.weapon.id if self.weapon else self.unit.id

    @property
    def label(self) -> str:
        return f"{self.weapon.type.name} of {self.unit.label}" if self.weapon else self.unit.label

    @property
    def normal_range(self) -> int:
        return self.weapon.type.range if self.weapon else self.unit.range


class FireGroup(NamedTuple):
    pieces: tuple[Piece, ...]
    directors: tuple[Unit, ...]
    """A leader in each of its Locations, or nobody (A7.531)."""
    members: tuple[Unit, ...]

    @property
    def origins(self) -> tuple[Location, ...]:
        return tuple(dict.fromkeys(piece.origin for piece in self.pieces))


def fire_group(game: TacticalGame, side: str, firers: Sequence[str], target: Location) -> FireGroup:
    """`firers` are the ids of units, for their own firepower or their direction, and of weapons."""
    pieces: list[Piece] = []
    leaders: list[Unit] = []
    chosen = _by_unit(game, side, firers)
    for unit, weapons in chosen:
        if unit.leader:
            weapons = [weapon for weapon in weapons if weapon]
        if weapons:
            pieces += _pieces(game, unit, weapons, target)
        else:
            _check_fit(unit)
            leaders.append(unit)
    if not pieces:
        raise Refusal("A leader has no firepower of his own: add a unit for him to direct.", "A7.53")
    origins = list(dict.fromkeys(piece.origin for piece in pieces))
    _check_chain(game, origins)
    _check_one_volley(game, pieces, target)
    for leader in leaders:
        _check_direction(leader, pieces, origins)
    for index, piece in enumerate(pieces):
        helper = next((each for each in leaders if each.location == piece.origin), None)
        if piece.unit.leader and helper:
            pieces[index] = piece._replace(assisted=True)
            leaders.remove(helper)
    best = [best_leader([leader for leader in leaders if leader.location == origin]) for origin in origins]
    directors = tuple(leader for leader in best if leader) if all(best) else ()
    if not directors and any(piece.range > UNDIRECTED_RANGE for piece in pieces):
        raise Refusal("A machine gun needs a leader's direction to fire beyond 16 hexes.", "A9.4")
    return FireGroup(tuple(pieces), directors, tuple(unit for unit, _ in chosen))


def _by_unit(game: TacticalGame, side: str, firers: Sequence[str]) -> list[tuple[Unit, list[Weapon | None]]]:
    """Each unit with what it fires, None standing for its own firepower."""
    chosen: dict[str, tuple[Unit, list[Weapon | None]]] = {}
    for id in firers:
        unit, weapon = game.state.units.get(id), None
        if unit is None:
            held = ((each, weapon) for each in game.state.units.values() for weapon in each.weapons if weapon.id == id)
            unit, weapon = next(held, (None, None))
        if unit is None or unit.side != side or firers.count(id) > 1:
            raise Refusal("Choose your own units and weapons to fire.")
        chosen.setdefault(unit.id, (unit, []))[1].append(weapon)
    return list(chosen.values())


def _check_fit(unit: Unit) -> Location:
    if unit.location is None or not unit.real:
        raise Refusal("Only a real unit on the map can fire.", "A7.1")
    if unit.broken:
        raise Refusal(f"{unit.label} is broken.", "A10.4")
    if unit.melee:
        raise Refusal(f"{unit.label} is locked in Melee.", "A11.15")
    return unit.location


def _capacity(unit: Unit) -> int:
    """A7.35: how many of its own firepower and its weapons a unit can use."""
    return 2 if unit.type.kind is Kind.SQUAD else 1


def _pieces(
    game: TacticalGame, unit: Unit, weapons: Sequence[Weapon | None], target: Location, whole: bool = True
) -> list[Piece]:
    """One unit's part in an attack. Unless it is the `whole` part, what it leaves out is not held against it."""
    state, origin = game.state, _check_fit(unit)
    if origin != target and state.known_enemies_at(origin, unit.side):
        raise Refusal(f"{unit.label} cannot fire out of a Location that holds a Known enemy.", "A7.212")
    if len(weapons) > _capacity(unit):
        limit = "one weapon and its own FP, or two weapons" if _capacity(unit) == 2 else "a weapon or its own FP"
        raise Refusal(f"{unit.label} can fire only {limit}.", "A7.35")
    markers = _markers(game, unit, weapons)
    range = distance(origin.hex, target.hex)
    again, protective = any(markers), Fired.FINAL in markers
    pieces = [Piece(unit, weapon, origin, range, again, protective) for weapon in weapons]
    if again:
        _check_again(game, pieces, markers, target)
    if protective and whole and len(weapons) < _capacity(unit):
        unused = [piece.weapon for piece in _able(game, unit, target) if piece.weapon and piece.weapon not in weapons]
        if unused:
            raise Refusal("Final Protective Fire must use every machine gun that it can.", "A8.31")
    for piece in pieces:
        if range > 2 * piece.normal_range:
            raise Refusal(f"{piece.label} reaches {2 * piece.normal_range} hexes, not {range}.", "A7.22")
        if piece.weapon:
            _check_weapon(game, piece, piece.weapon, target)
        if (moving := state.step(Moving)) and moving.shots.count(piece.id) >= max(1, int(moving.pace.spent_here)):
            raise Refusal(f"{piece.label} has had a shot for each MF that the target spent there.", "A8.14")
    return pieces


def _markers(game: TacticalGame, unit: Unit, weapons: Sequence[Weapon | None]) -> list[Fired | None]:
    markers = [weapon.fired if weapon else unit.fired for weapon in weapons]
    if game.state.phase is Phase.ADVANCING_FIRE and (
        unit.fired is Fired.PREP or any(each.used and each.fired is not Fired.ADVANCING for each in unit.weapons)
    ):
        raise Refusal(f"{unit.label} fired in the Prep Fire Phase.", "A7.24")
    used = (unit.fired is not None and not unit.leader) + sum(weapon.used for weapon in unit.weapons)
    fresh = [
        weapon for weapon, marker in zip(weapons, markers, strict=True) if not (marker or (weapon and weapon.used))
    ]
    if unit.leader and unit.directed:
        raise Refusal(f"{unit.label} has been directing fire.", "A7.53")
    if fresh and used + len(fresh) > _capacity(unit):
        if unit.side == game.state.attacker or any(fresh):
            raise Refusal(f"{unit.label} has used all the weapons that it can in this Player Turn.", "A7.35")
        # A7.353: a defender that was busy with its weapons still has its own FP for an emergency.
        return [marker if weapon else Fired.FIRST for weapon, marker in zip(weapons, markers, strict=True)]
    return markers


def _check_again(game: TacticalGame, pieces: list[Piece], markers: list[Fired | None], target: Location) -> None:
    phase, (unit, _, origin, range, *_) = game.state.phase, pieces[0]
    if phase is Phase.MOVEMENT and Fired.FINAL in markers:
        if target != origin and range and target not in game.ground.adjacent(origin):
            raise Refusal(f"{unit.label} has Final Fired, and can fire again only at an ADJACENT enemy.", "A8.31")
    elif phase is Phase.MOVEMENT:
        if any(range > piece.normal_range for piece in pieces):
            raise Refusal("Subsequent First Fire reaches only to normal range.", "A8.3")
        for enemy in game.state.known_enemies(unit.side):
            there = enemy.location
            if there and distance(origin.hex, there.hex) < range and sight.sees(game, origin, there):
                raise Refusal(f"{unit.label} has First Fired, and has a nearer enemy in sight.", "A8.3")
    elif phase is Phase.DEFENSIVE_FIRE and Fired.FINAL not in markers:
        if range > 1:
            raise Refusal(f"{unit.label} has First Fired, and can now fire only at an adjacent enemy.", "A8.4")
    else:
        spent = next(piece for piece, marker in zip(pieces, markers, strict=True) if marker)
        raise Refusal(f"{spent.label} has already fired.", "A7.1")


def _check_weapon(game: TacticalGame, piece: Piece, weapon: Weapon, target: Location) -> None:
    if weapon.malfunctioned:
        raise Refusal(f"The {piece.label} has malfunctioned.", "A9.7")
    if weapon.type.heavy and weapon.carried and game.state.phase is Phase.ADVANCING_FIRE:
        raise Refusal(f"The {piece.label} was carried in this turn and is not yet set up.", "A4.41")
    if weapon.arcs and not set(weapon.arcs) & set(arcs_holding(piece.origin.hex, target.hex)):
        raise Refusal(f"The {piece.label} must keep to the covered arc of its first shot.", "A9.21")


def hemmed_in(game: TacticalGame, piece: Piece) -> bool:
    """A9.21: a MMG or HMG in woods, a building or rubble cannot swing round between shots."""
    terrain = game.ground.at(piece.origin)
    enclosed = "rally" in terrain.traits or terrain.terrain in (Terrain.WOODEN_RUBBLE, Terrain.STONE_RUBBLE)
    return enclosed and piece.weapon is not None and piece.weapon.type.heavy


def _check_chain(game: TacticalGame, origins: list[Location]) -> None:
    linked = origins[:1]
    for origin in linked:
        linked += [other for other in origins if other not in linked and other in game.ground.adjacent(origin)]
    if len(linked) < len(origins):
        raise Refusal("A fire group must be a chain of ADJACENT Locations, with a firer in each.", "A7.5")


def _check_one_volley(game: TacticalGame, pieces: list[Piece], target: Location) -> None:
    for origin, shot_at, firers in game.state.volleys:
        if shot_at == target and any(piece.origin == origin and piece.id not in firers for piece in pieces):
            raise Refusal("Units in one Location that fire at one target must all fire together.", "A7.55")


def _check_direction(leader: Unit, pieces: list[Piece], origins: list[Location]) -> None:
    if leader.location not in origins:
        raise Refusal(f"{leader.label} can direct only the fire of his own Location.", "A7.53")
    if leader.pinned:
        raise Refusal(f"{leader.label} is pinned and cannot direct fire.", "A7.831")
    if any(weapon.used for weapon in leader.weapons) or (
        leader.fired in (Fired.PREP, Fired.ADVANCING) and not leader.directed
    ):
        raise Refusal(f"{leader.label} has already fired.", "A7.53")
    if leader.directed and any(piece.origin == leader.location and piece.id not in leader.directed for piece in pieces):
        raise Refusal(f"{leader.label} can direct again only those whom he has directed before.", "A7.53")


def natural_firers(game: TacticalGame, units: Sequence[Unit], target: Location) -> list[tuple[str, ...]]:
    """The likeliest ways for these units to fire: all that is fresh, then with those that must fire again."""
    options: dict[tuple[str, ...], None] = {}
    able = [(unit, _able(game, unit, target)) for unit in units]
    for worst in (0, 1, 2):  # fresh; firing again; Final Protective Fire too
        pieces: list[Piece] = []
        for unit, each in able:
            pieces += [piece for piece in each if piece.again + piece.protective <= worst][: _capacity(unit)]
        if any(not piece.unit.leader for piece in pieces):
            pieces = [piece for piece in pieces if not piece.unit.leader]
        if pieces:
            options[(*(piece.id for piece in pieces), *_natural_leaders(units, pieces))] = None
    return list(options)


def _able(game: TacticalGame, unit: Unit, target: Location) -> list[Piece]:
    """What a unit could fire on its own, the strongest first."""
    pieces = []
    for weapon in (*unit.weapons, *(() if unit.leader else (None,))):
        try:
            pieces += _pieces(game, unit, [weapon], target, whole=False)
        except Refusal:
            continue

    def strength(piece: Piece) -> float:
        firepower = piece.weapon.type.firepower + 0.1 if piece.weapon else unit.type.firepower
        return firepower / (2 if piece.range > piece.normal_range else 1)

    return sorted(pieces, key=strength, reverse=True) if len(pieces) > 1 else pieces


def _natural_leaders(units: Sequence[Unit], pieces: list[Piece]) -> list[str]:
    origins = list(dict.fromkeys(piece.origin for piece in pieces))
    willing = []
    for unit in units:
        if unit.leader and unit.good_order and unit.leadership <= 0 and all(unit is not each.unit for each in pieces):
            try:
                _check_direction(unit, pieces, origins)
            except Refusal:
                continue
            willing.append(unit)
    best = [best_leader([leader for leader in willing if leader.location == origin]) for origin in origins]
    return [leader.id for leader in best if leader] if all(best) else []
