"""Snipers (A14)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.core.dice import DR
from sangar.core.hexes import Hex, Location, distance, neighbours
from sangar.core.procedure import Procedure
from sangar.tactical.infantry import casualties, morale
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.selection import highest, random_selection
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

LOWEST_SAN = 2
_FIRE_PHASES = (Phase.PREP_FIRE, Phase.MOVEMENT, Phase.DEFENSIVE_FIRE, Phase.ADVANCING_FIRE)


def place_sniper(game: TacticalGame, side: str) -> None:
    """A14.2: in an empty hex within six of as many enemy-held hexes as possible, or of where the enemy enters."""
    state = game.state
    if state.sides[side].san < LOWEST_SAN:
        return
    targets = [location.hex for location in state.enemy_locations(side)]
    targets = targets or [hex for force in game.scenario.forces if force.side != side for hex in force.entry[::3]]
    taken = {location.hex for location in state.stacks} | {account.sniper for account in state.sides.values()}

    def merit(hex: Hex) -> tuple[int, int]:
        ranges = [distance(hex, target) for target in targets]
        return -min(6, sum(each <= 6 for each in ranges)), sum(ranges)

    state.sides[side].sniper = min((hex for hex in game.map.hexes if hex not in taken), key=merit, default=None)


def note_roll(game: TacticalGame, side: str, roll: DR) -> None:
    """A14.1: a roll equal to the enemy's SAN calls his sniper, once the attack at hand is over."""
    state = game.state
    enemy = state.enemy(side)
    if roll.original == state.sides[enemy].san and state.sides[enemy].sniper and state.phase in _FIRE_PHASES:
        state.snipers_due += (enemy,)


def sniper_attacks(game: TacticalGame) -> Procedure[None]:
    state = game.state
    while state.snipers_due:
        side, state.snipers_due = state.snipers_due[0], state.snipers_due[1:]
        account = state.sides[side]
        if account.sniper and not account.sniper_pinned:
            die = yield from game.roll_die(side, "Sniper")
            text = f"{game.name(side)} sniper is called by a roll of {account.san}"
            outcome = "Shoots" if die <= 2 else "No shot"
            game.log("sniper" if die <= 2 else "roll", text, side=side, dice=(die,), outcome=outcome, rule="A14.1")
            if die <= 2:
                yield from _attack(game, side, account.sniper, die)


def _attack(game: TacticalGame, side: str, start: Hex, die: int) -> Procedure[None]:
    state = game.state
    rival = state.sides[state.enemy(side)]
    drift = yield from game.roll(side, "Sniper's direction and distance")
    aim = start
    for _ in range(drift.white):
        aim = neighbours(aim)[drift.coloured - 1]
    targets = [place for place in state.enemy_locations(side) if not all(game.map.hexes[place.hex].joined)]
    lair = Location(rival.sniper) if rival.sniper else None
    if lair and lair not in targets:
        targets.append(lair)
    if not targets:
        return

    def ease(place: Location) -> tuple[int, int]:
        return distance(aim, place.hex), game.ground.at(place).tem if state.enemies_at(place, side) else 0

    best = min(map(ease, targets))
    tied = [place for place in targets if ease(place) == best]
    names = [game.map.name(place) for place in tied]
    target = tied[(yield from game.choose(side, "Choose your sniper's target.", names, tied))]
    state.sides[side].sniper = target.hex
    text = f"{game.name(side)} sniper picks on {game.map.name(target)}"
    game.log("sniper", text, side=side, place=target, origins=(Location(start),), dice=drift[:2], rule="A14.2")
    if state.enemies_at(target, side):
        yield from _shoot_into(game, side, target, die)
    elif die == 1:
        rival.san -= 1
        rival.sniper = rival.sniper if rival.san >= LOWEST_SAN else None
        game.log("sniper", f"The enemy sniper is hit: his SAN falls to {rival.san}", side=side, rule="A14.3")
    else:
        rival.sniper_pinned = True
        game.log("sniper", "The enemy sniper is pinned for this Player Turn", side=side, rule="A14.3")


def _shoot_into(game: TacticalGame, side: str, target: Location, die: int) -> Procedure[None]:
    """A14.2, A14.23: the concealed units count as one, and each further unit that ties gets a dr of its own."""
    company = game.state.enemies_at(target, side)
    before = morale.standings(company)
    known = [[unit] for unit in company if not unit.concealed]
    concealed = [unit for unit in company if unit.concealed]
    names = [unit.label for (unit,) in known] + (["?"] if concealed else [])
    victims: list[Unit] = []
    for index in (yield from highest(game, side, names, "who the sniper sees")):
        group = [*known, concealed][index]
        picked = yield from random_selection(game, [unit for unit in group if unit.real], "who the sniper sees")
        victims += picked or group[:1]
    for unit in company:
        unit.dm |= unit.broken
    first = yield from game.choose(
        side, "Choose your sniper's victim.", ["?" if u.veiled else u.label for u in victims]
    )
    victims.insert(0, victims.pop(first))
    for unit in victims:
        if unit is not victims[0]:
            die = yield from game.roll_die(side, "Sniper's second shot")
            game.log("roll", "The sniper tries another shot", side=side, dice=(die,), rule="A14.2")
        if die <= 2:
            reveal(game, [unit] if unit.real else concealed, "a sniper hit it")
            if unit.real:
                yield from _hit(game, unit, die)
    yield from morale.leader_loss(game, before, company)


def _hit(game: TacticalGame, unit: Unit, die: int) -> Procedure[None]:
    """A14.3."""
    if unit.single_man and die == 1:
        casualties.eliminate(game, unit, "is killed by the sniper", "A14.3")
    elif unit.single_man:
        yield from casualties.wound(game, unit)
    elif die == 1:
        yield from casualties.break_or_reduce(game, unit, "A14.3")
    elif casualties.pin(unit):
        game.tell("pin", [unit], "is pinned by the sniper", rule="A14.3")
