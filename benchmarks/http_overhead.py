"""What HTTP adds to a recognition, and how quickly the page is served while eight clients work.

python benchmarks/http_overhead.py [ROUNDS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
from inputs import PHOTOS, jpeg, seconds, served

from ostensive import Agent

LESSONS_A_CLIENT = 10


def milliseconds(call: Callable[[], object]) -> float:
    return 1000 * seconds(call)


def overhead(agent: Agent, client: httpx.Client, rounds: int) -> None:
    picture = jpeg("coffee")
    calls = (
        lambda: agent.recognize(picture),
        lambda: client.post("/recognize", files={"media": picture}).raise_for_status(),
    )
    # In turns, so that both meet the same noise. The first rounds load the model.
    direct, remote = np.array([[milliseconds(call) for call in calls] for _ in range(rounds + 5)])[5:].T
    print(f"Recognition of a 640x480 JPEG, median of {rounds}:")
    print(f"  in process {np.median(direct):.1f} ms, over HTTP {np.median(remote):.1f} ms")
    print(f"  HTTP adds {np.median(remote - direct):.1f} ms, the client's own work included")


def crowd(agent: Agent, client: httpx.Client) -> None:
    def work(name: str) -> None:
        files = {"media": jpeg(name)}
        for _ in range(LESSONS_A_CLIENT):
            client.post("/teach", data={"label": name}, files=files).raise_for_status()
            client.post("/recognize", files=files).raise_for_status()

    before = sum(report.episodes for report in agent.labels())
    waits: dict[str, list[float]] = {"/": [], "/revision": [], "/labels": []}
    with ThreadPoolExecutor(len(PHOTOS)) as pool:
        jobs = [pool.submit(work, name) for name in PHOTOS]
        while not all(job.done() for job in jobs):
            for path, times in waits.items():
                times.append(milliseconds(lambda path=path: client.get(path).raise_for_status()))
            time.sleep(0.05)
        for job in jobs:
            job.result()
    kept = sum(report.episodes for report in agent.labels()) - before
    print(
        f"{len(PHOTOS)} clients teaching and recognising: {kept} of {len(PHOTOS) * LESSONS_A_CLIENT} lessons kept"
    )
    for path, times in waits.items():
        print(f"  GET {path} meanwhile: median {np.median(times):.0f} ms, longest {max(times):.0f} ms")


def main(rounds: int = 100) -> None:
    with tempfile.TemporaryDirectory() as memory, Agent(memory) as agent:
        for name in PHOTOS:
            agent.teach(name, jpeg(name))
        with served(memory) as client:
            overhead(agent, client, rounds)
            crowd(agent, client)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
