"""A fight for ground as plain tables, which compiled code reads. A real game and a sand table both fill them."""

from typing import Annotated, Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from sangar.boards.sight.tables import Table
from sangar.players.tactics.land import FARTHEST_FIRE

Reals = NDArray[np.float32]
Numbers = NDArray[np.int32]
Byte = Annotated[int, np.int8]
ByRange = Annotated[Reals, (np.float32, FARTHEST_FIRE + 1)]

SETTING_UP, PREP_FIRE, MOVING, ADVANCING = range(4)


def layout(row: type) -> np.dtype[Any]:
    """Of a table whose rows have this class's fields."""
    plain = {float: np.float32, int: np.int32, bool: np.bool_}
    fields = [(name, plain.get(kind) or get_args(kind)[1]) for name, kind in row.__annotations__.items()]
    return np.dtype(fields, align=True)


def table(row: type, *shape: int) -> Table:
    return np.zeros(shape, layout(row))


class Place:
    across: int
    down: int
    """With `across`, its hex in axial coordinates."""
    tem: float
    limit: float
    concealing: bool
    shelter: bool
    open: bool
    upstairs: bool
    row: int
    """Of its sights, if they have been traced."""


class Sight:
    """From one Location to another, as `Lines` has it."""

    seen: bool
    open_there: bool
    range: Byte
    hindrance: Byte
    cover_there: Byte
    cover_here: Byte


class Terrain(NamedTuple):
    places: Table
    around: Numbers
    """For each Location, itself and those that an advance can reach, and then itself again to fill the row."""
    sights: Table
    harms: Reals
    """By firepower, and by DRM from −6 to +12."""
    odds: Reals
    """The least odds for each Close Combat kill number from 1."""
    tolls: Reals
    """The share of its targets that Close Combat takes, by the roll that it needs."""


class Stack:
    """Worth is in squads. All but `broken` and `dummy` counts only those who can fight."""

    at: int
    squads: float
    worth: float
    broken: float
    steel: float
    """Its strength in Close Combat."""
    waiting: float
    """The `steel` of those who may yet move in this phase."""
    heavy: float
    """The FP of its machine guns."""
    reach: float
    morale: float
    lead: int
    """Its best leader's modifier, with the sign reversed."""
    leader: bool
    concealed: bool
    dummy: bool
    cx: bool
    fresh: ByRange
    left: ByRange
    """Its firepower with the fire markers that it has now."""


class Aim:
    """An objective."""

    ours: bool
    condition: int
    short: int
    """How many more of its condition's objectives the side needs. Below 0, it has some to spare."""


class Clock:
    phase: int
    turns: int
    """The side's own Player Turns that have not begun."""
    enemy_turns: int
    burden: bool
    """It is the side that the victory conditions ask to take ground."""
    immediate: bool
    losing: bool
    coming: float
    """The worth of its reinforcements."""
    enemy_coming: float
    stubborn: bool
    """Its squads lose steps instead of breaking."""
    enemy_stubborn: bool


class Waypoint:
    """A Location that the enemy is likely to pass, with the worth of those who would."""

    at: int
    soon: float
    later: float


class Volley:
    """An attack that the party could make."""

    target: int
    firepower: float
    drm: int
    prize: float
    """The worth of its unbroken targets."""
    broken: float
    calm: float
    """The worth of the broken who are not under DM."""
    concealed: bool
    leader: bool
    pinned: bool
    onward: float
    """The MF that a moving target may have left."""
    prep_fire: bool
    first_fire: bool
    advancing_fire: bool
    again: bool
    protective: bool
    stacks: int
    masks: int
    """The firers who would lose a "?"."""


class Scene(NamedTuple):
    """What one party knows. It is left out of `friends`."""

    clock: Table
    party: Table
    friends: Table
    enemies: Table
    waypoints: Table
    aims: Table
    far: Reals
    """The MF to each aim from each Location."""
