"""Two pages: raising a company, and the company with its next step, its roster and its history."""

from uuid import UUID

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sangar.boards.library import has_vasl_boards
from sangar.campaign import rosters, solo
from sangar.campaign.desk import strength_over_time
from sangar.campaign.model import Campaign, Formation
from sangar.campaign.reports import Part, Result
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.solitaire.cards import CARDS
from sangar.web.company import owners
from sangar.web.company.forms import BeginForm, MissionForm, NameForm
from sangar.web.company.steps import STEPS, Unaccepted
from sangar.web.headquarters import games, store
from sangar.web.headquarters.chart import strength_chart
from sangar.web.headquarters.forms.base import explaining
from sangar.web.headquarters.forms.refit import AnswerForm, TrainingForm


@require_http_methods(["GET", "HEAD", "POST"])
def begin(request: HttpRequest) -> HttpResponse:
    form = BeginForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with explaining(form):
            return redirect("company:page", owners.create(request, form.campaign()))
    return render(request, "company/begin.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    return render(request, "company/page.html", _context(request, id))


@require_POST
def take_step(request: HttpRequest, id: UUID, step: str) -> HttpResponse:
    campaign = _campaign(request, id)
    if step == "disband" and "sure" in request.POST:
        store.delete(id)
        return redirect("company:begin")
    if step not in STEPS:
        raise Http404("There is no such step.")
    try:
        game = STEPS[step](id, campaign, request.POST)
    except Unaccepted as mistake:
        return render(request, "company/page.html", _with_form(_context(request, id), mistake.form), status=400)
    except (Refusal, InputError) as problem:
        return render(request, "company/page.html", _context(request, id) | {"problem": str(problem)}, status=400)
    return redirect("table", game) if game else redirect("company:page", id)


def _with_form(context: Data, form: Form) -> Data:
    """In the place of the empty one. If the company has moved on, and the page has no such form, only its errors."""
    for name, shown in context.items():
        if type(shown) is type(form) and _question(shown) == _question(form):
            return context | {name: form}
    return context | {"problem": " ".join(str(error) for errors in form.errors.values() for error in errors)}


def _question(form: Form) -> object:
    return form["key"].value() if isinstance(form, AnswerForm) else None


def _campaign(request: HttpRequest, id: UUID) -> Campaign:
    if not owners.companies_of(request).filter(id=id).exists():
        raise Http404("There is no such company.")
    return store.read(id)


def _context(request: HttpRequest, id: UUID) -> Data:
    company = solo.company(campaign := _campaign(request, id))
    chapters = [chapter for chapter in rosters.history(campaign, company) if not chapter.order.open]
    results = [battle.report.result for chapter in chapters for battle in chapter.battles]
    return {
        "id": id,
        "company": company,
        "month": campaign.month,
        "roster": rosters.roster(campaign, company),
        "chapters": chapters,
        "fought": len(results),
        "won": results.count(Result.WON),
        "chart": strength_chart(strength_over_time(campaign, company)),
        **_next_step(id, company),
    }


def _next_step(id: UUID, company: Formation) -> Data:
    if (order := company.order) is None:
        last = company.orders[-1] if company.orders else None
        return {"stage": "resting", "last": last, "form": MissionForm(), "naming": NameForm(company)}
    step = {"order": order, "card": CARDS.installed().missions.get(order.plan.primary)}
    if order.refit and order.refit.question:
        return step | {"stage": "refit", "form": AnswerForm(order.refit.question)}
    if game := games.game_of(id, order, Part.PRIMARY):
        return step | {"stage": "over" if game.summary.get("over") else "playing", "game": game}
    return step | {"stage": "briefed", "form": TrainingForm(company, order), "has_vasl": has_vasl_boards()}
