"""Which decision is due, and who makes it."""

from collections.abc import Callable, Iterator
from random import Random

from sangar.core.procedure import Choice, Choose, Command, Roll, RollDice
from sangar.core.simple_players import Idle
from sangar.players.greedy import (
    advance,
    aircraft,
    armor_answers,
    arson,
    artillery,
    byways,
    canister,
    cannonade,
    cavalry,
    charges,
    cloaked,
    close_combat,
    crewing,
    driving,
    elements,
    escorts,
    expedients,
    fire,
    flares,
    gun_handling,
    gun_laying,
    gun_setup,
    hiding,
    horses,
    movement,
    observers,
    organisation,
    parking,
    phosphorus,
    prisoners,
    rally,
    rout,
    salvage,
    setup,
    spadework,
    stances,
    support_weapons,
    tank_hunting,
    transport,
    vehicle_combat,
)
from sangar.players.tactics.situation import Situation
from sangar.tactical.action import DONE
from sangar.tactical.artillery.bombardment import Bombarding
from sangar.tactical.artillery.dogfights import Dogfighting
from sangar.tactical.artillery.ground_attack import AirStrike
from sangar.tactical.artillery.mission import Calling, Directing
from sangar.tactical.artillery.registering import Registering
from sangar.tactical.infantry.advance import Advances
from sangar.tactical.infantry.combat import Declarations, Withdrawals
from sangar.tactical.infantry.fire import AdvancingFire, FinalFire, PrepFire
from sangar.tactical.infantry.movement import FireWindow, Movement, Moving
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.rout import Routing, Routs
from sangar.tactical.infantry.setup import SettingUp
from sangar.tactical.modules.night.battery_rounds import Illuminating
from sangar.tactical.modules.night.recon import Scouting
from sangar.tactical.modules.night.signals import Lighting
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.step import Step
from sangar.tactical.vehicles.driving import Driving
from sangar.tactical.vehicles.exchange import Exchange
from sangar.tactical.vehicles.onrush import Reaction

