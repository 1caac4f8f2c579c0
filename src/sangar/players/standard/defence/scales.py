"""What a whole defence is worth, in squads. Many are weighed at once: arrays run by layout, then by team."""

from typing import NamedTuple

import numpy as np

from sangar.core.dice import at_most
from sangar.players.standard.defence.choices import Choice, Veil
from sangar.players.standard.defence.ground import Ground, outlasting
from sangar.players.standard.defence.stakes import prospect
from sangar.players.standard.defence.teams import Team
from sangar.players.tactics.danger import firepower_at, harm_of
from sangar.players.tactics.land import FARTHEST_FIRE, Field, Mask, Whole

_ODDS = (0, 0.125, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 10)
_TOLLS = (0, *((at_most(kill - 1) + at_most(kill)) / 2 for kill in (1, 3, 4, 5, 6, 7, 8, 9, 10, 12)))
_RANGES = np.arange(FARTHEST_FIRE + 1)
_NOT_WORTH_A_SHOT = 0.05
_SQUADS_SHOT_AT = 2.2
"""By one unit in a turn."""
_IDLE = 0.15
"""The worth of a shot that the enemy is as likely to leave as to take."""
_STRAY = 0.2
"""The share of a stack's fire that even a poor target draws."""
_STACKED = 0.3
"""Squads that are stacked take the same shots: n of them count for n to the power of one less this."""
_DENIED = 0.35
"""The share of the enemy's traffic through a Location that it is worth to stand in it."""
_LONE_MAN = 0.3
"""What a leader's worth counts for in a garrison."""
_STEPS_DOWN = 0.35
"""The share of its `harm` that drives out a squad which loses a step instead of breaking (G1.1)."""
_SMALL_FORCE = 7
"""In squads. A larger one has more stakes, each of which matters less beside its men."""
_VEILED = 0.3
"""What a "?" takes off an assault. It is less than half (A11.19), since it may be given up for a shot."""
_WASTED_DUMMY = 0.15
_BROKEN = 0.45
"""What is left of a broken unit's worth."""
_KILLED = 1.5
_EXPOSURE, _CROWDING = 0.3, 0.25
_STORMED = 0.35
"""The chance that the enemy spends his turn on an assault that he could make."""
_DIRECTION, _STEADYING = 0.5, 0.25
"""What each point of leadership adds to a stack's fire over a Game Turn, and takes off the harm to it."""
_RALLY, _RALLY_POST = 0.6, 0.3
_RETAKING = 0.55
_OVERSTACKED = 5.0


def toll(odds: Field) -> Field:
    """The share of the defenders that one round of Close Combat takes."""
    return np.interp(odds, _ODDS, _TOLLS)


class _Layouts(NamedTuple):
    rows: Whole
    post: Whole
    together: Field
    """For each pair of teams, 1 if they share a Location."""
    company: Field
    """The teams in each one's Location."""
    unbroken: Field
    """By enemy stack: the chance that it gets through the side's Prep Fire."""
    hit: Field
    """The `harm` of the enemy's Prep Fire."""

    def stacked(self, each: Field) -> Field:
        """Summed over each team's Location."""
        sums: Field = (self.together @ each[..., None])[..., 0]
        return sums


