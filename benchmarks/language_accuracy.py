"""The knowledge track on public data, through `Agent.hear`.

    python benchmarks/language_accuracy.py babi FOLDER [--stories N]
    python benchmarks/language_accuracy.py persona FILE [--half working] [--sample 100] [--seed N]

PersonaExt's even lines (counting from 0) are the working half, and its odd lines are held out.
"""

import argparse
import json
import random
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ostensive import Agent, Fact
from ostensive.language.dictionary import singular, verb_readings
from ostensive.language.wording import spelled

SPEAKER = "Quinby"
ARTICLES = {"a", "an", "the", "my"}


@contextmanager
def fresh_agent() -> Iterator[Agent]:
    with tempfile.TemporaryDirectory() as folder, Agent(folder) as agent:
        yield agent


def babi_score(task: Path, stories: int | None = None) -> tuple[int, int]:
    """The questions answered exactly, and those asked. Each story gets an empty memory."""
    right = asked = 0
    for story in re.split(r"^(?=1 )", task.read_text(), flags=re.MULTILINE)[1:][:stories]:
        with fresh_agent() as agent:
            for line in story.splitlines():
                text, *gold = line.partition(" ")[2].split("\t")
                answers = agent.hear(text).answers
                asked += bool(gold)
                right += bool(gold) and answers == gold[:1]
    return right, asked


def words_of(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"\w+", text.lower())} - ARTICLES


def stems_of(word: str) -> set[str]:
    return {word, spelled(word), *(lemma for lemma, _ in verb_readings(word))}


def finds(gold: str, fact: Fact, *, in_entities: bool) -> bool:
    """Whether a fact about the speaker has every word of the gold object, plurals and articles aside.

    In the fact's whole sentence, "2" also matches "two", and "swim" matches "swimming".
    """
    entities = f"{fact.subject} {fact.object}"
    if not fact.speaker or fact.speaker not in entities:
        return False
    if in_entities:
        return words_of(gold) <= words_of(entities)
    said = {stem for word in words_of(f"{entities} {fact.text}") for stem in stems_of(word)}
    return all(stems_of(word) & said for word in words_of(gold))


def persona(file: Path, half: str, sample: int, seed: int, misses: bool) -> None:
    rows = [json.loads(line) for line in file.read_text().splitlines()][half == "held-out" :: 2]
    heard = []
    for row in rows:
        with fresh_agent() as agent:
            heard.append((row, agent.hear(row["text"], speaker=SPEAKER)))
    for name, in_entities in (("in a fact's entities", True), ("anywhere in a fact", False)):
        found = [
            any(finds(row["object"], fact, in_entities=in_entities) for fact in reply.facts)
            for row, reply in heard
        ]
        print(
            f"{half}: gold object {name}: {sum(found)} of {len(rows)} = {100 * sum(found) / len(rows):.1f}%"
        )
    for (row, reply), is_found in zip(heard, found, strict=True):
        if misses and not is_found:
            print(f"{row['text']} [{row['object']}] -> {reply.text}")
    facts = [(row["text"], fact) for row, reply in heard for fact in reply.facts]
    for text, fact in random.Random(seed).sample(facts, sample):
        print(f"{text} -> {fact.text} ({fact.relation})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", choices=["babi", "persona"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--stories", type=int, help="only the first so many of each task")
    parser.add_argument("--half", choices=["working", "held-out"], default="held-out")
    parser.add_argument("--sample", type=int, default=0, help="print this many facts, to be read for errors")
    parser.add_argument("--seed", type=int, default=1, help="which facts are drawn")
    parser.add_argument(
        "--misses", action="store_true", help="print the sentences whose object was not found"
    )
    arguments = parser.parse_args()
    if arguments.set == "persona":
        persona(arguments.path, arguments.half, arguments.sample, arguments.seed, arguments.misses)
    else:
        for task in sorted(arguments.path.glob("qa*.txt")):
            print("{}: {} of {}".format(task.stem, *babi_score(task, arguments.stories)))
