"""The page of boards, and what its script calls."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sangar.boards.library import BoardEntry, add_board, list_boards
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from sangar.web.accounts.visitors import is_owner
from sangar.web.boards.pictures import THUMBNAIL_WIDTH, picture_response


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "boards/index.html")


@require_safe
def listing(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"boards": [_described(entry) for entry in list_boards()]})


@require_POST
def add(request: HttpRequest) -> JsonResponse:
    """Add the VASL board or description sent as the form's `file`.

    Every game here shares the boards, and a wrong file under a true name would spoil them all, so only an owner may.
    """
    if not is_owner(request):
        return JsonResponse({"error": "only an owner of this Sangar can add boards"}, status=403)
    upload = request.FILES.get("file")
    if upload is None or not upload.name:
        return JsonResponse({"error": "no file was sent"}, status=400)
    try:
        entry = add_board(upload.name, upload.read())
    except InputError as error:
        return JsonResponse({"error": error.cause if error.file == upload.name else str(error)}, status=400)
    return JsonResponse(_described(entry), status=201)


@require_safe
def thumbnail(request: HttpRequest, name: str) -> HttpResponse:
    try:
        if any(entry.name == name for entry in list_boards()):
            return picture_response(load_map(name), THUMBNAIL_WIDTH)
    except InputError as error:
        raise Http404(error) from None
    raise Http404(name)


def _described(entry: BoardEntry) -> dict[str, str | bool]:
    drawn = reverse("boards:thumbnail", args=[entry.name])
    thumbnail = static(f"posters/board-{entry.name}.webp") if entry.builtin else drawn
    described = {"described": True} if entry.described else {}
    return {"name": entry.name, "title": entry.title, "builtin": entry.builtin, "thumbnail": thumbnail, **described}
