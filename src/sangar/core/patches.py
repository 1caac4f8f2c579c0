"""The difference between two snapshots. Lists are replaced whole, which keeps a patch trivially right."""

from typing import Any

from sangar.core.codec import Data

Patch = dict[str, list[Any]]
"""Per key: `[]` removes it, `[value]` sets it, and `[None, patch]` patches the mapping under it."""


def difference(old: Data, new: Data) -> Patch:
    patch: Patch = {key: [] for key in old if key not in new}
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        nested = isinstance(value, dict) and isinstance(old.get(key), dict)
        patch[key] = [None, difference(old[key], value)] if nested else [value]
    return patch


def patched(old: Data, patch: Patch) -> Data:
    """A new snapshot, which shares what did not change with the old one."""
    new = dict(old)
    for key, change in patch.items():
        if not change:
            del new[key]
        else:
            new[key] = change[0] if len(change) == 1 else patched(old[key], change[1])
    return new
