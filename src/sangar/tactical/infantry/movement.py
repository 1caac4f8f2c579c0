"""The Movement Phase (A4), and the windows that it opens for Defensive First Fire (A8.1)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from sangar.core.explain import Refusal, Term, number, total
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.hooks.fire import FireHooks
from sangar.tactical.hooks.movement import MovementHooks
from sangar.tactical.infantry.allowance import WOUNDED_MF, allowance_at
from sangar.tactical.infantry.arrival import arrive
from sangar.tactical.infantry.berserk_charge import charging_stack, end_charges, must_charge
from sangar.tactical.infantry.halts import come_to_rest, pin_after_minimum_move, pin_the_wounded
from sangar.tactical.infantry.pace import Pace, Waypoint
from sangar.tactical.infantry.residual import meet_residual
from sangar.tactical.infantry.strides import (
    can_dash_on,
    can_go_on,
    check_together,
    entry_hexes,
    may_halt,
)
from sangar.tactical.infantry.watchers import may_be_fired_on, possible_firers
from sangar.tactical.state import State
from sangar.tactical.step import Step
from sangar.tactical.units import Unit, ids, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def catch_breath(game: TacticalGame) -> None:
    """A4.51: last turn's CX comes off, but bars Double Time."""
    for unit in game.state.on_map(game.state.attacker):
        unit.winded, unit.cx = unit.cx, False


def end_movement(game: TacticalGame) -> None:
    game.state.residuals = ()
    end_charges(game)
    for unit in game.state.units.values():
        unit.winded, unit.shed = False, 0
        for weapon in unit.weapons:
            weapon.relayed = False
    for _, weapon in game.state.dropped:
        weapon.relayed = False


def held_back(unit: Unit) -> Refusal | None:
    """Why a unit can neither move nor advance."""
    if unit.broken:
        return Refusal(f"{unit.label} is broken: it can only rout.", "A10.4")
    if unit.pinned:
        return Refusal(f"{unit.label} is pinned.", "A7.8")
    if unit.ti:
        return Refusal(f"{unit.label} is TI.", "A4.8")
    return Refusal(f"{unit.label} is locked in Melee.", "A11.15") if unit.melee else None


def free_to_go(game: TacticalGame, side: str) -> list[Unit]:
    return [
        unit
        for unit in game.state.units.values()
        if unit.side == side and not (unit.acted or unit.broken or unit.pinned or unit.melee or unit.ti)
        if unit.location or entry_hexes(game, unit)
    ]


def still_to_enter(units: Sequence[Unit]) -> list[str]:
    waiting = [unit for unit in units if unit.location is None]
    return [f"Still off the map: {labels(waiting)}."] if waiting else []


class Lull(NamedTuple):
    """A stack that has made the one step of its Assault Move. Until another moves, it may spend MF where it is."""

    units: tuple[str, ...]
    pace: Pace
    shots: tuple[str, ...]
    residual_faced: int
    trail: tuple[Waypoint, ...] = ()


