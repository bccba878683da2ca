"""Speed of the knowledge track: parsing, and telling, asking and opening with many claims.

python benchmarks/language_speed.py [--claims 100000] [--cpu]
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import product

from ostensive import Agent
from ostensive.knowledge.claims import Mention, Statement
from ostensive.language.understanding import derive, sentences_of
from ostensive.store.claims import ClaimStore
from ostensive.store.database import Database

TWELVE_WORDS = [
    "My sister and her husband live in a small house near Oslo",
    "Wang likes playing basketball with his friends in the park on Sundays",
    "The red mug that Li gave me is on the kitchen table",
    "Tom does not like coffee but he drinks green tea every morning",
    "Where did my brother put the keys of his new car yesterday",
    "I have two dogs and a cat and I work at Google",
]
SYLLABLES = ["ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "pa", "ro", "ti", "vu", "za", "xo", "qi"]
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=4)]
PEOPLE, THINGS = [word.title() for word in WORDS[:10_000]], WORDS[10_000:15_000]
TELLING = ["{person} likes {thing}", "{person} lives in {other}", "My {thing} is in the kitchen"]
ASKING = [
    "What does {person} like?",
    "Who likes {thing}?",
    "Does {person} own a {thing}?",
    "Where does {person} live?",
    "Who are my friends?",
    "What do you know about {person}?",
]


def fill(folder: str, claims: int) -> None:
    """Written straight to the store: 10,000 people, 5,000 things and five relations."""
    database, chance = Database(folder), random.Random(0)
    store = ClaimStore(database)
    with database.lesson("hear") as lesson:
        for number in range(claims):
            relation = chance.choice(["like", "own", "use", "friend", "live in"])
            others = PEOPLE if relation in ("friend", "live in") else THINGS
            said = Statement(Mention(chance.choice(PEOPLE)), relation, Mention(chance.choice(others)))
            worded = said._replace(role=relation) if relation == "friend" else said._replace(wording=relation)
            store.add(lesson, worded, chance.choice(PEOPLE), f"sentence {number}")
    database.close()


def milliseconds(clock: Callable[[], float], work: Callable[[], object], repeats: int = 21) -> float:
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(1000 * (clock() - start))
    return statistics.median(times)


def main(claims: int, clock: Callable[[], float]) -> None:
    for text in TWELVE_WORDS:
        assert derive(sentences_of(text)[0])
        print(
            f"{milliseconds(clock, lambda text=text: derive(sentences_of(text)[0])):7.1f} ms  parse: {text}"
        )
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        fill(folder, claims)
        print(f"{milliseconds(clock, lambda: Agent(folder).close(), 5):7.1f} ms  open with {claims:,} claims")
        with Agent(folder) as agent:

            def say(pattern: str) -> None:
                person, other, speaker = chance.sample(PEOPLE, 3)
                agent.hear(
                    pattern.format(person=person, other=other, thing=chance.choice(THINGS)), speaker=speaker
                )

            for pattern in TELLING + ASKING:
                print(f"{milliseconds(clock, lambda pattern=pattern: say(pattern)):7.1f} ms  {pattern}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    parser.add_argument("--cpu", action="store_true", help="measure processor time, for a busy machine")
    arguments = parser.parse_args()
    main(arguments.claims, time.process_time if arguments.cpu else time.perf_counter)
