"""The lines between a map's Locations that have been traced so far, at a byte each."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_Places = NDArray[np.int64]


class Totals:
    """Locations go by their numbers. A total is a hindrance, or BLOCKED, and is the same from either end (A6.5)."""

    def __init__(self, places: _Places, trace: Callable[[_Places, _Places], NDArray[np.uint8]]) -> None:
        self._places, self._trace = places, trace
        self._everywhere = np.arange(len(places))
        self._table = np.zeros((len(places), len(places)), np.uint8)
        """One more than each total, so that a row takes up no memory until a line is traced from its Location."""
        self._cells = self._table.data

    def known(self, one: int, other: int) -> int | None:
        found: int = self._cells[one, other] or self._cells[other, one]
        return found - 1 if found else None

    def total(self, one: int, other: int) -> int:
        return int(self.between(np.array([one]), np.array([other]))[0, 0])

    def all_from(self, one: int) -> NDArray[np.uint8]:
        totals: NDArray[np.uint8] = self.between(np.array([one]), self._everywhere)[0]
        return totals

    def between(self, ones: NDArray[np.intp], others: NDArray[np.intp]) -> NDArray[np.uint8]:
        """With a row for each of the `ones`."""
        found: NDArray[np.uint8] = np.maximum(self._table[ones[:, None], others], self._table[others, ones[:, None]])
        rows, columns = (found == 0).nonzero()
        if len(rows):
            viewers, targets = ones[rows], others[columns]
            traced = self._trace(self._places.take(viewers, axis=0), self._places.take(targets, axis=0))
            found[rows, columns] = self._table[viewers, targets] = traced + 1
        return found - 1
