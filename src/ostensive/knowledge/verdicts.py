"""Yes or no. Either needs a reason: what was never said is unknown, not false."""

from ostensive.knowledge.beliefs import Belief, is_described_place, place_of
from ostensive.knowledge.claims import Statement, head_of
from ostensive.knowledge.comparing import are_rival_places, are_rival_times, narrows
from ostensive.knowledge.matching import Answer, Keys, Matcher, verdict
from ostensive.knowledge.relations import (
    BORN_IN,
    CALLED,
    COLOUR,
    FROM,
    HAVE,
    IS,
    IS_A,
    IS_IN,
    LIKE,
    LIVE_IN,
    OWN,
    STATE,
    SYNONYM,
    VALUE_PREFIX,
    WHEN,
)

# Their members rule each other out: an apple is no pear.
_DISTINCT_KINDS = ("fruit", "animal", "drink")


class Verdicts:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._graph = matcher.graph

    def whether(self, question: Statement, subjects: Keys) -> Answer:
        question = question._replace(negated=False)  # "Doesn't Li ...?" is answered like "Does Li ...?"
        for reason in (self._by_kind, self._by_count, self._by_word, self._by_owner):
            if found := reason(question, subjects):
                return found
        is_exclusive = self._graph.relations[question.relation].single_valued
        return self._by_other_value(question, subjects) if is_exclusive else Answer()

    def _by_kind(self, question: Statement, subjects: Keys) -> Answer | None:
        graph, kind = self._graph, question.object.key
        if question.relation not in (IS_A, SYNONYM, CALLED):
            return None
        if kind in graph.kinds_of(question.subject.key):
            known = graph.held(question.relation, subjects)
            return verdict(True, *[each for each in known if kind in graph.kinds_of(each.object.key)])
        people = question.subject.key, kind
        if (question.relation, question.wording) == (SYNONYM, "be") and all(
            map(graph.source.spelling, people)
        ):
            return verdict(False)  # "Am I Li?", when Li is someone else
        pair = {head_of(question.subject.key), kind}
        is_shown = question.subject.article == "this"
        return (
            verdict(False)
            if is_shown and any(pair <= graph.words.kinds[each] for each in _DISTINCT_KINDS)
            else None
        )

    def _by_count(self, question: Statement, subjects: Keys) -> Answer | None:
        if question.relation != HAVE or not (counted := self._matcher.roles.count(question, subjects)):
            return None
        number, beliefs = counted
        return verdict(number > 0 and question.object.number in ("", str(number)), *beliefs)

    def _by_word(self, question: Statement, subjects: Keys) -> Answer | None:
        """What was said for or against, the latest deciding."""
        support, roles = self._support(question, subjects), self._matcher.roles
        if question.role:
            if support and not roles.fitting(question._replace(role=head_of(question.role)), support):
                return verdict(False, *support)  # a brother is no sister
            support = roles.fitting(question, support, strictly=True)
        if not (said := support + self._denials(question, subjects)):
            return None
        latest = max(said, key=lambda belief: belief.latest.order)
        numbers = {question.object.number, latest.object.number} - {""}
        return verdict(latest in support and len(numbers) < 2, latest)

    def _support(self, question: Statement, subjects: Keys) -> list[Belief]:
        matcher, thing = self._matcher, question.object
        found = [
            each
            for each in matcher.matching(question, subjects, matcher.objects_meant(question))
            if not each.negated
        ]
        if found or not thing.is_activity:
            return found
        # Who likes reading novels likes reading.
        return [
            each
            for each in matcher.agreeing(question, subjects, None)
            if each.object.key.startswith(f"{thing.key} ")
        ]

    def _denials(self, question: Statement, subjects: Keys) -> list[Belief]:
        """Not liking wine rules out liking red wine. Not drinking tea at night leaves tea open."""
        graph, key = self._graph, question.object.key
        wider = {key} if question.relation in (IS_IN, SYNONYM) else graph.kinds_of(key)
        found = [
            each
            for each in self._matcher.matching(question._replace(details=()), subjects, wider)
            if each.negated
        ]
        if opposite := graph.relations[question.relation].opposite:
            found += graph.held(opposite, subjects, {key} if opposite == LIKE else wider)
        if question.relation in (IS, STATE) and key in graph.words.antonyms:
            found += graph.held(question.relation, subjects, [graph.words.antonyms[key]])
        if question.relation.endswith(" than"):
            found += graph.held(question.relation, [key], subjects)
        asked = {each.mention.key for each in question.details}
        return [each for each in found if {detail.mention.key for detail in each.statement.details} <= asked]

    def _by_owner(self, question: Statement, subjects: Keys) -> Answer | None:
        """One particular thing that is someone else's is not the subject's."""
        if question.relation != OWN or not question.object.is_individual:
            return None
        owners = self._matcher.ownerships(self._graph.described_by(question.object))
        return verdict(any(each.subject.key in subjects for each in owners), *owners) if owners else None

    def _by_other_value(self, question: Statement, subjects: Keys) -> Answer:
        """Another value means no, unless it lies inside the one asked about."""
        others = self._graph.held(question.relation, subjects)
        wanted = self._graph.described_by(question.object)
        words, asked = self._graph.words, question.object
        if question.relation in (IS_IN, LIVE_IN, FROM, BORN_IN):
            for belief in others:
                if (chain := self._containers(belief, wanted))[-1].object.key in wanted and len(chain) > 1:
                    return verdict(True, *chain)
        is_time = question.relation in (WHEN, f"{VALUE_PREFIX}birthday")
        if (is_time or question.relation == COLOUR) and (
            closer := [each for each in others if narrows(each.object, asked)]
        ):
            return verdict(True, *closer)
        others = [
            each for each in others if is_described_place(each.statement) == is_described_place(question)
        ]

        def rules_out(belief: Belief) -> bool:
            if belief.object.key in wanted:
                return question.relation == IS_IN  # under the table is not on it
            if question.relation not in (IS_IN, LIVE_IN, FROM, BORN_IN):
                return not is_time or are_rival_times(words, belief.object, asked)
            if question.relation == IS_IN and (
                question.subject.is_indefinite or belief.subject.is_indefinite
            ):
                return False  # there can be another
            if question.relation == IS_IN and place_of(question.wording) != "in":
                return True
            # On the table is neither in the kitchen nor out of it.
            places = [
                each.object for each in self._containers(belief, wanted) if each.position.manner in ("in", "")
            ]
            return any(are_rival_places(words, each, asked) for each in places)

        decisive = list(filter(rules_out, others))
        return verdict(False, *decisive) if decisive else Answer(beliefs=tuple(others))

    def _containers(self, belief: Belief, wanted: Keys) -> list[Belief]:
        """From "in the drawer" by way of "the drawer is in the kitchen" outwards, as far as a wanted place."""
        chain, seen = [belief], set(wanted)
        while (place := chain[-1].object.key) not in seen:
            seen.add(place)
            chain += self._graph.held(IS_IN, [place])[-1:]
        return chain
