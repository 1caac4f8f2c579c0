"""What one decision knows of the ground and the enemy, laid out so that many plans can be weighed quickly."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from sangar.players.greedy.fortified import step_dread
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.foes import foes_of, still_to_come, threat
from sangar.players.standard.night.prizes import prizes_of
from sangar.players.standard.night.teams import Team, frailty
from sangar.players.tactics.danger import harm_of, lingering
from sangar.players.tactics.fires import fire_dread
from sangar.players.tactics.land import Field, Hop
from sangar.players.tactics.shelling import shell_dread
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.artillery.batteries import nets_of
from sangar.tactical.infantry.fire_table import COLUMNS
from sangar.tactical.modules.night.dark import dark
from sangar.tactical.state import Phase

Rows = list[list[float]]
"""By Location, for Known men and for a "?"."""
Fire = Callable[[int], list[tuple[int, float, float, bool]]]
"""At a Location: each foe who can fire there, his harm to Known men and to a "?", and whether he is next to it."""
_TRIFLE = 0.004
_SHELLS, _MOST_SHELLS = 1.8, 1.0
"""An observer calls the fire down when he sees men at his Spotting Round, so it is feared more than by greedy."""
_FARTHEST = 8
"""In hexes: a shot from farther off is left out of the plan."""


class NightField:
    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal, self.style, self.phase = appraisal, appraisal.style, appraisal.state.phase
        land = self.land = appraisal.land
        self.foes, self.coming = foes_of(appraisal), still_to_come(appraisal)
        self.foe_at = {foe.number: index for index, foe in enumerate(self.foes)}
        self.prizes, self.needed = prizes_of(appraisal)
        self.turns, self.his_turns = appraisal.turns_left, appraisal.enemy_turns
        self.exposed = self.phase in (Phase.PREP_FIRE, Phase.MOVEMENT)
        """His Defensive Fire is still to come."""
        self.awake = not appraisal.attacking or dark(appraisal.state).shots_heard
        """E1.21: he may have Freedom of Movement."""
        threats = [
            threat(land, foe.place, foe.guns, self.awake or dark(appraisal.state).first_flare is not None)
            for foe in self.foes
        ]
        self.prep_fire = self._fire([each.standing for each in threats])
        self.defensive_fire = self._fire([each.halted for each in threats])
        self.ranges: list[list[int]] = [land.ranges(foe.place).tolist() for foe in self.foes]
        self.standing, self.halted, self.creeping, self.moving = (
            self._together([each[kind] for each in threats]) for kind in range(4)
        )
        self.barred = set(land.numbers(appraisal.enemies))
        self.snares: list[float] = (step_dread(appraisal) + lingering(land, appraisal.state)).tolist()
        self.shells: list[float] = np.minimum(_SHELLS * shell_dread(appraisal), _MOST_SHELLS).tolist()
        nets = nets_of(appraisal.state)
        self.shelled = any(net.side != appraisal.side and not net.finished and net.battery.missions for net in nets)
        self.perils = step_dread(appraisal) + fire_dread(appraisal) + self.shells
        """What else it costs to end the turn there."""
        self.tangled: list[bool] = land.concealing.tolist()
        self.glaring: list[bool] = (land.lit & (np.array(self.moving[0]) > 0)).tolist()
        """E1.31: where running costs a "?"."""
        self.tem: list[float] = land.tem.tolist()
        self.broken = {
            land.number[place]: need
            for place, stack in appraisal.friends.items()
            if (need := sum(worth(unit) for unit in stack if unit.broken))
        }
        self.room: list[float] = land.limit.tolist()
        """For squads, beside the broken."""
        for number in self.broken:
            self.room[number] -= squads(unit for unit in appraisal.friends[land.locations[number]] if unit.broken)
        self.hops, self.shots, self.beside = cache(self._hops), cache(self._shots), cache(self._beside)

    def _fire(self, harms: Sequence[Field]) -> Fire:
        @cache
        def at(number: int) -> list[tuple[int, float, float, bool]]:
            return [
                (index, harm.item(0, number), harm.item(1, number), self.ranges[index][number] <= 1)
                for index, (foe, harm) in enumerate(zip(self.foes, harms, strict=True))
                if foe.real * harm.item(0, number) > _TRIFLE and foe.number != number
            ]

        return at

    def _together(self, harms: Sequence[Field]) -> Rows:
        """The worst foe counts in full, and the others by half."""
        likely = [foe.real * each for foe, each in zip(self.foes, harms, strict=True)]
        stacked = np.array([np.zeros((2, len(self.land.locations))), *likely])
        rows: Rows = ((stacked.max(axis=0) + stacked.sum(axis=0)) / 2).tolist()
        return rows

    def _hops(self, number: int) -> list[Hop]:
        hops = self.land.hops(self.land.locations[number])
        return [hop for hop in hops if hop.bypassed is None and not hop.whole and hop.to not in self.barred]

    def _beside(self, number: int) -> list[int]:
        """The Locations that an advance can reach. A vehicle is left to those who hunt it."""
        places = dict.fromkeys(self.land.around[number].tolist())
        armored = {foe.number for foe in self.foes if foe.armored}
        return [place for place in places if place != number and place not in armored]

    def _shots(self, number: int, teams: tuple[Team, ...], half: bool, later: bool) -> list[tuple[int, float, float]]:
        """The harm that these teams would do from one Location to each foe in sight: if Known, and if not."""
        guns, found = [gun for team in teams for gun in team.guns.guns], []
        leadership = min(team.guns.leadership for team in teams)
        for index, foe in enumerate(self.foes):
            if not foe.shown or (gap := self.ranges[index][number]) > _FARTHEST or foe.number == number:
                continue
            if later and gap > 1 and foe.veiled and teams[0].veiled and self.appraisal.attacking:
                continue
            lines, dim = self.land.lines(foe.place), self.land.dimness(foe.place)
            sight = float(dim.later_here[number] if later else dim.here[number] == 1) * lines.seen[number]
            if sight:
                firepower = sum(gun.firepower * ((gap <= gun.range) + (gap <= 2 * gun.range)) for gun in guns) / 2
                firepower *= (1 + (gap <= 1)) / (1 + half)
                drm = int(lines.cover_here[number] + dim.drm_here[number]) + leadership
                bare, veiled = (sight * frailty(foe.morale) * _harm(int(firepower / each), drm) for each in (1, 2))
                found.append((index, min(0.9, bare), min(0.9, veiled)))
        return found


@cache
def _harm(firepower: int, drm: int) -> float:
    return float(harm_of(np.array([min(firepower, COLUMNS[-1])]), np.array([drm]))[0])
