"""One map for bulk work, on this machine or on a Dask cluster."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from ostensive.errors import InputError, missing_extra

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
# Enough to keep a worker busy while an earlier, slower item holds up the ordered results.
IN_FLIGHT_PER_THREAD = 4
WORKER = "ostensive-core"


def is_worker_thread() -> bool:
    """Whether this thread is one of several that have a core each, so that its work should not spread."""
    return threading.current_thread().name.startswith(WORKER)


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], cluster: str | None = None, threads: int = 1
) -> Iterator[Result]:
    """`function(item)` for each item, in order, with a bounded number of items taken ahead.

    `cluster` is the address of a Dask scheduler; None works in this process, on so many `threads`. The
    function travels to each worker once, so it may carry large data. The items of a worker that dies are
    run again on another.
    """
    if cluster is not None:
        return _map_on_dask(function, items, cluster)
    return _map_on_threads(function, items, threads) if threads > 1 else map(function, items)


def _in_order(submit: Callable[[Item], Any], items: Iterable[Item], threads: int) -> Iterator[Any]:
    """`submit` starts the work on an item and returns its future."""
    in_flight: deque[Any] = deque()
    for item in items:
        in_flight.append(submit(item))
        if len(in_flight) >= IN_FLIGHT_PER_THREAD * threads:
            yield in_flight.popleft().result()
    while in_flight:
        yield in_flight.popleft().result()


def _map_on_threads(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:
        # A lone item may spread over the cores by itself.
        yield from map(function, first)
        return
    pool = ThreadPoolExecutor(threads, WORKER)
    try:
        yield from _in_order(lambda item: pool.submit(function, item), chain(first, items), threads)
    finally:
        pool.shutdown(cancel_futures=True)


def _map_on_dask(function: Callable[[Item], Result], items: Iterable[Item], address: str) -> Iterator[Result]:
    try:
        import dask
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("A cluster", "cluster") from None

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}") from None

    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        # A task rather than scattered data, since only a task can be made again after its worker dies.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            shared = client.submit(_sealed(function), pure=False)

        def submit(item: Item) -> Any:
            return client.submit(_apply, shared, _sealed(item), pure=False)

        try:
            yield from _in_order(submit, items, max(1, sum(client.nthreads().values())))
        except KilledWorker:
            raise InputError("one item ended every worker that tried it: give them more memory") from None


def _sealed(value: Item) -> Callable[[], Item]:
    """Dask takes containers in a task's arguments apart, but leaves a callable alone."""
    return partial(_same, value)


def _same(value: Item) -> Item:
    return value


def _apply(function: Callable[[Item], Result], sealed: Callable[[], Item]) -> Result:
    return function(sealed())