@dataclass(slots=True)
class Movement(Step):
    tag = "movement"
    done = "End movement"
    lull: Lull | None = None
    charging: tuple[str, ...] = ()
    """The berserk units that have a charge to make, which come first (A15.43)."""
    designating: bool = False
    """Several deeds that share their MF are being done, and the DEFENDER waits for the last (A4.2)."""
    keeping_rof: bool = False
    """The DEFENDER has said that he will give up no ROF for Residual FP in this phase (A8.23)."""
    closing: bool = False
    """The ATTACKER has ended it, and the moves that he could not leave out are being made for him."""

    def resume(self, game: TacticalGame) -> None:
        if self.closing:
            if not any(module.wind_up(game) for module in game.hooked[MovementHooks.wind_up]):
                game.state.steps.pop()
            return
        if not [unit for unit in game.state.units.values() if unit.berserk]:
            self.charging = ()
            return
        free = [unit for unit in free_to_go(game, self.side) if unit.berserk and not unit.has_fired]
        stacks = {ids(stack := charging_stack([unit], free)): stack for unit in free}
        able = [each for each, stack in stacks.items() if must_charge(game, stack, starting_pace(game, stack))]
        self.charging = tuple(id for each in able for id in each)

    def check_finish(self, game: TacticalGame) -> None:
        if self.charging:
            raise Refusal(f"{labels(game.state.living(self.charging))} must charge first, being berserk.", "A15.43")

    def prompt(self, game: TacticalGame) -> str:
        if self.charging:
            return f"Berserk units charge before anybody else moves: {labels(game.state.living(self.charging))}."
        return "Pick units to move, then where they go. One stack finishes before the next starts."

    def actors(self, game: TacticalGame) -> list[Unit]:
        if self.charging:
            return game.state.living(self.charging)
        fresh = [unit for unit in free_to_go(game, self.side) if not (unit.fired or unit.manned or unit.opportunity)]
        return fresh + game.state.living(self.lull.units) if self.lull else fresh

    def veil(self, side: str | None, mask: Callable[[str], str]) -> None:
        self.lull = self.lull._replace(shots=()) if self.lull and side == self.side else None

    def warnings(self, game: TacticalGame) -> list[str]:
        return [*still_to_enter(self.actors(game)), *self._outstanding(game)]

    def _outstanding(self, game: TacticalGame) -> list[str]:
        return [line for module in game.hooked[MovementHooks.outstanding] for line in module.outstanding(game)]

    def finish(self, game: TacticalGame) -> None:
        if self._outstanding(game):
            self.closing, self.lull = True, None
            game.state.steps.append(self)


