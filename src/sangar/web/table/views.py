"""The pages: home, the table, and the result."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from sangar.core.errors import InputError
from sangar.tactical.shipped import shipped_scenarios
from sangar.web.table import store
from sangar.web.table.access import own_games, standing_of
from sangar.web.table.gazala.views import scenario_cards
from sangar.web.table.kinds import kind_named, kind_of
from sangar.web.table.presenting.briefing import date


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    scenarios = [
        {"id": id, "form": form, "date": date(*form.date), "turns": f"{form.turns:g}".replace(".5", "½")}
        for id, form, _ in shipped_scenarios().values()
    ]
    games = own_games(request)
    return render(request, "table/home.html", {"scenarios": scenarios, "games": games, "gazala": scenario_cards()})


@require_safe
def table(request: HttpRequest, id: UUID) -> HttpResponse:
    game = standing_of(request).game
    return render(request, f"{kind_named(game.summary.get('game')).templates}/table.html", {"game": game})


@require_safe
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    standing = standing_of(request)
    try:
        with store.reading_any(id) as match:
            if match.game.deciding is not None:
                return redirect("table", id)
            kind = kind_of(match)
            context = kind.result(match) | {"id": id, "standing": standing}
    except InputError:
        return redirect("table", id)  # which says what is wrong
    context["again"] = _shipped_as(standing.game.summary["title"])
    return render(request, f"{kind.templates}/result.html", context)


def _shipped_as(title: str) -> str | None:
    """The id of the home page's scenario of that title. A game keeps only its scenario's text."""
    cards = {card.id: card.form.title for card in shipped_scenarios().values()}
    cards |= {card["id"]: card["form"].title for card in scenario_cards()}
    return next((id for id, each in cards.items() if each == title), None)
