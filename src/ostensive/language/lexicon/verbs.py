"""The categories of a main verb: one for each of its forms and each thing that can follow it."""

from collections.abc import Iterator
from typing import Any

from ostensive.language import wordlists
from ostensive.language.dictionary import Form
from ostensive.language.lexicon.entries import Reading
from ostensive.language.meaning import (
    NOBODY,
    PARTICLE,
    Clause,
    Phrase,
    VerbPhrase,
    activity,
    marked,
    modified,
    predicate,
)

# The cost of a verb that is more often a noun or an adjective.
RARE = 12
_FEATURES = {"VB": ("dcl", "b"), "VBZ": ("dcl",), "VBD": ("dcl",), "VBN": ("pt",), "VBG": ("ng",)}
_FIELDS: dict[Form, dict[str, Any]] = {"VBD": {"tense": "past"}, "VBZ": {"singular": True}}
_LIKELIER_PAST = ("put", "set", "quit", "hit", "cut", "shut")


def verb(word: str, lemma: str, form: Form, cost: int) -> Iterator[Reading]:
    fields = _FIELDS.get(form, {})
    for feature in _FEATURES[form]:
        is_strained = (form, feature) == ("VB", "dcl") and cost >= RARE
        for frame, extra, meaning in _frames(lemma, form, {**fields, "strained": is_strained}):
            doubt = _doubt(lemma, form, feature, is_rare=cost >= RARE, has_object=bool(frame))
            yield f"VP[{feature}]{frame}", cost + extra + doubt, meaning
    if form == "VBN":
        yield from _participle(word, lemma, cost)
    if form == "VBG":
        yield "N/N", cost + 11, modified(word)
        yield "N[lex]", cost + 9, Phrase(word)


def _doubt(lemma: str, form: Form, feature: str, *, is_rare: bool, has_object: bool) -> int:
    if feature == "b":  # "I like to cook and hate cleaning" does not go on with the infinitive
        return 2 if lemma in wordlists.STATE_VERBS else 0
    if is_rare and (form == "VB" or (form == "VBZ" and not has_object)):
        return 14  # in "a coffee shop" and "two coffee cups" the last word is no verb
    return int(form == "VB" and lemma in _LIKELIER_PAST)


def _participle(word: str, lemma: str, cost: int) -> Iterator[Reading]:
    yield "VP[pss]", cost + 2, predicate("be", object=Phrase(word, "quality", verb=lemma))
    if word not in ("done", "got", "had", "gone"):
        yield "ADJ", cost + 8, modified(word)
    if lemma in ("call", "name", "nickname"):
        yield "VP[pss]/NP", 0, lambda name: predicate("be called", object=name)
        yield r"(N\N)/PN", 1, lambda name: lambda noun: noun._replace(called=name.head)
    if lemma in wordlists.URGING_VERBS or lemma == "suppose":
        yield "VP[pss]/VP[to]", 2, lambda _: predicate(lemma, modal="should")


def _frames(lemma: str, form: Form, fields: dict[str, Any]) -> Iterator[Reading]:
    """What can follow the verb. The last slash is filled first."""

    def clause(**parts: Any) -> VerbPhrase:
        return predicate(lemma, **fields, **parts)

    def resulting(thing: Phrase | None, adjective: Any) -> VerbPhrase:
        return clause(object=thing, adjuncts=(("", Phrase(adjective(Phrase()).words.strip(), "quality")),))

    yield "", _cost_without_object(lemma), clause()
    yield "/NP", 0, lambda thing: clause(object=thing)
    is_saying = lemma in wordlists.SAYING_VERBS
    for sentence in ("S[dcl]", "S[em]", "S[wq]") if is_saying else ("S[em]",):
        yield f"/{sentence}", 3 if is_saying else 8, lambda content: clause(content=content)
        if lemma in ("tell", "ask", "remind", "show", "promise"):
            yield (
                f"/{sentence}/NP",
                2,
                lambda person: lambda content: clause(recipient=person, content=content),
            )
    if lemma in wordlists.INFINITIVE_VERBS:
        yield "/VP[to]", 2, lambda rest: clause(object=activity(rest, "to"))
    if lemma in ("eat", "sleep", "dress"):  # "eat healthy"
        yield "/ADJ", 12, lambda adjective: resulting(None, adjective)
    if lemma == "know":  # "knows how to swim"
        yield "/S[how]", 0, lambda rest: lambda subject: marked(rest(subject), modal="can", **fields)
    if lemma in wordlists.GERUND_VERBS:
        yield "/VP[ng]", 2, lambda rest: clause(object=activity(rest))
    if lemma in ("like", "love", "hate", "enjoy", "want", "go"):  # learners' "Wang like play basketball"
        yield "/VP[b]", 8, lambda rest: clause(object=activity(rest, "to" if lemma == "want" else ""))
    if lemma in wordlists.GIVING_VERBS:
        yield "/NP/NP", 5, lambda person: lambda thing: clause(recipient=person, object=thing)
    if lemma in wordlists.URGING_VERBS:
        yield "/VP[to]/NP", 6, lambda person: lambda rest: clause(content=rest(person))
    if lemma in ("let", "make", "help", "see", "hear", "watch"):
        yield "/VP[b]/NP", 12, lambda person: lambda rest: clause(content=rest(person))
    if lemma in ("make", "keep", "find", "drive", "paint", "dye", "consider", "take", "leave"):
        yield "/ADJ/NP", 6, lambda thing: lambda adjective: resulting(thing, adjective)
    if lemma in wordlists.LINKING_VERBS:
        yield (
            "/VP[prd]",
            2,
            lambda rest: lambda who: tuple(_linked(each, lemma, form, fields) for each in rest(who)),
        )


def _cost_without_object(lemma: str) -> int:
    if lemma in ("live", "work", "belong", "get"):
        return 3
    return 30 if lemma in wordlists.STATE_VERBS else 20 if lemma in wordlists.INFINITIVE_VERBS else 3


def _linked(state: Clause, lemma: str, form: Form, fields: dict[str, Any]) -> Clause:
    """ "Became a nurse" and "got married" leave a state that holds now; "seems tired" only hints at one."""
    is_quality = state.object is not None and state.object.sort == "quality"
    if state.object and is_quality and state.object.head in wordlists.PARTICLES:  # "get up"
        return state._replace(
            verb=lemma, object=None, adjuncts=((state.object.head, PARTICLE), *state.adjuncts), **fields
        )
    if state.link and state.object and state.object.head == state.object.verb:  # "stay in and read"
        return Clause(state.object.verb, state.subject, adjuncts=state.adjuncts, link=state.link, **fields)
    # Who is getting ready, or gets tired, need not be so now.
    is_under_way = (
        lemma == "get"
        and form not in ("VBD", "VBN")
        and (state.object or NOBODY).head not in wordlists.MARITAL
    )
    if lemma == "become" or (is_quality and lemma in ("get", "turn", "stay", "remain") and not is_under_way):
        return state
    return state._replace(verb="be" if is_quality and lemma == "feel" else lemma, **fields)
