"""Rounds of fights on the sand table, each followed by a lesson."""

from math import exp, log
from pathlib import Path
from random import Random

import numpy as np

from sangar.players.standard.instinct.foresight import MOST_WAYPOINTS
from sangar.players.standard.instinct.networks import CONTEXT, SHOT, Weights, new_desk
from sangar.players.standard.instinct.records import Aim, Clock, Reals, Stack, Volley, Waypoint, table
from training.fights import Setting, battle_in, setting
from training.grounds import grounds
from training.learning import Critic, Learner
from training.rules_of_thumb import first_weights, sparring_partner
from training.sandtable.battle import ATTACKER, DEFENDER, MOST_AIMS, MOST_UNITS, Battle
from training.sandtable.choices import Notes, Option, ShotNotes, new_notes, new_shot_notes
from training.sandtable.marches import LONGEST
from training.sandtable.progress import FIGURES, PUPIL
from training.sandtable.scenes import Tables
from training.sandtable.sequence import Steps, play
from training.sandtable.staff import Search, Staff, Way

_ROUND, _LESSON, _PASSES = 12_000, 2_000, 2
"""In decisions, but for the last."""
_HINDSIGHT = 0.85
"""How much a later step's surprise counts for an earlier decision, for each step between."""
_MEN = 0.25
"""The share of a result that lies in the losses."""
_SPARRING = 0.2
"""The share of fights against a `sparring_partner`."""
_SETTLING = 0.02
"""How far the weights that are kept move toward the learner's in a round. Their average is the stronger player."""
_SETTINGS, _LOCATIONS = 4000, 700
BOTH = 2


def new_staff(side: int, weights: Weights, notes: Notes, shots: ShotNotes) -> Staff:
    stacks = table(Stack, 1), table(Stack, MOST_UNITS), table(Stack, MOST_UNITS)
    tables = Tables(
        table(Clock, 1), *stacks, table(Waypoint, MOST_WAYPOINTS), table(Aim, MOST_AIMS), np.zeros(3, np.int32)
    )
    waiting, route, listed, order = (
        np.zeros(size, np.int32) for size in (LONGEST + 1, LONGEST, MOST_UNITS, MOST_UNITS)
    )
    search = Search(
        np.zeros((7, _LOCATIONS), np.float32), np.zeros(_LOCATIONS, np.float32), table(Way, 4000), waiting, route
    )
    desks, keys = (new_desk(_LOCATIONS, MOST_AIMS), new_desk(_LOCATIONS, MOST_AIMS)), np.zeros(MOST_UNITS, np.float32)
    volley, rows = table(Volley, 1), np.zeros((MOST_UNITS, CONTEXT + SHOT), np.float32)
    return Staff(
        side, True, weights, tables, desks, search, table(Option, 1500), listed, keys, order, notes, shots, volley, rows
    )


def new_steps(room: int) -> Steps:
    figures, luck, scratch = (np.zeros(shape, np.float32) for shape in ((room, FIGURES), (room, 2), (MOST_AIMS, 9)))
    return Steps(np.zeros(1, np.int32), figures, luck, scratch, np.zeros((48, 4), np.int32))


def result_of(battle: Battle) -> float:
    """For the attacker, from 0 to 1."""
    pieces = battle.pieces
    left = np.where(pieces["size"] == 1, 0.7, (pieces["size"] - 1) / 4 + pieces["firepower"] / 8).clip(0)
    left *= ~pieces["gone"] * np.where(pieces["broken"], 0.5, 1)
    shares = [left[pieces["side"] == side].sum() / battle.armies[side]["worth"] for side in (ATTACKER, DEFENDER)]
    return (1 - _MEN) * float(battle.course[0]["won"]) + _MEN * float(np.clip((1 + shares[0] - shares[1]) / 2, 0, 1))


