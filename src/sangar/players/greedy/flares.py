"""Starshells and IR: light is worth the fire that it opens to friends, less what it takes from them or gives away."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

from sangar.core.dice import FACES
from sangar.core.hexes import Hex, Location, distance, neighbours
from sangar.core.procedure import Command
from sangar.players.tactics.goals import Purpose, goals_of
from sangar.players.tactics.situation import Situation
from sangar.tactical.artillery.batteries import Stage
from sangar.tactical.artillery.mission import BatteryStep
from sangar.tactical.infantry.movement import moving_stacks
from sangar.tactical.modules.night import lookouts
from sangar.tactical.modules.night.battery_rounds import CallForIR, PlaceIR, observer_launcher
from sangar.tactical.modules.night.cloaks import cloaked
from sangar.tactical.modules.night.dark import dark
from sangar.tactical.modules.night.fixed_lines import FireOnFixedLine
from sangar.tactical.modules.night.flares import Flares
from sangar.tactical.modules.night.light import flashing, illuminated, open_sky
from sangar.tactical.modules.night.lobbing import Launcher, Lob, Method, placements
from sangar.tactical.modules.night.mortar_rounds import FireIR, ready_mortars
from sangar.tactical.modules.night.starshells import FireStarshell, may_fire_starshell, usage
from sangar.tactical.state import Phase, State
from sangar.tactical.units import Fired, Unit

_WORTH_IT = 0.25
"""In FP, as are the next three."""
_SECRET, _MORTAR_FIRE, _HEAVY = 4.0, 2.0, 10.0
"""What it costs to come out of hiding or a Cloak, and to use up a mortar. What a Gun or a battery is worth."""
_STRIDE = 3
"""How far the enemy is expected to come before he is fired at."""
_HIS_FIRE = {Phase.PREP_FIRE: 0.8, Phase.MOVEMENT: 0.3, Phase.DEFENSIVE_FIRE: 0.4}
"""What the enemy's fire counts for in the rest of the Player Turn, beside the side's own."""


class _Duel(NamedTuple):
    """Two places that would see each other by day, with the fire that each could bring on the other."""

    friend: Location
    enemy: Location
    ours: float
    theirs: float


def _fire(units: Sequence[Unit], gap: int) -> float:
    def share(reach: int) -> float:
        return 2 if gap <= 1 else 1 if gap <= reach else 0.5 if gap <= 2 * reach else 0

    found = 0.0
    for unit in units:
        if unit.fighting and unit.fired in (None, Fired.FIRST):
            found += unit.type.firepower * share(unit.range) * (0.5 if unit.fired else 1)
        for weapon in unit.weapons if unit.fighting else ():
            arm = weapon.type
            if not (weapon.fired or weapon.malfunctioned or weapon.dismantled):
                heavy = arm.contact or (arm.ordnance and arm.ordnance.calibre and gap <= (arm.range or gap))
                found += (
                    _HEAVY * (1 if arm.contact or not arm.portage else 0.4)
                    if heavy
                    else arm.firepower * share(arm.range)
                )
    return found


class _Scene:
    """Who could fire on whom, under each light."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.game = situation, situation.game
        self.nvr = dark(situation.state).nvr or 0
        state, ground = situation.state, situation.seat.ground
        own = {place: units for place in sorted(state.stacks) if (units := state.friends_at(place, situation.side))}
        marching = state.phase is Phase.PREP_FIRE and any(goal.purpose is Purpose.TAKE for goal in goals_of(situation))
        weight, guns = _HIS_FIRE[state.phase] * (1.5 if marching else 1), dict(situation.batteries)
        self.duels: list[_Duel] = []
        for place, start in self._expected(list(own)).items():
            for friend, units in own.items():
                if friend != place and not ground.line(friend, place).blocked:
                    gap, battery = distance(friend.hex, place.hex), guns.get(start)
                    his = sum(gun.firepower * (gap <= gun.range) for gun in battery.guns) if battery else 0
                    ours = _fire(units, gap) / (1 + ground.at(place).tem / 2)
                    self.duels.append(_Duel(friend, place, ours, weight * his / (1 + ground.at(friend).tem / 2)))
        places = dict.fromkeys(place for duel in self.duels for place in duel[:2])
        self.lit = frozenset(place for place in places if illuminated(self.game, place))
        self.unlit = [place for place in places if place not in self.lit and open_sky(self.game, place)]
        self.flashes = frozenset(place for place in places if flashing(state, place))
        self._balance = cache(self._weigh)
        self.gain, self._expected_gain = cache(self._gain), dict[tuple[Method, Hex, bool], float]()

    def _expected(self, friends: Sequence[Location]) -> dict[Location, Location]:
        """Where the enemy will be when he can be fired at, each with where he is."""
        state, hexes = self.situation.state, self.situation.seat.map.hexes
        places = {place: place for place in self.situation.enemies}
        if state.phase is not Phase.MOVEMENT or not friends:
            return places
        for place in [each.pace.at for each in moving_stacks(state)] or list(places):
            if place in self.situation.enemies and not all(unit.broken for unit in self.situation.enemies[place]):
                hex, goal = place.hex, min(friends, key=lambda friend: distance(friend.hex, place.hex)).hex
                for _ in range(min(_STRIDE, distance(hex, goal) - 1)):
                    hex = min((distance(each, goal), each) for each in neighbours(hex) if each in hexes)[1]
                places.setdefault(Location(hex), place)
        return places

    def _weigh(self, lit: frozenset[Location]) -> float:
        def seen(viewer: Location, target: Location) -> float:
            near = viewer not in lit and distance(viewer.hex, target.hex) <= self.nvr
            return 1 if target in lit or near else 0.5 * (target in self.flashes)

        ours, theirs = dict[Location, float](), dict[Location, float]()
        for friend, enemy, out, _ in self.duels:
            ours[friend] = max(ours.get(friend, 0), out * seen(friend, enemy))
        for friend, enemy, _, back in self.duels:
            shown = max(seen(enemy, friend), 0.5 * bool(ours[friend]))  # whoever has a shot will leave a Gunflash
            theirs[enemy] = max(theirs.get(enemy, 0), back * shown)
        return sum(ours.values()) - sum(theirs.values())

    def _gain(self, hex: Hex, reach: int) -> float:
        more = [place for place in self.unlit if distance(place.hex, hex) <= reach]
        return self._balance(self.lit.union(more)) - self._balance(self.lit) if more else 0

    def best(self, launcher: Launcher) -> tuple[float, Method, Location]:
        """The placement of the greatest expected gain."""
        found: tuple[float, Method, Location] = (0, "own-hex", launcher.eye.at)
        for method, at in placements(self.game, launcher) if self.unlit else ():
            if (value := self._expected_gain.get(key := (method, at.hex, launcher.ir))) is None:
                lob = Lob(launcher, method, at.hex, at)
                reach = lob.flare.reach
                value = sum(chance * self.gain(hex, reach) for hex, chance in lob.landings().items())
                self._expected_gain[key] = value
            found = (value, method, at) if value > found[0] else found
        return found


