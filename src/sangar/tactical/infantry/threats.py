"""What a broken unit fears: the duty to rout, surrender, and having no way out (A10.5, A20.21)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.core.hexes import PILLBOX, Location, distance
from sangar.tactical import sight
from sangar.tactical.infantry.blazes import ablaze
from sangar.tactical.infantry.interdiction import FARTHEST, covering, normal_range
from sangar.tactical.infantry.rout_course import Course, only_crawls, untenable
from sangar.tactical.infantry.surrender import captors_at_hand, never_surrenders
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

DESERT_REACH = 6


def exposed(game: TacticalGame, unit: Unit) -> bool:
    """It is in Open Ground, in a Known enemy's sight and normal range."""
    return unit.location is not None and any(covering(game, unit.side, unit.location, posture=unit.posture))


def cornered(game: TacticalGame, unit: Unit) -> bool:
    """It is with, or ADJACENT to, a Known unbroken enemy."""
    return unit.location is not None and untenable(game, unit.side, unit.location)


def must_rout(game: TacticalGame, unit: Unit) -> bool:
    if not unit.broken or unit.melee or unit.location is None or unit.aboard:
        return False
    if ablaze(game, unit.location):
        return True
    if unit.location.level == PILLBOX:
        return False  # B30.5
    pressed = cornered(game, unit) or exposed(game, unit) or "fording" in game.ground.at(unit.location).traits
    return pressed and not only_crawls(game)


def spared(game: TacticalGame, unit: Unit) -> bool:
    """F.1C: in the desert, only an enemy within six hexes makes a Failure to Rout fatal."""
    here = unit.location
    if here is None or not game.ground.desert or cornered(game, unit):
        return False
    places = [enemy.location for enemy in covering(game, unit.side, here, posture=unit.posture) if enemy.location]
    return all(distance(there.hex, here.hex) > DESERT_REACH for there in places)


def enemy_at_hand(game: TacticalGame, unit: Unit) -> Unit | None:
    """A20.21: a Known Good Order enemy with it or ADJACENT, to whom it would surrender."""
    captors = captors_at_hand(game, unit)
    return captors[0] if captors and not (never_surrenders(game, unit) or only_crawls(game)) else None


def captor(game: TacticalGame, unit: Unit) -> Unit | None:
    """A20.21: the enemy to whom it gives up, being Disrupted or Encircled, or having no way out but through fire."""
    enemy = enemy_at_hand(game, unit) if unit.broken and not unit.melee else None
    if enemy is None or unit.disrupted:
        return enemy
    if not must_rout(game, unit):
        return None
    if unit.encircled:
        return enemy
    endings = Course.of(game, unit).endings(game, risking_interdiction=False)
    return enemy if all(ending.lost for ending in endings) else None


def doomed(game: TacticalGame, unit: Unit) -> bool:
    """It must rout and cannot, so that it will surrender or, unless `spared`, be eliminated."""
    if not must_rout(game, unit):
        return False
    if enemy_at_hand(game, unit):
        return captor(game, unit) is not None
    course = Course.of(game, unit)
    crawls = (to for to in course.onward(game) if not course.crawl_refusal(game, to))
    return all(untenable(game, unit.side, to) for to in crawls) and all(each.lost for each in course.endings(game))


def fails_to_rout(game: TacticalGame, unit: Unit) -> bool:
    """A10.5: a unit that has routed may end in the open, but none may end beside an unbroken enemy."""
    if not must_rout(game, unit):
        return False
    return cornered(game, unit) or not (unit.acted or spared(game, unit))


def menaced(game: TacticalGame, side: str, here: Location) -> bool:
    """A10.41: when ADJACENT, even a "?" counts."""
    for place in game.state.hostile[side] & game.ground.vicinity(here):
        if any(
            not enemy.broken and (enemy.concealed or not enemy.crewless) for enemy in game.state.enemies_at(place, side)
        ):
            return True
    for enemy in game.state.around(here.hex, FARTHEST, game.state.enemy(side)):
        if enemy.concealed or enemy.broken or enemy.crewless or (there := enemy.vantage) is None:
            continue
        if distance(there.hex, here.hex) <= normal_range(enemy) and sight.sees(game, there, here):
            return True
    return False
