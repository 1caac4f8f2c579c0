"""Middleware that gives each visitor a share of uploads, password checks and dear work, so that games keep moving."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from sangar.web.accounts.limits import Limit, TooOften, visitor
from sangar.web.accounts.visitors import is_owner, needs_no_login
from sangar.web.guards import Respond
from sangar.web.refusals import refusal

UPLOADS = Limit("uploads", 30, 600, "You have sent many files")
NEW_PASSWORDS = Limit("new passwords", 20, 900, "That is too many tries at a password")
WORK = Limit("work", 180, 600, "You have had your share of the server for now, though your games go on")
"""In seconds of CPU time."""
DEAR = {
    "api": "invite start import_game export read_scenario shipped_scenario picture check card value_of_text long_form"
    " start_run replay_game",
    "balance": "run download",
    "boards": "thumbnail",
    "company": "begin step",
    "hq": "demo play export backup workbook upload report correct",
    "importing": "page draft position",
    "referee": "open picture findings",
    "solo": "preview download play game-sheet",
    "workshop": "picture",
}
"""The routes whose cost a visitor can choose, by namespace."""

_DEAR = {f"{namespace}:{name}" for namespace, names in DEAR.items() for name in names.split()}
_LONGEST_WAIT = 120
_benches = threading.Semaphore(2)
_own_benches: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


class Rationing:
    """It stands last, so that only those who were let in are counted. Nothing is rationed on one's own computer."""

    def __init__(self, respond: Respond) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with ExitStack() as request.META["sangar.held"]:
            return self._respond(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if needs_no_login(request) or request.resolver_match is None:
            return None
        route = request.resolver_match.view_name
        try:
            if request.FILES and not (route == "boards:add" and is_owner(request)):  # a VASL folder has hundreds
                UPLOADS.spend(visitor(request))
            if request.POST.keys() & {"password1", "new_password1"}:
                NEW_PASSWORDS.spend(visitor(request))
            if route in _DEAR and not is_owner(request):
                request.META["sangar.held"].enter_context(_working(visitor(request)))
        except TooOften as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOften):
            return None
        response = refusal(request, 429, str(error))
        response["Retry-After"] = error.seconds
        return response


@contextmanager
def _working(who: str) -> Iterator[None]:
    """In each worker a visitor has one job at a time, and all visitors two. Its time is counted when it ends."""
    with _seated_at(_own_benches.setdefault(who, threading.Semaphore())), _seated_at(_benches):
        WORK.check(who)
        began = time.thread_time()
        try:
            yield
        finally:
            with suppress(DatabaseError):  # on a full disk, a game can still be exported
                WORK.charge(who, time.thread_time() - began)


@contextmanager
def _seated_at(bench: threading.Semaphore) -> Iterator[None]:
    if not bench.acquire(blocking=False):
        connection.close()  # a queue must not hold the connections that games need
        if not bench.acquire(timeout=_LONGEST_WAIT):
            raise TooOften("Sangar is busy", 60)
    try:
        yield
    finally:
        bench.release()
