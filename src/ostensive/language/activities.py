"""Names for things one does, which can be liked or wanted like any other thing."""

from collections.abc import Callable

from ostensive.knowledge.claims import Mention
from ostensive.language import dictionary, replies, wordlists
from ostensive.language.meaning import Clause, Phrase
from ostensive.language.phrases import is_time
from ostensive.language.replies import UnclearError
from ostensive.language.wording import noun_phrase


def one_by_one(clause: Clause) -> list[Clause]:
    """ "Hiking swimming" is a list without its comma, where "teaching swimming" is one activity."""
    thing = clause.object
    takes_activity = clause.verb in wordlists.ACTIVITY_VERBS
    if thing and thing.sort == "activity" and not (thing.determiner or takes_activity):
        return [
            clause._replace(object=None),
            *(each for inner in thing.clauses for each in one_by_one(inner)),
        ]
    is_list = thing and thing.head == "and" and not is_time(thing)
    if thing and is_list and clause.verb not in ("mix", "combine", "compare"):
        return [clause._replace(object=each) for each in thing.members]  # "speaking French and German"
    return [clause]


def activity_named(clause: Clause, marker: str, ground: Callable[[Phrase], list[Mention]]) -> Mention:
    """ "playing chess with Li" or, with the marker "to", "play chess with Li"."""
    thing = clause.object
    if clause.verb == "go" and thing and thing.sort == "activity" and marker != "to":
        return activity_named(thing.clauses[0], marker, ground)
    if clause.content or clause.negated or clause.modal or not clause.verb:
        raise UnclearError(replies.INVOLVED)
    verb, space, rest = clause.verb.partition(" ")
    words = [clause.verb if marker == "to" else dictionary.inflect(verb, "VBG") + space + rest]
    for preposition, phrase in (("", clause.recipient), ("", thing), *clause.adjuncts):
        if phrase is None:
            continue
        words.append("" if preposition == "where" else preposition)
        if phrase.sort == "wh":
            return Mention("" if clause.verb == "do" else " ".join(filter(None, words)), asks="doing")
        if phrase.head in wordlists.VAGUE:
            words.append(phrase.words)
        elif not phrase.is_particle:
            words.append(" and ".join(map(noun_phrase, ground(phrase))))
    return Mention(" ".join(filter(None, words)), marker or "ing")