class Scales:
    """A layout names a row of `choices` for each team."""

    def __init__(self, ground: Ground, teams: list[Team], options: list[list[Choice]]) -> None:
        self.ground, self.onset, self.style = ground, ground.onset, ground.appraisal.style
        self.choices = [choice for each in options for choice in each]
        owner = np.repeat(np.arange(len(teams)), [len(each) for each in options])
        self._post, self._veil = np.array([choice[:2] for choice in self.choices]).T
        self._fit = np.array([team.real and not team.broken for team in teams], float)
        self._real = np.array([team.real for team in teams], float)
        self._worth = np.array([team.worth * (_BROKEN if team.broken else 1) for team in teams])
        self._size = np.array([team.size for team in teams])
        self._firepower = np.array([team.firepower for team in teams], float) * self._real
        self._leads = np.array([team.leads for team in teams])
        self._leadership = np.array([-team.guns.leadership for team in teams], float)
        self._brittle = np.array([_STEPS_DOWN if team.units[0].type.steps_to else 1 for team in teams])
        self._need = np.array([team.worth * team.broken for team in teams])
        self._shown = np.where(self._veil == Veil.KNOWN, self._worth[owner], 0)
        self._jeopardy = np.array([choice.jeopardy for choice in self.choices])
        self._survey_enemies()
        self._harms = self.onset.harms[self._veil, self._post] * (ground.unsheltered * self._calm)[self._post, None]
        self._presence = (
            ground.presence[self._post]
            * (self._worth * np.where(self._size > 0, 1, _LONE_MAN) * self._real)[owner, None]
        )
        self._presence *= 1 + 0.15 * (self._veil > 0)[:, None]
        self._inside = ground.inside[self._post].astype(float)
        self._survey_fire(teams, owner)
        self._own = (
            np.array([choice.value for choice in self.choices]) - _EXPOSURE * self._exposure * self._worth[owner]
        )
        victory = ground.appraisal.seat.scenario.victory
        sudden = victory is not None and any(way.side == ground.appraisal.enemy for way in victory.immediate)
        self._second_chance = _RETAKING * min(1, ground.appraisal.turns_left / 2) / (1 + sudden)
        force = _SMALL_FORCE * max(1, self._worth.sum() / _SMALL_FORCE) ** 0.5
        self._prize = self.style.stakes * force / ground.leverage

    def _survey_enemies(self) -> None:
        land, stakes = self.ground.land, self.ground.stakes
        self._blows, self._defence, self._booty, self._unseen = np.zeros((4, len(land.locations)))
        for foe in self.onset.foes:
            if foe.defence:
                here = land.number[foe.place]
                self._blows[here], self._defence[here], self._unseen[here] = foe.firepower, foe.defence, foe.concealed
                self._booty[here] = foe.prize if foe.firepower else 1.5 * foe.prize
        self._volleys = np.zeros((len(self.choices), len(self.onset.foes)))
        for row, volley in enumerate(choice.way.volley for choice in self.choices):
            if volley:
                self._volleys[row] = [volley.weight * (foe.place == volley.target) for foe in self.onset.foes]
        self._calm: Mask = self._defence == 0
        self._peril = 1 + 0.2 * land.open + 0.25 * np.minimum(2, (self._blows > 0)[land.around].sum(axis=1))
        inside = self.ground.inside
        self._garrisons, self._intruders = (~self._calm).astype(float) @ inside, self._blows @ inside
        self._held = np.array([stake.held for stake in stakes], bool)
        self._gates = np.array([stake.gate for stake in stakes], bool)
        doors = [np.unique(self.ground.doors[np.flatnonzero(column)]) for column in inside.T]
        width = max(map(len, doors), default=1)
        self._doors = np.array([np.resize(each, width) for each in doors], int).reshape(-1, width)

    def _survey_fire(self, teams: list[Team], owner: Whole) -> None:
        """For each choice: the chance that each of the onset's targets gets by it, and the fire that it will draw."""
        aspects = [self.onset.aspect(post) for post in self._post.tolist()]
        ranges, drm, visible = (np.array([aspect[part] for aspect in aspects]) for part in range(3))
        tables = np.array([firepower_at(team.guns.guns, _RANGES, fresh=True) for team in teams])
        firepower = tables[owner[:, None], np.minimum(ranges, FARTHEST_FIRE)]
        harms = np.clip(harm_of(firepower, drm) - _NOT_WORTH_A_SHOT, 0, 0.9) * visible * self._calm[self._post, None]
        harms /= 1 + (np.minimum(1, harms / 0.25) @ self.onset.traffic)[:, None] / _SQUADS_SHOT_AT
        self._gets_by, self._field = np.log1p(-harms), harms @ self.onset.traffic
        self._denied = self.onset.lodgements[self._post] * np.maximum(0.5, self._fit * (self._size > 0))[owner]
        exposure = np.array([aspect.exposure for aspect in aspects])[np.arange(len(owner)), np.minimum(1, self._veil)]
        self._exposure = exposure * self.ground.unsheltered[self._post]
        self._haven = (0.6 + 0.4 * self.ground.land.shelter[self._post]) * (1 - np.minimum(1, self._harms.sum(axis=1)))
        self._haven *= self._calm[self._post] * (1 - 0.5 * self._exposure)
        land = self.ground.land
        self._haven *= np.array([0.85 ** min(2, abs(land.locations[post].level)) for post in self._post.tolist()])
        sites, self._site = np.unique(self._post, return_inverse=True)
        apart = np.array([land.ranges(land.locations[site])[sites] for site in sites.tolist()])
        self._linked = (land.around[sites][:, :, None] == sites).any(axis=1).astype(float)
        self._nearness = np.clip(1 - apart / 6, 0, 1)

    def weigh(self, rows: Whole) -> Field:
        at = self._laid_out(rows)
        gets_by = np.exp((self._gets_by[rows] * (1 - 0.7 * at.hit)[..., None]).sum(axis=1))
        arrival = self._arrival(at, gets_by)
        storm = arrival[np.arange(len(rows))[:, None, None], self.ground.doors[at.post]].max(axis=2)
        firepower = at.stacked(self._firepower * (1 - 0.5 * at.hit) * (0.3 + 0.7 * self._fit)) + 1e-3
        veiled = at.stacked(self._firepower * (self._veil[rows] != Veil.KNOWN)) / np.maximum(firepower, 1)
        blows = np.minimum(storm, 3 * self.ground.appraisal.usual_enemy.firepower + 2) + self._blows[at.post]
        slain = toll(blows / firepower * (1 - _VEILED * np.minimum(1, veiled)))
        slays = toll(firepower / (self._defence[at.post] + 1e-3) * self._opening(at.post))
        men = self._own[rows].sum(axis=1) + self.style.field * (1 - gets_by) @ self.onset.traffic
        men += self._fire_groups(at)
        men += _DENIED * (self._denied[rows] / at.company).sum(axis=1)
        men -= _WASTED_DUMMY * (at.company > 1) @ (1 - self._real)
        men += self._leading(at) + self._close_combat(at, blows, firepower, slain, slays) - self._losses(at)
        value: Field = self.ground.dearness * men
        if self.ground.stakes:
            kept = self._kept(at, arrival, np.minimum(1, blows / 4), slain, slays)
            value += self._prize * prospect(self.ground.appraisal, self.ground.stakes, kept)
        excess = at.stacked(np.broadcast_to(self._size, rows.shape)) > self.ground.land.limit[at.post]
        value -= _OVERSTACKED * excess.sum(axis=1)
        return value

    def _laid_out(self, rows: Whole) -> _Layouts:
        """Each enemy stack fires once, and likelier at what looks the best target. So a dummy draws fire."""
        post = self._post[rows]
        together = (post[:, :, None] == post[:, None, :]).astype(float)
        company, harms = together.sum(axis=2), self._harms[rows]
        unbroken = np.exp(-self._volleys[rows].sum(axis=1))
        seeming = together @ self._shown[rows][..., None] + (together @ (self._veil[rows] == 1)[..., None] > 0)
        lure = (harms * seeming) ** 2
        aimed = lure / ((lure / company[..., None]).sum(axis=1, keepdims=True) + _IDLE**2)
        drawn = (_STRAY + (1 - _STRAY) * aimed) * harms * unbroken[:, None, self.onset.armed]
        return _Layouts(rows, post, together, company, unbroken, 1 - np.exp(-1.1 * drawn.sum(axis=2)))

    def _arrival(self, at: _Layouts, gets_by: Field) -> Field:
        """By layout and Location: the firepower that gets through. Nobody moves into a friend's Location."""
        arrival: Field = at.unbroken @ self.onset.arrivals
        arrival[:, self.onset.targets] *= gets_by**2
        arrival[np.arange(len(at.rows))[:, None], at.post] *= 0.7 - 0.6 * self._fit
        return arrival

    def _opening(self, post: Whole) -> Field:
        """A11.16, A11.19: what the odds are multiplied by, against the broken and against a "?"."""
        return np.where(self._blows[post] == 0, 2.5, 1) * (1 - 0.5 * self._unseen[post])

    def _losses(self, at: _Layouts) -> Field:
        others = at.stacked(np.broadcast_to(self._size, at.rows.shape)) - self._size
        crowding = others * (_CROWDING * self._exposure[at.rows] + 0.01)
        losses: Field = self.style.wariness * (at.hit * self._peril[at.post] + crowding) @ self._worth
        return losses

    def _close_combat(self, at: _Layouts, blows: Field, firepower: Field, slain: Field, slays: Field) -> Field:
        """The fights that the side begins or is in, and those that the enemy would gain by."""
        calm = self._calm[at.post]
        stakes = at.stacked(np.broadcast_to(self._worth, at.rows.shape))
        his = np.where(calm, blows / 4, self._booty[at.post])
        dealt = np.where(calm, toll(firepower / (blows + 1e-3)), slays)
        gain = _KILLED * (dealt * his - slain * stakes)
        value: Field = (np.where(calm, _STORMED * np.minimum(0, gain), gain - 0.15 * stakes) / at.company).sum(axis=1)
        return value

    def _fire_groups(self, at: _Layouts) -> Field:
        """A7.5: against men in cover, squads do more together than apart."""
        site, armed = self._site[at.rows], self._size * self._fit
        mates = self._linked[site[:, :, None], site[:, None, :]] @ armed - armed
        value: Field = self.style.cohesion * (np.minimum(2, mates) / 2 * (0.15 + self._field[at.rows])) @ armed
        return value

    def _leading(self, at: _Layouts) -> Field:
        """Leaders direct fire, rally the broken where they lie, and wait where those who break will rout."""
        if not self._leads.any():
            return np.zeros(len(at.rows))
        led = (at.together * self._leadership).max(axis=2)
        directed = _DIRECTION * self.style.field * (led * self._field[at.rows]).sum(axis=1)
        directed += _STEADYING * (led * at.hit) @ self._size
        site, leaders = self._site[at.rows], at.rows[:, self._leads]
        near = self._nearness[site[:, :, None], self._site[leaders][:, None, :]]
        beside, haven = at.together[:, :, self._leads], self._haven[leaders][:, None, :]
        rallied = (beside * (0.5 + 0.5 * haven) + 0.45 * (1 - beside) * near * haven).max(axis=2) @ self._need
        awaited = ((near * haven * (1 - 0.5 * beside)).max(axis=2) * (0.15 + at.hit)) @ (self._size * self._fit)
        time = min(1, (self.onset.turns + self.ground.appraisal.turns_left) / 3)
        value: Field = directed + time * (_RALLY * rallied + _RALLY_POST * awaited)
        return value

    def _kept(self, at: _Layouts, arrival: Field, contact: Field, slain: Field, slays: Field) -> Field:
        """By layout and stake: the chance of having it at the end."""
        inside, fighting = self._inside[at.rows], ~self._calm[at.post]
        down = np.log(np.where(self._fit > 0, 1.0001 - (1 - self._brittle * at.hit) * (1 - self._jeopardy[at.rows]), 1))
        routed = np.exp(at.stacked(down) / np.sqrt(np.maximum(1, at.stacked(np.broadcast_to(self._fit, down.shape)))))
        gone = routed * (0.3 + 0.7 * contact) + (1 - routed) * slain * contact
        gone = np.where(at.stacked(np.broadcast_to(self._real, down.shape)) > 0, gone, 1)

        def over_locations(each: Field) -> Field:
            sums: Field = ((each / at.company)[:, None, :] @ inside)[:, 0, :]
            return sums

        entry = 1 - np.exp(-(arrival[:, self._doors].max(axis=2) + self._intruders) / 3)
        falls = np.exp(over_locations(np.log(gone + 1e-4))) * entry * ~self._gates
        cleared = np.exp(over_locations(np.where(fighting, np.log(slays + 1e-4), 0))) * (
            over_locations(fighting.astype(float)) > self._garrisons - 0.5
        )
        arrives = (self._size * self._fit > 0) * (1 - 0.9 * self._jeopardy[at.rows])
        entered = 1 - (1 - arrives[..., None] * inside).prod(axis=1)
        taken = np.where(self._held, 1, cleared * entered)
        crowd = np.maximum(1, at.stacked(np.broadcast_to(self._size * self._fit, down.shape))) ** -_STACKED
        defenders = ((crowd * (1 - 0.6 * self._jeopardy[at.rows]))[:, None, :] @ self._presence[at.rows])[:, 0, :]
        pressure = self.onset.pressures.sum(axis=1)
        lasts = outlasting(defenders, pressure * ((self.onset.turns > 1) | self._gates))
        regained = self._second_chance * outlasting(defenders, 1.5 * pressure + 0.5)
        now = taken * (1 - falls)
        kept: Field = now * lasts + (1 - now) * regained * lasts
        return kept
