"""What one side thinks with, on the sand table."""

from typing import NamedTuple

from sangar.boards.sight.tables import Table
from sangar.players.standard.instinct.networks import Desk, Weights
from sangar.players.standard.instinct.records import Numbers, Reals
from training.sandtable.choices import Notes, ShotNotes
from training.sandtable.scenes import Tables


class Way:
    at: int
    spent: int
    risk: float
    before: int
    next: int
    """The next that is waiting with the same MF."""
    exposed: bool
    bypassed: int
    kept: bool


class Search(NamedTuple):
    risks: Reals
    """A row for each pace, and one that marks the enemy's Locations. Three more are room to work in."""
    safest: Reals
    ways: Table
    waiting: Numbers
    route: Numbers


class Staff(NamedTuple):
    """One side's weights, and the room that it works in."""

    side: int
    learning: bool
    weights: Weights
    tables: Tables
    desks: tuple[Desk, Desk]
    search: Search
    options: Table
    listed: Numbers
    keys: Reals
    order: Numbers
    notes: Notes
    shots: ShotNotes
    volley: Table
    shot_rows: Reals