@dataclass(slots=True)
class Moving(Step):
    """A stack in mid-move. When it splits, those who wait their turn are a step below those who go on."""

    tag = "moving"
    done = "End this move"
    afoot: ClassVar[bool] = True
    """Its `pace` is that of Infantry or Cavalry."""
    units: tuple[str, ...]
    pace: Pace
    shots: tuple[str, ...] = ()
    """Each unit and weapon that has fired on it in this Location, once per shot."""
    residual_faced: int = 0
    beyond: Pace | None = None
    """While it is at the corner of a rowhouse or climbing out of a foxhole, its pace once it has gone on."""
    impulse: bool = False
    """It is one of several that have just moved at once, and is only here to be fired at (D14.3)."""
    stopping: tuple[str, ...] = ()
    """Those whose move ends once the DEFENDER has had his chance."""
    trail: tuple[Waypoint, ...] = ()
    """In a game with vehicles, where it began and where it has spent its MF since (D2.401)."""

    def prompt(self, game: TacticalGame) -> str:
        movers = self.actors(game)
        left = total(allowance_at(game, movers, self.pace, road=False)) - self.pace.spent if movers else 0
        road = ", and 1 more by road" if self.pace.all_road and self.pace.exposed and left >= 0 else ""
        ending = refusal.reason if (refusal := self._compulsion(game)) else "Go on, or end this move."
        return f"{labels(movers)}: {number(max(0, left))} MF left{road}. {ending}"

    def present(self, game: TacticalGame) -> list[Unit]:
        """Those who can be shot at, including any just broken or pinned."""
        units, at = game.state.units, self.pace.at
        return [units[id] for id in self.units if id in units and units[id].location == at]

    def actors(self, game: TacticalGame) -> list[Unit]:
        able = [unit for unit in self.present(game) if not (unit.broken or unit.pinned or unit.melee or unit.ti)]
        return [unit for unit in able if unit.id not in self.stopping] if self.stopping else able

    def halt(self) -> None:
        """End the move, once the DEFENDER has had his chance to fire."""
        self.pace = replace(self.pace, over=True)

    def resume(self, game: TacticalGame) -> Procedure[None]:
        if self.impulse:
            game.state.steps.pop()
            return
        yield from self._shed_the_halted(game)
        if self.beyond and self.actors(game):
            yield from self._round_the_corner(game, self.beyond)
            if game.state.steps[-1] is self:
                yield from self._shed_the_halted(game)

    def _round_the_corner(self, game: TacticalGame, beyond: Pace) -> Procedure[None]:
        assert beyond.at is not None
        units, before = self.actors(game), replace(self.pace, corners=())
        self.pace, self.beyond, self.shots, self.residual_faced = beyond, None, (), 0
        cost = (Term(beyond.spent_here, game.ground.at(beyond.at).name, game.ground.at(beyond.at).rule),)
        yield from arrive(game, self, units, before, cost, f"moves to {game.map.name(beyond.at)}")
        yield from draw_fire(game, self)

    def _shed_the_halted(self, game: TacticalGame) -> Procedure[None]:
        self._loose_the_berserk(game)
        if self.pace.spent > WOUNDED_MF + self.pace.all_road and not (self.pace.minimum or self.pace.horsed):
            pin_the_wounded(game, self.actors(game), self.pace)
        movers = self.actors(game)
        halted = [unit for unit in self.present(game) if unit not in movers] if len(movers) < len(self.units) else []
        game.irreversible |= any(unit.veiled for unit in halted)  # the enemy sees a "?" fall out of the move
        if self.pace.over or self.pace.crept or not movers:
            game.state.steps.pop()
            if movers and not self.pace.over and isinstance(phase := game.state.steps[-1], Movement):
                phase.lull = Lull(ids(movers), self.pace, self.shots, self.residual_faced, self.trail)
            yield from self.finish(game)
        elif len(movers) < len(self.units):
            self.units, self.stopping = ids(movers), ()
            yield from come_to_rest(game, halted, self.pace)

    def _loose_the_berserk(self, game: TacticalGame) -> None:
        """A4.61, A4.63, A12.15: a unit that has just gone berserk is not bound by how its move was to end."""
        pace = self.pace
        if not (pace.assault or pace.dash or pace.over) or pace.minimum or pace.quarry or self.beyond:
            return
        if berserk := ids([unit for unit in self.actors(game) if unit.berserk]):
            self.units = tuple(id for id in self.units if id not in berserk)
            loose = replace(self, units=berserk, pace=replace(pace, assault=False, dash=(), over=False))
            game.state.steps.insert(-1, loose)

    def check_finish(self, game: TacticalGame) -> None:
        if refusal := self._compulsion(game):
            raise refusal

    def _compulsion(self, game: TacticalGame) -> Refusal | None:
        movers = self.actors(game)
        if self.pace.corners and self._must_go_on(game):
            return Refusal("It cannot stop in bypass: go on, or enter the obstacle.", "A4.32")
        if self.pace.dashing and movers and can_dash_on(game, movers, self.pace):
            return Refusal(f"The Dash must go on to {game.map.name(self.pace.dash[2])}.", "A4.63")
        if any(unit.berserk and must_charge(game, charging_stack([unit], movers), self.pace) for unit in movers):
            return Refusal("A berserk unit charges on while it can.", "A15.431")
        return None

    def _must_go_on(self, game: TacticalGame) -> bool:
        movers = self.actors(game) if self.pace.corners else []
        if not movers or may_halt(game, movers, self.pace) or not can_go_on(game, movers, self.pace):
            return False
        return any(self._may_step(game, units) for units in (movers, *([unit] for unit in movers)))

    def _may_step(self, game: TacticalGame, units: Sequence[Unit]) -> bool:
        """MF alone do not tell: wire can part a stack, and an imagined leader may hold more than he can lift."""
        try:
            check_together(game, units)
            _check_left_behind(game, self, units)
        except Refusal:
            return False
        return can_go_on(game, units, self.pace)

    def finish(self, game: TacticalGame) -> Procedure[None]:
        present = self.present(game)
        if self.pace.minimum:
            pin_after_minimum_move(game, present)
        yield from come_to_rest(game, present, self.pace)

    def bypassing(self) -> tuple[str, ...]:
        return self.units if self.pace.corners else ()

    def adopt(self, parent: Unit, child: Unit) -> None:
        if parent.id in self.units:
            self.units += (child.id,)

    def veil(self, side: str | None, mask: Callable[[str], str]) -> None:
        self.units = tuple(sorted({mask(id) for id in self.units}))
        self.stopping = tuple(sorted({mask(id) for id in self.stopping}))
        if side in (None, self.side):
            self.shots = ()


