"""What each Location is worth to a party of a real game: the networks' word, and what they were never taught."""

from collections.abc import Sequence

import numpy as np

from sangar.core.hexes import PILLBOX, Location
from sangar.players.greedy.fortified import resting_bonus, shelter, step_dread
from sangar.players.greedy.outlook import special_places
from sangar.players.greedy.paths import Stakes
from sangar.players.greedy.pioneers import assault_weapons, strikes
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct import networks
from sangar.players.standard.instinct.networks import FORBIDDEN, learned, new_desk, weigh_spots
from sangar.players.standard.instinct.outlooks import NOBODY
from sangar.players.standard.instinct.reading import reading_of
from sangar.players.standard.instinct.records import SETTING_UP
from sangar.players.tactics.danger import lingering
from sangar.players.tactics.fires import fire_dread
from sangar.players.tactics.land import Field
from sangar.players.tactics.shelling import shell_dread
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import Unit

_LONGEST_MOVE = 11
"""In hexes, with the advance."""
_WORKS = 3
"""How much more a fortification counts at set-up than in a move."""
_NEXT_STRIKE = 0.6
_FORLORN = 0.2
"""While there is time it enters no Close Combat that would do less than this share of the harm that it takes."""


class Judgement:
    """`at` is where the party is, or will enter. It weighs the `spots` given, or else all within a move."""

    def __init__(
        self, appraisal: Appraisal, units: Sequence[Unit], at: Location, spots: Sequence[int] | None = None
    ) -> None:
        self.appraisal, self.units, self.reading = appraisal, tuple(units), reading_of(appraisal)
        land, scene = appraisal.land, self.reading.scene(units, at)
        numbers = np.flatnonzero(land.ranges(at) <= _LONGEST_MOVE) if spots is None else np.unique(spots)
        self.desk = desk = new_desk(len(land.locations), len(scene.aims))
        desk.spots[: len(numbers)], desk.slots[numbers] = numbers, np.arange(len(numbers))
        weigh_spots(self.reading.terrain, scene, learned(), desk, len(numbers))
        self._values = np.zeros((networks.OUTPUTS, len(land.locations)))
        self._values[networks.POST], self._values[:, numbers] = FORBIDDEN, desk.values[: len(numbers)].T
        self._strikes = strikes(appraisal, units) if appraisal.attacking and assault_weapons(units) else land.zeros()
        self.posts: Field = self._values[networks.POST] + self._untaught()
        """Of ending the Player Turn there."""
        for place in appraisal.enemies:
            if appraisal.turns_left > 1 and desk.slots[number := land.number[place]] != NOBODY:
                fight = self.outlook(number)
                self.posts[number] += FORBIDDEN * (fight["toll_with_help"] < _FORLORN * fight["toll_taken"])
            if place.level == PILLBOX:  # it is fought from the hex outside
                inside, outside = land.number[place], land.number[Location(place.hex)]
                self.posts[outside], self.posts[inside] = self.posts[inside], FORBIDDEN

    def _untaught(self) -> Field:
        appraisal = self.appraisal
        sheltered = shelter(appraisal, self.units)
        works = resting_bonus(appraisal, self.units, sheltered) + sheltered * (0.2 + appraisal.danger.standing / 2)
        works += special_places(appraisal, appraisal.attacking) if appraisal.land.ground.added else 0
        dread = fire_dread(appraisal) + shell_dread(appraisal)
        return works * (_WORKS if self.reading.phase == SETTING_UP else 1) - dread + _NEXT_STRIKE * self._strikes

    def outlook(self, number: int) -> np.void:
        """The row of `Outlook` for a Location that it has weighed."""
        row: np.void = self.desk.outlooks[self.desk.slots[number]]
        return row

    def for_staying(self, at: Location) -> float:
        return float(self._values[networks.STAY, self.appraisal.land.number[at]])

    def for_firing(self, at: Location) -> float:
        """What Prep Fire adds to staying there."""
        return float(self._values[networks.FIRE, self.appraisal.land.number[at]])

    def stakes(self, pace: Pace) -> Stakes:
        """No move is worth making that ends where the party is, or has just been."""
        land, danger, mood = self.appraisal.land, self.appraisal.danger, self.desk.mood.tolist()
        ending = self._values[networks.STOP] + self.posts[land.around].max(axis=1) + self._strikes
        staying = ending if pace.spent else ending + self._values[networks.STAY]
        ending = np.where(self.posts < FORBIDDEN / 2, FORBIDDEN, ending)
        ending[land.numbers(filter(None, (None if pace.corners else pace.at, pace.came_from)))] = FORBIDDEN
        residual, dread, fear = lingering(land, self.appraisal.state), step_dread(self.appraisal), mood[networks.FEAR]
        creeping = fear * (danger.creeping + 0.7 * residual) + dread
        moving, exposed = (fear * (each + residual) + dread for each in (danger.moving, danger.exposed))
        return Stakes(
            ending, staying, creeping, moving, exposed, self._values[networks.BREATH], mood[networks.UNMASKING]
        )
