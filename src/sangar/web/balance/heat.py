"""Maps of where each side takes its losses. A hex shows its count as a figure, as well as by its shade."""

import base64
from collections.abc import Callable, Collection, Sequence
from math import sqrt
from typing import NamedTuple

from sangar.core.codec import Data
from sangar.core.hexes import Hex
from sangar.gazala.grid import numbers
from sangar.simulation.gazala import GazalaSubject
from sangar.simulation.report import Report
from sangar.simulation.subject import Subject, subject_of
from sangar.simulation.tactical import TacticalSubject
from sangar.web.solo.chart import chart, outline, point
from sangar.web.table.gazala import geometry
from sangar.web.table.gazala.picture import battlefield_picture, place_names

_MARGIN = 130
_LEAST_WIDTH, _LEAST_HEIGHT = 760, 480
_MOST_NAMED = 5


class _Ground(NamedTuple):
    drawing: Data
    centre: Callable[[Hex], tuple[float, float]]
    outline: Callable[[Hex], str]


def _ground(subject: Subject, hexes: Collection[Hex]) -> _Ground:
    if isinstance(subject, GazalaSubject):
        picture = "data:image/svg+xml;base64," + base64.b64encode(battlefield_picture().encode()).decode()
        places = [(geometry.centre(hex), name) for hex, name in place_names(subject.scenario.battlefield)]
        labels = [{"x": x, "y": y + 48, "text": name, "size": 17} for (x, y), name in places]
        return _Ground(
            {"picture": picture, "width": geometry.WIDTH, "height": geometry.HEIGHT, "labels": labels},
            lambda hex: geometry.centre(*numbers([hex])),
            lambda hex: geometry.straight([geometry.corners(*numbers([hex]))]) + "Z",
        )
    assert isinstance(subject, TacticalSubject)
    map = subject.map_with(hexes)
    return _Ground(
        chart(map, (), (), ()),
        lambda hex: (point(map, hex)["x"], point(map, hex)["y"]),
        lambda hex: outline(map, hex),
    )


def heat(report: Report) -> Data | None:
    """Both maps show the same ground on the same scale."""
    order, places = report.order, report.main.places
    if not (hexes := [hex for hex, _ in report.main.deadliest()]):
        return None
    subject = subject_of(order.game, order.text, "")
    ground = _ground(subject, hexes)
    most = max(count for counts in places.values() for count in counts.values())
    xs, ys = zip(*map(ground.centre, hexes), strict=True)
    left, width = _span(xs, _LEAST_WIDTH, ground.drawing["width"])
    top, height = _span(ys, _LEAST_HEIGHT, ground.drawing["height"])
    sides = []
    for side, name in order.sides.items():
        counts = sorted(places[side].items(), key=lambda each: (-each[1], each[0]))
        worst = ", ".join(f"{subject.hex_name(hex)} ({count:,})" for hex, count in counts[:_MOST_NAMED])
        sides.append({"name": name, "worst": worst, "spots": [_spot(ground, *each, most) for each in counts[::-1]]})
    return ground.drawing | {"frame": f"{left} {top} {width} {height}", "wide": width > 1100, "sides": sides}


def _span(points: Sequence[float], least: float, whole: float) -> tuple[int, int]:
    length = min(whole, max(least, max(points) - min(points) + 2 * _MARGIN))
    return round(min(max(0, (min(points) + max(points) - length) / 2), whole - length)), round(length)


def _spot(ground: _Ground, hex: Hex, count: int, most: int) -> Data:
    (x, y), strength = ground.centre(hex), sqrt(count / most)
    return {
        "x": round(x),
        "y": round(y),
        "outline": ground.outline(hex),
        "shade": f"{0.12 + 0.73 * strength:.2f}",
        "size": round(15 + 15 * strength),
        "count": f"{count // 1000}k" if count >= 10_000 else count,
    }
