import os
import socket
from functools import partial
from itertools import count, islice
from threading import Barrier

import pytest

from ostensive import cluster
from ostensive.cluster import parallel_map
from ostensive.errors import InputError, NotFoundError


@pytest.mark.parametrize("threads", [1, 3])
def test_local_results_come_in_order_and_lazily(threads):
    assert list(islice(parallel_map(abs, count(0, -1), threads=threads), 30)) == list(range(30))


def test_threads_work_at_the_same_time():
    meeting = Barrier(2, timeout=10)
    assert sorted(parallel_map(lambda item: meeting.wait(), range(4), threads=2)) == [0, 0, 1, 1]


def test_a_cluster_gives_the_local_results_for_any_kind_of_item(scheduler):
    items = [(abs, -1), {"a": [1]}, [], "text", None]
    assert list(parallel_map(repr, items, scheduler)) == list(parallel_map(repr, items))


def test_only_a_few_items_are_taken_ahead(scheduler):
    numbers = count()
    results = parallel_map(partial(pow, exp=2), numbers, scheduler)
    assert list(islice(results, 3)) == [0, 1, 4]
    results.close()
    assert next(numbers) < 15


def test_an_error_keeps_its_type_and_message(scheduler):
    def fail(item):
        raise NotFoundError(f"no {item}")

    with pytest.raises(NotFoundError, match="no mug"):
        list(parallel_map(fail, ["mug"], scheduler))


def test_a_worker_killed_midway_loses_nothing(scheduler, tmp_path):
    death = tmp_path / "died"

    def square_or_die(number):
        if number == 15 and not death.exists():
            death.touch()
            os.kill(os.getpid(), 9)
        return number**2

    assert list(parallel_map(square_or_die, range(40), scheduler)) == [number**2 for number in range(40)]
    assert death.exists()


def test_an_address_where_nobody_listens_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            list(parallel_map(abs, [1], address))
