"""Tells one version of some source files from another, for the caches of compiled code."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def digest_of(files: Iterable[Path]) -> int:
    return int.from_bytes(hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).digest()[:7])
