"""The noun in "which drink", "how many dogs" or "which of my friends" narrows what was found."""

from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, head_of, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.matching import Answer, Matcher, named, verdict
from ostensive.knowledge.relations import IS_A

Found = list[tuple[Mention, Belief]]


def narrowed(matcher: Matcher, asked: Mention, found: Found) -> Answer:
    graph = matcher.graph
    if asked.name:
        fitting = _of_kind(matcher, asked, found)
        # Where nothing is known to be of the kind, whatever might be is offered.
        is_open = asked.asks == "what" and not (asked.article or split_owner(asked.name)[0])
        found = fitting or [
            (thing, each) for thing, each in found if is_open and _might_be(graph, thing, asked.key)
        ]
    if asked.asks == "any":
        return verdict(True, *(each for _, each in found)) if found else Answer()
    if asked.asks == "how many":
        return _count(graph, found)
    return named((graph.best_name(thing).name, each) for thing, each in found)


def _of_kind(matcher: Matcher, asked: Mention, found: Found) -> Found:
    graph = matcher.graph
    owner, kind = split_owner(asked.key)
    keys = graph.instances(Mention(asked.name))
    if owner:
        keys |= {matcher.roles.holder(kind, each).key for each in matcher.roles.holders(kind, Mention(owner))}
        keys |= {each.key for each in graph.things_of(owner, kind)}

    def fits(thing: Mention) -> bool:
        if kind == "thing":
            return not owner or split_owner(thing.key)[0] == owner
        is_usually_so = head_of(thing.key) in graph.words.kinds.get(kind, ()) or (
            kind == "person" and thing.is_proper
        )
        return thing.key in keys or (is_usually_so and not owner)

    return [(thing, each) for thing, each in found if fits(thing)]


def _might_be(graph: Graph, thing: Mention, kind: str) -> bool:
    """A Honda might be the car that was asked about, but a mug is not, and tea is no sport."""
    if any(head_of(thing.key) in members for members in graph.words.kinds.values()) or graph.held(
        IS_A, [thing.key]
    ):
        return False
    return thing.name[:1].isupper() or kind in graph.words.kinds or not thing.article


def _count(graph: Graph, found: Found) -> Answer:
    """ "Two dogs", "a brown dog" and "Rex" may all be said of the same dogs, so the largest tally counts."""
    beliefs = tuple(each for _, each in found)
    things = {graph.identity(thing.key): thing for thing, _ in found}.values()
    names = sum(thing.is_proper for thing in things)
    amounts = {thing.key: thing.amount for thing in things if not thing.is_proper}
    if not found or (None in amounts.values() and not names):
        return Answer(beliefs=beliefs)
    in_general = sum(amount or 0 for key, amount in amounts.items() if key == head_of(key))
    in_particular = sum(amount or 0 for key, amount in amounts.items() if key != head_of(key))
    return Answer((str(max(names, in_general, in_particular)),), beliefs)
