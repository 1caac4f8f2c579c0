"""The wishes of `standard`. Those with the same place among greedy's are tried in the order of this page."""

from sangar.players.greedy import (
    advance,
    artillery,
    cannonade,
    cavalry,
    crewing,
    driving,
    fire,
    flares,
    hiding,
    movement,
    organisation,
    rally,
    rout,
    setup,
    spadework,
    tank_hunting,
    transport,
)
from sangar.players.standard.armor import ambush, crews, garrisons, gates, gunnery, hunters, infantry, observers
from sangar.players.standard.armor.shellfire import among_armor
from sangar.players.standard.attack import assault, bounds, fire_base, jump_off, riders, scouts
from sangar.players.standard.attack.offensive import by_day, on_the_offensive
from sangar.players.standard.defence import discipline, routs
from sangar.players.standard.instinct import deployment, orders
from sangar.players.standard.instinct import shooting as learned_fire
from sangar.players.standard.instinct.scope import schooled, unschooled
from sangar.players.standard.night import blows, marching, posting, shooting
from sangar.players.standard.night.prizes import night_fight
from sangar.players.standard.wish import Wish
from sangar.tactical.artillery.mission import Calling
from sangar.tactical.infantry.advance import Advances
from sangar.tactical.infantry.combat import Declarations
from sangar.tactical.infantry.fire import AdvancingFire, FinalFire, PrepFire
from sangar.tactical.infantry.movement import FireWindow, Movement, Moving
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.rout import Routing, Routs
from sangar.tactical.infantry.setup import SettingUp
from sangar.tactical.modules.night.signals import Lighting
from sangar.tactical.vehicles.driving import Driving
from sangar.tactical.vehicles.onrush import Reaction

_ATTACK: tuple[Wish, ...] = (
    Wish((SettingUp,), scouts.deployments, on_the_offensive, before=organisation.deployments),
    Wish((Rallying,), scouts.recombinations, on_the_offensive, replaces=organisation.recombinations),
    Wish((Declarations,), assault.last_blows, by_day),
    Wish((SettingUp,), jump_off.placements, on_the_offensive, before=setup.placements),
    Wish((PrepFire,), fire_base.prep_fire, on_the_offensive, replaces=fire.prep_fire),
    Wish((Movement,), riders.first_steps, on_the_offensive, before=cavalry.first_steps),
    Wish((Moving,), riders.next_steps, on_the_offensive, before=cavalry.next_steps),
    Wish((Movement,), bounds.first_steps, on_the_offensive, replaces=movement.first_steps),
    Wish((Moving,), bounds.next_steps, on_the_offensive, replaces=movement.next_steps),
    Wish((AdvancingFire,), fire_base.advancing_fire, on_the_offensive, replaces=fire.parting_shots),
    Wish((Advances,), assault.advances, on_the_offensive, replaces=advance.advances),
)

_DEFENCE: tuple[Wish, ...] = (
    Wish((FireWindow,), discipline.first_fire, unschooled, replaces=fire.first_fire),
    Wish((FinalFire,), discipline.final_fire, unschooled, replaces=fire.parting_shots),
    Wish((Rallying,), routs.keep_running, before=rout.keep_running),
    Wish((Routs,), routs.first_steps, replaces=rout.first_steps),
    Wish((Routing,), routs.next_steps, replaces=rout.next_steps),
)

_ARMOR: tuple[Wish, ...] = (
    Wish((SettingUp,), gates.placements, gates.barring, before=setup.placements),
    Wish((SettingUp,), ambush.placements, infantry.defending, before=setup.placements),
    Wish((Movement, Advances), garrisons.leave_guns, infantry.defending),
    Wish((PrepFire,), infantry.prep_fire, infantry.defending, replaces=fire.prep_fire),
    Wish((PrepFire, FireWindow, FinalFire, AdvancingFire, Reaction), hunters.strikes, replaces=tank_hunting.strikes),
    Wish((Rallying,), gates.deployments, gates.barring, replaces=organisation.recombinations),
    Wish((Movement,), gates.first_steps, gates.barring, replaces=movement.first_steps),
    Wish((Moving,), gates.next_steps, gates.barring, replaces=movement.next_steps),
    Wish((Advances,), gates.advances, gates.barring, replaces=advance.advances),
    Wish((SettingUp,), observers.placements, observers.going_forward, before=transport.start_aboard),
    Wish((Calling,), observers.call, observers.going_forward, replaces=artillery.call),
    Wish((Rallying,), observers.keep_radios, replaces=rally.attempts),
    Wish((Advances,), garrisons.last_assault, among_armor),
    Wish((Rallying,), crews.repairs, replaces=crewing.repairs),
    Wish((PrepFire,), gunnery.smoke, before=cannonade.smoke_screens),
    Wish((PrepFire,), gunnery.prep_fire, replaces=cannonade.prep_fire),
    Wish((Movement,), crews.first_steps, replaces=driving.first_steps),
    Wish((Driving,), crews.next_steps, replaces=driving.next_steps),
    Wish((FireWindow,), gunnery.first_fire, replaces=cannonade.first_fire),
    Wish((FinalFire, AdvancingFire), gunnery.parting_shots, replaces=cannonade.parting_shots),
)

_NIGHT: tuple[Wish, ...] = (
    Wish((SettingUp,), posting.cloaks, night_fight),
    Wish((SettingUp,), posting.placements, night_fight, before=setup.placements),
    Wish((Lighting, PrepFire, FireWindow, FinalFire), shooting.light, night_fight, replaces=flares.light),
    Wish((PrepFire, FireWindow, FinalFire), shooting.come_out, night_fight),
    Wish((FireWindow,), shooting.lie_low, night_fight, before=fire.first_fire),
    Wish((FinalFire,), shooting.lie_low, night_fight, before=fire.parting_shots),
    Wish((PrepFire,), shooting.volleys, night_fight, replaces=fire.prep_fire),
    Wish((Movement,), marching.first_steps, night_fight, replaces=movement.first_steps),
    Wish((Moving,), marching.next_steps, night_fight, replaces=movement.next_steps),
    Wish((AdvancingFire,), shooting.volleys, night_fight, replaces=fire.parting_shots),
    Wish((AdvancingFire,), shooting.keep_quiet, night_fight, replaces=fire.searching_fire),
    Wish((Advances,), marching.advances, night_fight, replaces=advance.advances),
    Wish((Declarations,), blows.last_round, night_fight),
)

_INSTINCT: tuple[Wish, ...] = (
    Wish((SettingUp,), deployment.placements, schooled, before=setup.placements),
    Wish((PrepFire, FinalFire), deployment.come_out, schooled, before=hiding.spring_on_neighbours),
    Wish((PrepFire,), orders.prep_fire, schooled, replaces=fire.prep_fire),
    Wish((PrepFire,), orders.dig_in, schooled, replaces=spadework.dig_in),
    Wish((Movement,), orders.first_steps, schooled, replaces=movement.first_steps),
    Wish((Moving,), orders.next_steps, schooled, replaces=movement.next_steps),
    Wish((FireWindow,), learned_fire.first_fire, schooled, replaces=fire.first_fire),
    Wish((FinalFire, AdvancingFire), learned_fire.parting_shots, schooled, replaces=fire.parting_shots),
    Wish((Advances,), orders.advances, schooled, replaces=advance.advances),
)

WISHES = (*_NIGHT, *_INSTINCT, *_ATTACK, *_DEFENCE, *_ARMOR)
