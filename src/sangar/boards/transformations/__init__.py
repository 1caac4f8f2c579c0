"""Terrain transformations: a scenario card's special rules, applied to a map's pixels."""

from collections.abc import Sequence

from sangar.boards.mosaic import Grid
from sangar.boards.names import Names
from sangar.boards.transformations.phrases import read_phrase
from sangar.boards.transformations.site import Site
from sangar.core.errors import InputError

MOST_TRANSFORMATIONS = 20


def transform(grid: Grid, names: Names, phrases: Sequence[str]) -> Grid:
    """A copy of the grid with each transformation made, in order."""
    if not phrases:
        return grid
    if len(phrases) > MOST_TRANSFORMATIONS:
        raise InputError(f"a map can have at most {MOST_TRANSFORMATIONS} transformations")
    for changes, board in [read_phrase(phrase) for phrase in phrases]:
        site = Site(grid, names, board)
        for change in changes:
            change(site)
        grid = site.grid
    return grid
