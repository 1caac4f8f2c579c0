"""ZIP archives from outside, whose own account of their sizes cannot be trusted."""

import io
import zipfile

from sangar.core.errors import InputError

_LISTING = b"PK\x01\x02"


def open_zip(content: bytes, most_entries: int) -> zipfile.ZipFile:
    """The entries are counted first, since merely listing a million takes seconds and half a gigabyte."""
    if content.count(_LISTING) > most_entries:
        raise InputError(f"holds more than {most_entries:,} files")
    return zipfile.ZipFile(io.BytesIO(content))


def expand(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    """Methods other than deflate cannot be stopped at a limit while they expand."""
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name[:80]} is compressed by a method other than deflate")
    if entry.file_size > limit:
        raise InputError(f"{name[:80]} expands past the limit of {limit:,} bytes")
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)  # with no size, `read` would expand everything before it cut
