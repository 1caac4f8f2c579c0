"""Pack mules (G10). Each stays with one Gun. The times and the table of damage are house values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, cast

from sangar.core.dice import DR
from sangar.core.explain import Preview, Refusal
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.catalog import Kind
from sangar.tactical.ground import Entry
from sangar.tactical.guns.gun_crews import check_gunners
from sangar.tactical.guns.limbering import check_limbered, needs_limbering
from sangar.tactical.guns.siting import check_site, lay
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry import casualties
from sangar.tactical.infantry.aims import Aim, Exposure
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.dismantling import Assemble
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.setup import Place, SettingUp
from sangar.tactical.infantry.weapons import check_free_hands, held
from sangar.tactical.module import Token
from sangar.tactical.modules.cavalry.going import fit_for_horses, on_horseback
from sangar.tactical.modules.cavalry.losses import horse_fate
from sangar.tactical.sided_module import SidedModule
from sangar.tactical.state import Dropped, Phase, State
from sangar.tactical.units import LET_GO, Unit, Weapon

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_NAME = "mules"
_PACKING = "packing a mule"
"""A `Unit.hazard`."""
_WRECKED, _DAMAGED = 6, 4
"""The least dr that does each to the load of a mule that falls."""


class Job(NamedTuple):
    crew: str
    gun: str
    player_turns: int


@dataclass(slots=True)
class PackTrain:
    jobs: tuple[Job, ...] = ()
    issued: bool = False

    def copy(self) -> PackTrain:
        return replace(self)

    def veil(self, side: str | None) -> None:
        self.jobs = tuple(job for job in self.jobs if job.crew.rpartition("-")[0] == side)


def _train(state: State) -> PackTrain:
    return cast(PackTrain, state.slices[_NAME])


def pack_gun(weapon: Weapon) -> bool:
    """G10.2."""
    arm = weapon.type
    return arm.carriage is not None and ("pack" in arm.traits or (arm.mortar and arm.dismantled_portage > 0))


def game_turns(gun: Weapon) -> int:
    assert gun.type.carriage is not None
    return 1 + (gun.type.carriage.manhandling < 10) + (gun.type.carriage.manhandling < 7)


def _load(gun: Weapon, packed: bool) -> None:
    """A mortar comes off in pieces, and any other Gun limbered."""
    gun.packed, gun.dismantled, gun.emplaced = packed, packed or gun.type.dismantled_portage > 0, False
    gun.limbered, gun.acquired = needs_limbering(gun), None


@dataclass(frozen=True, slots=True)
class Pack(Action):
    """Put a Gun on its mule, or take it off. Before play that takes no time."""

    tag = "pack"
    steps = (SettingUp, Rallying)
    needs = "weapons"
    weapon: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Pack]:
        return (cls(weapon.id) for unit in units for weapon in unit.weapons if weapon.mule)

    def check(self, game: TacticalGame, side: str) -> tuple[Unit, Weapon]:
        crew, gun = held(game, side, self.weapon)
        game.own(side, [crew.id])
        if not gun.mule or crew.hidden_at:
            raise Refusal(f"The {gun.type.name} has no mule at hand.", "G10.1")
        if crew.location and not fit_for_horses(game.ground, crew.location):
            raise Refusal("No mule can stand there.", "G10.1")
        if crew.location and gun.packed and not gun.type.dismantled_portage:
            check_site(game, gun.type, crew.location)
        if game.state.phase is Phase.SET_UP:
            return crew, gun
        if crew.location is None or game.state.attacker != game.scenario.moves_first:
            raise Refusal("That work begins on the map, in the first Rally Phase of a Game Turn.", "G10.11")
        check_gunners(crew)
        check_free_hands(game, crew, "", "G10.11")
        if crew.type.kind is not Kind.CREW or gun.side != side:
            raise Refusal("Only a crew of the Gun's own side packs or unpacks it.", "G10.11")
        if gun.type.dismantled_portage and not gun.dismantled:
            raise Refusal(f"The {gun.type.name} must first be dismantled.", "G10.2")
        check_limbered(gun)
        return crew, gun

    def preview(self, game: TacticalGame, plan: tuple[Unit, Weapon]) -> Preview:
        gun, turns = plan[1], game_turns(plan[1])
        summary = f"Unpack the {gun.type.name} from its mule" if gun.packed else f"Pack the {gun.type.name} on its mule"
        if game.state.phase is Phase.SET_UP:
            return Preview(summary)
        note = "Meanwhile the crew is TI and in Hazardous Movement. A pin or a break undoes the work (G10.11)."
        return Preview(f"{summary}: {turns} Game Turn{'s' * (turns > 1)}", notes=(note,))

    def run(self, game: TacticalGame, side: str, plan: tuple[Unit, Weapon]) -> None:
        crew, gun = plan
        if game.state.phase is Phase.SET_UP:
            _load(gun, not gun.packed)
            gun.dismantled, gun.limbered = gun.packed, gun.limbered and gun.packed
            return
        crew.acted, crew.ti, crew.hazard = "pack", True, _PACKING
        _train(game.state).jobs += (Job(crew.id, gun.id, 2 * game_turns(gun)),)
        reveal_if_seen(game, [crew], "it set to work on a mule")
        deed = f"starts to {'unpack' if gun.packed else 'pack'} the {gun.type.name}"
        game.tell("horses", [crew], deed, secret=True, rule="G10.11")


def _at_work(state: State, job: Job) -> tuple[Unit, Weapon] | None:
    crew = state.units.get(job.crew)
    gun = next((each for each in crew.weapons if each.id == job.gun), None) if crew else None
    return (crew, gun) if crew and gun and gun.mule and crew.good_order and not crew.pinned else None


class Mules(SidedModule):
    name = _NAME
    actions = (Pack,)
    slice_type = PackTrain

    def describe(self) -> str:
        return f"{self.whom} has a mule for each medium mortar and pack Gun. Those that enter arrive packed (G10)."

    def veto(self, game: TacticalGame, side: str, action: Action) -> None:
        if isinstance(action, Assemble) and held(game, side, action.weapon)[1].packed:
            raise Refusal("It must first be unpacked from its mule.", "G10.2")
        if isinstance(action, Place) and game.ground.holds(action.at) and not fit_for_horses(game.ground, action.at):
            units = [unit for unit in game.state.living(action.units) if unit.side == side]
            if any(weapon.packed for unit in units for weapon in unit.weapons):
                raise Refusal("No mule can stand there.", "G10.1")

    def settling(self, game: TacticalGame) -> None:
        state, train = game.state, _train(game.state)
        if not train.issued:
            train.issued = True
            for unit in [unit for unit in state.units.values() if self.holds_for(unit.side) and unit.on_foot]:
                for gun in filter(pack_gun, unit.weapons):
                    gun.mule = True
                    if unit.force is not None and game.scenario.forces[unit.force].entry:
                        _load(gun, True)
        for job in train.jobs:
            if work := _at_work(state, job):
                work[0].ti, work[0].hazard = True, _PACKING
                continue
            train.jobs = tuple(each for each in train.jobs if each != job)
            if crew := state.units.get(job.crew):
                crew.hazard = ""
                game.tell("horses", [crew], "has to give up its work on the mule", secret=True, rule="G10.11")

    def phase_ending(self, game: TacticalGame) -> Procedure[None]:
        train = _train(game.state)
        if game.state.phase is not Phase.CLOSE_COMBAT:
            return
        done = [job for job in train.jobs if job.player_turns == 1]
        train.jobs = tuple(job._replace(player_turns=job.player_turns - 1) for job in train.jobs if job not in done)
        for crew, gun in filter(None, (_at_work(game.state, job) for job in done)):
            _load(gun, not gun.packed)
            deed = f"has {'packed' if gun.packed else 'unpacked'} the {gun.type.name}"
            game.tell("horses", [crew], deed, secret=True, rule="G10.11")
            if gun.on_carriage:
                yield from lay(game, crew, gun)

    def entry(self, game: TacticalGame, crossing: Crossing, entry: Entry) -> Entry:
        laden = any(weapon.packed for unit in crossing.units if unit.good_order for weapon in unit.weapons)
        if laden and crossing.manner != "exit":
            on_horseback(game.ground, crossing, entry)  # the men set the pace, but only where a mule can go
        return entry

    def leaving(self, game: TacticalGame, units: Sequence[Unit], to: Location | None) -> None:
        for unit in units:
            for gun in [each for each in unit.weapons if each.mule and to]:
                barred = to is not None and not fit_for_horses(game.ground, to)
                if gun.packed and (barred or not unit.good_order):
                    game.tell("drop", [unit], f"leaves the mule with the {gun.type.name}", rule="G10.1")
                    casualties.drop(game, unit, gun)
                    gun.falling = LET_GO
                elif barred:
                    game.tell("horses", [unit], "has to turn its mule loose", secret=True, rule="G10.1")
                    gun.mule = False

    def struck(
        self,
        game: TacticalGame,
        place: Location,
        aims: Sequence[Aim],
        targets: Mapping[Exposure, Sequence[Unit]],
        roll: DR,
        cowering: int,
    ) -> Procedure[None]:
        """A13.511: the roll that falls on a crew falls on its mule too, on the vehicle line."""
        fallen = [each.weapon for each in game.state.dropped if each.location == place and each.weapon.falling]
        for aim in aims:
            units = [unit for unit in targets.get(aim.exposure, ()) if unit.on_foot]
            guns = [weapon for unit in units for weapon in unit.weapons]
            guns += [] if all(map(game.state.alive, units)) else fallen
            bare = aim._replace(drm=tuple(term for term in aim.drm if term.rule not in ("C11.2", "C11.5")))
            for gun in guns:
                if gun.mule and horse_fate(bare, roll, cowering) != "unharmed":
                    yield from _lose_mule(game, place, gun, units)

    def tokens(self, state: State) -> Iterator[Token]:
        carried = [
            Dropped(unit.location, each) for unit in state.units.values() if unit.location for each in unit.weapons
        ]
        for place, gun in (*carried, *state.dropped):
            if gun.mule:
                title = f"A mule that {'carries' if gun.packed else 'can carry'} the {gun.type.name} (G10)."
                yield Token("horses", place, "Packed" if gun.packed else "Mule", title, gun.side)


def _lose_mule(game: TacticalGame, place: Location, gun: Weapon, units: Sequence[Unit]) -> Procedure[None]:
    gun.mule = False
    game.log("horses", f"A mule falls in {game.map.name(place)}", side=gun.side, place=place, rule="G10.4")
    if not gun.packed:
        return
    _load(gun, False)
    die = yield from game.roll_die(game.state.enemy(gun.side), "Damage to the mule's load")
    gun.malfunctioned |= die >= _DAMAGED
    outcome = "Destroyed" if die >= _WRECKED else "Malfunctions" if die >= _DAMAGED else "Unharmed"
    text = "Its load checks for damage (house table)"
    game.log("roll", text, side=gun.side, place=place, dice=(die,), outcome=outcome, rule="G10.4")
    if die >= _WRECKED:
        game.state.dropped = [each for each in game.state.dropped if each.weapon is not gun]
        for unit in units:
            unit.weapons = [each for each in unit.weapons if each is not gun]
