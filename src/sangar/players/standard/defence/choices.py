"""What each team could do with the rest of the Player Turn: a way to a stop, and an advance from there to a post."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import PILLBOX
from sangar.players.greedy.stalking import lairs, stalks
from sangar.players.standard.defence.ground import Ground
from sangar.players.standard.defence.teams import Team
from sangar.players.standard.defence.ways import Way
from sangar.players.tactics.land import Field
from sangar.players.tactics.worth import weapon_worth

_FINAL_FIRE = 0.8
"""The enemy's Defensive Fire is shared among several targets."""
_COVER, _IN_THE_OPEN, _VEIL, _STEP = 0.035, 0.06, 0.05, 0.035
_BREATH, _BREATH_AT_BAY = 0.04, 0.2
"""For becoming CX, and more where the enemy can close."""
_PULL, _NEAR_ENOUGH = 0.03, 4
"""For each MF from the fight, beyond the first few."""
_OUTPOST = 6
"""How many MF farther out a dummy may stand, to delay the enemy."""
_UNMASKED = 1.5
"""For a dummy that would be seen for what it is."""
_UPSTAIRS = 0.12
"""It is seen from everywhere, and the way out is easily cut."""
_OVERLOOKED = 0.25
"""The share of the enemy's fire at a post that will also be met in the side's own next turn."""
_SILENCED = 0.8
"""The share of the Defensive Fire at a team that comes from its own target."""
_SALVAGE = 0.4
_LAIR, _STALKING = 0.2, 0.4
_ON_A_STAKE, _WITH_FRIENDS = 0.3, 0.2
"""Only for the short list."""


class Veil(IntEnum):
    KNOWN = 0
    CONCEALED = 1
    HIDDEN = 2


class Choice(NamedTuple):
    post: int
    veil: int
    value: float
    """In squads: all that does not depend on what the other teams do."""
    way: Way
    jeopardy: float = 0
    """The chance that the team is stopped in this Player Turn."""


def settled(ground: Ground, team: Team) -> Choice:
    """Of a team that can do nothing."""
    assert team.at is not None
    here = ground.land.number[team.at]
    return Choice(here, Veil.HIDDEN if team.hidden else int(team.concealed), 0, Way(here, 0, team.concealed))


def merits(ground: Ground, team: Team) -> Field:
    """Of each Location as a post for this team, as a share of its worth."""
    appraisal = ground.appraisal
    values = _COVER * ground.tem - _PULL * np.clip(ground.to_the_fight - _NEAR_ENOUGH, 0, 60) - ground.dread
    values -= _IN_THE_OPEN * (ground.land.open & (ground.tem == 0))
    if ground.onset.turns > 1:
        values -= _UPSTAIRS * ground.upstairs
        values -= _OVERLOOKED * team.real * appraisal.danger.standing * ground.unsheltered
    if not team.real:
        values += _PULL * np.clip(ground.to_the_fight - _NEAR_ENOUGH, 0, _OUTPOST)
    if team.at and not (team.units[0].acted or team.units[0].moved):
        values[ground.land.number[team.at]] += _STEP
    for place, weapon in appraisal.state.dropped if team.size and not team.units[0].weapons else ():
        if place in ground.land.number and not (weapon.malfunctioned or weapon.on_carriage):
            values[ground.land.number[place]] += _SALVAGE * weapon_worth(weapon.type)
    if appraisal.seat.scenario.mechanized and team.size:
        values += _LAIR * lairs(appraisal, team.units) + _STALKING * stalks(appraisal, team.units)
    return values


