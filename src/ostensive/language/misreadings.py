"""Clauses that the grammar allows but that people seldom mean. A refusal costs less than a wrong fact."""

from ostensive.knowledge.claims import Mention
from ostensive.language import dictionary, wordlists
from ostensive.language.clause_parts import ClauseParts
from ostensive.language.lexicon.closed_class import FUNCTION_WORDS
from ostensive.language.meaning import NOBODY, Clause, Phrase, phrases_in, pronoun
from ostensive.language.phrases import is_first_name, is_gerund

_TAKING_OF = ("remind", "accuse", "inform", "warn", "make", "rob", "tell", "think", "convince", "take")


def leaves_having_open(clause: Clause) -> bool:
    """ "My dog died", "I want to get my licence" and "my future wife" do not say that I have one."""
    phrases = list(phrases_in((clause,)))
    aims = {inner.verb for each in phrases if each.determiner == "to" for inner in each.clauses}
    return (
        (clause.verb in ("die", "pass") and not (clause.negated or clause.object))
        or not aims.isdisjoint(("get", "earn", "find", "buy"))
        or (
            (bool(aims) or clause.verb in ("want", "need"))
            and any("own" in each.modifiers for each in phrases)
        )
        or any(each.modifiers[:1] in (("future",), ("dream",)) for each in phrases)
    )


def with_sure_objects(clause: Clause) -> Clause:
    """Of a list of objects, leaves out the later ones that more likely begin something else."""
    if clause.mood == "question":
        return clause

    def sure(thing: Phrase, *, is_object: bool) -> Phrase:
        if not thing.members:
            return thing
        first, *later = thing.members
        if clause.verb == "be" and is_object and any(each.determiner == "any" for each in later):
            return first  # "I'm vegan, no meat or eggs"
        kept = [
            each
            for each in later
            if not (thing.head == "," and _is_afterthought(each, first))
            if not (is_object and _is_another_verb(each, first, clause))
        ]
        return thing._replace(members=(first, *kept)) if kept else first

    return clause._replace(
        object=clause.object and sure(clause.object, is_object=True),
        adjuncts=tuple((word, sure(each, is_object=False)) for word, each in clause.adjuncts),
    )


def _is_afterthought(member: Phrase, first: Phrase) -> bool:
    """With no "and", only like things make a list. "Tennis, great sport" and "a dog, no room" do not."""
    is_comment = not wordlists.REACTIONS.isdisjoint(member.words.split()) or member.sort == "number"
    is_unlike = member.is_bare and not member.negated and bool(first.owner or first.determiner == "a")
    return is_comment or is_unlike or (member.determiner == "any" and not first.negated)


def _is_another_verb(member: Phrase, first: Phrase, clause: Clause) -> bool:
    """ "I eat pie and swimming", "I eat fruit and exercise"."""
    if clause.verb in wordlists.ACTIVITY_VERBS | {"be", "be called", "play"}:
        return False
    if member.sort == "activity" or is_gerund(member):
        return not (first.sort == "activity" or is_gerund(first))
    agrees = clause.tense == "present" and not (clause.singular or clause.verb in wordlists.STATE_VERBS)
    is_verb = member.words.partition(" ")[0] in wordlists.WHOLE_VERBS - wordlists.PETS
    return agrees and is_verb and member.is_bare and bool(member.modifiers or not member.plural)


def is_misread(parts: ClauseParts) -> bool:
    """The grammar allows it, but the words more likely belong together in a way that it lacks."""
    clause, words = parts.clause, [word for word, _ in parts.adjuncts]
    if clause.may_be_noun and not words:
        return True
    particles = [index for index, (_, phrase) in enumerate(parts.adjuncts) if phrase.is_particle]
    # "Go to work out" is not "go out to work".
    is_stray_particle = particles and (
        particles != list(range(len(particles)))
        or (clause.object and clause.verb not in wordlists.PHRASAL_VERBS)
    )
    lacks_object = not clause.object and clause.verb in wordlists.STATE_VERBS - {"live", "work", "belong"}
    is_to_nobody = clause.recipient and clause.recipient.is_bare and not parts.is_being(clause.recipient)
    has_noun = (clause.object or NOBODY).sort in ("noun", "name") and clause.verb not in _TAKING_OF
    is_stray_of = "of" in words and (has_noun or (clause.object and particles) or "most" in clause.adverbs)
    has_place = clause.verb == "have" and (clause.object or NOBODY).head in ("here", "there")
    return bool(is_stray_particle or (lacks_object and words) or is_to_nobody or is_stray_of or has_place)


def can_act(parts: ClauseParts, subject: Mention) -> bool:
    """A stray "cool" or "singing" before a verb is no subject of it."""
    phrase, verb = parts.subject, parts.clause.verb
    if parts.clause.strained and not (phrase.plural or phrase.sort == "pronoun" or is_first_name(phrase)):
        return False  # "my wall colour" has no verb
    if verb == "like":
        # Neither "Li is like a sister" nor "time flies like an arrow" is surely about liking.
        is_ambiguous = phrase.is_bare and phrase.modifiers and phrase.head in wordlists.COMMON_VERBS
        if is_ambiguous or parts.clause.tense == "ongoing":
            return False
    thing = parts.clause.object or NOBODY
    if verb == "do" and (thing.sort == "pronoun" or parts.is_being(thing)) and not thing.is_pronoun("it", ""):
        return False
    if pronoun("i") in phrase.members and any(
        each.is_bare and not parts.is_being(each) for each in phrase.members
    ):
        return False  # "morning and I work late"
    if phrase.sort == "number" or (verb == "mean" and phrase.sort == "pronoun"):
        return False
    is_lone_word = phrase.is_bare and not (phrase.plural or subject.is_proper)
    if subject.is_activity or (is_lone_word and phrase.head.endswith("ing")):
        return verb not in wordlists.STATE_VERBS
    is_stray = (
        len(phrase.head) < 2 or "ADJ" in dictionary.lemmas(phrase.head) or phrase.head in FUNCTION_WORDS
    )
    return not (is_lone_word and is_stray)
