"""Cheap tricks that a human might try on the computer's defence, as scripted attackers.

    python benchmarks/tricks.py [GAMES [SCENARIO ...]]

Each plays as `greedy` wherever its script is silent.
"""

import sys
from collections.abc import Iterator
from random import Random

import numpy as np

from sangar import registry
from sangar.core.procedure import Command
from sangar.core.simulation import game_seed, players_chance
from sangar.players.greedy import Greedy
from sangar.players.greedy.orders import Party, parties, party_of
from sangar.players.greedy.paths import Paths, Stakes
from sangar.players.simulation import play_out
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Purpose, goals_of
from sangar.players.tactics.land import Field
from sangar.players.tactics.situation import Situation
from sangar.tactical.action import DONE
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.advance import Advance, Advances
from sangar.tactical.infantry.deployment import Deploy, Recombine
from sangar.tactical.infantry.fire import FirePhase, PrepFire
from sangar.tactical.infantry.movement import Movement, Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.setup import SettingUp
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.units import Unit, ids


class Trick:
    def decide(self, seat: TacticalSeat, chance: Random) -> Command:
        situation = Situation(seat, chance)
        scripted = () if situation.view.question else self.script(situation)
        command = next(filter(seat.allows, scripted), None) or Greedy().decide(seat, chance)
        return DONE if isinstance(command, Recombine) else command

    def script(self, situation: Situation) -> Iterator[Command]:
        raise NotImplementedError


def to_go(situation: Situation) -> Field:
    """The MF to the nearest place that the side must take or leave by."""
    goals = [goal for goal in goals_of(situation) if goal.purpose in (Purpose.TAKE, Purpose.EXIT)]
    return distances(situation.land, tuple(place for goal in goals for place in goal.places))


def march(situation: Situation, units: list[Unit], liking: Field, fear: float) -> Iterator[Command]:
    """These units move and advance to the places that they like best, and then stop."""
    step, land, danger = situation.state.steps[-1], situation.land, situation.danger
    risks = (fear * each for each in (danger.creeping, danger.moving, danger.exposed))
    stakes = Stakes(liking, liking, *risks, land.zeros() + 0.05)
    if isinstance(step, Moving) and units:
        yield from _steps(situation, party_of(situation, units), stakes, step.pace)
        yield DONE
    for party in parties(situation, [unit for unit in units if not unit.acted]):
        if isinstance(step, Movement):
            yield from _steps(situation, party, stakes, Pace(party.at))
        elif isinstance(step, Advances) and party.at:
            here = land.number[party.at]
            best = land.locations[max(land.around[here].tolist(), key=lambda number: liking[number])]
            if best != party.at and best not in situation.enemies:
                yield Advance(ids(party.units), best)


def _steps(situation: Situation, party: Party, stakes: Stakes, pace: Pace) -> Iterator[Command]:
    for _, command in Paths(situation, party, stakes, pace).options():
        if command is None:
            return
        yield command


class Bait(Trick):
    """Deploys a third of its squads, and runs the halves at the defenders before anybody else moves."""

    def script(self, situation: Situation) -> Iterator[Command]:
        step, land = situation.state.steps[-1], situation.land
        halves = [unit for unit in situation.units if unit.type.kind is Kind.HALF_SQUAD]
        whole = [unit for unit in situation.units if unit.type.kind is Kind.SQUAD]
        if isinstance(step, SettingUp | Rallying) and len(halves) < len(whole) and situation.state.turn <= 2:
            for squad in (unit for unit in whole if not unit.weapons):
                yield from situation.seat.candidates(Deploy, [squad.id])
        if isinstance(step, Movement | Moving) and situation.enemies and situation.turns_left:
            liking = -0.1 * distances(land, tuple(situation.enemies)) - 0.05 * to_go(situation)
            able = situation.able()
            for half in (unit for unit in halves if unit in able and (isinstance(step, Movement) or len(able) == 1)):
                yield from march(situation, [half], liking, 0.05)


class Edge(Trick):
    """Runs along the edge of the map without firing, until it is level with the objectives or time is short."""

    def script(self, situation: Situation) -> Iterator[Command]:
        step, land, far = situation.state.steps[-1], situation.land, to_go(situation)
        if situation.state.attacker != situation.side or situation.turns_left < 2:
            return
        rim = np.array([len(land.ground.exits(place)) < 6 and not place.level for place in land.locations])
        if not isinstance(step, PrepFire | Movement | Moving | Advances) or far.min() > 0:
            return
        flank = int(np.where(rim, far, np.inf).argmin())
        way = distances(land, (land.locations[flank],))
        off_the_rim = distances(land, tuple(place for place, on in zip(land.locations, rim, strict=True) if on))
        fit = [unit for unit in situation.units if unit.location and unit.good_order]
        places = land.numbers(unit.location for unit in fit if unit.location)
        if places and min(way[places]) > 2 and min(far[places]) > 3:
            yield from march(situation, situation.able(), -0.08 * way - 0.1 * off_the_rim, 0.5)
            yield DONE


class Lurk(Trick):
    """Creeps as near as it can out of sight, holds its fire, and rushes in its last two turns."""

    def script(self, situation: Situation) -> Iterator[Command]:
        step, land = situation.state.steps[-1], situation.land
        if situation.turns_left < 2:
            return
        if isinstance(step, Movement | Moving | Advances):
            liking = -0.05 * to_go(situation) - 1.5 * situation.danger.standing + 0.08 * land.concealing
            yield from march(situation, situation.able(), liking, 1.5)
        if isinstance(step, Movement | Moving | Advances | FirePhase):
            yield DONE


TRICKS = {"none": Greedy, "bait": Bait, "edge": Edge, "lurk": Lurk}


def main(games: int, scenarios: list[str]) -> None:
    print("| Scenario | Trick | Its wins against standard |\n|---|---|---|")
    for name in scenarios:
        scenario = registry.load_scenario(name)
        attacker = list(scenario.sides).index(scenario.victory.side) if scenario.victory else 0
        for label, trick in TRICKS.items():
            players = [trick() if seat == attacker else registry.player("standard") for seat in range(2)]
            seated, wins = dict(zip(scenario.sides, players, strict=True)), 0
            for number in range(games):
                game = registry.new_game(scenario, seed := game_seed("strength", number))
                play_out(game, seated, players_chance(seed))
                wins += game.state.result.winner == game.sides[attacker]
            print(f"| {name} | {label} | {wins} of {games} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10, sys.argv[2:] or ["platoon-action"])
