"""Standing orders for defensive fire by hex, by unit and by odds, in any game."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from sangar.core.hexes import Hex

MOST_ORDERS = 40


@dataclass(frozen=True, slots=True)
class FireOrder:
    then: Literal["fire", "hold", "ask"] = "fire"
    units: Annotated[tuple[Annotated[str, Field(max_length=100)], ...], Field(max_length=200)] = ()
    """With none, all that no earlier order speaks for. To ask is the same whoever is there, so that a pause tells
    the enemy nothing."""
    hexes: Annotated[tuple[Hex, ...], Field(max_length=400)] = ()
    """Where the enemy moves. With none, anywhere."""
    odds: Annotated[int, Field(ge=0, le=100)] = 0
    """The least chance of harming him, in percent."""


FireOrders = Annotated[tuple[FireOrder, ...], Field(max_length=MOST_ORDERS)]


def allotted(
    orders: Iterable[FireOrder], hexes: Collection[Hex], units: Sequence[str]
) -> Iterator[tuple[FireOrder, list[str]]]:
    """Each order that covers an enemy in one of these hexes, with the units that it is the first to speak for.

    >>> orders = [FireOrder("hold", ("a",)), FireOrder(hexes=(Hex(1, 1),)), FireOrder(odds=50)]
    >>> [(order.then, order.odds, units) for order, units in allotted(orders, [Hex(2, 2)], "ab")]
    [('hold', 0, ['a']), ('fire', 50, ['b'])]
    """
    left = list(units)
    for order in orders:
        if not order.hexes or any(hex in hexes for hex in order.hexes):
            named = [] if order.then == "ask" else [unit for unit in left if not order.units or unit in order.units]
            left = [unit for unit in left if unit not in named]
            yield order, named
