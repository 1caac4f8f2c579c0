"""Carrying out a person's standing orders when the enemy moves in sight."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sangar.core.fire_orders import FireOrder, allotted
from sangar.core.procedure import Command
from sangar.players.prospects import good_heavy_shot, heavy_shots
from sangar.players.tactics.shots import good_odds_shot, shots
from sangar.players.tactics.situation import Situation
from sangar.tactical.action import DONE
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.hidden_setup import Appear
from sangar.tactical.infantry.movement import moving_stacks
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.units import ids


class Verdict(NamedTuple):
    command: Command | None = None
    """A shot, or hidden units coming out to take one, or a pass. With none, the general order decides."""
    ask: bool = False
    spoken_for: frozenset[str] = frozenset()
    """The units that the general order may not use."""


def verdict(game: TacticalGame, side: str, orders: Sequence[FireOrder]) -> Verdict:
    """Whether the person is asked depends only on the hex, and never on who could fire at it."""
    hexes = [moving.pace.at.hex for moving in moving_stacks(game.state) if moving.pace.at]
    own = [unit.id for unit in game.state.units.values() if unit.side == side]
    spoken_for: set[str] = set()
    for order, units in allotted(orders, hexes, own):
        if order.then == "ask":
            return Verdict(ask=True)
        if order.then == "fire" and (command := _shot(game, side, units, order) or _ambush(game, side, units, order)):
            return Verdict(command)
        if not order.units:
            return Verdict(DONE)
        spoken_for.update(units)
    return Verdict(spoken_for=frozenset(spoken_for))


def at_good_odds(game: TacticalGame, side: str, spared: Collection[str]) -> Command:
    """The general order "fire at good odds": the best such shot that puts no firer at risk, or else `DONE`."""
    units = [unit for unit in game.state.on_map(side) if unit.id not in spared]
    return good_heavy_shot(game, side, ids(units)) or good_odds_shot(TacticalSeat(game, side), units)


def _shot(game: TacticalGame, side: str, firers: Collection[str], order: FireOrder) -> Command | None:
    """The best that reaches the odds. No order takes Final Protective Fire or Intensive Fire, or hits friends."""
    least, units = order.odds / 100, [unit for unit in game.state.on_map(side) if unit.id in firers]
    if not units:
        return None
    heavy = (each for each in heavy_shots(game, side, firers) if not (each.special or each.desperate))
    if best := min((each for each in heavy if each.harm and each.harm >= least), key=lambda e: e.rank, default=None):
        return best.command
    for shot in shots(Situation(TacticalSeat(game, side)), units):
        safe = not (shot.protective or any(aim.exposure.friendly for aim in shot.attack.aims))
        if safe and shot.chance and shot.chance >= least:
            return shot.command
    return None


def _ambush(game: TacticalGame, side: str, firers: Collection[str], order: FireOrder) -> Command | None:
    """A12.32: hidden units come out only for an order that names them, and only if they will then have their shot."""
    lairs: dict[object, list[str]] = {}
    for unit in game.state.units.values():
        if unit.hidden_at and unit.real and unit.id in firers and order.units:
            lairs.setdefault(unit.hidden_at, []).append(unit.id)
    for party in lairs.values():
        appear = Appear(tuple(party))
        if game.allows(side, appear) and (trial := TacticalSeat(game, side).imagine({}, "")).allows(side, appear):
            trial.apply(side, appear)
            if trial.deciding == side and not trial.question and _shot(trial, side, party, order):
                return appear
    return None
