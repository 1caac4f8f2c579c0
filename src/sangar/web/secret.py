"""The key that signs this installation's tokens."""

import secrets
from pathlib import Path

from sangar.core.atomic import write_atomically
from sangar.core.errors import InputError


def secret_key(folder: Path) -> str:
    """The key kept in `folder`, which is made on first use and readable only by its owner."""
    path = folder / "secret-key"
    try:
        if path.exists() and (key := path.read_text("ascii", errors="ignore").strip()):
            return key
        write_atomically(path, secrets.token_urlsafe(48).encode())
        return path.read_text("ascii")  # which another process, starting at the same moment, may have replaced
    except OSError as error:
        cause = f"cannot be used as the data folder ({error.strerror or error}); set SANGAR_HOME to another"
        raise InputError(cause, str(folder)) from None