@dataclass(slots=True)
class FireWindow(Step):
    """The DEFENDER's chance to fire at one expenditure of MF."""

    tag = "fire-window"
    done = "Hold fire"
    unseen: bool = False
    """Nobody can fire at the stack."""

    def incidental(self) -> bool:
        return self.unseen

    def prompt(self, game: TacticalGame) -> str:
        if self.unseen:
            return "The enemy is moving where you cannot see him. Pick a unit to act, or hold your fire."
        where = ", ".join(game.map.name(each.pace.at) for each in moving_stacks(game.state) if each.pace.at) or "sight"
        return f"The enemy is moving in {where}. Fire at him, or hold your fire."

    def actors(self, game: TacticalGame) -> list[Unit]:
        paces = [moving.pace for moving in moving_stacks(game.state)]
        if not (game.options.free_los and paces) or game.invited(self.side, eager=True):
            return [unit for unit in game.state.on_map(self.side) if unit.fighting]
        return possible_firers(game, self.side, paces)

    def resume(self, game: TacticalGame) -> None:
        if not any(moving.present(game) for moving in moving_stacks(game.state)):
            game.state.steps.pop()


def moving_stacks(state: State) -> list[Moving]:
    """Those that the DEFENDER may fire at now: one stack, or in an impulse one for each Location."""
    stacks = [step for step in state.steps if isinstance(step, Moving)]
    if len(stacks) < 2:
        return stacks
    return [step for step in stacks if step.impulse and step.afoot == stacks[-1].afoot] or stacks[-1:]


def moving_at(state: State, place: Location | None) -> Moving | None:
    return next((step for step in moving_stacks(state) if step.pace.at == place), None)


def _under_way(step: Step, units: Sequence[Unit]) -> Moving | Lull | None:
    if isinstance(step, Movement):
        return step.lull if step.lull and all(unit.id in step.lull.units for unit in units) else None
    return step if isinstance(step, Moving) else None


@lru_cache(maxsize=1 << 12)
def _at_rest(at: Location | None, crest: int | None, dug_in: bool) -> Pace:
    return Pace(at, crest=crest, dug_in=dug_in)


def starting_pace(game: TacticalGame, units: Sequence[Unit]) -> Pace:
    pace = _at_rest(units[0].location, units[0].crest, units[0].dug_in)
    for module in game.hooked[MovementHooks.first_pace]:
        pace = module.first_pace(game, units, pace)
    return pace


def pace_of(game: TacticalGame, units: Sequence[Unit]) -> Pace:
    """How far these units have got, if they are the ones who may spend MF now."""
    step = _under_way(top := game.state.steps[-1], units)
    if isinstance(top, Moving) and not top.afoot:
        raise Refusal("The vehicle that is moving must finish first.", "A4.2")
    if isinstance(top, Movement) and top.charging and any(unit.id not in top.charging for unit in units):
        top.check_finish(game)
    for unit in units:
        if refusal := held_back(unit):
            raise refusal
        if step:
            if unit.id not in step.units:
                raise Refusal("The stack that is moving must finish first.", "A4.2")
        elif unit.acted:
            raise Refusal(f"{unit.label} has already moved.", "A4.2")
        elif unit.has_fired:
            raise Refusal(f"{unit.label} fired in the Prep Fire Phase.", "A3.3")
        elif unit.opportunity:
            raise Refusal(f"{unit.label} is waiting for its Opportunity Fire.", "A7.25")
    if step is None:
        return starting_pace(game, units)
    if (
        isinstance(step, Moving)
        and len(units) < len(step.units)
        and any(unit.single_man and not unit.berserk for unit in units)
    ):
        _check_left_behind(game, step, units)
    return step.pace


