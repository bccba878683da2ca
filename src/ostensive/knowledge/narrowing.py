"""The noun in "which drink", "how many dogs" or "which of my friends" narrows what was found."""

from collections import Counter, defaultdict

from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, head_of, owned_name, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.matching import Answer, Matcher, named, verdict
from ostensive.knowledge.relations import IS_A

# These tell how large a place is, not what it is.
_SIZES = ("container", "building", "region")
Found = list[tuple[Mention, Belief]]


def narrowed(matcher: Matcher, asked: Mention, found: Found) -> Answer:
    graph = matcher.graph
    if asked.name:
        fitting = _of_kind(matcher, asked, found)
        # Where nothing is known to be of the kind, whatever might be is offered.
        is_open = asked.asks == "what" and not (asked.article or split_owner(asked.name)[0])
        found = fitting or [
            (thing, each) for thing, each in found if is_open and _might_be(graph, thing, asked.key, each)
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
        is_usually_so = is_usually_so or (kind == "hobby" and thing.is_activity)
        return thing.key in keys or (is_usually_so and not owner)

    return [(thing, each) for thing, each in found if fits(thing)]


def _might_be(graph: Graph, thing: Mention, kind: str, belief: Belief) -> bool:
    """A Honda might be the car that was asked about, but a mug is not, and tea is no sport."""
    if any(
        head_of(thing.key) in members for name, members in graph.words.kinds.items() if name not in _SIZES
    ) or graph.held(IS_A, [thing.key]):
        return False
    if kind == "country":
        return False
    # Whatever is driven may be a car, but not whatever is owned or liked.
    is_telling_verb = not graph.relations[belief.position.relation].wordings
    is_open_kind = kind in graph.words.kinds and kind not in ("room", "vehicle")
    return thing.name[:1].isupper() or is_open_kind or is_telling_verb or not thing.article


def _count(graph: Graph, found: Found) -> Answer:
    """ "Two dogs", "a brown dog" and "Rex" may all be said of the same dogs, so a kind's largest tally counts."""
    beliefs = tuple(each for _, each in found)
    ascending = sorted((_by_name(graph, *each) for each in found), key=lambda thing: thing.amount or 0)
    things = {graph.identity(thing.key): thing for thing in ascending}.values()
    kinds = {head_of(thing.key) for thing in things if not thing.is_proper}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for thing in things:
        kind = min(graph.kinds_of(thing.key) & kinds, default="") if thing.is_proper else head_of(thing.key)
        way = "named" if thing.is_proper else "plainly" if thing.key == kind else "described"
        tallies[kind][way] += thing.amount or 0
    counts = [max(each.values()) for each in tallies.values()]
    return Answer((str(sum(counts)),) if counts and all(counts) else (), beliefs)


def _by_name(graph: Graph, thing: Mention, belief: Belief) -> Mention:
    """The dog in "Li has a dog", once it is known as Max."""
    if thing.is_individual or thing.amount != 1:
        return thing
    name = graph.best_name(Mention(owned_name(belief.subject.name, thing.name)))
    return name if name.is_proper else thing
