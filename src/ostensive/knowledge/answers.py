"""Answers to who, what, which, whose, where, when and how many."""

from collections.abc import Iterator

from ostensive.knowledge.beliefs import REPLACED, Belief, place_of
from ostensive.knowledge.circumstances import Circumstances
from ostensive.knowledge.claims import Claim, Mention, Statement, owned_name, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.kinship import through_parents
from ostensive.knowledge.matching import Answer, Keys, Matcher, named, verdict
from ostensive.knowledge.narrowing import narrowed
from ostensive.knowledge.profiles import Profiles, in_the_past, is_introduction
from ostensive.knowledge.relations import (
    BORN_IN,
    CALLED,
    COLOUR,
    FROM,
    HAVE,
    IS,
    IS_A,
    IS_IN,
    LIVE_IN,
    OWN,
    PARTNER,
    SPOUSE,
    SYNONYM,
    VALUE_PREFIX,
)
from ostensive.knowledge.verdicts import Verdicts


class Answerer:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._matcher = Matcher(graph)
        self._circumstances = Circumstances(self._matcher)
        self.profiles = Profiles(self._matcher)

    def answer(self, question: Statement) -> Answer:
        """Tries the question as worded, and then what people also mean by it."""
        found = self._literally(question)
        if found.names:
            return found
        if other := next((each for each in self._alternatives(question) if each.names), None):
            return other
        return Answer(beliefs=found.beliefs or self._related(question))

    def earlier(self, question: Statement) -> Answer:
        """For "Where did Li live before?": the value that the present one replaced."""
        graph, subjects = self._graph, self._graph.described_by(question.subject)
        relations = {
            graph.relations.present(question.relation),
            *self._circumstances.relations_worded(question.wording, subjects),
        }
        single_valued = [name for name in relations if graph.relations[name].single_valued]
        history = graph.beliefs(single_valued, subjects, history=True) if single_valued else []
        replaced = [in_the_past(each) for each in history if each.lost_to == REPLACED and not each.negated]
        is_open = question.object.asks or not question.object.name
        return self._matcher.objects_of(replaced[-1:]) if replaced and is_open else self.answer(question)

    def evidence(self, statement: Statement) -> list[Claim]:
        """Every claim that says this, believed or not."""
        ends = self._graph.described_by(statement.subject), self._matcher.objects_meant(statement)
        beliefs = self._graph.beliefs([statement.relation], *ends, history=True)
        return [claim for each in beliefs if each.negated == statement.negated for claim in each.claims]

    def _literally(self, question: Statement) -> Answer:
        if question.subject.asks:
            return self._subjects(question)
        if question.relation == CALLED and question.subject.plural and question.object.asks:
            return self.profiles.names_of(question.subject)
        if question.object.asks:
            return self._matcher.search(question, self._objects)
        if any(detail.mention.asks for detail in question.details):
            return self._matcher.search(question, self._circumstances.of)
        return self._matcher.search(question, Verdicts(self._matcher).whether)

    def _alternatives(self, question: Statement) -> Iterator[Answer]:
        subject, relation, asks = question.subject, question.relation, question.object.asks
        if (present := self._graph.relations.present(relation)) != relation:
            now = self._literally(question._replace(relation=present, tense="present"))
            yield Answer() if now.names == ("no",) else now  # that it is not so now says nothing of then
        if relation == COLOUR:
            yield self._colour_in_names(question)
        if relation == IS_IN and asks:
            yield self._matcher.search(
                question._replace(object=Mention(asks="where")), self._circumstances.whereabouts(question)
            )
        if relation in (LIVE_IN, FROM, BORN_IN) and asks and question.object.name:  # "which country ...?"
            homes = self._graph.held(relation, [subject.key])
            outer = self._graph.held(IS_IN, [each.object.key for each in homes])
            yield narrowed(self._matcher, question.object, [(each.object, each) for each in outer])
        if relation in ("carry", "hold") and asks:
            held = self._graph.held(HAVE, [subject.key])
            yield self._matcher.objects_of(each for each in held if each.object.is_individual)
        if (
            relation.startswith(VALUE_PREFIX) and asks and not subject.asks
        ):  # "my number" is "my phone number"
            noun = relation.removeprefix(VALUE_PREFIX)
            longer = [
                name
                for name in self._graph.source.relations_of(self._graph.aliases(subject.key))
                if name.startswith(VALUE_PREFIX) and "favourite" not in name + noun
                if name.endswith(f" {noun}") or (name, noun) == (f"{VALUE_PREFIX}number", "phone number")
            ]
            yield self._literally(question._replace(relation=longer[0])) if len(longer) == 1 else Answer()
        if question.role:
            yield through_parents(self._matcher, question)
        if relation == "teach":
            yield self._literally(question._replace(relation="teacher"))
        if subject.asks == "how many" and relation == IS_A:  # "how many apples are there?"
            placed = self._graph.held(IS_IN, self._graph.described_by(question.object))
            yield narrowed(self._matcher, subject, [(each.subject, each) for each in placed])
        if subject.asks:
            return
        if (relation, question.object.key) == (IS, "married"):
            yield self._literally(Statement(subject, SPOUSE, Mention(asks="any")))
        elif (relation, question.object.key) == (IS, "single"):
            couples = self._graph.beliefs((SPOUSE, PARTNER), [subject.key])
            yield next((verdict(False, each) for each in couples if not each.negated), Answer())
        elif asks and relation == IS_A:
            yield self.profiles.what_is(subject, is_person=asks == "who")
        elif asks and relation == CALLED:
            yield self.profiles.names_of(subject)
        elif asks and relation == f"{VALUE_PREFIX}address":
            yield self._literally(question._replace(relation=LIVE_IN))
        elif asks and relation == "do":
            is_habit = question.tense == "present"
            yield self.profiles.occupation(subject) if is_habit else self.profiles.latest_event(subject)

    def _related(self, question: Statement) -> tuple[Belief, ...]:
        """What is known instead: a denial, how things were, or where someone lives rather than is."""
        graph, relation, thing = self._graph, self._graph.relations[question.relation], question.object
        if question.subject.asks or question.role or question.details or (thing.asks and thing.name):
            return ()
        if not thing.asks:
            return tuple(graph.beliefs([relation.past], [question.subject.key], [thing.key]))
        relations = [relation.name, relation.past, *([LIVE_IN] if relation.name == IS_IN else [])]
        return tuple(graph.beliefs(relations, graph.described_by(question.subject)))

    def _subjects(self, question: Statement) -> Answer:
        graph, matcher, asked = self._graph, self._matcher, question.subject
        objects = matcher.objects_meant(question)
        found = matcher.agreeing(question, None, objects)
        if objects and not question.negated:
            if question.relation == HAVE and question.object.is_individual:
                is_put_away = bool(graph.held(IS_IN, objects))
                found = graph.held(HAVE, None, objects) or (
                    [] if is_put_away else matcher.ownerships(objects)
                )
            elif question.relation == OWN:
                found = matcher.ownerships(objects) or found
            elif question.relation == IS_IN and not found and place_of(question.wording) == "in":
                found = graph.held(IS_IN, None, objects)
            elif question.relation in (LIVE_IN, FROM) and not found:  # who lives in Kyoto lives in Japan
                found = graph.held(
                    question.relation, None, [each.subject.key for each in graph.held(IS_IN, None, objects)]
                )
        if question.relation == IS_IN and asked.asks == "who":
            beings = graph.words.kinds["being"]
            found = [
                each for each in found if each.subject.is_proper or graph.kinds_of(each.subject.key) & beings
            ]
        if asked.asks == "whose":
            kinds = graph.instances(asked)
            return named(
                (owner, each)
                for each in found
                if each.subject.key in kinds
                for owner in self._owners(each.subject)
            )
        return narrowed(matcher, asked, [(each.subject, each) for each in found])

    def _owners(self, thing: Mention) -> tuple[str, ...]:
        ownerships = self._matcher.ownerships(set(self._graph.aliases(thing.key)))
        return self._matcher.subjects_of(ownerships).names or (split_owner(thing.name)[0],)

    def _objects(self, question: Statement, subjects: Keys) -> Answer:
        matcher, asked = self._matcher, question.object
        if asked.asks == "how many" and (counted := matcher.roles.count(question, subjects)):
            return Answer((str(counted[0]),), counted[1])
        found = [
            each
            for each in matcher.agreeing(question, subjects, None)
            if each.object.name and not is_introduction(each)
        ]
        if asked.asks == "whose":
            things = self._graph.instances(asked)
            return named(
                (owner, each)
                for each in found
                if each.object.key in things
                for owner in self._owners(each.object)
            )
        if asked.asks == "doing":
            return self._activities(asked.name, found)
        if question.relation == SYNONYM or (question.relation == CALLED and not found):
            return self._other_names(question.subject)
        if asked.asks == "how many" and not found:
            none = [
                each
                for each in matcher.matching(question, subjects, self._graph.kinds_of(asked.key))
                if each.negated
            ]
            return Answer(("0",) if none else (), tuple(none))
        answer = narrowed(matcher, asked, [(each.object, each) for each in found])
        if asked.asks == "what" and answer.names == (asked.name,):
            # "What phone does Li have?" wants more than "phone".
            kinds = self._graph.held(IS_A, [owned_name(each, asked.key) for each in subjects])
            return matcher.objects_of(kinds) if kinds else answer
        return answer

    def _other_names(self, entity: Mention) -> Answer:
        found = self._graph.held(SYNONYM, [entity.key])
        return named(
            (each.object.name if each.object.key != entity.key else each.subject.name, each) for each in found
        )

    def _activities(self, verb: str, found: list[Belief]) -> Answer:
        """ "What does Wang like to play?" asks for the rest of an activity's name."""
        start = f"{verb} " if verb else ""
        fitting = [each for each in found if each.object.is_activity and each.object.name.startswith(start)]
        return named((each.object.name.removeprefix(start), each) for each in fitting)

    def _colour_in_names(self, question: Statement) -> Answer:
        """ "Li has a blue bike" states no colour, but names one."""
        graph, asked, colour = self._graph, question.subject, question.object
        if asked.asks:
            ownerships = self._matcher.ownerships(graph.described_by(Mention(f"{colour.key} {asked.key}")))
            return (self._matcher.subjects_of if asked.asks == "whose" else self._matcher.objects_of)(
                ownerships
            )

        def among(_: Statement, subjects: Keys) -> Answer:
            words = [word for key in sorted(subjects) for word in split_owner(key)[1].split()[:-1]]
            colours = tuple(dict.fromkeys(word for word in words if word in graph.words.kinds[COLOUR]))
            return Answer(colours) if colour.asks or not colours else verdict(colour.key in colours)

        return self._matcher.search(question._replace(subject=asked._replace(article="the")), among)
