"""Kills a writer at random moments and checks the memory after each. Run as: killing.py FOLDER KILLS

A script of its own, since forking from a process that has the models loaded makes each round take milliseconds.
"""

import json
import os
import random
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from ostensive import Agent, NotFoundError

PEOPLE = ["Anna", "Boris", "Chen"]
IMPORTED = Counter({"Zed": 2, "Zed likes fig": 1})


def picture(dice):
    return np.random.default_rng(dice.getrandbits(32)).integers(0, 256, (32, 32, 3), np.uint8)


def contents(agent):
    pictures = Counter()
    for name in [*PEOPLE, "Zed"]:
        with suppress(NotFoundError):
            pictures[name] = len(agent.examples(name))
    return pictures + Counter(f"{fact.subject} likes {fact.object}" for fact in agent.facts())


def after(state, verb, name, thing):
    if verb == "forget":
        return Counter({key: count for key, count in state.items() if not key.startswith(name)})
    if verb == "teach":
        return state + Counter([name])
    return state | (IMPORTED if verb == "import" else Counter([f"{name} likes {thing}"]))


def write_forever(folder, dice, log):
    agent = Agent(folder / "memory")
    while True:
        verb = dice.choice(["teach", "tell", "forget", "import"])
        name, thing = dice.choice(PEOPLE + ["Zed"] * (verb == "forget")), dice.choice(["tea", "jazz", "rain"])
        os.write(log, json.dumps([verb, name, thing]).encode() + b"\n")
        if verb == "teach":
            agent.teach(name, picture(dice))
        elif verb == "tell":
            agent.hear(f"I like {thing}", speaker=name)
        elif verb == "import":
            agent.import_(folder / "zed.zip")
        else:
            with suppress(NotFoundError):
                agent.forget(name)


def main(folder, kills):
    dice, interrupted, state = random.Random(0), Counter(), Counter()
    with Agent(folder / "zed") as zed:
        zed.teach("Zed", picture(dice))
        zed.teach("Zed", picture(dice))
        zed.hear("I like figs", speaker="Zed")
        zed.export(folder / "zed.zip")
    for round_number in range(kills):
        read_end, write_end = os.pipe()
        if not (writer := os.fork()):
            try:
                write_forever(folder, random.Random(round_number), write_end)
            finally:
                os.write(write_end, b"the writer failed: " + repr(sys.exc_info()[1]).encode())
                os._exit(1)
        os.close(write_end)
        time.sleep(dice.uniform(0, 0.12))
        os.kill(writer, signal.SIGKILL)
        os.waitpid(writer, 0)
        with os.fdopen(read_end) as log:
            lines = log.read().splitlines()
        assert all(line.startswith("[") for line in lines), lines
        # Each step but the last was acknowledged, because the next one began.
        possible = [state]
        for line in lines:
            possible = [possible[-1], after(possible[-1], *json.loads(line))]
        interrupted[json.loads(lines[-1])[0] if lines else "open"] += 1
        with Agent(folder / "memory") as agent:
            state = contents(agent)
        assert state in possible, (round_number, state, possible)
    with closing(sqlite3.connect(folder / "memory" / "memory.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    print(json.dumps(interrupted))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
