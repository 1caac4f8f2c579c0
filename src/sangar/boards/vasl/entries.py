"""Taking entries and pictures out of VASL's ZIP archives, within limits."""

import io
import lzma
import struct
import warnings
import zipfile
import zlib

from PIL import Image

from sangar.core.errors import InputError
from sangar.core.zipfiles import expand, open_zip

ARCHIVE_LIMIT = 32_000_000
ENTRY_LIMIT = 16_000_000
METADATA_LIMIT = 1_000_000
MOST_ENTRIES = 10_000
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, OverflowError)
_READ_FAULTS = (EOFError, OSError, RuntimeError, ValueError)


def open_archive(content: bytes, what: str) -> zipfile.ZipFile:
    try:
        return open_zip(content, MOST_ENTRIES)
    except (*_ZIP_FAULTS, *_READ_FAULTS):
        raise InputError(f"not a VASL {what}: it is not a ZIP archive, or is damaged") from None


def read_entry(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    if name not in archive.namelist():
        raise InputError(f"the archive has no entry {name[:80]!r}")
    try:
        return expand(archive, name, limit)
    except (*_ZIP_FAULTS, *_READ_FAULTS):
        raise InputError(f"{name} is damaged or encrypted") from None


def decode_picture(content: bytes, widths: range, heights: range, wrong_size: str) -> Image.Image:
    """In RGBA. The size is checked before any pixel is expanded."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=("GIF", "PNG", "JPEG"))
        if picture.width not in widths or picture.height not in heights:
            raise InputError(wrong_size)
        return picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(wrong_size) from None
    except (*_READ_FAULTS, SyntaxError, IndexError, struct.error):
        raise InputError("the picture is damaged, or is not a GIF, PNG or JPEG") from None
