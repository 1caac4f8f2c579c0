"""A report's pictures. Only their pixels are kept, so no place, date or script comes with them."""

import hashlib
import io
import warnings
from collections.abc import Mapping
from uuid import UUID

from django.db.models import Sum
from django.db.models.functions import Length
from PIL import Image, ImageOps

from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.core.textfiles import check_size
from sangar.web.headquarters.models import StoredPicture

MAX_BYTES = 15 * 2**20
MAX_PIXELS = 52_000_000
MAX_PLAIN_PIXELS = 17_000_000
"""Only a JPEG can be read at a fraction of its size."""
MAX_SIDE = 30_000
LONGEST_SIDE = 1600
CAMPAIGN_BYTES = 150 * 2**20
"""So that a campaign fits in a backup."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def reencoded(content: bytes, file: str) -> tuple[str, bytes]:
    """A name and a JPEG, upright and of modest size."""
    check_size(content, MAX_BYTES, file)
    too_large = InputError(
        f"has more than {MAX_PIXELS // 10**6} million pixels as a JPEG, {MAX_PLAIN_PIXELS // 10**6} million in another"
        f" format, or {MAX_SIDE:,} a side",
        file,
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=FORMATS) as image:
            most = MAX_PIXELS if image.format in ("JPEG", "MPO") else MAX_PLAIN_PIXELS
            if image.width * image.height > most or max(image.size) > MAX_SIDE:
                raise too_large
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError("not a JPEG, PNG, WebP or GIF picture, or a damaged one", file) from None
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(jpeg := io.BytesIO(), "JPEG", quality=82)
    return f"{hashlib.sha256(jpeg.getvalue()).hexdigest()[:32]}.jpg", jpeg.getvalue()


def keep(id: UUID, pictures: Mapping[str, bytes]) -> None:
    if not pictures:
        return
    used = StoredPicture.objects.filter(campaign=id).aggregate(size=Sum(Length("content")))["size"] or 0
    if used + sum(map(len, pictures.values())) > CAMPAIGN_BYTES:
        raise Refusal(f"The campaign's pictures would pass their limit of {CAMPAIGN_BYTES // 2**20} MB")
    rows = (StoredPicture(campaign_id=id, name=name, content=content) for name, content in pictures.items())
    StoredPicture.objects.bulk_create(rows, ignore_conflicts=True)
