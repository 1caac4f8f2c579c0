"""What a process remembers of the database's rows. The database is the truth, and other processes write to it too."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

T = TypeVar("T")


class RowCache(Generic[T]):
    """The values last used, each with the stamp of the row that it was read from or written to."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[UUID, tuple[Hashable, T]] = OrderedDict()
        self._locks: WeakValueDictionary[UUID, threading.RLock] = WeakValueDictionary()
        self._guard = threading.Lock()

    @contextmanager
    def locked(self, id: UUID) -> Iterator[None]:
        """Each row has a lock of its own, so that a slow request holds up no other row's."""
        with self._guard:
            lock = self._locks.setdefault(id, threading.RLock())
        with lock:
            yield

    def recall(self, id: UUID, stamp: Hashable) -> T | None:
        """None unless the row still has the stamp that was remembered."""
        with self._guard:
            if id not in self._values or self._values[id][0] != stamp:
                return None
            self._values.move_to_end(id)
            return self._values[id][1]

    def remember(self, id: UUID, stamp: Hashable, value: T) -> None:
        with self._guard:
            self._values[id] = (stamp, value)
            self._values.move_to_end(id)
            if len(self._values) > self._size:
                self._values.popitem(last=False)

    def forget(self, id: UUID) -> None:
        with self._guard:
            self._values.pop(id, None)

    def clear(self) -> None:
        with self._guard:
            self._values.clear()
