"""What the computer would do in a person's place, in either game."""

import logging
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from sangar.core.codec import Data, dump
from sangar.core.explain import Refusal
from sangar.core.hexes import Hex, Location
from sangar.core.match import AnyMatch
from sangar.core.procedure import Choice, Choose, Command, Roll
from sangar.gazala import opening
from sangar.gazala.game import GazalaGame
from sangar.gazala.grid import HEXES
from sangar.gazala.players.reasons import reason_for
from sangar.gazala.seat import GazalaSeat
from sangar.players.standard import Standard
from sangar.tactical.game import TacticalGame
from sangar.tactical.seat import TacticalSeat
from sangar.web.table.presenting.rulings import proposal

logger = logging.getLogger(__name__)


class _Advice(NamedTuple):
    command: Command
    reason: str
    origins: list[Hex]
    targets: list[Hex]
    who: str = ""
    """Where the command's preview does not say."""


def suggestion(match: AnyMatch, side: str) -> Data:
    """With its reason, and the hexes of who acts and where.

    The adviser has the side's seat and no more, and its lots are drawn without the game's secret seed.
    """
    game = match.game
    match.check_advice()
    if game.deciding != side or isinstance(game.question, Roll):
        raise Refusal("You have nothing to decide just now.")
    if isinstance(game, TacticalGame) and not (game.options.free_los or game.options.advice):
        raise Refusal("A suggestion would tell you which lines of sight are clear, which this game forbids.", "A6.11")
    chance = Random(f"advice:{side}:{match.record.head.revisions[side]}")
    try:
        advice = _tactical(game, side, chance) if isinstance(game, TacticalGame) else _gazala(game, side, chance)
    except Exception:
        logger.exception("The computer player failed to give advice")
        raise Refusal("The computer has no suggestion here.") from None
    command, reason, origins, targets, who = advice
    if isinstance(game.question, Choice) and isinstance(command, Choose):
        targets = [place.hex for place in game.question.places[command.option :][:1] if place]
    marks = {"origins": list(dict.fromkeys(origins)), "targets": list(dict.fromkeys(targets))}
    return proposal(game, side, command) | marks | {"reason": reason, "who": who}


def _tactical(game: TacticalGame, side: str, chance: Random) -> _Advice:
    command, reason = Standard().advise(TacticalSeat(game, side), chance)
    named = list(_leaves([getattr(command, name) for name in dump(command)]))
    own = (unit for unit in game.state.units.values() if unit.side == side)
    actors = [unit for unit in own if unit.id in named or any(weapon.id in named for weapon in unit.weapons)]
    origins = [place.hex for unit in actors if (place := unit.location or unit.hidden_at)]
    targets = [each for each in named if isinstance(each, Hex)]
    return _Advice(command, reason, origins, targets, ", ".join(unit.full_label for unit in actors))


def _leaves(value: object) -> Iterator[object]:
    """The ids and hexes that a command names, whatever its kind."""
    if isinstance(value, Location):
        yield value.hex
    elif isinstance(value, list | tuple) and not isinstance(value, Hex):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def _gazala(game: GazalaGame, side: str, chance: Random) -> _Advice:
    command = opening.player(opening.DEFAULT_OPPONENT).decide(GazalaSeat(game, side), chance)
    fields = dump(command)
    named = list(_leaves(list(fields.values())))
    actors = [unit for unit in game.forces[side] if unit.id in named] + game.members.get(
        fields.get("formation", ""), []
    )
    places = (fields.get(name) for name in ("to", "target", "toward", "hex"))
    origins = [HEXES[unit.hex] for unit in actors if unit.hex]
    return _Advice(command, reason_for(command), origins, [HEXES[place] for place in places if place in HEXES])
