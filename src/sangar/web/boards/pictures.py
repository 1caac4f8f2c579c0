"""Pictures of maps, drawn once and kept in the data folder."""

import contextlib
import hashlib
import io
import threading
from importlib.metadata import version
from pathlib import Path
from weakref import WeakValueDictionary

from django.http import HttpResponse
from PIL import Image

from sangar.boards.board import Board
from sangar.boards.builtin import DescribedBoard
from sangar.boards.map import Map
from sangar.core.atomic import write_atomically
from sangar.core.home import home

_VERSION = version("sangar")
_WEBP_LONGEST_SIDE = 16383
THUMBNAIL_WIDTH = 720
KEPT_BYTES = 500 * 2**20
_drawing: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def picture_response(map: Map, width: int | None = None) -> HttpResponse:
    """The map's picture as WebP, shrunk if it is wider than `width`."""
    headers = {"ETag": f'"{_key(map, width)}"', "Cache-Control": "no-cache"}
    return HttpResponse(webp(map, width), content_type="image/webp", headers=headers)


def _key(map: Map, width: int | None) -> str:
    return hashlib.sha256(repr((map.spec, map.hashes, _VERSION, width)).encode()).hexdigest()[:32]


def _board_picture(board: Board) -> Image.Image:
    """Our boards take seconds to paint, and every solitaire mission lays new overlays on the same few."""
    if not isinstance(board, DescribedBoard):
        return board.picture
    path = home() / "pictures" / f"board-{board.content_hash}-{_VERSION}.jpg"
    with _drawing.setdefault(path.name, threading.Lock()):
        with contextlib.suppress(OSError), Image.open(path) as kept:
            return kept.convert("RGB")
        picture, buffer = board.draw(), io.BytesIO()
        picture.save(buffer, "JPEG", quality=96, subsampling=0)
        _keep(path, buffer.getvalue())
        return picture


def webp(map: Map, width: int | None = None) -> bytes:
    """Drawing takes seconds, so requests share one drawing, and a thumbnail leaves the whole picture ready."""
    key = _key(map, width)
    path = home() / "pictures" / f"{key}.webp"
    with _drawing.setdefault(key, threading.Lock()):
        with contextlib.suppress(OSError):
            return path.read_bytes()
        picture = Image.open(io.BytesIO(webp(map))) if width else map.picture(_board_picture)
        picture.thumbnail((width or _WEBP_LONGEST_SIDE, _WEBP_LONGEST_SIDE))
        buffer = io.BytesIO()
        picture.save(buffer, "WEBP", quality=90, method=2)
        _keep(path, buffer.getvalue())
        return buffer.getvalue()


def _keep(path: Path, picture: bytes) -> None:
    """The oldest make room, since anyone can ask for ever more maps. On a full disk, a picture is drawn each time."""
    with contextlib.suppress(OSError):
        write_atomically(path, picture)
        kept = {each: each.stat() for each in path.parent.iterdir()}
        room = KEPT_BYTES
        for each in sorted(kept, key=lambda each: kept[each].st_mtime_ns, reverse=True):
            if (room := room - kept[each].st_size) < 0:
                each.unlink()
