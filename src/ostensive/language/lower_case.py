"""Names that typing leaves unmarked: "miles plays chess", "frejas mother"."""

from ostensive.knowledge.claims import Mention, key_of
from ostensive.knowledge.entities import Graph
from ostensive.language import dictionary, wordlists
from ostensive.language.meaning import NOBODY, Clause, Phrase
from ostensive.language.phrases import as_name, is_person_noun, proper


def with_names(clause: Clause, graph: Graph) -> Clause:
    subject, thing = (each and _with_owner(each, graph) for each in (clause.subject, clause.object))
    clause = clause._replace(subject=subject, object=thing)
    if subject and _takes_a_person(clause):
        return clause._replace(subject=_as_person(subject))
    if subject and thing and clause.verb == "be" and subject.owner and is_person_noun(subject.head):
        return clause._replace(object=_as_person(thing))
    return clause


def _takes_a_person(clause: Clause) -> bool:
    thing = clause.object or NOBODY
    if clause.verb == "be":
        return is_person_noun(thing.head)
    acts = clause.verb in wordlists.WHOLE_VERBS | wordlists.ORDER_VERBS and clause.object is not None
    return acts or clause.verb in wordlists.STATE_VERBS


def _as_person(phrase: Phrase) -> Phrase:
    if phrase.members:
        return phrase._replace(members=tuple(map(_as_person, phrase.members)))
    return proper(phrase) if phrase.is_bare and as_name(phrase).lower() in wordlists.WORD_NAMES else phrase


def _with_owner(phrase: Phrase, graph: Graph) -> Phrase:
    """Puts back the apostrophe after a name that is in no list, but known or else before a word for kin."""
    first = "".join(phrase.modifiers[:1])
    if not (phrase.is_bare and first.endswith("s")) or graph.source.spelling(key_of(first)):
        return phrase
    name = graph.source.spelling(key_of(first[:-1]))
    is_new_name = is_person_noun(phrase.head) and not (
        dictionary.lemmas(first.lower()) or dictionary.is_listed_name(first.lower())
    )
    if not (Mention(name).is_proper if name else is_new_name):
        return phrase
    return phrase._replace(owner=proper(Phrase(name or first[:-1])), modifiers=phrase.modifiers[1:])
