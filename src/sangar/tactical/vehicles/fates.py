"""What a roll does to a vehicle: the AFV Destruction Table (C7.7), and the vehicle line of the IFT (A7.308)."""

from collections.abc import Callable, Iterable
from enum import Enum, StrEnum, auto
from functools import cache

from sangar.core.dice import DR, EVERY_DR
from sangar.tactical.charts import chart
from sangar.tactical.infantry.fire_table import result_of

DUD = 12
KILL_NUMBERS = {int(row["column"]): int(row["kill"]) for row in chart("vehicle-line")}
"""By column."""


class Fate(StrEnum):
    """The worst for the vehicle first."""

    BURNS = "Burning wreck"
    WRECKED = "Wreck"
    SHOCKED = "Shock"
    IMMOBILIZED = "Immobilized"
    STUNNED = "Stun"
    POSSIBLE_SHOCK = "Possible Shock"
    UNHARMED = "NE"
    DUD = "Dud"

    @property
    def destroys(self) -> bool:
        return self in (Fate.BURNS, Fate.WRECKED)

    @property
    def rank(self) -> int:
        return list(Fate).index(self)


Chances = tuple[tuple[Fate, float], ...]
_NO_CHANCE = dict.fromkeys(Fate, 0.0)


class Threat(Enum):
    """A column of the table."""

    SHOT = auto()
    """AP, APCR, APDS and HEAT."""
    BLAST = auto()
    """HE, a DC, and Indirect Fire."""
    FLAME = auto()
    BULLETS = auto()
    UNARMORED = auto()
    """Anything but flame, against an unarmored vehicle."""


def destruction(threat: Threat, needed: int, final: int, turret: bool = False, brews_up: bool = False) -> Fate:
    """C7.7. A vehicle that `brews_up` has a red CS# (D5.7).

    >>> [destruction(Threat.SHOT, 6, final).value for final in (3, 5, 6, 7, 8)]
    ['Burning wreck', 'Wreck', 'Immobilized', 'Possible Shock', 'NE']
    """
    if threat is Threat.FLAME:
        return Fate.BURNS if final - brews_up < needed >= final else Fate.WRECKED if final == needed else Fate.UNHARMED
    if final < needed:
        return Fate.BURNS if final - brews_up <= needed / 2 else Fate.WRECKED
    if final == needed and threat is Threat.BULLETS:
        return Fate.STUNNED
    if final == needed or (final == needed + 1 and threat is Threat.BLAST):
        return Fate.SHOCKED if turret and threat is not Threat.UNARMORED else Fate.IMMOBILIZED
    return Fate.POSSIBLE_SHOCK if final == needed + 1 and threat is Threat.SHOT else Fate.UNHARMED


def strikes_turret(roll: DR) -> bool:
    """C3.9."""
    return roll.coloured < roll.white


def on_vehicle_line(column: int, roll: DR, brews_up: bool = False) -> Fate:
    """A7.308, without the Unlikely Kill."""
    if not column:
        return Fate.UNHARMED
    return destruction(Threat.UNARMORED, KILL_NUMBERS[column], roll.final, brews_up=brews_up)


@cache
def casualty_number(column: int) -> int:
    """The Final DR that gives a K result."""
    return next(final for final in range(DUD) if result_of(column, DR(final, 0)).reduces)


def under_shellfire(column: int, roll: DR, brews_up: bool = False) -> Fate:
    """C1.55: of an AFV."""
    if not column:
        return Fate.UNHARMED
    return destruction(Threat.BLAST, casualty_number(column), roll.final, strikes_turret(roll), brews_up)


def chances(fate_of: Callable[[DR], Fate]) -> Chances:
    return mixed((fate_of(roll), 1 / len(EVERY_DR)) for roll in EVERY_DR)


def mixed(parts: Iterable[tuple[Fate, float]]) -> Chances:
    """Each fate once, in order."""
    summed = _NO_CHANCE.copy()
    for fate, likelihood in parts:
        summed[fate] += likelihood
    return tuple([each for each in summed.items() if each[1]])


def named(fates: Chances) -> tuple[tuple[str, float], ...]:
    """As `Odds` hold them."""
    return tuple((fate.value, likelihood) for fate, likelihood in fates)
