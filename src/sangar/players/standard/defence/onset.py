"""A forecast of the enemy's next turn: where he may fire, where he will pass, and where he can arrive."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.players.standard.defence.foes import Foe
from sangar.players.standard.defence.stakes import Stake
from sangar.players.tactics.danger import Battery, danger_from, harm_of
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import Field, Land, Mask, Whole

_DETOUR = 2.5
"""In MF: each such detour makes a way less likely by a factor of e."""
_FARTHER_STAKE = 0.3
_PASSED = 1.8
"""The hexes that a stack is expected to enter in its next move, given that it may not move."""
_LATER, _HORIZON = 1.2, 12
"""The same for the moves after it, and the MF over which those fade."""
_STANDING = 0.9
"""The shots to be had at a stack where it stands, in Final Fire and the next Prep Fire."""
_MOST_TARGETS = 72
_SPARE_TURNS, _EFFORTS = (-0.8, 0, 1, 2, 4), (0, 0.3, 0.55, 0.75, 1)
"""How much of its strength a stack brings to bear on a place, by the turns that it has to spare."""


class Aspect(NamedTuple):
    """What one Location has to do with each of an onset's `targets`."""

    range: Whole
    drm: Whole
    visible: Field
    exposure: tuple[float, float]
    """The `harm` to expect there once the enemy has moved up, Known and concealed."""


