"""Answers from beliefs. A question is a statement in which one mention asks, or none, for yes or no."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ostensive.knowledge.beliefs import REPLACED, Belief, place_of
from ostensive.knowledge.claims import Claim, Mention, Statement, head_of, owned_name, split_owner
from ostensive.knowledge.graph import Graph
from ostensive.knowledge.relations import (
    CALLED,
    COLOUR,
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
from ostensive.knowledge.roles import Roles

_PLACES = frozenset({"in", "on", "under", "near", "to", "behind", "above", "outside", "in front of", "where"})
_CONTAINED = (IS_IN, LIVE_IN, "from", "born in")


class Answer(NamedTuple):
    """`names` is empty when the answer is not known; `beliefs` may then still hold something related."""

    names: tuple[str, ...] = ()
    beliefs: tuple[Belief, ...] = ()


def _answer(found: Iterable[tuple[str, Belief]]) -> Answer:
    pairs = list(found)
    names = {name.casefold(): name for name, _ in pairs if name}
    return Answer(tuple(names.values()), tuple({id(belief): belief for _, belief in pairs}.values()))


def _verdict(holds: bool, *beliefs: Belief) -> Answer:
    return Answer(("yes" if holds else "no",), beliefs)


class Answerer:
    def __init__(
        self,
        graph: Graph,
        roles: Roles,
        antonyms: Mapping[str, str],
        usual_kinds: Mapping[str, Collection[str]],
    ) -> None:
        self._graph = graph
        self._roles = roles
        self._antonyms = antonyms
        self._usual_kinds = usual_kinds

    def answer(self, question: Statement) -> Answer:
        if question.subject.asks:
            found = self._subjects(question)
        elif question.object.asks:
            found = self._first(question, self._objects)
        elif any(detail.mention.asks for detail in question.details):
            found = self._first(question, self._circumstances)
        else:
            found = self._first(question, self._whether)
        if question.relation == COLOUR and not (found.names or question.subject.asks):
            found = self._first(
                question._replace(subject=question.subject._replace(article="the")), self._colours
            )
        if found.names or question.subject.asks or question.role:
            return found
        return Answer(beliefs=found.beliefs or self._related(question))

    def about(self, entity: Mention) -> Answer:
        """Everything believed of an entity, and then of its things; the names are those at the other ends."""
        keys = self._graph.described_by(entity)
        own = self._graph.beliefs(None, keys)
        own = [each for each in own if not _is_introduction(each)] or own
        seen = {belief.latest.id for belief in own}
        others = [belief for belief in self._graph.beliefs(None, None, keys) if belief.latest.id not in seen]
        things = {
            thing.key
            for belief in own
            if belief.position.relation == OWN and not belief.position.negated
            for thing in self._graph.things_of(belief.statement.subject.name, belief.statement.object.name)
        }
        theirs = self._graph.beliefs(None, things - keys)
        found = _answer(
            [(self._name(each.statement.object), each) for each in own]
            + [(self._name(each.statement.subject), each) for each in others]
        )
        seen |= {belief.latest.id for belief in others}
        return found._replace(
            beliefs=(*found.beliefs, *(each for each in theirs if each.latest.id not in seen))
        )

    def what_is(self, entity: Mention, *, is_person: bool) -> Answer:
        """For "Who is Li?" when no kind is known: their roles and qualities, or anything at all."""
        graph = self._graph
        keys = graph.described_by(entity)
        owner, kind = split_owner(entity.name)
        values = graph.held(IS, keys) or graph.held(STATE, keys) or graph.held(WHEN, keys)
        if values and not is_person:
            return _answer((each.statement.object.name, each) for each in values)
        if things := [each for each in graph.things_of(owner, kind) if each.is_proper] if owner else []:
            return Answer(tuple(each.name for each in things))
        holders = graph.held(IS_A, None, keys) if entity.article == "the" else []
        return (
            _answer((each.statement.subject.name, each) for each in holders)
            if holders
            else self.about(entity)
        )

    def occupation(self, person: Mention) -> Answer:
        found = self._graph.beliefs((IS_A, "work at"), [person.key])
        return _answer(
            (each.statement.object.name, each)
            for each in found
            if not (each.position.negated or _is_introduction(each))
        )

    def doings(self, person: Mention) -> Answer:
        """What someone is doing or did: the latest event."""
        events = [
            each for each in self._graph.beliefs(None, [person.key]) if each.statement.tense != "present"
        ]
        return _answer(
            (f"{each.statement.wording} {each.statement.object.name}".strip(), each) for each in events[-1:]
        )

    def evidence(self, statement: Statement) -> list[Claim]:
        """Every claim that says this, believed or not."""
        graph = self._graph
        ends = graph.described_by(statement.subject), self._objects_meant(statement)
        beliefs = graph.beliefs([statement.relation], *ends, history=True)
        return [
            claim for each in beliefs if each.position.negated == statement.negated for claim in each.claims
        ]

    def _first(self, question: Statement, search: Callable[[Statement, set[str]], Answer]) -> Answer:
        """Looks at the subject itself and, failing that, at ever looser readings of it."""
        related = Answer()
        for subjects in self._readings(question):
            found = search(question, subjects) if subjects else Answer()
            if found.names:
                return found
            related = related if related.beliefs else found
        return related

    def _readings(self, question: Statement) -> Iterator[set[str]]:
        subject, graph = question.subject, self._graph
        owner, kind = split_owner(subject.name)
        if subject.article in ("a", "any", "") and not owner and question.relation != IS_IN:
            yield set(graph.aliases(subject.key))  # "dogs" in general are not "Wang's dog"
        else:
            yield graph.described_by(subject)
        if owner:
            yield {thing.key for thing in graph.things_of(owner, kind)}
        elif subject.article == "the":
            yield graph.instances(subject)
        if not self._graph.relations[question.relation].single_valued and question.relation not in (
            IS_A,
            OWN,
        ):
            kinds = graph.kinds_of(subject.key)
            yield {
                each.statement.subject.key
                for each in graph.beliefs([question.relation], kinds)
                if _is_generic(each)
            }

    def _matching(
        self, question: Statement, subjects: set[str] | None, objects: set[str] | None
    ) -> list[Belief]:
        """The beliefs of the question's relation and tense that have at least its details."""
        graph, relation = self._graph, self._graph.relations[question.relation]
        family = [OWN, HAVE] if relation.name in (OWN, HAVE) else [relation.name]
        if relation.name in (IS, IS_A) and objects is not None:
            family = [IS, IS_A]  # "vegetarian", "a vegetarian"
        if question.negated and relation.opposite:
            family.append(relation.opposite)
        found = graph.beliefs(family, subjects, objects)
        if not relation.timeless:
            same_tense = [
                each for each in found if (each.statement.tense == "past") == (question.tense == "past")
            ]
            found = same_tense or (found if question.tense == "past" else [])
        if relation.name == IS_IN and not question.object.asks == "where":
            found = [each for each in found if each.position.manner == place_of(question.wording)]
        return [each for each in found if self._has_details(each.statement, question)]

    def _agreeing(
        self, question: Statement, subjects: set[str] | None, objects: set[str] | None
    ) -> list[Belief]:
        opposite = self._graph.relations[question.relation].opposite
        found = [
            each
            for each in self._matching(question, subjects, objects)
            if each.position.negated == (question.negated and each.position.relation != opposite)
        ]
        if opposite == LIKE and not question.negated:  # asking for dislikes takes in what is not liked
            found += [
                each for each in self._graph.beliefs([LIKE], subjects, objects) if each.position.negated
            ]
        return self._roles.fitting(question, found) if question.role else found

    def _has_details(self, said: Statement, question: Statement) -> bool:
        return all(
            any(wanted.mention.key in self._graph.kinds_of(each.mention.key) for each in said.details)
            for wanted in question.details
            if not wanted.mention.asks
        )

    def _subjects(self, question: Statement) -> Answer:
        asked = question.subject
        objects = None if question.object.asks else self._objects_meant(question)
        found = self._agreeing(question, None, objects)
        if question.relation == OWN and objects and not question.negated:
            found = self._owners(question.object, objects) or found
        elif question.relation == IS_IN and objects and not (found or question.negated):
            found = [
                each for each in self._graph.held(IS_IN, None, objects) if place_of(question.wording) == "in"
            ]
        if question.relation == IS_IN and asked.asks == "who":
            found = [
                each
                for each in found
                if each.statement.subject.is_proper
                or self._graph.kinds_of(each.position.subject) & set(self._usual_kinds["being"])
            ]
        if question.relation == COLOUR and asked.name and not found:
            return self._coloured(asked, question.object.key)
        if asked.asks == "whose":
            kinds = self._graph.instances(asked)
            things = [each for each in found if each.statement.subject.key in kinds]
            return _answer(
                (owner, each) for each in things for owner in self._owners_of(each.statement.subject)
            )
        return self._narrowed(asked, [(each.statement.subject, each) for each in found])

    def _coloured(self, asked: Mention, colour: str) -> Answer:
        """ "Whose bike is blue?", where the colour is only in a name: "Li has a blue bike"."""
        thing = Mention(f"{colour} {asked.name}")
        owners = self._owners(thing, self._graph.described_by(thing))
        return _answer(
            (self._name(each.statement.subject if asked.asks == "whose" else each.statement.object), each)
            for each in owners
        )

    def _owners(self, thing: Mention, keys: set[str]) -> list[Belief]:
        """The ownerships behind names such as "Wang's mug", and those said outright."""
        found = self._graph.held(OWN, None, keys)
        owners = {each.position.subject for each in found}
        for owner, kind in map(split_owner, sorted(keys)):
            if owner and owner not in owners and not (found and split_owner(thing.key)[0]):
                found += self._graph.held(
                    OWN, [owner], self._graph.described_by(Mention(kind)) | self._graph.kinds_of(kind)
                )
        return found

    def _owners_of(self, thing: Mention) -> list[str]:
        named = [
            self._name(each.statement.subject)
            for each in self._owners(thing, set(self._graph.aliases(thing.key)))
        ]
        return named or [split_owner(thing.name)[0]]

    def _objects(self, question: Statement, subjects: set[str]) -> Answer:
        asked = question.object
        if asked.asks == "doing":
            return self._activities(question, subjects)
        if asked.asks == "how many" and (count := self._roles.count(question, subjects)):
            return Answer((str(count[0]),), count[1])
        found = [
            each
            for each in self._agreeing(question, subjects, None)
            if each.statement.object.name and not _is_introduction(each)
        ]
        if question.relation == SYNONYM or (question.relation == CALLED and not found):
            found = self._graph.held(SYNONYM, subjects) or self._graph.held(CALLED, subjects)
            found = [
                each
                for each in found
                if each.statement.subject.key
                in (question.subject.key, *subjects - self._graph.aliases(question.subject.key))
            ]
        if asked.asks == "how many" and not found:
            none = [
                each
                for each in self._matching(question, subjects, self._graph.kinds_of(asked.key))
                if each.position.negated
            ]
            return Answer(("0",) if none else (), tuple(none))
        answer = self._narrowed(asked, [(each.statement.object, each) for each in found])
        if asked.asks == "what" and answer.names == (
            asked.name,
        ):  # "What phone does Li have?" wants more than "phone"
            kinds = self._graph.held(IS_A, [owned_name(each, asked.key) for each in subjects])
            return _answer((each.statement.object.name, each) for each in kinds) if kinds else answer
        return answer

    def _activities(self, question: Statement, subjects: set[str]) -> Answer:
        """ "What does Wang like to play?" asks for the rest of an activity's name."""
        verb = question.object.name
        found = [(each.statement.object, each) for each in self._agreeing(question, subjects, None)]
        return _answer(
            (thing.name.removeprefix(f"{verb} "), each)
            for thing, each in found
            if thing.article in ("to", "ing") and (not verb or thing.name.startswith(f"{verb} "))
        )

    def _narrowed(self, asked: Mention, found: list[tuple[Mention, Belief]]) -> Answer:
        """Keeps what is of the kind asked for. Where no kinds are known ("what sport"), it keeps all that might be."""
        if asked.name:
            kinds = self._graph.instances(Mention(asked.name))
            usual = self._usual_kinds.get(asked.key, ())
            fitting = [
                (thing, each)
                for thing, each in found
                if thing.key in kinds
                or head_of(thing.key) in usual
                or (asked.key == "person" and thing.is_proper)
                or asked.key == "thing"
            ]
            is_open = asked.asks == "what" and not asked.article
            found = fitting or [
                (thing, each) for thing, each in found if is_open and self._might_be(thing, asked.key)
            ]
        if asked.asks == "any":
            return _verdict(True, *(each for _, each in found)) if found else Answer()
        if asked.asks == "how many":
            return self._count(found)
        return _answer((self._name(thing), each) for thing, each in found)

    def _might_be(self, thing: Mention, kind: str) -> bool:
        """A "Honda" might be the car that was asked about, but a "mug" is not, and "tea" is no sport."""
        is_classed = any(
            head_of(thing.key) in members for members in self._usual_kinds.values()
        ) or self._graph.held(IS_A, [thing.key])
        return not is_classed and (thing.name[:1].isupper() or kind in self._usual_kinds or not thing.article)

    def _colours(self, question: Statement, subjects: set[str]) -> Answer:
        """A colour that is only in a name: "Wang's red mug"."""
        names = [split_owner(key)[1].split()[:-1] for key in sorted(subjects)]
        colours = tuple(
            dict.fromkeys(word for words in names for word in words if word in self._usual_kinds[COLOUR])
        )
        return (
            Answer(colours)
            if question.object.asks or not colours
            else _verdict(question.object.key in colours)
        )

    def earlier(self, question: Statement) -> Answer:
        """For "Where did Li live before?": the value that the present one replaced."""
        relations = self._graph.relations
        names = {
            relations.present(question.relation),
            *self._relations_worded(question.wording, {question.subject.key}),
        }
        beliefs = self._graph.beliefs(names, self._graph.described_by(question.subject), history=True)
        replaced = [
            each
            for each in beliefs
            if each.lost_to == REPLACED
            and not each.position.negated
            and relations[each.position.relation].single_valued
        ]
        is_open = question.object.asks or not question.object.name
        return _answer(
            (
                each.statement.object.name,
                replace(
                    each,
                    claims=[
                        claim._replace(statement=claim.statement._replace(tense="past"))
                        for claim in each.claims
                    ],
                ),
            )
            for each in replaced[-1:]
            if is_open
        )

    def _relations_worded(self, verb: str, subjects: set[str]) -> set[str]:
        """The subjects' relations that are worded with this verb and a preposition."""
        graph = self._graph
        return {
            name
            for name in graph.source.relations_of(subjects)
            if any(each.startswith(f"{verb} ") for each in (name, *graph.relations[name].wordings))
        }

    def _count(self, found: list[tuple[Mention, Belief]]) -> Answer:
        """ "Two dogs", "a dog" and "Rex" may all be said of the same dogs."""
        beliefs = tuple(each for _, each in found)
        things = {min(self._graph.aliases(thing.key)): thing for thing, _ in found}.values()
        individuals = sum(thing.is_proper for thing in things)
        kinds = [thing for thing in things if not thing.is_proper]
        if not found or any(
            thing.plural and not thing.number.isdecimal() for thing in kinds if not individuals
        ):
            return Answer(beliefs=beliefs)
        sizes = {thing.key: int(thing.number) if thing.number.isdecimal() else 1 for thing in kinds}
        general = sum(size for key, size in sizes.items() if key == head_of(key))
        return Answer((str(max(individuals, general, sum(sizes.values()) - general)),), beliefs)

    def _circumstances(self, question: Statement, subjects: set[str]) -> Answer:
        """Where, when, or with whom. "Where does Li work?" looks at every relation worded "work ..."."""
        wanted = next(detail for detail in question.details if detail.mention.asks)
        asks = wanted.mention.asks
        verb = question.wording
        objects = self._objects_meant(question) if question.object.name else None
        relations = {question.relation} | (
            self._relations_worded(verb, subjects) if objects is None else set()
        )
        found: list[tuple[str, Belief]] = []
        for relation in sorted(relations):
            for belief in self._agreeing(question._replace(relation=relation), subjects, objects):
                said = belief.statement
                if relation != question.relation and not said.wording.startswith(verb) and relation == IS_A:
                    continue
                place = said.wording.removeprefix(verb).strip().rpartition(" ")[2] or "where"
                place = "at" if relation == "work at" else place
                parts = [(place, said.object, relation == WHEN)] if relation != question.relation else []
                for preposition, mention, is_time in (*parts, *said.details):
                    is_place = place_of(preposition) in _PLACES and not is_time and mention.article != "to"
                    if (
                        is_time
                        if asks == "when"
                        else is_place
                        if asks == "where"
                        else preposition == wanted.preposition
                    ):
                        found.append((self._name(mention), belief))
                        break
        return _answer(found)

    def _whether(self, question: Statement, subjects: set[str]) -> Answer:
        graph, relation, thing = self._graph, self._graph.relations[question.relation], question.object
        question = question._replace(negated=False)  # "Doesn't Li like tea?" is answered like "Does Li ...?"
        if question.relation in (IS_A, SYNONYM, CALLED) and thing.key in graph.kinds_of(question.subject.key):
            known = graph.held(question.relation, subjects)
            return _verdict(
                True,
                *(
                    [each for each in known if thing.key in graph.kinds_of(each.statement.object.key)]
                    or known
                ),
            )
        if question.relation == HAVE and (count := self._roles.count(question, subjects)):
            return _verdict(count[0] > 0 and thing.number in ("", str(count[0])), *count[1])
        objects = self._objects_meant(question) if thing.name else None
        support = [each for each in self._matching(question, subjects, objects) if not each.position.negated]
        if question.role:
            if support and not self._roles.fitting(question._replace(role=head_of(question.role)), support):
                return _verdict(False, *support)  # a brother is no sister
            support = self._roles.fitting(question, support, strictly=True)
        if thing.article in ("to", "ing") and not support:
            support = [
                each
                for each in self._agreeing(question, subjects, None)
                if each.statement.object.key.startswith(f"{thing.key} ")
            ]
        denials = self._denials(question, subjects)
        if support or denials:
            latest = max(support + denials, key=lambda belief: belief.latest.order)
            number = latest.statement.object.number
            return _verdict(latest in support and thing.number in ("", number or thing.number), latest)
        if (
            relation.name == OWN
            and thing.article != "a"
            and (owners := self._owners(thing, graph.described_by(thing)))
        ):
            if thing.is_proper or thing.article in ("the", "this") or split_owner(thing.key)[0]:
                return _verdict(any(each.statement.subject.key in subjects for each in owners), *owners)
        if relation.name == IS_A and any(
            {head_of(question.subject.key), thing.key} <= set(self._usual_kinds[kind])
            for kind in ("fruit", "animal", "drink")
        ):
            return _verdict(False)
        is_exclusive = relation.single_valued and (relation.timeless or question.tense != "past")
        return self._instead(question, subjects) if is_exclusive else Answer()

    def _denials(self, question: Statement, subjects: set[str]) -> list[Belief]:
        """Not liking fruit rules out liking red fruit, but not drinking tea at night does not rule out drinking it."""
        graph, thing = self._graph, question.object
        wider = graph.kinds_of(thing.key) if question.relation not in (IS_IN, SYNONYM) else {thing.key}
        asked = {each.mention.key for each in question.details}
        found = [
            each
            for each in self._matching(question._replace(details=()), subjects, wider)
            if each.position.negated
        ]
        if opposite := graph.relations[question.relation].opposite:
            found += (
                graph.held(opposite, subjects, wider)
                if opposite != LIKE
                else graph.held(LIKE, subjects, [thing.key])
            )
        if question.relation in (IS, STATE) and thing.key in self._antonyms:
            found += graph.held(question.relation, subjects, [self._antonyms[thing.key]])
        return [each for each in found if {detail.mention.key for detail in each.statement.details} <= asked]

    def _instead(self, question: Statement, subjects: set[str]) -> Answer:
        """For a single-valued relation, another value means no, unless it lies inside the one asked about."""
        graph = self._graph
        others = graph.held(question.relation, subjects)
        wanted = graph.described_by(question.object)
        if question.relation in _CONTAINED:
            for belief in others:
                chain, seen = [belief], set()
                while (place := chain[-1].statement.object.key) not in seen and (
                    outer := graph.held(IS_IN, [place])
                ):
                    seen.add(place)
                    chain.append(outer[-1])
                    if outer[-1].statement.object.key in wanted:
                        return _verdict(True, *chain)
        if question.relation == IS_IN:
            # On the table is neither in the kitchen nor out of it.
            asked = place_of(question.wording)
            decisive = [
                each
                for each in others
                if each.position.manner == asked or each.statement.object.key in wanted or asked != "in"
            ]
            return _verdict(False, *decisive) if decisive else Answer(beliefs=tuple(others))
        if question.role and any(each.statement.object.key in wanted for each in others):
            return Answer(beliefs=tuple(others))
        return _verdict(False, *others) if others else Answer()

    def _objects_meant(self, question: Statement) -> set[str]:
        thing = question.object
        if (
            question.relation in (IS, STATE, COLOUR)
            or question.relation.startswith(VALUE_PREFIX)
            or not thing.name
        ):
            return set(self._graph.aliases(thing.key))
        pets = self._usual_kinds["pet"] if thing.key == "pet" else ()
        return self._graph.instances(thing).union(*(self._graph.instances(Mention(each)) for each in pets))

    def _related(self, question: Statement) -> tuple[Belief, ...]:
        """What is known instead: a denial, how things were, or where someone lives when asked where they are."""
        relation = self._graph.relations[question.relation]
        if not question.object.asks:
            return tuple(self._graph.beliefs([relation.past], [question.subject.key], [question.object.key]))
        if question.object.name:
            return ()
        relations = [relation.name, relation.past, *([LIVE_IN] if relation.name == IS_IN else [])]
        return tuple(
            self._graph.beliefs(
                [name for name in relations if name], self._graph.described_by(question.subject)
            )
        )

    def _name(self, mention: Mention) -> str:
        return self._graph.best_name(mention).name


def _is_introduction(belief: Belief) -> bool:
    """That someone is a person is no news."""
    return belief.statement.implied and (belief.position.relation, belief.position.object) == (IS_A, "person")


def _is_generic(belief: Belief) -> bool:
    subject = belief.statement.subject
    return not split_owner(subject.name)[0] and (
        subject.article == "a" or (subject.plural and not subject.article)
    )