def choices(ground: Ground, team: Team, ways: list[Way], merit: Field, moving: bool, most: int) -> list[Choice]:
    """The `most` promising, and staying. While the side is still `moving`, Defensive Fire is to come."""
    land, onset = ground.land, ground.onset
    stops, concealed = np.array([way.stop for way in ways]), np.array([way.concealed for way in ways])
    risks = np.array([way.risk for way in ways]) + moving * _FINAL_FIRE * ground.halted[concealed.astype(int), stops]
    risks *= [1 - _SILENCED * way.volley.chance if way.volley else 1 for way in ways]
    gains = np.array([way.volley.gain / team.worth if way.volley else 0 for way in ways])
    posts = land.around[stops]
    staying = posts == stops[:, None]
    kept = concealed[:, None] & (staying | ~onset.bare[posts])
    veils = (kept | ((ground.concealment and team.real) & land.concealing[posts] & ~onset.watched[posts])).astype(int)
    winded = ground.exertion(stops, team.slowest)
    values = merit[posts] + (gains - risks)[:, None] + _VEIL * veils - _STEP / 6 * ~staying
    values -= winded * (_BREATH + _BREATH_AT_BAY * np.minimum(1, onset.arrival[posts] / 8))
    values -= _UNMASKED * (not team.real) * ~kept
    if any(unit.cx for unit in team.units) and not (moving and not team.units[0].acted):
        values[winded] = -np.inf  # A4.72

    def choice(row: int, column: int) -> Choice:
        value, jeopardy = _stake(team) * float(values[row, column]), min(1, float(risks[row]))
        return Choice(int(posts[row, column]), int(veils[row, column]), value, ways[row], jeopardy)

    found: dict[tuple[int, int, bool], Choice] = {}
    for index in np.argsort(-(values + _promise(ground, team)[veils, posts]), axis=None, kind="stable").tolist():
        row, column = divmod(index, posts.shape[1])
        key = post, _, fires = int(posts[row, column]), int(veils[row, column]), ways[row].volley is not None
        if key not in found and (post, Veil.CONCEALED, fires) not in found and _open_to(ground, team, post):
            found[key] = choice(row, column)
            if len(found) == most:
                break
    for row, way in enumerate(ways):
        if way.step is None:
            found.setdefault((way.stop, int(veils[row, 0]), way.volley is not None), choice(row, 0))
    return [each for each in found.values() if each.value > -np.inf]


def sites(ground: Ground, team: Team, area: list[int], merit: Field, granted: bool, most: int) -> list[Choice]:
    """For the set-up. A force that is `granted` its "?" has them in concealment terrain, whoever is looking."""
    land, numbers = ground.land, np.array(area)
    veils = (ground.concealment & ((granted & land.concealing) | ~ground.onset.watched))[numbers].astype(int)
    values = merit[numbers] + _VEIL * veils
    order = np.argsort(-(values + _promise(ground, team)[veils, numbers]), kind="stable").tolist()
    fit = [index for index in order if team.real or land.concealing[area[index]]][:most]
    return [Choice(area[i], int(veils[i]), _stake(team) * float(values[i]), Way(area[i], 0, True)) for i in fit]


def _stake(team: Team) -> float:
    """A dummy is handled as if it were something, or it would not look real."""
    return max(team.worth, 0.3)


def _promise(ground: Ground, team: Team) -> Field:
    """By `Veil` and Location, a first guess at what the other teams and the enemy's fire will add."""
    land = ground.land
    promise = _ON_A_STAKE * ground.inside.any(axis=1) + 0.05 * (ground.tem + land.concealing)
    promise -= 0.02 * np.minimum(ground.to_the_fight, _NEAR_ENOUGH)
    for place, stack in ground.appraisal.friends.items():
        promise[land.number[place]] += _WITH_FRIENDS * team.leads * (0.5 + 2 * any(unit.broken for unit in stack))
    for place in ground.appraisal.enemies:
        promise[land.number[place]] += _ON_A_STAKE
    harms: Field = promise - 0.3 * np.minimum(1, ground.onset.harms[:2].sum(axis=2))
    return harms


def _open_to(ground: Ground, team: Team, post: int) -> bool:
    """Vehicles and pillboxes are assaulted by other rules, and only squads assault."""
    place = ground.land.locations[post]
    enemies = ground.appraisal.enemies.get(place)
    return not enemies or (team.real and place.level != PILLBOX and not any(unit.vehicle for unit in enemies))
