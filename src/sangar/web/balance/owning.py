"""Whose a run is, and how it stands."""

from django.http import Http404, HttpRequest
from django.urls import reverse

from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.simulation.runs import Run
from sangar.simulation.waiting import Errand
from sangar.web.accounts.visitors import account_of


def owner_of(request: HttpRequest) -> str:
    """Whoever is let in without an account sits at this computer, and shares the runs of its command line."""
    account = account_of(request)
    return str(account.pk) if account else ""


def own_run(request: HttpRequest, id: str) -> Run:
    """Another's is refused just as one that does not exist."""
    try:
        if (run := Run.named(id)).order.owner == owner_of(request):
            return run
    except InputError:
        pass
    raise Http404("There is no such simulation.")


def standing(run: Run, played: int | None = None) -> Data:
    """`played` is the exact count, from a caller that has read the games."""
    errand, order = Errand(run), run.order
    wanted = errand.wanted  # before the count, which can then only be later
    played = run.rough_count() if played is None else played
    state = "finished" if played == order.size else "stopped"
    return {
        "id": run.id,
        "url": reverse("balance:run", args=[run.id]),
        "title": order.title,
        "players": " against ".join(order.players),
        "seed": order.seed,
        "state": ("playing" if errand.under_way else "waiting") if wanted else state,
        "played": played,
        "size": order.size,
        "problem": errand.problem,
    }
