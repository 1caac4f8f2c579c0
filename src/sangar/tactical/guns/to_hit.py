"""The To Hit Table (C3, C4), and what the dice mean on it (C3.6-.9)."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sangar.core.dice import DR, EVERY_DR, FACES
from sangar.core.explain import Term
from sangar.tactical.charts import chart
from sangar.tactical.guns.rounds import TargetType
from sangar.tactical.hardware import Ammo, Supply, WeaponKind, WeaponType
from sangar.tactical.units import Unit

SMOKES = (Ammo.SMOKE, Ammo.WP)
_BAND = 6
_ROWS = {name: tuple(map(int, cells)) for name, *cells in (row.values() for row in chart("to-hit"))}
_BLACK = {row["nationality"]: (int(row["from_year"]), row["in_afv"] == "yes") for row in chart("black-to-hit")}
_BARRELS = {"*": ("short barrel", "C4.11"), "L": ("long barrel", "C4.12"), "LL": ("extra-long barrel", "C4.13")}
_LUCKIEST = DR(1, 1)


def _cell(row: str, range: int) -> int:
    cells = _ROWS[row]
    return cells[min(max(0, range - 1) // _BAND, len(cells) - 1)]


def uses_black(unit: Unit, arm: WeaponType, year: int) -> bool:
    """A25, for a weapon in the hands that it was made for."""
    if arm.kind in (WeaponKind.MG, WeaponKind.ATR):
        return True
    if unit.has("red-to-hit") or (unit.has("red-to-hit-before-1944") and year < 1944):
        return False
    since, in_afv = _BLACK.get(arm.nationality, (year + 1, False))
    return year >= since and (in_afv or not unit.afv)


def hit_number(arm: WeaponType, ammo: Ammo, type: TargetType, range: int, black: bool) -> tuple[Term, ...]:
    """The Modified TH# (C4.5)."""
    ordnance = arm.ordnance
    if ordnance and ordnance.to_hit:
        return (Term(ordnance.to_hit[range], f"{arm.name} at range {range}", "C13.42"),)
    colour = "black" if black else "red"
    row, words = (type.value, "") if type is TargetType.AREA else (f"{type}-{colour}", f", {colour}")
    basic = Term(_cell(row, range), f"{type.title()} Target Type at range {range}{words}", "C3.3")
    calibre, barrel = (ordnance.calibre, ordnance.barrel) if ordnance else (0, "")
    tapered = ordnance is not None and Supply(Ammo.APCR) in ordnance.supplies
    rows = (
        (bool(barrel), barrel, *_BARRELS.get(barrel, ("", ""))),
        (tapered or ammo in (Ammo.APCR, Ammo.APDS), "sabot", "tapered bore" if tapered else ammo.value, "C4.3"),
        (ammo in SMOKES, "smoke", "SMOKE at short range", "C4.4"),
        (calibre <= 57, "57mm", "57mm or less", "C4.2"),
        (calibre <= 40, "40mm", "40mm or less", "C4.2"),
    )
    changes = [Term(_cell(row, range), label, rule) for applies, row, label, rule in rows if applies]
    return basic, *(term for term in changes if term.value)


class Strike(NamedTuple):
    """How a round has hit."""

    turret: bool = False
    critical: bool = False
    multiple: bool = False


class Need(NamedTuple):
    """All that decides whether a roll hits one target."""

    number: int
    """The Modified TH#."""
    drm: int
    doubled: bool = False
    """The lower die counts twice (C5.35)."""
    infantry: bool = False
    """Critical Hits are found as on the Infantry Target Type."""
    criticals: bool = True
    multiples: bool = False
    hull_down: bool = False
    dust: tuple[int, ...] = ()
    """What each face of a further die, yet to be rolled, would add to the DRM."""
    overlooked: bool = False
    """The coloured die counts one less for where the round strikes (B9.33)."""

    @property
    def needs(self) -> int:
        """The highest Original DR that hits."""
        return self.number - self.drm

    def final(self, roll: DR) -> int:
        return roll.original + min(roll[:2]) * self.doubled + self.drm

    @property
    def improbable(self) -> bool:
        return self.final(_LUCKIEST) > self.number

    def asks_die(self, roll: DR) -> bool:
        """Whether a subsequent dr is needed to tell what this roll has done (C3.6, C3.7)."""
        if roll.original != 2:
            return False
        if self.improbable:
            return True
        doubtful = 2 * self.final(roll) >= self.number if self.infantry else self.final(roll) == self.number
        return self.criticals and doubtful

    def strike(self, roll: DR, die: int = 0) -> Strike | None:
        """None is a miss. `die` is the subsequent dr, if it `asks_die`."""
        final, lucky = self.final(roll), roll.original == 2
        if lucky and self.improbable:
            if die == 1:
                return Strike(self.hull_down, self.criticals)
            return Strike(turret=True) if die == 2 else Strike() if die == 3 and not self.hull_down else None
        if final > self.number:
            return None
        if self.infantry:
            critical = 2 * final < self.number or (lucky and (die == 1 or 2 * die <= self.number))
        else:
            critical = lucky and (final < self.number or die == 1)
        critical &= self.criticals
        turret = roll.coloured - self.overlooked < roll.white or (self.hull_down and lucky and self.criticals)
        if self.hull_down and not turret:
            return None
        return Strike(turret, critical, self.multiples and roll.doubles and not critical)


@lru_cache(maxsize=4096)
def strike_odds(need: Need, depletion: int = 12) -> tuple[tuple[Strike, float], ...]:
    """The chance of each kind of hit. A roll above the `depletion` number fires nothing."""
    rolls = [roll for roll in EVERY_DR if roll.original <= depletion]
    needs = [need._replace(drm=need.drm + more) for more in need.dust] or [need]
    counts = Counter[Strike | None]()
    for each, roll in product(needs, rolls):
        dice = FACES if roll.original == 2 else FACES[:1]  # no other roll asks for a die
        for die in dice:
            counts[each.strike(roll, die)] += len(FACES) // len(dice)
    ways = len(needs) * len(EVERY_DR) * len(FACES)
    return tuple((strike, count / ways) for strike, count in counts.items() if strike)
