"""Answering one question of a turn."""

from ostensive.knowledge.answers import Answerer
from ostensive.knowledge.claims import Statement, split_owner
from ostensive.knowledge.matching import Answer
from ostensive.language import replies, wordlists
from ostensive.language.context import Context
from ostensive.language.interpretation import Interpreter
from ostensive.language.meaning import NOBODY, Clause, Phrase, phrases_in, pronoun
from ostensive.language.moves import Move
from ostensive.language.replies import UnclearError
from ostensive.language.wording import AGENT, listed, noun_phrase, sentence
from ostensive.store.claims import ClaimStore

YES, NO = ("yes",), ("no",)
_CLAIMS_RECALLED = 200


class Enquiry:
    def __init__(
        self, store: ClaimStore, interpreter: Interpreter, context: Context, speaker: str | None
    ) -> None:
        self._store, self._interpreter, self._context, self._speaker = store, interpreter, context, speaker
        self._grounding = interpreter.grounding
        self._answerer = Answerer(interpreter.grounding.graph)

    def respond(self, move: Move) -> tuple[Answer, str]:
        """The answer, and what to say."""
        ways = {
            "ask": self._answer,
            "about": self._describe,
            "source": self._attribute,
            "identity": self._identify,
            "report": self._report,
        }
        # Someone who asks about "I" is answered with "you".
        you = self._speaker if any(each.is_pronoun("i") for each in phrases_in((move.clause,))) else None
        response = ways[move.intent](move.clause, you)
        self._grounding.topics.remember()
        return response

    def _answer(self, clause: Clause, you: str | None) -> tuple[Answer, str]:
        if not (questions := self._interpreter.statements(clause)):
            raise UnclearError(replies.UNKNOWN)
        asks_earlier = clause.habitual or not {"before", "previously"}.isdisjoint(clause.adverbs)
        found = [
            (self._answerer.earlier if asks_earlier else self._answerer.answer)(each) for each in questions
        ]
        heads = {each.head for each in phrases_in((clause,))}
        answer = found[0] if len(found) == 1 else _combined(questions, found, is_choice="or" in heads)
        if len(found) > 1 and "both" in clause.adverbs and questions[0].object.asks:
            answer = _shared(found)
        if questions[0].subject.asks and len(answer.beliefs) <= 3:  # so that "he" can be whoever it was
            self._grounding.topics.note(
                Phrase(), [each.subject for each in answer.beliefs[-len(answer.names) :]], "subject"
            )
        return answer, replies.answered(answer, you, is_count="how many" in heads)

    def _describe(self, clause: Clause, you: str | None) -> tuple[Answer, str]:
        topic = clause.object or NOBODY
        if topic.sort == "wh" and topic.of and topic.of.head not in wordlists.VAGUE | {"person"}:
            return self._answer(
                Clause("be", topic, pronoun("there"), mood="question"), you
            )  # "what fruit do you know?"
        if topic.sort == "wh" or topic.head in wordlists.VAGUE:
            names = [name for name in self._store.recent_names(50) if not split_owner(name)[0]][:10]
            return Answer(
                tuple(names)
            ), f"I know about {listed(names)}." if names else "I don't know anything yet."
        entities = self._grounding.mentions(topic, "subject")
        if clause.verb == "relate" and len(entities) == 2:
            answer = self._answerer.profiles.between(*entities)
            return answer, replies.answered(answer, you)
        answer = _united([self._answerer.profiles.about(each) for each in entities])
        unknown = (
            f"I don't know anything about {listed([noun_phrase(each, you) for each in entities], 'or')}."
        )
        return answer, replies.described(answer.beliefs, you) or unknown

    def _attribute(self, clause: Clause, _: str | None) -> tuple[Answer, str]:
        said = [each for inner in clause.content for each in self._interpreter.statements(inner)]
        claims = [claim for each in said for claim in self._answerer.evidence(each)]
        topics = [
            each
            for word, phrase in clause.adjuncts
            if word == "about"
            for each in self._grounding.mentions(phrase)
        ]
        claims += [
            claim
            for each in topics
            for belief in self._answerer.profiles.about(each).beliefs
            for claim in belief.claims
        ]
        if not (claims := claims if said or topics else self._store.with_ids(self._context.claims)):
            raise UnclearError("Nobody has told me that.")
        return Answer(tuple(claim.speaker for claim in claims if claim.speaker)), replies.attributed(claims)

    def _report(self, clause: Clause, you: str | None) -> tuple[Answer, str]:
        graph, ground = self._grounding.graph, self._grounding.mentions
        speaker = ground(clause.subject or NOBODY, "subject")[0]
        topics = [each for word, phrase in clause.adjuncts if word == "about" for each in ground(phrase)]
        keys = {key for each in topics for key in graph.described_by(each)}
        claims = self._store.latest_by(graph.aliases(speaker.key), _CLAIMS_RECALLED)
        said = [
            each.statement
            for each in claims
            if not each.statement.implied
            and (not topics or keys & {each.statement.subject.key, each.statement.object.key})
        ]
        if not said:
            raise UnclearError("Nothing that I have kept.")
        names = dict.fromkeys(
            (each.subject if each.object.key in keys else each.object).name for each in said
        )
        return Answer(tuple(filter(None, names))), replies.reported(noun_phrase(speaker, you), said)

    def _identify(self, clause: Clause, you: str | None) -> tuple[Answer, str]:
        words = {each.head for each in phrases_in((clause,)) if each.sort == "pronoun"}
        if "you" in words:
            return Answer((AGENT,)), f"I am {AGENT}."
        if "i" in words:
            return Answer((self._grounding.speaker().name,)), f"You are {you}."
        if personal := words & {"he", "she", "they"}:
            people = self._grounding.mentions(pronoun(personal.pop()), "subject")
            return Answer(tuple(each.name for each in people)), sentence(
                listed([noun_phrase(each) for each in people])
            )
        (thing,) = self._grounding.mentions(pronoun("this"), "subject")
        shown = noun_phrase(thing._replace(article="a" if thing.article and not thing.plural else ""))
        return Answer((self._grounding.this or "",)), f"{'These are' if thing.plural else 'This is'} {shown}."


def _united(answers: list[Answer]) -> Answer:
    names = dict.fromkeys(name for each in answers for name in each.names)
    return Answer(tuple(names), tuple(belief for each in answers for belief in each.beliefs))


def _shared(answers: list[Answer]) -> Answer:
    everything = _united(answers)
    names = tuple(name for name in everything.names if all(name in each.names for each in answers))
    return Answer(
        names, tuple(each for each in everything.beliefs if {each.subject.name, each.object.name} & {*names})
    )


def _combined(questions: list[Statement], found: list[Answer], *, is_choice: bool) -> Answer:
    """One answer to "Do Li and Wang like tea?", "Does Li like tea or coffee?" or "Who likes both?"."""
    first, everything = questions[0], _united(found)
    if first.subject.asks and not is_choice:
        return _shared(found)
    if any(
        each.asks for each in (first.subject, first.object, *(detail.mention for detail in first.details))
    ):
        return everything
    verdicts = {each.names for each in found}
    if is_choice and YES in verdicts:
        in_subject = first.subject != questions[1].subject
        options = [(each.subject if in_subject else each.object).name for each in questions]
        return _united(
            [
                each._replace(names=(name,))
                for name, each in zip(options, found, strict=True)
                if each.names == YES
            ]
        )
    if NO in verdicts and (len(verdicts) == 1 or not is_choice):
        return _united([each for each in found if each.names == NO])
    return everything if verdicts == {YES} else everything._replace(names=())
