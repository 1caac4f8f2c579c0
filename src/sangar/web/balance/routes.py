"""Asking for simulations. The server only files the request: the runner plays them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field, Router, Schema, Status

from sangar import registry
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.saves import read_save
from sangar.simulation import waiting
from sangar.simulation.basis import order_for
from sangar.simulation.order import Fixture
from sangar.simulation.runs import Run, runs_of
from sangar.simulation.tactical import TacticalSubject
from sangar.simulation.waiting import MOST_GAMES, Errand
from sangar.web.accounts.visitors import account_of
from sangar.web.balance.owning import own_run, owner_of, standing
from sangar.web.table import store

router = Router()


class NewRun(Schema):
    text: str
    """A scenario file."""
    players: Annotated[list[str], Field(max_length=2, default_factory=list)]
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] = 100
    seed: Annotated[str, Field(max_length=40)] = "0"
    balances: bool = True


class Wanted(Schema):
    number: int
    balance: str = ""


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"the simulation cannot be kept: {error.strerror or error}") from None


@router.get("/runs")
def list_runs(request: HttpRequest) -> Data:
    """The visitor's own, the latest first, with what a new one may ask for."""
    return {
        "runs": [standing(run) for run in runs_of(owner_of(request))],
        "players": sorted(registry.OPPONENTS, key=lambda name: name != registry.DEFAULT_OPPONENT),
        "most_games": MOST_GAMES,
    }


@router.post("/runs", response={201: dict})
def start_run(request: HttpRequest, asked: NewRun) -> Status[Data]:
    """The same request again is the same run, which goes on."""
    subject = TacticalSubject.from_text(asked.text, "")
    order = order_for(subject, asked.players, asked.seed, asked.games, asked.balances, owner_of(request))
    with _on_disk():
        Errand(run := Run.of(order)).ask()
    return Status(201, standing(run))


@router.get("/runs/{run}")
def run_progress(request: HttpRequest, run: str) -> Data:
    found = own_run(request, run)
    if Errand(found).wanted:
        with _on_disk():
            waiting.wake()
    return standing(found)


@router.post("/runs/{run}/stop")
def stop_run(request: HttpRequest, run: str) -> Data:
    """The games that have been played are kept."""
    with _on_disk():
        Errand(found := own_run(request, run)).drop()
    return standing(found)


@router.post("/runs/{run}/resume")
def resume_run(request: HttpRequest, run: str) -> Data:
    with _on_disk():
        Errand(found := own_run(request, run)).ask()
    return standing(found)


@router.post("/runs/{run}/replay")
def replay_game(request: HttpRequest, run: str, wanted: Wanted) -> Data:
    """Ask again until it gives a `url`, which is of a new game at the table."""
    found, fixture = own_run(request, run), Fixture(wanted.number, wanted.balance)
    if not found.order.includes(fixture):
        raise InputError(f"this run has no such game; its games are numbered from 0 to {found.order.games - 1}")
    errand = Errand(found, fixture)
    with _on_disk():
        if errand.wanted:
            waiting.wake()
        elif problem := errand.problem:
            errand.file("problem").unlink(missing_ok=True)
            raise InputError(problem)
        elif (save := errand.file("sangar")).exists():
            id = store.create(store.open_save(read_save(save.read_bytes(), "the replay")), account_of(request))
            save.unlink(missing_ok=True)
            return {"url": reverse("table", args=[id])}
        else:
            found.game(fixture)
            errand.ask()
    return {"url": None}
