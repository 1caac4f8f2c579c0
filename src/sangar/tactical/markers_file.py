"""Reading the `markers` of a scenario file."""

from collections.abc import Sequence

from sangar.boards.map import Map
from sangar.core.errors import InputError
from sangar.core.hexes import Location
from sangar.core.yamlfiles import Document
from sangar.tactical.markers import Marker, MarkerKind, Markers, misplaced, with_marker
from sangar.tactical.scenario_forms import MarkersForm


def read_markers(document: Document, map: Map, forms: Sequence[MarkersForm]) -> Markers:
    markers: Markers = ()
    for index, form in enumerate(forms):
        with document.reading("markers", index):
            for name in form.at:
                markers = placed(markers, form.marker, map.location(name))
    return markers


def placed(markers: Markers, kind: MarkerKind, at: Location) -> Markers:
    if why := misplaced(markers, Marker(kind, at)):
        raise InputError(why)
    return with_marker(markers, Marker(kind, at))
