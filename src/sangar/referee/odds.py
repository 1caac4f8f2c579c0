"""The odds of one attack on the Infantry Fire Table."""

import re
from typing import NamedTuple

from sangar.core.errors import InputError
from sangar.tactical.infantry.fire_table import Fate, column_for, fate, result_odds

_FIREPOWER = re.compile(r"(?=.)(?P<whole>\d{0,6}(?:[.,]\d{1,6})?) ?(?P<part>[¼½¾]?)")
_PARTS = {"": 0, "¼": 0.25, "½": 0.5, "¾": 0.75}


class FireOdds(NamedTuple):
    firepower: float
    column: int
    results: dict[str, float]
    """Each result that can happen, the worst for the target first."""
    squad: Fate | None
    """What becomes of a lone squad, if its morale is given."""


def read_firepower(text: str) -> float:
    """
    >>> read_firepower("4½"), read_firepower("1.5")
    (4.5, 1.5)
    """
    match = _FIREPOWER.fullmatch(text.strip())
    if match is None:
        raise InputError(f"{text[:40]!r} is not a firepower; give a number such as 8 or 4.5")
    return float(match["whole"].replace(",", ".") or 0) + _PARTS[match["part"]]


def fire_odds(firepower: float, drm: int, cower: bool = False, morale: int | None = None) -> FireOdds:
    """With `cower`, doubles lose one column (A7.9)."""
    column = column_for(firepower)
    if not column:
        raise InputError(f"an attack needs at least 1 FP, not {firepower:g}")
    results = {result.name: chance for result, chance in result_odds(column, drm, int(cower))}
    return FireOdds(firepower, column, results, None if morale is None else fate(column, drm, int(cower), morale))
