"""A Dask `distributed` cluster as a pool. Its scheduler hands a lost worker's tasks to the others."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar

from sangar.core.errors import InputError
from sangar.core.pools import WorkerLost

T = TypeVar("T")
R = TypeVar("R")
CONNECT_SECONDS = 10.0
_RECOUNT_SECONDS = 5


class Cluster:
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask. In Sangar's folder: pip install '.[cluster]'") from None
        if not address.strip():  # with which Dask would start a cluster of its own
            raise InputError("--scheduler needs an address, as in tcp://127.0.0.1:8786")
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its tracebacks are told here in a sentence
        self._address, self._warn = address.strip(), warn
        self._dask: Any = distributed
        self._threads, self._counted = -1, -float("inf")
        self._client = self._connect()
        self._executor = self._client.get_executor(pure=False)

    def _connect(self) -> Any:
        # In two steps, since a client that failed must be closed too, or it hangs the program's exit.
        client = self._dask.Client.__new__(self._dask.Client)
        try:
            client.__init__(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError, ImportError) as error:
            with suppress(Exception):
                client.close()
            if isinstance(error, OSError):
                raise InputError(f"no Dask scheduler answers at {self._address}") from None
            raise InputError(f"{self._address} will not do as a scheduler's address: {error}") from None
        return client

    @property
    def room(self) -> int:
        """Workers may come and go. Tasks wait even with none, since that is what makes an adaptive cluster grow."""
        if monotonic() - self._counted > _RECOUNT_SECONDS:
            threads = sum(self._asked(self._client.nthreads).values())
            if self._threads and not threads:
                self._warn(f"The scheduler at {self._address} has no workers. Waiting for one.")
            self._threads, self._counted = threads, monotonic()
        return 2 * self._threads + 2

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        future: Future[R] = self._asked(lambda: self._executor.submit(work, task))
        return future

    def result(self, future: Future[R]) -> R:
        if future.cancelled():
            raise self._gone()
        try:
            return future.result()
        except self._dask.KilledWorker:
            raise WorkerLost from None
        except InputError as error:
            raise InputError(f"on a worker of the cluster: {error}") from None
        except Exception as error:
            cause = f"the cluster cannot play ({error!r:.200}). Its scheduler and workers need this same Sangar"
            raise InputError(cause) from None

    def close(self) -> None:
        self._client.close()

    def _asked(self, ask: Callable[[], Any]) -> Any:
        try:
            return ask()
        except Exception:  # Dask has several ways of saying so, and one is a bare Exception
            raise self._gone() from None

    def _gone(self) -> InputError:
        return InputError(f"lost the Dask scheduler at {self._address}; the same command resumes the run")
