"""The table's JSON API, and how its errors are answered."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, RawPostDataException
from ninja import NinjaAPI

from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.web.balance import routes as balance_routes
from sangar.web.online import routes as online_routes
from sangar.web.online import spectating
from sangar.web.parsing import PlainJson
from sangar.web.table import counsel_routes, game_routes, seat_routes, tactical_routes
from sangar.web.table.gazala import routes as gazala_routes
from sangar.web.table.store import Stale
from sangar.web.workshop import routes as workshop_routes

# The interactive documentation would need scripts from elsewhere; the OpenAPI file is at /api/openapi.json.
api = NinjaAPI(title="Sangar", urls_namespace="api", docs_url=None, parser=PlainJson())
api.add_router("", game_routes.router)
api.add_router("/balance", balance_routes.router)
api.add_router("/workshop", workshop_routes.router)
api.add_router("/games/{uuid:id}/sides/{side}", seat_routes.router)
api.add_router("/games/{uuid:id}/sides/{side}", counsel_routes.router)
api.add_router("/games/{uuid:id}/sides/{side}", tactical_routes.router)
api.add_router("", online_routes.router)
api.add_router("/games/{uuid:id}/public", spectating.router)
api.add_router("/games/{uuid:id}/sides/{side}/gazala", gazala_routes.router)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return api.create_response(request, {"error": str(refusal), "rule": refusal.rule}, status=422)


@api.exception_handler(InputError)
def _bad_input(request: HttpRequest, error: InputError) -> HttpResponse:
    return api.create_response(request, {"error": str(error)}, status=400)


@api.exception_handler(Stale)
def _stale(request: HttpRequest, error: Stale) -> HttpResponse:
    return api.create_response(request, {"error": "The game has moved on since that command was made."}, status=409)


@api.exception_handler(PermissionDenied)
def _forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return api.create_response(request, {"error": str(error)}, status=403)


@api.exception_handler(Http404)
def _missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"error": str(error)}, status=404)


@api.exception_handler(RawPostDataException)
def _not_json(request: HttpRequest, error: RawPostDataException) -> HttpResponse:
    return api.create_response(request, {"error": "This takes JSON, and was sent a form."}, status=400)
