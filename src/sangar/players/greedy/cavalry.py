"""Riders and horses: gallop through dead ground, dismount short of the fire, and charge the weak in the open."""

from collections.abc import Iterator

from sangar.core.procedure import Command
from sangar.players.greedy.cavalry_charges import charge_value, mark_run_ups
from sangar.players.greedy.cavalry_waves import cavalry_waves
from sangar.players.greedy.movement import exits
from sangar.players.greedy.orders import Party, parties, party_of
from sangar.players.greedy.rides import FAR_ENOUGH_TO_RIDE, Ride, Rides
from sangar.players.tactics.goals import march
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import squads
from sangar.tactical.action import DONE
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.modules.cavalry.charge import Charge
from sangar.tactical.modules.cavalry.gallop import FROM_THE_START, LATER, Gallop
from sangar.tactical.modules.cavalry.going import FOOT_MF
from sangar.tactical.modules.cavalry.horses import HORSE_MF, NAME, stable
from sangar.tactical.modules.cavalry.saddle import Dismount, Mount
from sangar.tactical.units import ids

_BLOWN = 0.05
"""The cost of horses that cannot Gallop next turn."""
_WORTH_MOUNTING = 0.1

Plan = tuple[float, Command | None]
"""A command with its worth. None is to stay in the saddle where it is."""


def first_steps(situation: Situation) -> Iterator[Command]:
    if NAME not in situation.state.slices:
        return
    fresh = [unit for unit in situation.able() if not unit.acted]
    riders = [
        troop for party in parties(situation, [unit for unit in fresh if unit.mounted]) for troop in troops(party)
    ]
    yield from cavalry_waves(situation, fresh)
    for party in sorted(riders, key=lambda party: not squads(party.units)):
        yield from riding(Rides(situation, party), Pace(party.at))
    saddled = {each.at for each in stable(situation.state).horses if each.side == situation.side and not each.moved}
    if walkers := [unit for unit in fresh if unit.location in saddled and not unit.mounted]:
        yield from (Mount(ids(party.units)) for party in parties(situation, walkers) if should_mount(situation, party))


def next_steps(situation: Situation) -> Iterator[Command]:
    if NAME not in situation.state.slices or (moving := situation.state.step(Moving)) is None:
        return
    if riders := [unit for unit in situation.able() if unit.mounted]:
        if moving.pace.charge:
            yield from (route.commands[0] for route in situation.seat.routes(ids(riders), "charge"))
        yield from riding(Rides(situation, party_of(situation, riders)), moving.pace)
        yield DONE


def troops(party: Party) -> list[Party]:
    """Riders go one squad at a time, since a stack is all hit at −2. Leaders go with the last."""
    men = [unit for unit in party.units if unit.multi_man]
    rest = tuple(unit for unit in party.units if unit not in men[:-1])
    return [*(Party((unit,), party.order) for unit in men[:-1]), Party(rest, party.order)]


def should_mount(situation: Situation, party: Party) -> bool:
    if party.order is None or march(situation, party.units[0], party.order.goal) < FAR_ENOUGH_TO_RIDE:
        return False
    if not situation.seat.allows(Mount(ids(party.units))):
        return False
    rides = Rides(situation, party)
    assert party.at is not None
    best = rides.options(HORSE_MF / FOOT_MF, 0)[0]
    value = best.value - rides.risk[situation.land.number[party.at]]
    return best.to is not None and value > rides.on_foot.options()[0].value + _WORTH_MOUNTING


def riding(rides: Rides, pace: Pace) -> Iterator[Command]:
    """Everything that is better than sitting still, the best first."""
    situation, party, chosen = rides.situation, rides.party, ids(rides.party.units)
    yield from exits(party)
    mark_run_ups(rides)
    plans: list[Plan] = [(ride.value, _command(chosen, ride)) for ride in rides.options(pace.spent, pace.gallop)]
    if not pace.gallop and (party.at is None or situation.seat.allows(Gallop(chosen))):
        faster = [ride for ride in rides.options(pace.spent, LATER if pace.spent else FROM_THE_START) if ride.to]
        plans += [(ride.value - _BLOWN, Gallop(chosen, None if party.at else ride.to)) for ride in faster[:1]]
    if party.at and squads(party.units):
        for charge in situation.seat.candidates(Charge, chosen):
            if situation.seat.allows(charge):
                plans.append((charge_value(rides, charge.target, situation.seat.plan(charge).way) - _BLOWN, charge))
    for _, command in sorted(plans, key=lambda plan: -plan[0]):
        if command is None:
            return
        yield command


def _command(units: tuple[str, ...], ride: Ride) -> Command | None:
    return Move(units, ride.to) if ride.to else Dismount(units) if ride.dismount else None
