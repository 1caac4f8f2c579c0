"""Pictures of maps, drawn once and kept in the data folder."""

import contextlib
import hashlib
import io
from importlib.metadata import version

from django.http import HttpResponse
from PIL import Image

from sangar.boards.map import Map
from sangar.core.home import home
from sangar.web.atomic import write_atomically

_VERSION = version("sangar")
_WEBP_LONGEST_SIDE = 16383


def picture_response(map: Map, width: int | None = None) -> HttpResponse:
    """The map's picture as WebP, shrunk if it is wider than `width`."""
    key = hashlib.sha256(repr((map.spec, map.hashes, _VERSION, width)).encode()).hexdigest()[:32]
    path = home() / "pictures" / f"{key}.webp"
    try:
        content = path.read_bytes()
    except OSError:
        content = _encoded(map.picture(), width)
        with contextlib.suppress(OSError):  # on a full disk, the picture is drawn each time
            write_atomically(path, content)
    return HttpResponse(content, content_type="image/webp", headers={"ETag": f'"{key}"', "Cache-Control": "no-cache"})


def _encoded(picture: Image.Image, width: int | None) -> bytes:
    picture = picture.convert("RGB")  # a copy, so that the map's own is not shrunk
    picture.thumbnail((min(width or _WEBP_LONGEST_SIDE, _WEBP_LONGEST_SIDE), _WEBP_LONGEST_SIDE))
    buffer = io.BytesIO()
    picture.save(buffer, "WEBP", quality=90, method=2)
    return buffer.getvalue()
