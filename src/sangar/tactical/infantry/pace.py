"""How far a moving stack has got."""

from dataclasses import dataclass

from sangar.core.hexes import Location


@dataclass(frozen=True, slots=True)
class Pace:
    at: Location | None
    """None while it is off the map."""
    came_from: Location | None = None
    bypass: tuple[int, ...] = ()
    """The hexsides of this hex that it has skirted."""
    corners: tuple[int, ...] = ()
    """The corners that it has passed in doing so. It stands at the last."""
    spent: float = 0
    spent_here: float = 0
    all_road: bool = True
    exposed: bool = False
    """It is on the road or between the shellholes, instead of in this hex's cover."""
    assault: bool = False
    double_time: int = 0
    """The MF that Double Time has added."""
    minimum: bool = False
    over: bool = False
    """It may go no farther."""
    crest: int | None = None
    """The bank that it lines."""
