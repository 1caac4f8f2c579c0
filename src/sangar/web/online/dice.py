"""A game's dice: how each side has fared, and, once the seed is out, every roll beside what the seed gives."""

from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sangar.core.dice import Dice, Throw, seed_hash
from sangar.core.journal import readable
from sangar.core.match import AnyMatch
from sangar.web.table import store
from sangar.web.table.access import standing_of
from sangar.web.table.kinds import kind_of


class Checked(NamedTuple):
    throw: Throw
    name: str
    sound: bool
    """Its faces are the seed's, and no die was skipped or used again before it."""


def _throws(match: AnyMatch) -> list[Throw]:
    return sorted(throw for entry in match.record.entries for throw in entry.throws)


def checked(match: AnyMatch) -> list[Checked]:
    dice, found = Dice(match.game.dice.seed), []
    for throw in _throws(match):
        in_turn, dice.position = throw.position == dice.position + 1, throw.position - 1
        sound = dice.roll(len(throw.faces), throw.sides) == throw.faces and in_turn
        found.append(Checked(throw, match.game.name(throw.side) if throw.side in match.game.sides else "", sound))
    return found


@require_safe
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    standing = standing_of(request)
    if not standing.game.online:
        raise Http404("That is not an online game.")
    with store.reading_any(id) as match:
        game = match.game
        names = {side: game.name(side) for side in game.sides}
        luck = kind_of(match).dice.statistics(readable(game.journal, standing.side), names)
        context = {"game": standing.game, "luck": luck, "hash": seed_hash(game.dice.seed)}
        if game.deciding is None:
            rolls = checked(match)
            context |= {"seed": game.dice.seed, "rolls": rolls, "unsound": sum(not each.sound for each in rolls)}
    return render(request, "online/dice.html", context)


@require_safe
def rolls(request: HttpRequest, id: UUID) -> HttpResponse:
    """For checking on one's own computer."""
    with store.reading_any(id) as match:
        if not match.online or match.game.deciding is not None:
            raise Http404("The seed is shown when an online game is over.")
        content = {"seed": match.game.dice.seed, "rolls": [throw._asdict() for throw in _throws(match)]}
    return JsonResponse(content, headers={"Content-Disposition": 'attachment; filename="rolls.json"'})
