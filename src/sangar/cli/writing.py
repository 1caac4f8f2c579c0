"""Files that a command writes where its user says."""

import os
from pathlib import Path

from sangar.core.errors import InputError


def check_target(path: Path, source: Path | None = None) -> None:
    """Before long work, whose result would have nowhere to go."""
    if os.path.isdir(path):
        raise InputError("cannot be written: it is a folder", str(path))
    if source and os.path.exists(path) and os.path.exists(source) and path.samefile(source):
        raise InputError("that would overwrite the scenario; choose another name", str(path))
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        raise InputError("cannot be written", str(path))


def write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", str(path)) from None