def _secret(state: State, unit: Unit) -> bool:
    return unit.hidden_at is not None or cloaked(state, unit)


def light(situation: Situation) -> Iterator[Command]:
    """The likeliest to help goes first, since a hex has one try and each flare changes what the next is worth."""
    if not situation.seat.module(Flares):
        return
    game, state = situation.game, situation.game.state
    own = [unit for _, unit in sorted(state.units.items()) if unit.side == situation.side]
    firers = [unit for unit in own if may_fire_starshell(game, unit)]
    mortars = [each for unit in own for each in ready_mortars(game, unit)]
    if not (situation.enemies and (firers or mortars)):
        return
    scene, wishes = _Scene(situation), list[tuple[float, Command]]()
    for unit in firers:
        value, method, at = scene.best(Launcher(lookouts.eye_of(state, unit)))
        value -= _SECRET * _secret(state, unit)
        if value > _WORTH_IT:
            wishes.append((value * usage(unit).value / len(FACES), FireStarshell(unit.id, method, at)))
    for gunner, launcher in mortars:
        value, method, at = scene.best(launcher)
        if (value := value - _MORTAR_FIRE - _SECRET * _secret(state, gunner.unit)) > _WORTH_IT:
            spotter = "" if gunner.eye is gunner.unit else gunner.eye.id
            wishes.append((value / 2 - bool(spotter), FireIR(gunner.weapon.id, method, at, spotter)))
    yield from (command for _, command in sorted(wishes, key=lambda wish: -wish[0]))


def fixed_lines(situation: Situation) -> Iterator[Command]:
    """A gun that sees nobody sweeps its Bore Sighted line, if the enemy is about to cross it."""
    if not situation.seat.module(Flares) or situation.state.phase is not Phase.MOVEMENT:
        return
    game, seat = situation.game, situation.seat
    for stack in situation.friends.values():
        for command in seat.candidates(FireOnFixedLine, [unit.id for unit in stack]):
            if seat.allows(command):
                lane, eye = seat.plan(command).lane, lookouts.eye_of(situation.state, stack[0])
                gaps = [distance(at.hex, place.hex) for at in lane.places for place in situation.enemies]
                close = any(distance(eye.at.hex, place.hex) <= eye.nvr + _STRIDE for place in situation.enemies)
                seen = any(lookouts.sees(game, eye, place) for place in situation.enemies)
                if min(gaps, default=_STRIDE) < _STRIDE and not (seen or close):
                    yield command


def call_for_ir(situation: Situation) -> Iterator[Command]:
    """By an observer who has no mission under way, and nobody in sight to shell."""
    net = cast(BatteryStep, situation.state.steps[-1]).net(situation.state)
    if not net.battery.ir or net.stage in (Stage.SR, Stage.SECOND) or not situation.seat.allows(CallForIR()):
        return
    launcher = observer_launcher(situation.game, net)
    busy = net.battery.missions and lookouts.known_to(situation.game, launcher.eye)
    if not busy and _Scene(situation).best(launcher)[0] > _WORTH_IT:
        yield CallForIR()


def place_ir(situation: Situation) -> Iterator[Command]:
    net = cast(BatteryStep, situation.state.steps[-1]).net(situation.state)
    value, method, at = _Scene(situation).best(observer_launcher(situation.game, net))
    if value > 0:
        yield PlaceIR(method, at)
