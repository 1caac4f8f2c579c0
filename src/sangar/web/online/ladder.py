"""The club's Elo ladder. Ratings are worked out from the results whenever they are shown, so none can drift."""

from collections import Counter
from typing import NamedTuple
from uuid import UUID

from sangar.web.accounts.models import Account
from sangar.web.online.models import Result
from sangar.web.table.models import StoredGame

START = 1500
K = 32


class Rung(NamedTuple):
    account: Account
    rating: int
    won: int
    lost: int


class Ladder(NamedTuple):
    rungs: list[Rung]
    """The best first. Nobody is listed until he has a result."""
    results: list[tuple[Result, int]]
    """The latest first, each with the points that changed hands."""


def stake(winner: float, loser: float) -> int:
    """What the winner takes from the loser: K times the chance that he would not have won.

    >>> stake(1500, 1500), stake(1700, 1500), stake(1500, 1700)
    (16, 8, 24)
    """
    return round(K / (1 + 10 ** ((winner - loser) / 400)))


def enter(id: UUID, winner: str) -> None:
    """Of a game that has just ended."""
    if game := StoredGame.objects.defer("head").filter(id=id, rated=True).first():
        players = {seat.side == winner: seat.account_id for seat in game.seats.all()}
        if all(players.values()):
            facts = {"title": game.summary["title"], "winner_id": players[True], "loser_id": players[False]}
            Result.objects.get_or_create(game=id, defaults=facts)


def ladder() -> Ladder:
    ratings: dict[Account, int] = {}
    won, lost, results = Counter[Account](), Counter[Account](), []
    for result in Result.objects.select_related("winner", "loser").order_by("id"):
        points = 0
        if not result.struck:
            points = stake(ratings.setdefault(result.winner, START), ratings.setdefault(result.loser, START))
            ratings[result.winner] += points
            ratings[result.loser] -= points
            won[result.winner] += 1
            lost[result.loser] += 1
        results.append((result, points))
    rungs = [Rung(each, rating, won[each], lost[each]) for each, rating in ratings.items() if each.is_active]
    return Ladder(sorted(rungs, key=lambda rung: (-rung.rating, rung.account.username)), results[::-1])
