"""The odds and DRM of one Close Combat attack (A11.11)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import at_most
from sangar.core.explain import Figure, Odds, Term, total
from sangar.tactical.charts import chart
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.units import Unit, best_leader

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_TABLE = [(row["odds"], int(row["attack"]), int(row["defence"]), int(row["kill"])) for row in chart("close-combat")]


def kill_number(attack: float, defence: float) -> tuple[str, int]:
    """The odds, rounded down, and the roll that they need.

    >>> kill_number(7, 4)
    ('3-2', 6)
    """
    best, strong, weak, kill = _TABLE[-1]
    if attack * weak > defence * strong:
        return f"over {best}", kill + 1
    reached = [(odds, kill) for odds, strong, weak, kill in _TABLE if attack * weak >= defence * strong]
    return reached[-1] if reached else (f"under {_TABLE[0][0]}", _TABLE[0][3] - 1)


class Blow(NamedTuple):
    attackers: list[Unit]
    defenders: list[Unit]
    attack: tuple[Term, ...]
    defence: tuple[Term, ...]
    odds: str
    kill: int
    drm: list[tuple[Term, ...]]
    """For each defender."""

    @property
    def figures(self) -> tuple[Figure, ...]:
        figures = [Figure("Attack", self.attack), Figure("Defence", self.defence)]
        if len(set(self.drm)) == 1:
            return *figures, Figure("DRM", self.drm[0], signed=True)
        each = zip(self.defenders, self.drm, strict=True)
        return *figures, *(Figure(f"DRM against {unit.label}", drm, signed=True) for unit, drm in each)

    @property
    def chances(self) -> Odds:
        needed = self.kill - total(self.drm[0])
        kills, reduces = at_most(needed - 1), at_most(needed) - at_most(needed - 1)
        outcomes = (("eliminated", kills), ("Reduced", reduces), ("no effect", 1 - kills - reduces))
        return Odds(f"At {self.odds}, kill number {self.kill}", outcomes)


def _strength(unit: Unit) -> Term:
    return Term(1 if unit.single_man else unit.type.firepower, unit.label, "A11.11")


def blow(
    game: TacticalGame, attackers: list[Unit], defenders: list[Unit], ambusher: str | None, leaving: Sequence[str]
) -> Blow:
    """`leaving` are the ids of the units that are withdrawing."""
    side, here = attackers[0].side, attackers[0].location
    attack = []
    for unit in attackers:
        attack.append(_strength(unit))
        if unit.pinned:
            attack.append(Term(0.5, "pinned", "A7.81", times=True))
        if any(defender.concealed for defender in defenders):
            attack.append(Term(0.5, "concealed target", "A11.19", times=True))
    defence = tuple(map(_strength, defenders))
    leader = best_leader(attackers) if len(attackers) > 1 else None
    enemies = game.state.enemies_at(here, side)
    common = [
        Term(leader.leadership if leader else 0, f"led by {leader.label}" if leader else "", "A11.141"),
        Term(-sum(unit.hero for unit in attackers), "hero", "A15.24"),
        Term(any(unit.cx for unit in attackers), "attacker CX", "A4.51"),
        Term(-(ambusher == side), "ambush", "A11.4"),
        Term(ambusher not in (None, side), "ambushed", "A11.4"),
        Term(overstacking(game.state.friends_at(here, side)), "attacker overstacked", "A5.12"),
        Term(-overstacking(enemies), "target overstacked", "A5.131"),
    ]
    rearguard = sum(unit.id not in leaving for unit in enemies)
    drm = []
    for unit in defenders:
        own = [
            Term(-2 * unit.broken, "target broken", "A11.16"),
            Term(-unit.cx, "target CX", "A4.51"),
            Term(-2 * (unit.id in leaving), "target withdrawing", "A11.2"),
            Term(rearguard * (unit.id in leaving), "its friends stay to cover it", "A11.2"),
        ]
        drm.append(tuple(term._replace(value=int(term.value)) for term in common + own if term.value))
    return Blow(attackers, defenders, tuple(attack), defence, *kill_number(total(attack), total(defence)), drm)