class School:
    """The odds of the fights are kept at those that give each side half of the wins."""

    def __init__(self, seed: int) -> None:
        self.chance, self.lots = Random(seed), np.random.default_rng(seed)
        self.learner, self.critic = Learner(first_weights(self.lots)), Critic(FIGURES, self.lots)
        self.settled = Weights(*(each.copy() for each in self.learner.weights))
        self.odds = {ATTACKER: log(1.5), DEFENDER: log(1.5), BOTH: log(1.5)}
        """By the side that is learning, as logarithms."""
        self.rounds = self.fights = 0
        self._luck = np.zeros(4)

    def open(self, folder: Path) -> "Yard":
        return Yard(folder, self.learner.weights)

    def round(self, yard: "Yard", rate: float) -> str:
        notes, steps, ends = yard.notes, yard.steps, {}
        notes.count[0] = yard.shots.count[0] = steps.count[0] = 0
        while notes.count[0] < _ROUND and steps.count[0] < _ROUND - 50:
            pupil = self.chance.randrange(2) if self.chance.random() < _SPARRING else BOTH
            rival = sparring_partner(self.settled, self.lots)
            weights = [self.learner.weights if pupil in (side, BOTH) else rival for side in (ATTACKER, DEFENDER)]
            first = steps.count[0]
            battle = yard.fight(weights, pupil, exp(self.odds[pupil]), self.chance)
            steps.figures[first : steps.count[0], PUPIL] = (1, -1, 0)[pupil]
            ends[int(steps.count[0]) - 1], self.fights = result_of(battle), self.fights + 1
            self.odds[pupil] += 0.004 * (0.5 - battle.course[0]["won"])
        figures = steps.figures[: steps.count[0]]
        guesses = self.critic.guess(figures)
        gains = self._gains(guesses, steps.luck[: len(guesses)], ends)
        for lines in np.array_split(self.lots.permutation(len(figures)), 8):
            self.critic.learn(figures[lines], (guesses + gains)[lines], 0.001 + 0.1 / (50 + self.rounds))
        spread, rate = gains.std(), rate * min(1, self.rounds / 12)
        for book, learn in ((yard.shots, self.learner.learn_to_fire), (notes, self.learner.learn_to_move)):
            count = book.count[0]
            own = gains[book.step[:count]] * (1 - 2 * book.side[:count]) / spread
            for _ in range(_PASSES):
                for lines in np.array_split(self.lots.permutation(count), _ROUND // _LESSON):
                    entropy, moved = learn(book, lines, own[lines] - own.mean(), rate)
        self.rounds += 1
        for settled, learned in zip(self.settled, self.learner.weights, strict=True):
            settled += _SETTLING * (learned - settled)
        odds = " ".join(f"{exp(each):.2f}" for each in self.odds.values())
        return f"{self.fights} fights, odds {odds}, surprise {spread:.3f}, entropy {entropy:.2f}, moved {moved:.3f}"

    def _gains(self, guesses: Reals, luck: Reals, ends: dict[int, float]) -> Reals:
        """By how much each step turned out better for the attacker than was guessed, without the luck of the dice."""
        after = np.append(guesses[1:], 0)
        after[list(ends)] = list(ends.values())
        surprises, causes = after - guesses, np.hstack([luck, luck * (4 * guesses * (1 - guesses))[:, None]])
        self._luck += 0.2 * (np.linalg.lstsq(causes, surprises, rcond=None)[0] - self._luck)
        gains = (surprises - causes @ self._luck).tolist()
        for line in reversed(range(len(gains))):
            gains[line] += 0 if line in ends else _HINDSIGHT * gains[line + 1]
        return np.array(gains, np.float32)


class Yard:
    """The settings, and the room that fights need."""

    def __init__(self, folder: Path, weights: Weights) -> None:
        chance, every = Random(0), grounds(folder)
        self.settings: list[Setting] = []
        while len(self.settings) < _SETTINGS:
            self.settings += filter(None, [setting(chance.choice(every), chance)])
        self.notes, self.shots, self.steps = new_notes(_ROUND + 1000), new_shot_notes(2 * _ROUND), new_steps(_ROUND)
        self._staffs = [new_staff(side, weights, self.notes, self.shots) for side in (ATTACKER, DEFENDER)]

    def fight(self, weights: list[Weights], pupil: int | None, odds: float, chance: Random) -> Battle:
        battle = battle_in(chance.choice(self.settings), odds, chance)
        first, second = (
            staff._replace(weights=own, learning=pupil in (staff.side, BOTH))
            for staff, own in zip(self._staffs, weights, strict=True)
        )
        play(battle, (first, second), self.steps, chance.getrandbits(31))
        return battle
