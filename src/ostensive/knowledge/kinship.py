"""Relatives that nobody named, but who follow from who is whose parent."""

from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Statement, head_of
from ostensive.knowledge.matching import Answer, Matcher, verdict
from ostensive.knowledge.relations import GRANDPARENT, PARENT, SIBLING

_UP, _DOWN = True, False
_PATHS = {
    (GRANDPARENT, False): (_UP, _UP),
    (GRANDPARENT, True): (_DOWN, _DOWN),
    (SIBLING, False): (_UP, _DOWN),
}


def through_parents(matcher: Matcher, question: Statement) -> Answer:
    """For "Who is Li's grandmother?" and "Who is Li's brother?"."""
    graph = matcher.graph
    holder, other = (
        (question.object, question.subject) if question.swapped else (question.subject, question.object)
    )
    path = _PATHS.get((question.relation, question.swapped))
    if (
        path is None
        or holder.asks not in ("who", "")
        or other.asks
        or question.negated
        or " " in question.role
    ):
        return Answer()
    wanted, people = graph.words.genders.get(head_of(question.role)), [other]
    chains: dict[str, tuple[Belief, ...]] = {}
    for is_up in path:
        keys = [each.key for each in people]
        steps = graph.held(PARENT, None, keys) if is_up else graph.held(PARENT, keys)
        people = [each.subject if is_up else each.object for each in steps]
        chains = {
            person.key: (*chains.get((step.object if is_up else step.subject).key, ()), step)
            for person, step in zip(people, steps, strict=True)
        }
    found = [
        each
        for each in dict.fromkeys(people)
        if graph.best_name(each).is_proper
        and each.key not in graph.aliases(other.key)
        and wanted in (None, matcher.roles.gender(each))
    ]
    if not holder.asks:
        meant = [each for each in found if each.key in graph.aliases(holder.key)]
        return verdict(True, *chains[meant[0].key]) if meant else Answer()
    names = dict.fromkeys(graph.best_name(each).name for each in found)
    return Answer(tuple(names), tuple(dict.fromkeys(step for each in found for step in chains[each.key])))