class Onset:
    """Get one from `onset_of`."""

    def __init__(self, land: Land, foes: tuple[Foe, ...], stakes: tuple[Stake, ...], turns: int) -> None:
        self.land, self.foes, self.stakes, self.turns = land, foes, stakes, turns
        size = len(land.locations)
        self._places = land.numbers(foe.place for foe in foes)
        self._pace = np.array([foe.pace for foe in foes])
        self._delay = np.array([foe.delay for foe in foes])
        self._strength = np.array([foe.strength for foe in foes])
        self.from_foes: Field = np.array([_outward(land, place) for place in self._places]).reshape(-1, size)
        self.to_stakes: Field = np.array([distances(land, stake.places) for stake in stakes]).reshape(-1, size)
        self.armed = [index for index, foe in enumerate(foes) if foe.guns.guns and turns]
        armed = [foes[index] for index in self.armed]
        harms = [[danger_from(land, foe.place, foe.guns)[0] for foe in armed]]
        harms += [[danger_from(land, foe.place, halved(foe.guns))[0] for foe in armed], [land.zeros() for _ in armed]]
        self.harms: Field = np.array(harms).reshape(3, -1, size).transpose(0, 2, 1)
        """By `Veil`, Location and `armed` stack: of his Prep Fire."""
        self.watched, self.bare = self._sight()
        """In an unbroken enemy's sight, and Open Ground to him."""
        self.arrivals = self._arrivals()
        """By enemy stack: the Close Combat firepower that could end its next move in each Location."""
        self.arrival: Field = self.arrivals.sum(axis=0)
        self.pressures, self.slack = self._pressures()
        """For each stake, the squads of each stack that will come against it, and the turns before the first can."""
        self._foresee()
        self._aspects: dict[int, Aspect] = {}

    def _sight(self) -> tuple[Mask, Mask]:
        watched, bare = np.zeros((2, len(self.land.locations)), bool)
        for foe in self.foes:
            if foe.firepower and (foe.defence or foe.guns.guns):
                lines = self.land.lines(foe.place)
                seen = lines.seen & (self.land.dimness(foe.place).later_there == 1)
                watched |= seen
                bare |= seen & lines.open_there
        return watched, bare

    def _arrivals(self) -> Field:
        ready = np.array([foe.firepower * (not foe.delay) * (self.turns > 0) for foe in self.foes])
        arrivals: Field = ready[:, None] * np.clip((self._pace[:, None] + 2 - self.from_foes) / 3.5, 0, 1)
        return arrivals

    def _pressures(self) -> tuple[Field, Field]:
        far = self.to_stakes[:, self._places]
        needed = self._delay + np.maximum(0, far - 3) / np.maximum(3, self._pace - 1)
        wanted = np.array([stake.held for stake in self.stakes], float)[:, None]
        draw = np.exp(-far / 5) * wanted + 1e-12
        coming = np.interp(self.turns - np.maximum(1, needed), _SPARE_TURNS, _EFFORTS) * np.sqrt(
            draw / draw.sum(axis=0)
        )
        staying = np.exp(-far / 6) * (self._delay == 0)
        under_fire = self._delay + np.maximum(0, far - 3) / np.maximum(3, 0.6 * self._pace)
        slack = np.maximum(0, under_fire.min(axis=1, initial=self.turns) - 0.5)
        return np.where(wanted > 0, coming, staying) * self._strength, slack

    def _foresee(self) -> None:
        """The likeliest `targets`, each with the squads that will be there to be shot at, and to shoot from it."""
        land, lanes = self.land, self._lanes()
        steps = self.from_foes
        near = lanes * (steps > 0) * (steps <= self._pace[:, None] + 0.5)
        later = lanes * (steps > self._pace[:, None] + 0.5) * np.exp(-np.minimum(steps, 99) / _HORIZON)
        active = (
            np.array([foe.prize or foe.strength for foe in self.foes]) * (self._delay < self.turns) / (1 + self._delay)
        )
        active *= np.array([foe.firepower > 0 for foe in self.foes], bool)
        passing = active @ (_PASSED * _shares(near) + _LATER * (self.turns > 1) * _shares(later))
        halting = active @ (0.6 * _shares(near * steps * (1 + land.tem)) + 0.3 * (self.turns > 1) * _shares(later))
        doorstep = (self.to_stakes.min(axis=0, initial=9) == 0)[land.around].any(axis=1)
        passing *= 1 + doorstep
        self.lodgements: Field = np.minimum(1, 2 * halting) * doorstep * np.minimum(land.tem, 2)
        """How much the enemy would gain by each covered Location beside a stake."""
        standing = land.zeros()
        for foe, place in zip(self.foes, self._places, strict=True):
            standing[place] += _STANDING * foe.prize * (0.6 if foe.concealed else 1) * (self.turns > 0)
        weight = np.where(standing > 0, standing, passing)
        self.targets: Whole = np.argsort(-(weight + standing), kind="stable")[:_MOST_TARGETS]
        self.traffic: Field = weight[self.targets]
        self._halting: Field = halting[self.targets]
        self._moving: Mask = standing[self.targets] == 0
        self._running: Mask = self._moving & (steps.min(axis=0, initial=9)[self.targets] > 1.5)

    def _lanes(self) -> Field:
        """For each enemy stack, how near each Location is to its best way to a stake."""
        wanted = [index for index, stake in enumerate(self.stakes) if stake.held]
        if not wanted or not self.foes:
            return np.exp(-np.minimum(self.from_foes, 99) / 6)
        goals = self.to_stakes[wanted]
        direct = goals[:, self._places].T
        direct = direct - _FARTHER_STAKE * (direct - direct.min(axis=1, keepdims=True))
        detours = (self.from_foes[:, None, :] + goals[None, :, :] - direct[:, :, None]).min(axis=1)
        lanes: Field = np.exp(-np.clip(detours, 0, 99) / _DETOUR) * np.where(self.land.open, 0.6, 1)
        return lanes

    def aspect(self, site: int) -> Aspect:
        if site not in self._aspects:
            land, at = self.land, self.targets
            lines, dim = land.lines(land.locations[site]), land.dimness(land.locations[site])
            ranges, seen = lines.range[at], lines.seen[at]
            drm = lines.cover_there[at] + dim.drm_there[at] - self._moving * lines.open_there[at] - self._running
            guns = self._halting * seen * dim.later_here[at] * np.where(ranges <= 1, 10, np.where(ranges <= 5, 5, 2.5))
            firepower = guns.sum()
            cover = round(float(guns @ (lines.cover_here[at] + dim.drm_here[at]) / max(firepower, 1e-9)))
            known, veiled = harm_of(np.array([firepower, firepower / 2]), np.array([cover, cover])).tolist()
            self._aspects[site] = Aspect(ranges, drm, seen * (ranges > 0) * dim.later_there[at], (known, veiled))
        return self._aspects[site]


onset_of = lru_cache(maxsize=4)(Onset)


def halved(guns: Battery) -> Battery:
    """A12.13: as against a "?"."""
    return Battery(tuple(gun._replace(firepower=gun.firepower / 2) for gun in guns.guns), guns.leadership)


def _shares(weights: Field) -> Field:
    shares: Field = weights / (weights.sum(axis=1, keepdims=True) + 1e-9)
    return shares


def _outward(land: Land, origin: int) -> Field:
    """The MF from a Location to each other, taken from the way back."""
    tolls = _tolls(land.lie)
    outward: Field = np.maximum(0, distances(land, (land.locations[origin],)) + tolls - tolls[origin])
    return outward


@lru_cache(maxsize=4)
def _tolls(land: Land) -> Field:
    return np.array([np.median([cost for _, cost in ways]) if ways else 1 for ways in land.entrances])