def _check_left_behind(game: TacticalGame, moving: Moving, going: Sequence[Unit]) -> None:
    """A4.12, A4.42: a SMC stays with those who have used his help, or who need it to get out of bypass."""
    pace, stack = moving.pace, moving.actors(game)
    rest = [unit for unit in stack if unit not in going]
    if not rest:
        return
    alone, helped = (total(allowance_at(game, units, pace)) for units in (rest, stack))
    if alone < min(pace.spent, helped):
        raise Refusal(f"{labels(rest)} could not have come this far unaided: the stack must stay together.", "A4.12")
    if pace.corners and not can_go_on(game, rest, pace) and can_go_on(game, stack, pace):
        raise Refusal(f"That would leave {labels(rest)} stranded in bypass.", "A4.32")


def take_pace(game: TacticalGame, units: Sequence[Unit], pace: Pace) -> Moving:
    """Make these units the moving stack."""
    steps = game.state.steps
    moving, step = Moving(units[0].side, ids(units), pace), steps[-1]
    if (before := _under_way(step, units)) and pace.at == before.pace.at:
        moving.shots, moving.residual_faced = before.shots, before.residual_faced
    if game.scenario.mechanized:
        moving.trail = _trail(before, units[0].location, pace)
    if isinstance(step, Moving):
        step.units = tuple(id for id in step.units if id not in moving.units)
        if not step.units:
            steps.pop()
    elif isinstance(step, Movement):
        step.lull = None
    steps.append(moving)
    for unit in units:
        unit.acted = "move"
    return moving


def _trail(before: Moving | Lull | None, origin: Location | None, pace: Pace) -> tuple[Waypoint, ...]:
    trail = before.trail if before and before.trail else (Waypoint(origin, (), 0),)
    cost = pace.spent - (before.pace.spent if before else 0)
    return (*trail, Waypoint(pace.at, pace.corners, cost)) if cost > 0 else trail


def set_off(
    game: TacticalGame, units: list[Unit], pace: Pace, to: Location | None, assault: bool = False
) -> Procedure[list[Unit]]:
    """Those who get out of their Location, which may be a minefield. The move of the others ends there."""
    if pace.at is None or not game.hooked[MovementHooks.leaving]:
        return units
    pace = pace if pace.assault == assault else replace(pace, assault=assault)
    return (yield from get_out(game, take_pace(game, units, pace), to))


def get_out(game: TacticalGame, moving: Moving, to: Location | None) -> Procedure[list[Unit]]:
    yield from game.leaving(moving.present(game), to)
    if going := moving.actors(game):
        halted = [unit for unit in moving.present(game) if unit not in going]
        moving.units = ids(going)
        yield from come_to_rest(game, halted, moving.pace)
    return going


def draw_fire(game: TacticalGame, *stacks: Moving) -> Procedure[None]:
    """A8.1, A8.22: after MF are spent, Residual FP attacks, and then the DEFENDER may."""
    state = game.state
    if (phase := state.step(Movement)) and phase.designating:
        return
    state.volleys = ()
    for moving in stacks:
        if state.residuals:
            yield from meet_residual(game, moving)
        for module in game.hooked[FireHooks.exposed]:
            if moving.pace.at and moving.present(game):
                yield from module.exposed(game, moving) or ()
    if any(each.pace.at and each.present(game) and may_be_fired_on(game, each, each.pace.at) for each in stacks):
        state.steps.append(FireWindow(state.enemy(stacks[0].side)))
    elif any(module.listening(game, each) for module in game.hooked[MovementHooks.listening] for each in stacks):
        state.steps.append(FireWindow(state.enemy(stacks[0].side), unseen=True))
