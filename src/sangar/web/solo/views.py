"""The pages: the form, a mission's sheet, and the way from either to the table."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from sangar import registry
from sangar.core.errors import InputError
from sangar.solitaire.generation.generator import easy_seed, generate
from sangar.solitaire.generation.request import request_of
from sangar.web.accounts.visitors import account_of
from sangar.web.solo import choices
from sangar.web.solo.sheet import sheet
from sangar.web.solo.starting import start_mission
from sangar.web.table import store

View = Callable[..., HttpResponse]


def _fields(request: HttpRequest) -> dict[str, str]:
    return choices.given(request.POST if request.method == "POST" else request.GET)


def _explaining(view: View) -> View:
    """A mistake leads back to the form, as it was filled in. With one in the player's tables there is no form."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            return view(request, **arguments)
        except InputError as error:
            context = {"problem": str(error)}
        with suppress(InputError):
            context |= choices.form(_fields(request))
        return render(request, "solo/choose.html", context, status=400)

    return explained


@require_safe
@_explaining
def choose(request: HttpRequest) -> HttpResponse:
    return render(request, "solo/choose.html", choices.form(_fields(request)))


@require_safe
@_explaining
def preview(request: HttpRequest) -> HttpResponse:
    """Its address holds the seed, so that it can be kept or passed on."""
    if "seed" not in (fields := _fields(request)):
        return redirect(f"{reverse('solo:preview')}?{urlencode(fields | {'seed': easy_seed()})}")
    scenario = registry.scenario_from_text(generate(request_of(**fields)).text, "the mission")
    unseeded = urlencode({key: value for key, value in fields.items() if key != "seed"})
    context = {"sheet": sheet(scenario), "fields": fields, "query": urlencode(fields), "unseeded": unseeded}
    return render(request, "solo/preview.html", context)


@require_safe
@_explaining
def download(request: HttpRequest) -> HttpResponse:
    asked = request_of(**{"seed": easy_seed(), **_fields(request)})
    made = generate(asked)
    headers = {
        "Content-Disposition": f'attachment; filename="{slugify(f"{made.title} {asked.seed}") or "mission"}.yaml"'
    }
    return HttpResponse(made.text, content_type="text/yaml; charset=utf-8", headers=headers)


@require_POST
@_explaining
def play(request: HttpRequest) -> HttpResponse:
    made = generate(request_of(**{"seed": easy_seed(), **_fields(request)}))
    return redirect("table", start_mission(made.text, "typed_dice" in request.POST, account_of(request)))


@require_safe
@_explaining
def game_sheet(request: HttpRequest, id: UUID) -> HttpResponse:
    with store.reading(id) as match:
        scenario = match.game.scenario
    return render(request, "solo/preview.html", {"sheet": sheet(scenario), "game": id})
