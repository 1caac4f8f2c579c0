"""Prep Fire by those who gain more by it than by moving, and all fire at the enemies who stand in the attack's way."""

from collections.abc import Iterator, Sequence

from sangar.players.greedy import fire
from sangar.players.greedy.driving import stands_to_fire
from sangar.players.greedy.orders import Party
from sangar.players.greedy.paths import Paths
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.standard.attack.stakes import Prospect
from sangar.players.standard.wish import Advice
from sangar.players.tactics.shots import WORTH_A_ROLL, Shooting, Shot, appraised, risk_of, shots, urgency
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.special_shots import special_shots
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.units import Unit


def prep_fire(appraisal: Appraisal) -> Iterator[Advice]:
    """Each enemy who breaks may free the rest to move, so it is all thought over after every shot."""
    offensive = Offensive(appraisal)
    if not (possible := _worthwhile(offensive)):
        return
    armed = {origin for shot in possible for origin in shot.attack.group.origins}
    units = [unit for unit in appraisal.units if unit.good_order and unit.location in armed]
    firers = [unit for party in offensive.parties(units) if _stays(offensive, party) for unit in party.units]
    firers += [unit for unit in units if rooted(unit)]
    mounted = [vehicle for vehicle in appraisal.vehicles if vehicle.location in armed]
    halted = [vehicle for vehicle in mounted if stands_to_fire(appraisal, vehicle)]
    everybody = len(firers) == len(units) and len(halted) == len(mounted)
    firers += [unit for vehicle in halted for unit in (vehicle, *appraisal.state.carried_by(vehicle))]
    for shot in possible if everybody else _worthwhile(offensive, firers):
        yield Advice(shot.command, "These units help the attack more by firing than by moving.")


def advancing_fire(appraisal: Appraisal) -> Iterator[Advice]:
    for shot in _worthwhile(Offensive(appraisal)):
        yield Advice(shot.command, "It is the best shot at those who stand in the attack's way.")


def _stays(offensive: Offensive, party: Party) -> bool:
    fixed = any(unit.has_fired or unit.pinned or unit.opportunity or unit.gun or unit.mounted for unit in party.units)
    if fixed or party.at is None or not offensive.plans_for(party):
        return fire.stays(offensive.appraisal, party)
    prospect = Prospect(offensive, party)
    paths = Paths(offensive.appraisal, party, prospect.stakes(), Pace(party.at))
    return prospect.prep_firing(party.at) >= paths.options()[0].value


def _worthwhile(offensive: Offensive, firers: Sequence[Unit] | None = None) -> list[Shot]:
    def judge(situation: Situation, command: Shooting, attack: Attack) -> Shot:
        shot, risk = appraised(situation, command, attack), risk_of(attack)
        weight = offensive.relevance(attack.target) / urgency(situation, attack.target)
        return shot._replace(
            value=(shot.value + risk) * weight * offensive.style.firepower - risk * (not offensive.last)
        )

    plain = shots(offensive.appraisal, firers, judge)
    every = [*plain, *special_shots(offensive.appraisal, plain, firers)]
    return sorted((shot for shot in every if shot.value > WORTH_A_ROLL), key=lambda shot: -shot.value)
