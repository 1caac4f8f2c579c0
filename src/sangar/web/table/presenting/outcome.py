"""How a game stands, for the list of games, and how it ended, for the result page."""

from collections import Counter
from statistics import fmean

from sangar.core.codec import Data
from sangar.core.journal import readable
from sangar.players.match import Match
from sangar.tactical.game import TacticalGame
from sangar.tactical.victory import casualty_points
from sangar.web.table.presenting.briefing import card
from sangar.web.table.presenting.luck import Tally
from sangar.web.table.presenting.position import score
from sangar.web.table.presenting.shell import players

DICE = Tally(
    "DR",
    "low",
    {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)},
    lambda event: [sum(event.dice)] if len(event.dice) == 2 and event.kind not in ("selection", "sniper") else [],
)


def summary(match: Match) -> Data:
    game, state = match.game, match.game.state
    if state.result:
        status = f"{game.name(state.result.winner)} victory"
    else:
        status = f"{game.name(state.attacker)} Turn {state.turn}, {state.phase.heading}"
    against = f"{game.name(match.humans[0])}, solitaire" if game.scenario.opponent else players(match)
    facts = {"title": game.scenario.title, "status": status, "players": against, "over": state.result is not None}
    return facts | {"mission": bool(game.scenario.opponent)}


def result(match: Match) -> Data:
    game, state = match.game, match.game.state
    assert state.result
    return {
        "card": card(game.scenario),
        "winner": game.name(state.result.winner),
        "reason": state.result.reason,
        "ended": f"turn {state.turn}",
        "score": score(game.scenario, state),
        "sides": [_account(game, side) for side in game.sides],
    }


def _account(game: TacticalGame, side: str) -> Data:
    state = game.state
    losses = Counter(loss.strength + (" (captured)" if loss.captured else "") for loss in state.sides[side].losses)
    events = [event for event in readable(game.journal, side) if event.side == side]
    rolls = DICE.rolls(events, side)
    survivors = [unit for unit in state.units.values() if unit.side == side and unit.real]
    return {
        "name": game.name(side),
        "colour": game.scenario.sides[side].nationality.colour,
        "rows": [
            ("Units still fighting", sum(not unit.broken for unit in survivors)),
            ("Units broken", sum(unit.broken for unit in survivors)),
            ("Casualty points lost", casualty_points(state, side, game.scenario.scoring)),
            ("Attacks made", sum(event.kind in ("fire", "strike") for event in events)),
            (f"Average of {len(rolls)} rolls (7 is par, and low is good)", f"{fmean(rolls):.2f}" if rolls else "–"),
        ],
        "losses": losses.most_common(),
    }
