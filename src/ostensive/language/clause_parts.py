"""A clause taken apart for interpretation: its subjects, its complement, and the details that are left."""

from ostensive.knowledge.claims import Detail, Mention, Statement, split_owner
from ostensive.knowledge.relations import CAN, HAVE, IS_IN, OWN
from ostensive.language import wordlists
from ostensive.language.grounding import Grounding, UnclearError
from ostensive.language.meaning import GAP, Clause, Phrase

_LASTING = ("for", "since")


def is_time(phrase: Phrase) -> bool:
    if phrase.members:
        return all(map(is_time, phrase.members))
    words = phrase.words.lower().split()
    return (
        phrase.sort == "time"
        or (phrase.sort == "wh" and phrase.head in ("when", "what time"))
        or (phrase.sort == "number" and len(phrase.head) <= 5)
        or (
            phrase.sort != "pronoun"
            and any(
                word.removesuffix("s") in wordlists.TIME_NOUNS
                for word in words[-1:] + phrase.head.lower().split()[:1]
            )
        )
        or phrase.head[:1].isdigit()
        and phrase.head.endswith(("am", "pm"))
        or (phrase.of is not None and phrase.sort == "noun" and is_time(phrase.of))
    )


def substituted(clause: Clause, entity: Mention) -> Clause:
    """A relative clause with an entity in its gap."""

    def filled(phrase: Phrase | None) -> Phrase | None:
        return Phrase(entity.name, "entity", entity=entity) if phrase == GAP else phrase

    adjuncts = tuple((preposition, filled(phrase) or phrase) for preposition, phrase in clause.adjuncts)
    return clause._replace(subject=filled(clause.subject), object=filled(clause.object), adjuncts=adjuncts)


class ClauseParts:
    def __init__(self, clause: Clause, grounding: Grounding) -> None:
        assert clause.subject
        self.clause = clause
        self.subject = clause.subject
        self.grounding = grounding
        self.adjuncts = list(clause.adjuncts)
        self._finished: set[Statement] = set()

    def subjects(self) -> list[Mention]:
        return self.grounding.mentions(self.subject, "subject")

    def places(self, phrase: Phrase) -> list[Mention]:
        """ "Portland, Oregon" is one place inside another."""
        if phrase.head == "there":
            return self.grounding.mentions(Phrase("there", "pronoun"), "place")
        found = self.grounding.mentions(phrase, "place")
        if phrase.head == "," and len(found) == 2:
            self.grounding.implied.append(Statement(found[0], IS_IN, found[1], wording="be in", implied=True))
            return found[:1]
        return found

    def with_particles(self, verb: str) -> str:
        particles = [preposition for preposition, phrase in self.adjuncts if phrase == Phrase(sort="quality")]
        self.adjuncts = [each for each in self.adjuncts if each[1] != Phrase(sort="quality")]
        return " ".join([verb, *particles])

    def take_complement(self, verb: str) -> tuple[str, Phrase] | None:
        """The preposition that completes a verb, as in "lives in Rome": a known wording, or else the first."""
        usable = [
            (preposition, phrase)
            for preposition, phrase in self.adjuncts
            if preposition
            and not preposition.endswith(("than", "instead of", "much as", "because of"))
            or (preposition == "than" and verb.startswith("be "))
            if (not is_time(phrase) or (preposition == "for" and verb in ("wait", "care")))
            if phrase.sort != "wh" or phrase.head not in ("where", "why", "how")
        ]
        known = [
            each
            for each in usable
            if self.grounding.graph.relations.worded(f"{verb} {each[0]}".replace(" where", " in"))
        ]
        chosen = next(iter(known or usable), None)
        if chosen:
            self.adjuncts.remove(chosen)
        return chosen

    def details(self) -> tuple[Detail, ...]:
        found = []
        for preposition, phrase in self.adjuncts:
            if phrase.sort == "wh" and phrase.head in ("why", "how"):
                raise UnclearError(f"I can't tell you {phrase.head}; I only keep plain facts.")
            if phrase.head or phrase.clauses:
                when = is_time(phrase)
                is_place = not when and (
                    preposition == "where" or preposition in wordlists.PLACE_PREPOSITIONS
                )
                try:
                    mentions = (
                        self.places(phrase)
                        if is_place
                        else self.grounding.mentions(phrase, "place" if when else "object")
                    )
                except UnclearError:
                    # An affirmation stays true without one of its details; a denial does not.
                    if self.clause.negated or self.grounding.asking:
                        raise
                    continue
                found += [
                    Detail(preposition, each._replace(asks="when") if when and each.asks else each, when)
                    for each in mentions
                ]
        return tuple(found)

    def worded(self, subject: Mention, wording: str, thing: Mention) -> Statement:
        """The statement that a verb makes. A verb of no known relation is a relation of its own."""
        relations = self.grounding.graph.relations
        # A place adverb needs no preposition: "lives downtown" is "lives in ...".
        spoken, wording = wording.removesuffix(" where"), wording.replace(" where", " in")
        relation, swapped = relations.worded(wording) or (wording, False)
        if not thing.name and not thing.asks and relations[relation].wordings and not self.grounding.asking:
            raise UnclearError("I didn't follow that.")
        return Statement(
            *((thing, relation, subject) if swapped else (subject, relation, thing)),
            wording=spoken,
            swapped=swapped,
        )

    def as_is(self, statement: Statement) -> Statement:
        """Marks a statement that takes neither the clause's tense nor its negation."""
        self._finished.add(statement)
        return statement

    def finished(self, statement: Statement) -> Statement:
        """Adds the clause's negation and tense."""
        clause, relation = self.clause, self.grounding.graph.relations[statement.relation]
        owner, kind = split_owner(statement.object.name)
        if statement.relation in (OWN, HAVE) and owner.casefold() == statement.subject.key:
            thing = statement.object  # Wang owns "a mug", which is known as "Wang's mug"
            statement = statement._replace(
                object=Mention(kind, "" if thing.plural else "a", thing.plural),
                swapped=False,
                wording="have" if statement.swapped else statement.wording,
            )
        if statement in self._finished:
            return statement
        tense = clause.tense
        if clause.perfect and tense == "present" and statement.relation != CAN:
            is_lasting = (
                clause.negated
                and statement.relation in ("like", "want")
                or "always" in clause.adverbs
                or any(preposition in _LASTING for preposition, _ in clause.adjuncts)
            )
            tense = "present" if is_lasting or clause.verb == "be" else "past"
        if tense == "ongoing" and clause.verb in wordlists.STATE_VERBS and relation.wordings:
            tense = "present"
        if statement.wording == "marry" and not clause.negated and not self.grounding.asking:
            statement, tense = statement._replace(wording="be married to"), "present"
        name = relation.past if tense == "past" and relation.past else statement.relation
        negated = clause.negated or self.subject.negated or any(each.negated for each in self.subject.members)
        return statement._replace(
            relation=name, negated=negated, tense=tense, wording=statement.wording or _wording_of(statement)
        )


def _wording_of(statement: Statement) -> str:
    return "" if statement.role else "own" if statement.relation == OWN else "be"
