"""The odds of a Close Combat that has yet to begin, from its Ambush roll through several rounds of Melee."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sangar.core.dice import FACES, at_most
from sangar.tactical.infantry.ambush import MARGIN
from sangar.tactical.infantry.combat_table import kill_number

FULL = 6
"""The half-squads that a Location has room for."""
_CONCEALED, _BROKEN = -2, -2
"""The Ambush drm of a "?" (A11.4), and the DRM against broken men (A11.16)."""


class Band(NamedTuple):
    """One side of a fight. Its leaders fall with its last men."""

    halves: int
    """Its half-squads, of which a squad is two."""
    strength: float
    """Of each of those."""
    leaders: int = 0
    leadership: int = 0
    broken: bool = False
    relief: int = 0
    """The half-squads that will join it after the first round."""

    @property
    def total(self) -> float:
        return self.halves * self.strength + self.leaders

    def less(self, halves: int) -> "Band":
        return self._replace(halves=self.halves - halves)

    def relieved(self) -> "Band":
        """Nobody comes once the fight is lost."""
        halves = self.halves and max(self.halves, min(FULL, self.halves + self.relief))
        return self._replace(halves=halves, relief=0)


class Fight(NamedTuple):
    won: float
    """The chance that only those who went in are left."""
    lost: float
    losses: float
    """Theirs, in squads."""
    kills: float


class Meeting(NamedTuple):
    """What the shooting is likely to leave of a storm."""

    teams: int
    arrives: float
    """The chance for each of them."""
    stands: float
    """And for each squad of the garrison."""
    concealed: float
    """The chance that anybody who goes in has a "?"."""
    veiled: float
    """That the garrison has."""


def tally(chances: Sequence[float]) -> list[float]:
    """The chance that none, one, two and so on of these things happen.

    >>> tally([0.5, 0.5])
    [0.25, 0.5, 0.25]
    """
    counts = [1.0]
    for chance in chances:
        counts = [same * (1 - chance) + fewer * chance for same, fewer in zip([*counts, 0], [0, *counts], strict=True)]
    return counts


def _blow(striker: Band, target: Band, drm: int, halved: bool, sweep: bool) -> list[tuple[float, int]]:
    """The chance of each loss, from the attack that should kill most. One that must `sweep` takes on everybody."""
    if striker.broken or not striker.halves:
        return [(1, 0)]
    attacks = [] if sweep else [(halves, halves * target.strength) for halves in range(2, target.halves, 2)]
    best: list[tuple[float, int]] = []
    for halves, defence in (*attacks, (target.halves, target.total)):
        needed = kill_number(striker.total / (1 + halved), defence)[1] - drm - striker.leadership
        needed -= _BROKEN * target.broken
        kills, reduces = at_most(needed - 1), at_most(needed) - at_most(needed - 1)
        if not best or kills * halves > best[0][0] * best[0][1]:
            best = [(kills, halves), (reduces, 1), (1 - kills - reduces, 0)]
    return best


def _round(ours: Band, theirs: Band, ambush: int, veiled: bool, last: bool) -> Iterator[tuple[float, Band, Band]]:
    """`ambush` is 1 for those who went in, and -1 against them. `veiled` defenders keep still in the `last` round."""
    if ambush > 0:
        for chance, killed in _blow(ours, theirs, -1, False, last):
            for more, fallen in _blow(theirs.less(killed), ours, 1, False, False):
                yield chance * more, ours.less(fallen), theirs.less(killed)
    elif ambush < 0:
        for chance, fallen in _blow(theirs, ours, -1, False, False):
            for more, killed in _blow(ours.less(fallen), theirs, 1, False, last):
                yield chance * more, ours.less(fallen), theirs.less(killed)
    else:
        blows = _blow(ours, theirs, 0, veiled and last, last), _blow(theirs, ours, 0, False, False)
        for (chance, killed), (more, fallen) in product(*blows):
            yield chance * more, ours.less(fallen), theirs.less(killed)


@lru_cache(maxsize=8192)
def _melee(ours: Band, theirs: Band, rounds: int, ambush: int = 0, veiled: bool = False) -> Fight:
    if not (rounds and ours.halves and theirs.halves):
        return Fight(bool(ours.halves and not theirs.halves), bool(theirs.halves and not ours.halves), 0, 0)
    won = lost = losses = kills = 0.0
    for chance, left, standing in _round(ours, theirs, ambush, veiled, rounds == 1):
        rest = _melee(left, standing.relieved(), rounds - 1)
        won, lost = won + chance * rest.won, lost + chance * rest.lost
        losses += chance * (rest.losses + (ours.halves - left.halves) / 2)
        kills += chance * (rest.kills + (theirs.halves - standing.halves) / 2)
    return Fight(won, lost, losses, kills)


@lru_cache(maxsize=8192)
def fight(ours: Band, theirs: Band, rounds: int, concealed: bool, veiled: bool, dark: bool) -> Fight:
    """`ours` go in, `concealed` or not, against men who may be `veiled`. E1.77: an Ambush is easier in the `dark`.

    >>> scouts, sentry = Band(4, 2), Band(2, 2)
    >>> [round(fight(scouts, sentry, 1, concealed, False, True).won, 2) for concealed in (False, True)]
    [0.43, 0.51]
    """
    edge = theirs.leadership + _CONCEALED * veiled + theirs.broken - ours.leadership - _CONCEALED * concealed
    ambushes: dict[int, float] = defaultdict(float)
    for mine, his in product(FACES, FACES):
        margin = his - mine + edge
        ambushes[(margin >= MARGIN - dark) - (margin <= -MARGIN)] += 1 / len(FACES) ** 2
    return _mean([(chance, _melee(ours, theirs, rounds, ambush, veiled)) for ambush, chance in ambushes.items()])


@lru_cache(maxsize=8192)
def assault(ours: Band, theirs: Band, meeting: Meeting, rounds: int, dark: bool) -> Fight:
    """Over all the numbers in which the two sides may meet. Those for whom there is no room stay outside."""
    teams, squads = meeting.teams, max(1, round(theirs.halves / 2))
    arrivals = tally([meeting.arrives] * teams)
    fights = [(arrivals[0], Fight(0, 1, 0, 0))]
    for came, (stood, standing) in product(range(1, teams + 1), enumerate(tally([meeting.stands] * squads))):
        halves, leaders = (round(each * came / teams) for each in (ours.halves, ours.leaders))
        bands = (
            ours._replace(halves=min(FULL, halves), leaders=leaders),
            theirs._replace(halves=round(theirs.halves * stood / squads)),
        )
        for (concealed, likely), (veiled, also) in product(*(enumerate(tally([each])) for each in meeting[-2:])):
            if chance := arrivals[came] * standing * likely * also:
                fights.append((chance, fight(*bands, rounds, bool(concealed), bool(veiled), dark)))
    return _mean(fights)


def _mean(fights: Sequence[tuple[float, Fight]]) -> Fight:
    return Fight(*(sum(chance * each[field] for chance, each in fights) for field in range(len(Fight._fields))))
