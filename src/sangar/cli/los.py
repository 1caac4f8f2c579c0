"""`sangar los`: line of sight rulings."""

import csv
import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sangar.core.errors import InputError
from sangar.core.hexes import Location
from sangar.core.textfiles import csv_rows, decode, read_bytes

if TYPE_CHECKING:
    from sangar.boards.facts import Line
    from sangar.boards.map import Map

PAIRS_LIMIT = 20_000_000
_COLUMNS = ("from", "to", "range", "blocked", "hindrance")


def los(
    layout: Annotated[str, typer.Argument(metavar="MAP", help='The boards, such as village, 2 or "2 / 4r".')],
    viewer: Annotated[str | None, typer.Argument(metavar="FROM", help="A hex such as 2C5, or 1F5@1 upstairs.")] = None,
    target: Annotated[str | None, typer.Argument(metavar="TO", help="Another hex.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="Rule on each row of a CSV file with columns from and to.")] = None,
    month: Annotated[int, typer.Option(min=1, max=12, help="Sets the season of grain and orchards.")] = 7,
    transform: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help='A terrain transformation, such as "pacific". Repeatable.')
    ] = None,
    overlay: Annotated[list[str] | None, typer.Option(help='Lay one, as in "D3 on 27K5-27K4". Repeatable.')] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Trace the line of sight between two hexes, or between every pair in a file."""
    if pairs is not None and viewer is None:
        with _collector_paused():
            _rule_on_file(_load(layout, month, overlay or [], transform or []), pairs, as_json)
    elif pairs is None and viewer is not None and target is not None:
        with _collector_paused():
            _rule_on_line(_load(layout, month, overlay or [], transform or []), viewer, target, as_json)
    else:
        raise InputError("give either two hexes or --pairs FILE.csv, as in: sangar los village C3 J5")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Searching numba's many objects for garbage, as they load and again on exit, is a quarter of a ruling's time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _load(layout: str, month: int, overlays: list[str], transformations: list[str]) -> "Map":
    from sangar.boards.layout import MapSpec
    from sangar.boards.map import load_map

    map = load_map(MapSpec(layout, month, overlays=tuple(overlays), transformations=tuple(transformations)))
    for warning in map.warnings:
        print(f"sangar: warning: {warning}", file=sys.stderr)
    return map


def _rule_on_line(map: "Map", viewer: str, target: str, as_json: bool) -> None:
    a, b = map.location(viewer), map.location(target)
    [line], obstruction, graze = map.lines([(a, b)]), map.obstruction(a, b), map.graze(a, b)
    if as_json:
        print(json.dumps(_ruling(map.name(a), map.name(b), line) | {"obstruction": obstruction, "graze": graze}))
        return
    if line.blocked:
        verdict = f"blocked ({obstruction})"
    else:
        verdict = f"clear, +{line.hindrance} hindrance ({obstruction})" if line.hindrance else "clear"
    print(f"{map.name(a)} to {map.name(b)}, range {line.range}: {verdict}")
    if graze:
        print(f"A close call: the thread {graze}.")


def _rule_on_file(map: "Map", path: Path, as_json: bool) -> None:
    names, pairs = _read_pairs(map, path)
    rulings = zip(names, map.lines(pairs), strict=True)
    if as_json:
        print(json.dumps([_ruling(viewer, target, line) for (viewer, target), line in rulings]))
        return
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows(
        (*ends, line.range, int(line.blocked), "" if line.blocked else line.hindrance) for ends, line in rulings
    )


def _read_pairs(map: "Map", path: Path) -> tuple[list[tuple[str, str]], list[tuple[Location, Location]]]:
    """Each row's two names as they are written, and their Locations."""
    file = str(path)
    locate = cache(map.location)
    names, pairs = [], []
    for line, row in csv_rows(decode(read_bytes(path, PAIRS_LIMIT), file), ("from", "to"), file):
        viewer, target = row["from"], row["to"]
        if not (viewer and target):
            raise InputError(f"the {'to' if viewer else 'from'} column is empty", file, line)
        try:
            pairs.append((locate(viewer), locate(target)))
        except InputError as error:
            raise error.at(file, line) from None
        names.append((viewer, target))
    return names, pairs


def _ruling(viewer: str, target: str, line: "Line") -> dict[str, object]:
    values = (viewer, target, line.range, line.blocked, None if line.blocked else line.hindrance)
    return dict(zip(_COLUMNS, values, strict=True))
