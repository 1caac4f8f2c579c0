"""Answers that any address may give: a page for a person, and JSON for a script."""

import errno
import logging
import sys

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

DISK_FULL = (
    "Sangar could not write to its disk, which may be full, so that was not saved. Everything before it is safe. "
    "Try again once there is room."
)
NO_DATABASE = "Sangar cannot reach its database just now. Reload in a moment to see how things stand."
_FAULT = "This is a fault in Sangar. The terminal that it runs in shows the details."
_NO_ROOM = ("disk is full", "disk i/o error", "no space left", "quota exceeded", "file too large")
_HEADINGS = {429: "Wait a little", 503: "Try again shortly", 507: "Not saved"}


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def refusal(request: HttpRequest, status: int, sentence: str) -> HttpResponse:
    """The page is made without the request, whose account would need the database."""
    if wants_json(request):
        return JsonResponse({"error": sentence}, status=status)
    context = {"heading": _HEADINGS.get(status, "Something went wrong"), "sentence": sentence}
    return HttpResponse(render_to_string("refusal.html", context), status=status)


def storage_fault(error: BaseException | None) -> tuple[int, str] | None:
    """The status and sentence for an error of the disk or the database."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
        return 507, DISK_FULL
    if isinstance(error, DataError):  # PostgreSQL is stricter than SQLite
        return 400, "That holds a character or a number that cannot be stored."
    if isinstance(error, OperationalError | InterfaceError):
        return (507, DISK_FULL) if any(words in str(error).lower() for words in _NO_ROOM) else (503, NO_DATABASE)
    return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which hears of errors in middleware as well as in views."""
    return refusal(request, *(storage_fault(sys.exception()) or (500, _FAULT)))


def without_storage_tracebacks(record: logging.LogRecord) -> bool:
    """A logging filter. A full disk fails every request, and one line says all that there is to say."""
    if record.exc_info and storage_fault(error := record.exc_info[1]):
        record.msg, record.args, record.exc_info = "%s (%s)", (record.getMessage(), error), None
    return True
