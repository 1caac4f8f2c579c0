"""How a game stands, for the list of games, and how it ended, for the result page."""

from statistics import fmean

from sangar.core.codec import Data
from sangar.gazala.dates import date_of
from sangar.gazala.fire_table import DIE
from sangar.gazala.game import GazalaGame
from sangar.gazala.match import GazalaMatch
from sangar.gazala.victory import goals
from sangar.web.table.gazala.briefing import card
from sangar.web.table.gazala.insignia import SIDE_COLOURS
from sangar.web.table.presenting.luck import Tally
from sangar.web.table.presenting.shell import players

_AFVS_PER_SP = 5
DICE = Tally("fire roll", "high", dict.fromkeys(DIE, 1 / len(DIE)), lambda event: event.dice * (event.kind == "fire"))


def summary(match: GazalaMatch) -> Data:
    game, state = match.game, match.game.state
    status = f"{game.name(state.result.winner)} victory" if state.result else f"{date_of(state.day)}, {state.phase}"
    facts = {"title": game.scenario.title, "status": status, "players": players(match)}
    return facts | {"over": state.result is not None, "game": game.kind}


def result(match: GazalaMatch) -> Data:
    game, state = match.game, match.game.state
    assert state.result
    taken = sorted((state.taken | state.fallen).items(), key=lambda pair: pair[::-1])
    return {
        "card": card(game.scenario),
        "winner": game.name(state.result.winner),
        "reason": state.result.reason,
        "ended": date_of(state.day),
        "score": [{"text": goal.text, "met": goal.met} for goal in goals(game)],
        "sides": [_account(game, side) for side in game.sides],
        "taken": [(game.battlefield.name(hex), date_of(day)) for hex, day in taken],
        "history": game.scenario.history,
    }


def _account(game: GazalaGame, side: str) -> Data:
    account, units = game.state.accounts[side], game.forces[side]
    rolls = DICE.rolls(game.journal, side)
    average = f"{fmean(rolls):.2f}" if rolls else "–"
    return {
        "name": game.name(side),
        "colour": SIDE_COLOURS[side],
        "rows": [
            ("Tanks lost", account.tanks_lost * _AFVS_PER_SP),
            ("Tanks recovered", account.tanks_recovered * _AFVS_PER_SP),
            ("Tanks still on the field", sum(u.sp for u in units if u.hex and u.type.tank) * _AFVS_PER_SP),
            ("Other AFVs lost", (account.afv_lost - account.tanks_lost) * _AFVS_PER_SP),
            ("SP of men and guns lost", account.others_lost),
            (f"Average of {len(rolls)} fire rolls (5.5 is par, and high is good)", average),
        ],
        "losses": [(unit.name, None) for unit in units if not unit.sp or unit.surrendered],
    }
