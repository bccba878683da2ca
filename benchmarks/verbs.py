"""Every verb through the library, the command line and HTTP, on small and large inputs; then the peer.

python benchmarks/verbs.py [DATA ...]    (the peer runs on each folder with an index.csv)
"""

import argparse
import shutil
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import scale
from inputs import COMMAND, PHOTOS, jpeg, seconds, served, write_clip

from ostensive import Agent


class Size(NamedTuple):
    photo: tuple[int, int]
    clip: tuple[int, int]
    clip_seconds: int
    labels: int
    facts: int


SIZES = {
    "small": Size((640, 480), (640, 480), 5, labels=30, facts=30),
    "large": Size((4032, 3024), (1920, 1080), 20, labels=1_000, facts=3_000),
}


class Step(NamedTuple):
    title: str
    call: Callable[[Agent], object]
    command: list
    request: Callable | None


def form(route, **fields):
    files = {name: fields.pop(name).read_bytes() for name in list(fields) if isinstance(fields[name], Path)}
    return lambda client: client.post(route, data=fields, files=files)


def body(route, **fields):
    return lambda client: client.post(route, json=fields)


def get(route):
    return lambda client: client.get(route)


def seeing(title, verb, *arguments, **options):
    """A verb that takes a file, and perhaps a label before it."""
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    fields = dict(zip(("media", "label"), reversed(arguments), strict=False))
    return Step(
        title,
        lambda agent: getattr(agent, verb)(*arguments, **options),
        [verb, *arguments, *flags],
        form(f"/{verb}", **fields, **options),
    )


def upkeep(verb, **fields):
    return Step(
        verb,
        lambda agent: getattr(agent, verb)(**fields),
        [verb, *fields.values()],
        body(f"/{verb}", **fields),
    )


def listing(verb):
    return Step(verb, lambda agent: getattr(agent, verb)(), [verb], get(f"/{verb}"))


def saying(title, text, **scene):
    return Step(
        title,
        lambda agent: agent.hear(text, speaker="Wang", **scene),
        ["say", text, "--speaker=Wang", *(f"--scene={path}" for path in scene.values())],
        form("/hear", text=text, speaker="Wang", **scene),
    )


def steps(files, memory):
    """One round. It forgets all that it taught, so each round finds the memory as the last one did."""
    photo, stranger, clip = files / "coffee.jpg", files / "rocket.jpg", files / "clip.mp4"
    yield seeing("teach a photo", "teach", "cup", photo)
    yield seeing("recognize a photo", "recognize", photo)
    yield seeing("teach a clip", "teach", "kitten", clip)
    yield seeing("recognize a clip", "recognize", clip)
    yield seeing("teach an action", "teach", "sway", clip, kind="action")
    yield seeing("recognize an action", "recognize", clip, kind="action")
    yield Step(
        "watch a clip",
        lambda agent: list(agent.watch(clip, kinds=["object"], keep=False)),
        ["watch", clip, "--kind=object", "--no-keep"],
        None,
    )
    yield seeing("correct", "correct", "mug", photo)
    yield seeing("recognize and keep", "recognize", stranger, keep=True)
    yield listing("questions")
    with Agent(memory) as agent:
        question = agent.questions()[0].id
    yield upkeep("answer", question=question, label="rocket")
    yield listing("labels")
    yield saying("tell", "My sister Mei lives in Oslo")
    yield saying("ask", "Where does my sister live?")
    yield saying("ask about a photo", "What is this?", scene=photo)
    yield listing("facts")
    yield upkeep("rename", old="kitten", new="cat")
    yield upkeep("merge", label="rocket", into="cat")
    yield upkeep("undo")
    yield seeing("recognize after undo", "recognize", photo)
    archive, other = files / "export.zip", files / "other.zip"
    yield Step(
        "export",
        lambda agent: agent.export(archive, overwrite=True),
        ["export", archive, "--overwrite"],
        get("/export"),
    )
    yield Step(
        "import", lambda agent: agent.import_(other), ["import", other], form("/import", archive=other)
    )
    yield upkeep("forget", name="mug")
    with Agent(memory) as agent:
        for name in "cup", "cat", "rocket", "sway", "Wang", "imported":
            agent.forget(name)
        agent.recognize(photo)


@contextmanager
def library(memory):
    with Agent(memory) as agent:
        yield lambda step: partial(step.call, agent)


@contextmanager
def command_line(memory):
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    yield lambda step: partial(run, [*COMMAND, *map(str, step.command), "--memory", memory])


@contextmanager
def http(memory):
    with served(memory) as client:
        yield lambda step: step.request and (lambda: step.request(client).raise_for_status())


def prepare(files, size):
    for name in "coffee", "rocket":
        (files / f"{name}.jpg").write_bytes(jpeg(name, size.photo))
    write_clip(files / "clip.mp4", "chelsea", size.clip, size.clip_seconds)
    with Agent(files / "other") as agent:
        for number in range(size.labels // 10):
            agent.teach("imported", jpeg(PHOTOS[4 + number % 4]))
        agent.export(files / "other.zip")
    scale.build(files / "memory", size.labels, 5 * size.labels, 4)
    with Agent(files / "memory") as agent:
        for number in range(size.facts):
            agent.hear(f"I like {PHOTOS[number % 2]}", speaker=f"Person{number}")


def time_verbs(rounds):
    """By step, then by size and interface: the seconds of each round."""
    times = defaultdict(lambda: defaultdict(list))
    for name, size in SIZES.items():
        with tempfile.TemporaryDirectory() as folder:
            prepare(files := Path(folder), size)
            for interface in library, command_line, http:
                memory = shutil.copytree(files / "memory", files / interface.__name__)
                with interface(memory) as work_for:
                    for _ in range(rounds):
                        for step in steps(files, memory):
                            if work := work_for(step):
                                times[step.title][name, interface].append(seconds(work))
    return times


def print_verbs(times):
    columns = list(times["teach a photo"])
    titles = [f"{size}: {interface.__name__.replace('_', ' ')}" for size, interface in columns]
    print(f"| Median, ms | {' | '.join(titles)} |\n|---{'|--:' * len(columns)}|")
    for title, row in times.items():
        cells = [f"{1000 * statistics.median(row[each]):,.0f}" if row[each] else "" for each in columns]
        print(f"| {title} | {' | '.join(cells)} |")
    asking = partial(subprocess.run, [*COMMAND, "--help"], check=True, stdout=subprocess.DEVNULL)
    print(f"\n--help: {statistics.median(seconds(asking) for _ in range(5)):.2f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="*")
    parser.add_argument("--rounds", type=int, default=3, help="the first one also loads the models")
    arguments = parser.parse_args()
    print_verbs(time_verbs(arguments.rounds))
    if arguments.data:
        from peer_end_to_end import print_comparison

        for folder in arguments.data:
            print_comparison(folder)