WISHES: dict[type[Step], tuple[Callable[[Situation], Iterator[Command]], ...]] = {
    SettingUp: (
        organisation.commissars,
        organisation.deployments,
        gun_setup.couplings,
        expedients.leaders,
        transport.start_aboard,
        observers.placements,
        gun_setup.anti_tank_mines,
        gun_setup.ready_guns,
        setup.placements,
        parking.placements,
        stances.walls,
        stances.crests,
        gun_setup.name_spotters,
        hiding.hide,
        gun_setup.bore_sights,
    ),
    Rallying: (
        prisoners.relieve_guards,
        stances.walls,
        rally.attempts,
        crewing.repairs,
        organisation.recombinations,
        organisation.deployments,
        support_weapons.dismantle,
        gun_handling.mules,
        salvage.scrounge,
        horses.catch,
        rout.keep_running,
    ),
    Lighting: (flares.light, flares.fixed_lines),
    Illuminating: (flares.place_ir,),
    PrepFire: (
        flares.light,
        cannonade.smoke_screens,
        charges.covering_fire,
        hiding.spring_on_neighbours,
        hiding.rejoin,
        hiding.mopping_up,
        support_weapons.use_charges,
        stances.walls,
        gun_laying.spring_guns,
        tank_hunting.step_outside,
        tank_hunting.strikes,
        canister.sweeps,
        cannonade.prep_fire,
        fire.prep_fire,
        aircraft.heavy_aa,
        gun_handling.prepare,
        arson.fires,
        spadework.dig_in,
    ),
    Movement: (
        charges.berserk,
        cloaked.shed,
        charges.waves,
        charges.overruns,
        cavalry.first_steps,
        gun_handling.leave_guns,
        salvage.take_over,
        gun_handling.hitch,
        gun_handling.push,
        tank_hunting.place_charges,
        support_weapons.place_charges,
        spadework.through_wire,
        spadework.clear_mines,
        byways.climbs,
        byways.sewer_moves,
        byways.garrisons,
        elements.skis_on,
        stances.walls,
        support_weapons.lighten,
        transport.board,
        escorts.set_out,
        movement.first_steps,
        expedients.last_dashes,
        driving.first_steps,
        expedients.wadi_banks,
        expedients.abandon,
        gun_handling.make_do,
        hiding.searches,
        spadework.into_cover,
        phosphorus.grenades,
        elements.firefighting,
    ),
    Moving: (
        charges.berserk,
        charges.overruns,
        cavalry.next_steps,
        salvage.take_over,
        gun_handling.push,
        tank_hunting.place_charges,
        support_weapons.place_charges,
        spadework.through_wire,
        stances.walls,
        movement.next_steps,
        hiding.searches,
        spadework.into_cover,
        phosphorus.grenades,
    ),
    Driving: (escorts.walk, gun_handling.hitch, driving.next_steps, expedients.wadi_banks),
    FireWindow: (
        flares.light,
        gun_laying.spring_guns,
        vehicle_combat.last_shots,
        aircraft.attacks,
        hiding.spring_on_movers,
        support_weapons.use_charges,
        tank_hunting.strikes,
        canister.sweeps,
        crewing.evasions,
        cannonade.first_fire,
        vehicle_combat.reactions,
        fire.first_fire,
    ),
    FinalFire: (
        flares.light,
        hiding.spring_on_neighbours,
        support_weapons.use_charges,
        support_weapons.assemble,
        stances.walls,
        gun_laying.spring_guns,
        gun_laying.spike_guns,
        tank_hunting.strikes,
        canister.sweeps,
        cannonade.parting_shots,
        fire.parting_shots,
        aircraft.heavy_aa,
        gun_handling.prepare,
        gun_laying.turn_guns,
        gun_setup.name_spotters,
        support_weapons.scrap,
        rout.flush_out,
        spadework.clear_at_leisure,
        elements.firefighting,
    ),
    AdvancingFire: (
        support_weapons.use_charges,
        stances.walls,
        tank_hunting.strikes,
        canister.sweeps,
        cannonade.parting_shots,
        fire.parting_shots,
        gun_handling.prepare,
        gun_laying.turn_guns,
        fire.searching_fire,
        rout.flush_out,
    ),
    Routs: (elements.flights, rout.first_steps, expedients.rout_out),
    Routing: (rout.next_steps, spadework.into_cover),
    Advances: (
        prisoners.relieve_guards,
        byways.climbs,
        byways.garrisons,
        elements.skis_off,
        stances.walls,
        stances.crests,
        advance.advances,
        crewing.settle_hatches,
        spadework.into_cover,
    ),
    Withdrawals: (close_combat.withdrawals,),
    Scouting: (cloaked.scout,),
    Registering: (artillery.registrations,),
    Bombarding: (artillery.bombardments,),
    Calling: (flares.call_for_ir, artillery.call),
    Directing: (artillery.orders,),
    AirStrike: (aircraft.attacks,),
    Dogfighting: (aircraft.dogfights,),
    Declarations: (close_combat.attacks,),
    Exchange: (vehicle_combat.exchanges,),
    Reaction: (
        vehicle_combat.last_shots,
        tank_hunting.strikes,
        cannonade.parting_shots,
        vehicle_combat.reactions,
        fire.first_fire,
    ),
}
"""For each step, the commands that the player would like, the best first. The engine says which are legal."""
_ANSWERS = (
    armor_answers.answer,
    crewing.answer,
    prisoners.answer,
    organisation.answer,
    spadework.lane_ends,
    byways.misdirect,
    aircraft.answer,
)
"""Each knows some questions, and returns None to the rest."""


def answer(situation: Situation, question: Choice) -> Choose:
    answers = (each(situation, question) for each in _ANSWERS)
    return next(filter(None, answers), None) or close_combat.answer(situation, question)


class Greedy:
    """Keeps nothing between decisions. It draws lots only to vary its set-up."""

    def decide(self, seat: TacticalSeat, chance: Random) -> Command:
        situation = Situation(seat, chance)
        if question := situation.view.question:
            return RollDice() if isinstance(question, Roll) else answer(situation, question)
        for wishes in WISHES.get(type(situation.state.steps[-1]), ()):
            for command in wishes(situation):
                if seat.allows(command) and not cloaked.gives_away(situation, command):
                    return command
        return DONE if seat.allows(DONE) else Idle().decide(seat, chance)
