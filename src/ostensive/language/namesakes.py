"""Two owners' things of one name: Ann's dog Rex is not Ben's cat Rex."""

from ostensive.knowledge.claims import Mention, head_of, key_of, owned_name, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import CALLED, OWN, PARTNER, SPOUSE
from ostensive.language import replies
from ostensive.language.replies import UnclearError

_HOUSEHOLD = (SPOUSE, PARTNER, "parent", "sibling", "roommate")


def is_taken(graph: Graph, name: Mention, owner: Mention, kind: str) -> bool:
    """Whether the name is already a person's, or that of someone else's thing. A household shares its pets."""
    kinds, others = graph.kinds_of(name.key), _owners(graph, name)
    if not others.isdisjoint(graph.aliases(owner.key)):
        return False
    if not others:
        return "person" in kinds
    ties = graph.beliefs(_HOUSEHOLD, [owner.key], others) + graph.beliefs(_HOUSEHOLD, others, [owner.key])
    return head_of(kind) not in kinds or all(each.negated for each in ties)


def bearer(graph: Graph, owner: Mention, kind: str, name: Mention) -> Mention:
    """What `owner`'s thing of this name goes by: "Rex" or, if that is taken, "Ben's cat"."""
    if not is_taken(graph, name, owner, kind):
        return name
    if known := [each for each in graph.namesakes(name) if split_owner(each.key)[0] == owner.key]:
        return known[0]
    has_one = graph.held(CALLED, [key_of(owned_name(owner.name, kind))])
    return Mention(owned_name(owner.name, f"second {kind}" if has_one else kind))


def meant(
    graph: Graph, name: Mention, speaker: str | None, recent: list[Mention], *, asking: bool
) -> Mention:
    """The speaker's own, or else the one just spoken of. A question may look at them all."""
    if not (later := graph.namesakes(name)):
        return name
    mine = graph.aliases(key_of(speaker or ""))
    for thing in (*later, *(each.subject for each in graph.held(CALLED, None, [name.key]))):
        if split_owner(thing.key)[0] in mine:
            return thing if asking else graph.best_name(thing)
    if asking or not mine.isdisjoint(_owners(graph, name)):
        return name
    keys = graph.described_by(name)
    if found := next((each for each in recent if each.key in keys), None):
        return found
    raise UnclearError(replies.namesakes(name.name))


def _owners(graph: Graph, name: Mention) -> set[str]:
    """Those of the first bearer of the name."""
    owners = {split_owner(each)[0] for each in graph.aliases(name.key)} - {""}
    return owners | {each.subject.key for each in graph.held(OWN, None, [name.key])}
