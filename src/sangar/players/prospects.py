"""The odds of any shot in two numbers, so that a gun's rounds and a machine gun's fire can be set side by side."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sangar.core.procedure import Command
from sangar.tactical.game import TacticalGame
from sangar.tactical.guns.backblast import DESPERATION
from sangar.tactical.guns.hits import hit_odds
from sangar.tactical.guns.panzerfausts import FirePanzerfaust
from sangar.tactical.guns.rounds import TargetType
from sangar.tactical.guns.shoot import Shoot
from sangar.tactical.guns.shot_preview import overall_chances
from sangar.tactical.guns.shots import Shot
from sangar.tactical.guns.to_hit import SMOKES, strike_odds
from sangar.tactical.infantry.aims import odds_of
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.vehicles.fates import Fate

Firing = Fire | Shoot | FirePanzerfaust
GOOD_KILL = 0.15
GOOD_HARM = 0.45
"""About half of all morale checks are failed."""
_HARMLESS = (Fate.UNHARMED, Fate.DUD, "PTC")


class Prospect(NamedTuple):
    command: Firing
    plan: Attack | Shot
    hit: float | None
    """None if it needs no To Hit roll."""
    harm: float
    """Of destroying the vehicle if it is `lethal`, and otherwise of a morale check or worse."""
    lethal: bool = False
    special: bool = False
    """It is for a purpose that the odds do not show, such as smoke, or a hull turned to the enemy."""
    desperate: bool = False
    """It puts the firer at risk: Intensive Fire, Final Protective Fire, or a backblast indoors."""

    @property
    def rank(self) -> tuple[bool, bool, bool, float]:
        """The least is the shot that most players would take."""
        return self.special, self.desperate, not (self.lethal and self.harm > 0.02), -self.harm

    @property
    def good(self) -> bool:
        return not (self.special or self.desperate) and self.harm >= (GOOD_KILL if self.lethal else GOOD_HARM)


def prospect(game: TacticalGame, side: str, command: Firing) -> Prospect:
    """Of a legal shot, by what the side knows."""
    plan = game.plan(side, command)
    if isinstance(command, Fire):
        return _of_attack(command, plan)
    if isinstance(command, Shoot):
        return _of_shot(game, command, plan)
    then = _of_shot(game, command, plan.shot)
    return then._replace(hit=plan.found * (then.hit or 0), harm=plan.found * then.harm, desperate=command.desperate)


def _harm(chances: Iterable[tuple[str, float]]) -> float:
    return sum(chance for name, chance in chances if name not in _HARMLESS)


def _of_attack(command: Fire, attack: Attack) -> Prospect:
    aims = [aim for aim in attack.aims if not (aim.exposure.friendly or aim.immune)]
    desperate = any(piece.protective for piece in attack.group.pieces)
    odds = [dict(odds_of(aim, attack.cowering)) for aim in aims]
    if wrecks := [each.get(Fate.BURNS, 0) + each.get(Fate.WRECKED, 0) for each in odds if Fate.WRECKED in each]:
        return Prospect(command, attack, None, max(wrecks), lethal=True, desperate=desperate)
    return Prospect(command, attack, None, max((_harm(each.items()) for each in odds), default=0), desperate=desperate)


def _of_shot(game: TacticalGame, command: Firing, shot: Shot) -> Prospect:
    order, hit = shot.order, shot.chance()
    special = order.hull or order.hasty or order.immobilize or order.ammo in SMOKES
    found = Prospect(command, shot, hit, 0, False, special, shot.gunner.intensive or order.option == DESPERATION)
    if order.immobilize:
        strikes = strike_odds(shot.marks[0].need, shot.depletion or 12)
        return found._replace(harm=sum(chance for strike, chance in strikes if not strike.turret))
    if order.type is TargetType.VEHICLE:
        fates = overall_chances(game, shot)
        return found._replace(harm=sum(chance for fate, chance in fates if fate.destroys), lethal=bool(fates))
    known = [unit for mark in shot.marks if not mark.party.exposure.friendly for unit in mark.party.units]
    veiled = [unit for unit in game.state.enemies_at(order.target, shot.side) if unit.concealed]
    effects = hit_odds(game, shot.round, [*known, *veiled])
    return found._replace(harm=hit * max((_harm(odds.chances) for odds in effects), default=0))


def heavy_shots(game: TacticalGame, side: str, firers: Collection[str] | None = None) -> Iterator[Prospect]:
    """Those of ordnance, and of the machine guns of vehicles."""
    for unit in game.state.living(game.actors(side, minor=False)) if game.scenario.mechanized else ():
        for offer in list(game.offers(side, [unit.id])) if firers is None or unit.id in firers else ():
            if isinstance(offer, Shoot | FirePanzerfaust) or (isinstance(offer, Fire) and not unit.on_foot):
                yield prospect(game, side, offer)


def best_heavy_shot(game: TacticalGame, side: str, firers: Collection[str] | None = None) -> Prospect | None:
    """Of those that could do any harm."""
    hopeful = (each for each in heavy_shots(game, side, firers) if each.harm and not each.special)
    return min(hopeful, key=lambda each: (not each.good, each.rank), default=None)


def good_heavy_shot(game: TacticalGame, side: str, firers: Collection[str] | None = None) -> Command | None:
    """For the standing order "fire at good odds"."""
    best = best_heavy_shot(game, side, firers)
    return best.command if best and best.good else None
