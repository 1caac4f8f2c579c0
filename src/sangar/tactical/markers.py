"""Smoke, blazes and wrecks: the counters that are terrain."""

from enum import StrEnum
from typing import NamedTuple

from sangar.core.hexes import Location

MOST_MARKERS = 200


class MarkerKind(StrEnum):
    SMOKE = "smoke"
    DISPERSED_SMOKE = "dispersed-smoke"
    WP = "wp"
    DISPERSED_WP = "dispersed-wp"
    BLAZE = "blaze"
    WRECK = "wreck"
    BURNING_WRECK = "burning-wreck"

    @property
    def label(self) -> str:
        return self.replace("-", " ").replace("wp", "WP")


class Smoke(NamedTuple):
    hindrance: int
    levels: int
    rule: str


SMOKE = {
    MarkerKind.SMOKE: Smoke(3, 2, "A24.2"),
    MarkerKind.DISPERSED_SMOKE: Smoke(2, 2, "A24.2"),
    MarkerKind.WP: Smoke(2, 4, "A24.2"),
    MarkerKind.DISPERSED_WP: Smoke(1, 4, "A24.2"),
    MarkerKind.BLAZE: Smoke(3, 4, "B25.2"),
    MarkerKind.BURNING_WRECK: Smoke(2, 4, "B25.2"),
}
"""A24.4, A24.5, B25.2: what each kind gives off, with no wind."""
WRECKS = (MarkerKind.WRECK, MarkerKind.BURNING_WRECK)


class Marker(NamedTuple):
    kind: MarkerKind
    at: Location


Markers = tuple[Marker, ...]


def misplaced(markers: Markers, marker: Marker) -> str:
    """Why a marker cannot join the others. Empty if it can."""
    if len(markers) >= MOST_MARKERS:
        return f"a map holds at most {MOST_MARKERS} markers"
    return "a wreck lies at ground level" if marker.kind in WRECKS and marker.at.level else ""


def with_marker(markers: Markers, marker: Marker) -> Markers:
    """D10.41: a blaze consumes the wrecks in its Location."""
    together = (*markers, marker)
    return tuple(each for each in together if each.kind not in WRECKS or (MarkerKind.BLAZE, each.at) not in together)
