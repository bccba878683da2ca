"""Clauses that say who or whose something is, or what it is called."""

from itertools import product

from ostensive.knowledge.claims import NAMESAKE, Mention, Statement, owned_name, split_owner
from ostensive.knowledge.relations import CALLED, OWN, SYNONYM
from ostensive.language.clause_parts import ClauseParts
from ostensive.language.ellipsis import ECHOES
from ostensive.language.meaning import NOBODY, Phrase, entity
from ostensive.language.namesakes import is_taken
from ostensive.language.phrases import as_name, is_name, kind_of, proper
from ostensive.language.replies import UnclearError

_SOLE_ROLES = (
    "mother",
    "father",
    "boss",
    "manager",
    "doctor",
    "dentist",
    "landlord",
    "girlfriend",
    "boyfriend",
)


def in_role(
    parts: ClauseParts, holders: Phrase, role: Phrase, *, role_first: bool = False
) -> list[Statement]:
    """ "Li is my sister". With `role_first`, "his mother is Rosa", where "his" cannot mean Rosa."""
    grounding, owner = parts.grounding, role.owner or NOBODY
    if role.called and holders.sort == "pronoun":  # "this is my friend Li"
        holders = proper(Phrase(role.called))
    others = grounding.mentions(owner, "owner") if role_first else []
    people = grounding.mentions(holders, "subject")
    found = []
    for holder, other in product(people, others or grounding.mentions(owner, "owner")):
        found.append(grounding.roles.statement(holder, kind_of(role), other))
        if len(people) == 1 and not role.plural:
            _displace(parts, found[-1], holder, other)
        _identify(parts, Mention(owned_name(other.name, kind_of(role))), holder)
    return found


def owned(parts: ClauseParts, subject: Phrase, possession: Phrase) -> list[Statement]:
    """ "The mug is mine", "Rex is my dog", "this is my cup", "whose is this?"."""
    grounding, owner = parts.grounding, possession.owner or NOBODY
    kind = "" if possession.head in ("", "one") else kind_of(possession)
    if kind and subject.is_pronoun("this", "these", "it"):
        if not grounding.asking and (subject.head != "it" or grounding.this):
            pairs = product(grounding.mentions(owner, "owner"), grounding.mentions(possession))
            return [
                Statement(each, OWN, thing, wording="have")
                for each, thing in pairs
                if split_owner(thing.key)[0] in ("", each.key)
            ]
        is_topic = any(kind in grounding.graph.kinds_of(each.key) for each in grounding.topics.recent()[:1])
        if grounding.asking and not (grounding.this or (is_topic and subject.head == "it")):
            subject = possession._replace(owner=None, determiner="the")  # "whose mug is it?"
    if (
        kind and is_name(subject) and not (subject.clauses or grounding.asking)
    ):  # its kind and owner say which Rex
        subject = entity(grounding.named(as_name(subject)))
    things = grounding.mentions(subject, "subject")
    return [
        each
        for pair in product(grounding.mentions(owner, "owner"), things)
        for each in _owning(parts, *pair, kind)
    ]


def _owning(parts: ClauseParts, owner: Mention, thing: Mention, kind: str) -> list[Statement]:
    grounding = parts.grounding
    fits = thing.is_proper or (
        thing.is_individual and (not kind or kind in grounding.graph.kinds_of(thing.key))
    )
    if not (fits or grounding.asking):
        raise UnclearError  # "music is my life" gives nobody music
    if kind and thing.is_proper and parts.is_asserted:
        return grounding.naming(owner, kind, thing)
    return [Statement(owner, OWN, thing, wording="belong to", swapped=True)]


def named(parts: ClauseParts, subject: Phrase, name: Phrase) -> list[Statement]:
    """ "My dog is called Rex" gives one thing a name; "a cup is also called a mug" gives a kind a synonym."""
    grounding = parts.grounding
    if subject.owner and grounding.is_role(subject):
        return in_role(
            parts, Phrase("who", "wh") if name.sort == "wh" else proper(name), subject, role_first=True
        )
    things = grounding.mentions(subject, "subject")
    if name.sort == "wh":
        return [Statement(each, CALLED, Mention(asks="what"), wording="be called") for each in things]
    if name.sort == "pronoun" or (name.determiner == "a" and subject.is_pronoun("i", "he", "she")):
        raise UnclearError
    return [
        each
        for thing in things
        for one in name.members or (name,)
        for each in _calling(parts, thing, one, subject)
    ]


def _calling(parts: ClauseParts, thing: Mention, name: Phrase, said_as: Phrase) -> list[Statement]:
    grounding = parts.grounding
    if thing.is_proper and said_as.owner and (earlier := grounding.graph.held(CALLED, None, [thing.key])):
        thing = earlier[-1].subject  # the new name replaces the old
    owner, kind = split_owner(thing.name)
    if not thing.is_proper and (name.determiner == "a" or not thing.is_individual):
        kind_named = Mention(kind, "a") if owner else thing
        return [
            Statement(kind_named, SYNONYM, each, wording="be also called")
            for each in grounding.mentions(name)
        ]
    called = grounding.named(proper(name).head)
    if owner and thing.plural:  # "my dogs are called Rex and Max"
        return grounding.naming(Mention(owner), kind, called)
    if thing.is_proper and said_as.sort == "pronoun" and parts.clause.verb == "be" and not grounding.asking:
        raise UnclearError  # more likely the pronoun meant someone else
    if thing.is_proper or "also" in parts.clause.adverbs:
        return [Statement(thing, SYNONYM, called, wording="be also called")]
    if owner and not grounding.asking and is_taken(grounding.graph, called, Mention(owner), kind):
        called = called._replace(article=NAMESAKE)
    return [Statement(thing, CALLED, called, wording="be called")]


def _displace(parts: ClauseParts, said: Statement, holder: Mention, other: Mention) -> None:
    """One has any number of sisters, but a new "my boss" takes the place of the last."""
    grounding, roles = parts.grounding, parts.grounding.roles
    if (
        said.role in _SOLE_ROLES
        and parts.is_asserted
        and holder.is_proper
        and ECHOES.isdisjoint(parts.clause.adverbs)
    ):
        for belief in roles.holders(said.role, other, strictly=True):
            former = roles.holder(said.role, belief)
            if former.is_proper and former.key not in grounding.graph.aliases(holder.key):
                grounding.imply(belief.statement._replace(negated=True))


def _identify(parts: ClauseParts, unnamed: Mention, name: Mention) -> None:
    """What was said of "Wang's sister" holds of Li, once she turns out to be Li."""
    graph = parts.grounding.graph
    is_unnamed = graph.source.spelling(unnamed.key) and graph.best_name(unnamed) == unnamed
    is_one = not any(each.statement.subject.plural for each in graph.source.find(None, [unnamed.key]))
    if parts.is_asserted and name.is_proper and is_unnamed and is_one:
        parts.grounding.imply(Statement(unnamed, CALLED, name, wording="be called"))
