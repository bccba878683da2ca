"""Keeping count: who had five apples and ate two has three."""

from ostensive.knowledge.claims import Mention, Statement, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import HAVE, OWN
from ostensive.language.meaning import Phrase


def amount_in(phrase: Phrase, thing: Mention) -> int | None:
    """How many a phrase picks out of more: "two apples", "another cat", "one of them"."""
    if phrase.of and (phrase.head == "one" or phrase.head.isdecimal()):
        return Mention(number=phrase.head.replace("one", "1")).amount
    return None if thing.is_individual else thing.amount


def is_additional(phrase: Phrase) -> bool:
    return phrase.determiner == "another" or "more" in phrase.modifiers


def recounted(graph: Graph, owner: Mention, thing: Mention, change: int) -> Statement | None:
    """The owner's new number of such things, if the old one is known."""
    kind = split_owner(thing.key)[1].removeprefix("more ")
    known = [each.statement for each in graph.beliefs((OWN, HAVE), [owner.key], [kind]) if not each.negated]
    amounts = [each.object.amount for each in known if each.object.number or each.object.article == "a"]
    if not (before := max(filter(None, amounts), default=0)) or (after := before + change) < 0:
        return None
    things = Mention(split_owner(known[-1].object.name)[1], plural=after != 1, number=str(after or ""))
    return Statement(owner, known[-1].relation, things, negated=not after, wording="have")
