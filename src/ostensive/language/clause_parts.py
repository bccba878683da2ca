"""A clause taken apart for interpretation: its subjects, its complement, and the details that are left."""

from ostensive.knowledge.claims import Detail, Mention, Statement, head_of, split_owner
from ostensive.knowledge.relations import HAVE, IS_IN, LIKE, LIVE_IN, OWN
from ostensive.language import replies, wordlists
from ostensive.language.grounding import Grounding
from ostensive.language.meaning import NOBODY, Clause, Phrase, pronoun
from ostensive.language.phrases import is_person_noun, is_time
from ostensive.language.replies import UnclearError

Adjunct = tuple[str, Phrase]
_COMPARING = (
    "more than",
    "rather than",
    "other than",
    "better than",
    "instead of",
    "as much as",
    "because of",
)


def is_place(preposition: str) -> bool:
    """A place adverb such as "upstairs" has "where" for its preposition."""
    return preposition == "where" or preposition in wordlists.PLACE_PREPOSITIONS


class ClauseParts:
    def __init__(self, clause: Clause, grounding: Grounding) -> None:
        self.clause, self.grounding = clause, grounding
        subject = clause.subject or NOBODY
        # In "pasta, my son loves pizza", what comes before the comma is no subject.
        self.subject = subject
        if subject.head == "," and subject.members:
            first, last = subject.members[0], subject.members[-1]
            is_gloss = last.determiner == "a" and (
                first.owner or first.determiner == "the"
            )  # "my car, a Ford, is"
            self.subject = first if is_gloss else last
        self.adjuncts = list(clause.adjuncts)
        self._finished: set[Statement] = set()

    @property
    def is_asserted(self) -> bool:
        """It says that something is so now."""
        return not (self.grounding.asking or self.clause.negated or self.clause.tense == "past")

    def is_being(self, phrase: Phrase) -> bool:
        """A person or an animal, as far as the words show."""
        if phrase.members:
            return all(map(self.is_being, phrase.members))
        return (
            phrase.sort in ("pronoun", "name")
            or phrase.head in wordlists.PETS
            or self.grounding.is_role(phrase)
        )

    def subjects(self) -> list[Mention]:
        return self.grounding.mentions(self.subject, "subject")

    def after(self, preposition: str, phrase: Phrase) -> list[Mention]:
        """What the object of a preposition means. "Portland, Oregon" is one place inside another."""
        if is_time(phrase) or not (is_place(preposition) or preposition in ("to", "from")):
            return self.grounding.mentions(phrase, "place" if is_time(phrase) else "object")
        found = self.grounding.mentions(pronoun("there") if phrase.head == "there" else phrase, "place")
        if phrase.head == "," and len(found) == 2:
            self.grounding.imply(Statement(found[0], IS_IN, found[1], wording="be in"))
            return found[:1]
        return found

    def with_particles(self, verb: str) -> str:
        particles = [preposition for preposition, phrase in self.adjuncts if phrase.is_particle]
        self.adjuncts = [each for each in self.adjuncts if not each[1].is_particle]
        return " ".join([verb, *particles])

    def take_complement(self, verb: str) -> Adjunct | None:
        """The preposition that completes a verb, as in "lives in Rome": a known wording, or else the first."""
        usable = [
            (preposition, phrase)
            for preposition, phrase in self.adjuncts
            if preposition
            and preposition not in _COMPARING
            and not (is_time(phrase) or phrase.is_particle or phrase.negated)
            if not (phrase.sort == "wh" and phrase.head in ("where", "why", "how"))
        ]
        known = [each for each in usable if self._relation(f"{verb} {each[0]}")]
        chosen = next(iter(known or usable), None)
        if chosen:
            self.adjuncts.remove(chosen)
        return chosen

    def details(self) -> tuple[Detail, ...]:
        return tuple(
            detail for each in self.adjuncts if not each[1].is_particle for detail in self._details(*each)
        )

    def worded(self, subject: Mention, wording: str, thing: Mention) -> Statement:
        """The statement that a verb makes. A verb of no known relation is a relation of its own."""
        known = self._relation(wording)
        if known and not (thing.name or self.grounding.asking):
            raise UnclearError
        is_bare = thing.name.islower() and not (thing.article or thing.is_individual)
        if (
            known == (LIVE_IN, False)
            and is_bare
            and (wording == "live on" or thing.key in wordlists.NO_PLACES)
        ):
            raise UnclearError  # one lives on rice or in fear, but not there
        if known and self.grounding.graph.relations[known[0]].symmetric and wording.endswith(" with"):
            known = known if _is_somebody(thing) else None  # who works with animals has no colleague
        if (
            wording == "belong to"
            and self.is_being(self.subject)
            and thing.article
            and not _is_somebody(thing)
        ):
            known = None  # nor does a club own its members
        relation, swapped = known or (wording.replace(" where", " in"), False)
        subject, thing = (thing, subject) if swapped else (subject, thing)
        return Statement(subject, relation, thing, wording=wording.removesuffix(" where"), swapped=swapped)

    def as_is(self, statement: Statement) -> Statement:
        """Marks a statement that takes neither the clause's tense nor its negation."""
        self._finished.add(statement)
        return statement

    def finished(self, statement: Statement) -> Statement:
        """Adds the clause's negation and tense."""
        if statement in self._finished:
            return statement
        statement = _without_own_name(statement)
        clause, relation = self.clause, self.grounding.graph.relations[statement.relation]
        tense = clause.tense
        if clause.perfect and tense == "present" and not self._still_holds(statement):
            tense = "past"
        elif tense == "ongoing" and clause.verb in wordlists.STATE_VERBS - {"have"} and relation.wordings:
            tense = "present"
        if statement.wording == "marry" and not clause.negated:
            statement, tense = statement._replace(wording="be married to", details=()), "present"
        return statement._replace(
            relation=relation.past if tense == "past" and relation.past else relation.name,
            negated=clause.negated or any(each.negated for each in (self.subject, *self.subject.members)),
            tense=tense,
        )

    def _still_holds(self, statement: Statement) -> bool:
        """ "Has lived here for years" and "has never liked it" are about now; "has eaten" is not."""
        clause = self.clause
        is_lasting = "always" in clause.adverbs or any(
            each in ("for", "since") for each, _ in clause.adjuncts
        )
        return is_lasting or clause.verb == "be" or (statement.relation == LIKE and clause.negated)

    def _relation(self, wording: str) -> tuple[str, bool] | None:
        if wording == "come from" and (self.clause.tense != "present" or self.clause.perfect):
            return None  # "came from the shop" gives no origin
        return self.grounding.graph.relations.worded(wording.replace(" where", " in"))

    def _details(self, preposition: str, phrase: Phrase) -> list[Detail]:
        if phrase.sort == "wh" and phrase.head in ("why", "how"):
            raise UnclearError(replies.no_reasons(phrase.head))
        try:
            found = self.after(preposition, phrase)
        except UnclearError:
            # An affirmation stays true without one of its details; a denial does not.
            if self.clause.negated or self.grounding.asking:
                raise
            return []
        when = is_time(phrase)
        found = [each._replace(article="no") if phrase.negated else each for each in found]
        return [
            Detail(preposition, each._replace(asks="when") if when and each.asks else each, when)
            for each in found
        ]


def _is_somebody(entity: Mention) -> bool:
    is_person = is_person_noun(head_of(entity.key)) and (entity.is_individual or not entity.plural)
    return is_person or entity.is_proper or bool(entity.asks)


def _without_own_name(statement: Statement) -> Statement:
    """Wang owns "a mug", which is known as "Wang's mug"."""
    owner, kind = split_owner(statement.object.name)
    if statement.relation not in (OWN, HAVE) or not owner or owner.casefold() != statement.subject.key:
        return statement
    plural = statement.object.plural
    wording = "have" if statement.swapped else statement.wording
    return statement._replace(
        object=Mention(kind, "" if plural else "a", plural), wording=wording, swapped=False
    )
