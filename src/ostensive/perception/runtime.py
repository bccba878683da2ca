"""ONNX Runtime sessions, and the threads that run them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ostensive.cluster import WORKER, is_worker_thread
from ostensive.errors import InputError, ModelError
from ostensive.perception.hub import cause

PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
FATAL_ONLY = 4

# ONNX Runtime reports usage to its maker unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count() -> int:
    """How many cores to use: OSTENSIVE_THREADS, or all that this process may run on."""
    if not (wanted := os.environ.get("OSTENSIVE_THREADS")):
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not wanted.isdecimal() or not int(wanted):
        raise InputError(f"OSTENSIVE_THREADS must be a whole number from 1 up, not {wanted!r}")
    return int(wanted)


def free_cores() -> int:
    """Within an item of `on_all_cores` or `parallel_map`, the other cores are busy."""
    return 1 if is_worker_thread() else thread_count()


def on_all_cores(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`map` with one item a core, which is faster than spreading each run of a network over the cores.

    Within such an item, the cores are already busy, and it is plain `map`.
    """
    threads = free_cores()
    if min(threads, len(items)) < 2:
        return [function(item) for item in items]
    return list(_pool(threads, os.getpid()).map(function, items))


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked one inherits no threads."""
    return ThreadPoolExecutor(threads, WORKER)


def check_device(device: str) -> None:
    if device not in PROVIDERS:
        raise InputError(f"the device is {' or '.join(PROVIDERS)}, not {device!r}")
    if device == "cuda":
        import onnxruntime

        if PROVIDERS[device] not in onnxruntime.get_available_providers():
            raise ModelError(
                "the device cuda needs an NVIDIA GPU, and onnxruntime-gpu in place of onnxruntime"
            )


def open_session(file: Path, device: str, *, threads: int = 1) -> Any:
    """A session that many threads may call at once. Each run uses the calling thread and `threads` - 1 more."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.log_severity_level = FATAL_ONLY
    try:
        session = onnxruntime.InferenceSession(file, options, providers=[PROVIDERS[device]])
    except Exception as error:  # The runtime's errors have no common base.
        raise ModelError(f"cannot load the model {file}: {cause(error)}") from error
    if PROVIDERS[device] not in session.get_providers():
        raise ModelError(
            "the device cuda is not usable: no NVIDIA GPU, or no CUDA and cuDNN libraries, found"
        )
    return session
