"""What HTTP adds to a recognition, and how quickly the page is served while eight clients work.

python benchmarks/http_overhead.py [ROUNDS]
"""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
from PIL import Image
from skimage import data

from ostensive import Agent

PHOTOS = ("coffee", "chelsea", "astronaut", "rocket", "camera", "coins", "brick", "grass")
LESSONS_A_CLIENT = 10


def jpeg(name: str) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(getattr(data, name)()).convert("RGB").resize((640, 480)).save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def overhead(agent: Agent, client: httpx.Client, rounds: int) -> None:
    picture = jpeg("coffee")
    calls = (
        lambda: agent.recognize(picture),
        lambda: client.post("/recognize", files={"media": picture}).raise_for_status(),
    )
    # In turns, so that both meet the same noise. The first rounds load the model.
    direct, served = np.array([[milliseconds(call) for call in calls] for _ in range(rounds + 5)])[5:].T
    print(f"Recognition of a 640x480 JPEG, median of {rounds}:")
    print(f"  in process {np.median(direct):.1f} ms, over HTTP {np.median(served):.1f} ms")
    print(f"  HTTP adds {np.median(served - direct):.1f} ms, the client's own work included")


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
        command = [sys.executable, "-m", "ostensive", "serve", "--memory", memory, "--port", "0", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                url = json.loads(server.stdout.readline())["url"]
                with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                    overhead(agent, client, rounds)
                    crowd(agent, client)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
