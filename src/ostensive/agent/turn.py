"""One turn of conversation: each move is grounded, then stored or answered, in the order it was said."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from ostensive.knowledge.answers import Answer
from ostensive.knowledge.beliefs import REPLACED, Belief
from ostensive.knowledge.claims import Mention, Statement, split_owner
from ostensive.knowledge.facts import Evidence, Fact, Reply
from ostensive.knowledge.graph import Graph
from ostensive.knowledge.relations import CALLED, IS, IS_A, IS_IN, OWN, SYNONYM, Relations
from ostensive.language import replies, wordlists
from ostensive.language.context import Context
from ostensive.language.grounding import NoSpeakerError, UnclearError, as_name
from ostensive.language.interpretation import Interpreter
from ostensive.language.meaning import Clause, Phrase, phrases_in, pronoun
from ostensive.language.understanding import Move, Utterance, understand
from ostensive.language.wording import AGENT, clauses, listed, noun_phrase, sentence
from ostensive.store.claims import ClaimStore

_MOST_REMEMBERED_CLAIMS = 200


def fact_of(belief: Belief) -> Fact:
    said = belief.statement
    evidence = [
        Evidence(
            claim.speaker,
            datetime.fromtimestamp(claim.time, UTC).isoformat(timespec="seconds"),
            claim.words,
            claim.lesson,
        )
        for claim in belief.claims
    ]
    return Fact(
        said.subject.name,
        said.relation,
        said.object.name,
        said.negated,
        sentence(clauses([said])[0]),
        said.tense,
        evidence[-1].speaker,
        evidence[-1].time,
        evidence[-1].words,
        evidence,
        believed=not belief.lost_to,
        lost_to=belief.lost_to,
        overruled=[fact_of(Belief(each.position, each.claims, each.lost_to)) for each in belief.overruled],
    )


class Turn:
    def __init__(
        self,
        store: ClaimStore,
        relations: Relations,
        context: Context,
        speaker: str | None,
        this: str | None,
        lesson: Callable[[], int],
    ) -> None:
        """`lesson` opens the turn's lesson when first called, so a question leaves nothing to undo."""
        self._store, self._relations, self._context = store, relations, context
        self._speaker, self._this, self._lesson = speaker, this, lesson
        self._said: list[str] = []
        self._told: list[Statement] = []
        self._learned: dict[int, Belief] = {}
        self._notes: list[str] = []
        self._answers: list[str] = []
        self._grounds: list[Belief] = []

    def take(self, utterance: Utterance) -> Reply:
        context = self._context
        context.turn += 1
        waiting, context.waiting = context.waiting, ""
        moves = list(utterance.moves)
        if waiting:
            moves = [_as_introduction(move) for move in moves]
        # An introduction tells who said the rest, even if it comes last.
        moves.sort(key=lambda move: move.intent != "introduce")
        if waiting and moves and moves[0].intent == "introduce":
            moves[1:1] = understand(waiting, self._relations.verbs()).moves
        is_small_talk = all(move.intent in ("remark", "fragment") for move in moves)
        for move in moves:
            try:
                if move.intent == "fragment" and move.clause.object and not is_small_talk:
                    self._mention(move.clause.object)
                elif is_small_talk or move.intent != "remark":
                    self._make(move)
            except NoSpeakerError as error:
                context.waiting = " ".join(dict.fromkeys(filter(None, [context.waiting, move.words])))[:500]
                self._say(str(error))
            except UnclearError as error:
                self._say(str(error))
        self._acknowledge()
        said = [each for each in dict.fromkeys(self._said) if each != "OK." or len(set(self._said)) == 1]
        return Reply(
            " ".join(said) or replies.NOTHING_HEARD,
            [fact_of(each) for each in self._learned.values()],
            list(dict.fromkeys(self._answers)),
            [fact_of(each) for each in self._grounds[:_MOST_REMEMBERED_CLAIMS]],
        )

    def _make(self, move: Move) -> None:
        match move.intent:
            case "tell":
                self._tell(move)
            case "ask":
                self._ask(move)
            case "about":
                self._describe(move.clause)
            case "source":
                self._attribute(move.clause)
            case "identity":
                self._identify(move.clause)
            case "introduce":
                self._introduce(move)
            case "again":
                self._repeat(move)
            case "remark" if move.clause.verb in ("me too", "me neither"):
                self._repeat(move._replace(clause=Clause(subject=pronoun("i"))))
            case "remark":
                self._say(replies.to_remark(move.clause))
            case "fragment" if move.words.endswith("?") and move.clause.object:
                self._repeat(move._replace(clause=Clause(subject=move.clause.object, mood="question")))
            case "unreal":
                self._say(replies.UNREAL)
            case "help":
                self._say(replies.HELP)
            case "partly":
                self._say(replies.PARTLY)
            case "command":
                self._say(
                    replies.FORGET if move.clause.verb in ("forget", "delete", "erase") else replies.COMMAND
                )
            case _:
                self._say(replies.not_understood(move.words))

    def _say(self, text: str) -> None:
        self._acknowledge()
        self._said.append(text)

    def _acknowledge(self) -> None:
        if self._told:
            self._said += [replies.acknowledged(self._told), *self._notes]
            self._told, self._notes = [], []

    def _graph(self) -> Graph:
        return Graph(self._store, self._relations, wordlists.COMPOUNDS)

    def _interpreter(self, *, asking: bool) -> Interpreter:
        return Interpreter(self._graph(), self._context, self._speaker, self._this, asking=asking)

    def _mention(self, phrase: Phrase) -> None:
        """ "Granola! I love it." """
        grounding = self._interpreter(asking=True).grounding
        with suppress(UnclearError):
            grounding.mentions(phrase)
            grounding.remember()

    def _tell(self, move: Move) -> None:
        interpreter = self._interpreter(asking=False)
        statements = interpreter.statements(move.clause)
        interpreter.grounding.remember()
        self._context.sentence = move.words
        # "This is an apple", said of an apple, teaches the eye and not the graph.
        informative = [each for each in statements if not _is_tautology(each)]
        if informative:
            self._keep(informative, move.words)
        else:
            self._say("OK.")

    def _keep(self, statements: list[Statement], words: str) -> None:
        self._context.claims = []
        # What is taken for granted was true first: "I sold my car".
        added = {
            each: self._store.add(self._lesson(), each, self._speaker, words)
            for each in sorted(statements, key=lambda each: not each.implied or each.negated)
        }
        graph = self._graph()
        for statement in statements:
            claim = added[statement]
            rivals = graph.beliefs(
                [statement.relation], [statement.subject.key], [statement.object.key], history=True
            )
            for belief in rivals:
                if any(each.id == claim for each in belief.claims):
                    self._learned[belief.claims[0].id] = belief
                    if not statement.implied:
                        self._context.claims += [each.id for each in belief.claims[-_MOST_REMEMBERED_CLAIMS:]]
                        self._note_dispute(belief)
        # Of "Mary went to the hall, then to the garden", only the garden is worth saying back.
        moved = {
            each.subject.key
            for each in statements
            if self._relations[each.relation].changing and not each.negated
        }
        self._told = [
            each
            for each in self._told
            if not (self._relations[each.relation].changing and each.subject.key in moved)
        ]
        self._told += statements

    def _note_dispute(self, belief: Belief) -> None:
        if belief.winner and belief.lost_to != REPLACED:
            self._notes.append(replies.disputed(belief, belief.winner))
        elif (
            belief.overruled
            and len(belief.claims) == 1
            and not self._relations[belief.position.relation].changing
        ):
            self._notes.append(replies.corrected(belief.overruled[-1]))

    def _introduce(self, move: Move) -> None:
        name = move.clause.object
        assert name
        interpreter = self._interpreter(asking=False)
        person = interpreter.grounding.named(as_name(name))
        if (
            name.guessed
            and self._speaker
            and move.clause.subject == pronoun("i")
            and move.clause.verb == "be"
        ):
            if not self._store.spelling(person.key) and person.key != self._speaker.casefold():
                self._tell(move)  # from a known speaker, "i am hangry" is no new name
                return
        self._speaker = self._context.speaker = person.name
        self._say(f"Hello, {person.name}.")
        self._keep([Statement(person, IS_A, Mention("person", "a"), wording="be", implied=True)], move.words)
        self._told.clear()
        if move.clause.adjuncts:  # "I am Wang from Beijing"
            self._tell(move._replace(clause=move.clause._replace(object=None)))

    def _ask(self, move: Move) -> None:
        clause = move.clause
        interpreter = self._interpreter(asking=True)
        questions = interpreter.statements(clause)
        if not questions:
            raise UnclearError(replies.UNKNOWN)
        found = [interpreter.answer(each) for each in questions]
        is_choice = any(each.head == "or" and each.members for each in phrases_in((clause,)))
        answer = _combined(questions, found, is_choice=is_choice)
        interpreter.grounding.remember()
        self._context.sentence = move.words
        is_count = any(each.head == "how many" for each in phrases_in((clause,)))
        self._reply(answer, replies.answered(answer, self._listener(clause), is_count=is_count))
        asked_for = [each.statement.subject for each in answer.beliefs] if questions[0].subject.asks else []
        if 0 < len(asked_for) <= 3:
            interpreter.grounding.introduce(asked_for)

    def _describe(self, clause: Clause) -> None:
        interpreter = self._interpreter(asking=True)
        assert clause.object
        if clause.object.sort == "wh" or clause.object.head in wordlists.VAGUE:
            names = [name for name in self._store.recent_names(50) if not split_owner(name)[0]][:10]
            self._say(f"I know about {listed(names)}." if names else "I don't know anything yet.")
            return
        for entity in interpreter.grounding.mentions(clause.object, "subject"):
            answer = interpreter.answerer.about(entity)
            you = self._listener(clause)
            said = clauses([each.statement for each in answer.beliefs[:20]], you)
            self._reply(
                answer,
                " ".join(map(sentence, said)) or f"I don't know anything about {noun_phrase(entity, you)}.",
            )
        interpreter.grounding.remember()

    def _attribute(self, clause: Clause) -> None:
        claims = self._store.with_ids(self._context.claims)
        if clause.content:
            interpreter = self._interpreter(asking=True)
            questions = [each for inner in clause.content for each in interpreter.statements(inner)]
            claims = [claim for each in questions for claim in interpreter.answerer.evidence(each)]
        if not claims:
            raise UnclearError("Nobody has told me that.")
        self._answers += [claim.speaker for claim in claims if claim.speaker]
        self._say(replies.attributed(claims, None))

    def _identify(self, clause: Clause) -> None:
        words = {each.head for each in phrases_in((clause,)) if each.sort == "pronoun"}
        grounding = self._interpreter(asking=True).grounding
        if "you" in words:
            name, text = AGENT, f"I am {AGENT}."
        elif "i" in words:
            name = grounding.speaker().name
            text = f"You are {name}."
        else:
            (thing,) = grounding.mentions(pronoun("this"), "subject")
            grounding.remember()
            shown = thing._replace(article="" if thing.plural else "a") if thing.article else thing
            name, text = (
                self._this or "",
                f"{'These are' if thing.plural else 'This is'} {noun_phrase(shown)}.",
            )
        self._answers.append(name)
        self._say(text)

    def _repeat(self, move: Move) -> None:
        """ "What about Li?" and "me too" are the last sentence again, with another subject."""
        earlier = [
            each
            for each in understand(self._context.sentence, self._relations.verbs()).moves
            if each.intent in ("ask", "tell")
        ]
        subject = move.clause.subject
        if subject and subject.is_pronoun("you"):
            return self._say("I only know what people tell me.")
        if not earlier or subject is None:
            raise UnclearError("I'm not sure what you mean.")
        last, sentence_before = earlier[-1], self._context.sentence
        part = "object" if last.clause.subject and last.clause.subject.sort == "wh" else "subject"
        clause = (
            last.clause._replace(subject=subject)
            if part == "subject"
            else last.clause._replace(object=subject)
        )
        if move.clause.mood == "question":
            self._ask(Move("ask", clause, sentence_before))
        elif last.intent == "tell" and not any(
            each.sort == "pronoun" or each.owner for each in phrases_in((last.clause._replace(subject=None),))
        ):
            self._tell(Move("tell", clause, move.words))
            self._context.sentence = sentence_before
        else:
            raise UnclearError("I'm not sure what you mean.")
        return None

    def _reply(self, answer: Answer, text: str) -> None:
        self._answers += answer.names
        self._grounds += answer.beliefs
        self._context.claims = [claim.id for each in answer.beliefs for claim in each.claims][
            -_MOST_REMEMBERED_CLAIMS:
        ]
        self._say(text)

    def _listener(self, clause: Clause) -> str | None:
        """Someone who asks about "I" is answered with "you"."""
        return self._speaker if any(each.is_pronoun("i") for each in phrases_in((clause,))) else None


def _as_introduction(move: Move) -> Move:
    name = move.clause.object
    is_name = (
        name is not None
        and name.sort == "name"
        and (move.intent == "fragment" or move.clause.subject == pronoun("it"))
    )
    return move._replace(intent="introduce", clause=Clause(object=name)) if is_name else move


def _is_tautology(statement: Statement) -> bool:
    subject, thing = statement.subject.key, statement.object.key
    is_in_name = (
        subject.endswith(f" {thing}") and statement.subject.article != "the" and not statement.negated
    )
    return (
        subject == thing
        and statement.relation in (IS, IS_A, OWN, CALLED, SYNONYM, IS_IN)
        or (subject == thing and bool(statement.role))
    ) or (statement.relation == IS_A and is_in_name)


def _combined(questions: list[Statement], found: list[Answer], *, is_choice: bool) -> Answer:
    """One answer to "Do Li and Wang like tea?" or "Does Li like tea or coffee?"."""
    if len(found) == 1:
        return found[0]
    beliefs = tuple(belief for each in found for belief in each.beliefs)
    verdicts = [each.names for each in found]
    if any(
        part.asks
        for each in questions
        for part in (each.subject, each.object, *(detail.mention for detail in each.details))
    ):
        shared = [name for name in verdicts[0] if all(name in each for each in verdicts)]
        if questions[0].subject.asks and not is_choice:  # "Who likes tea and coffee?"
            return Answer(
                tuple(shared), tuple(each for each in beliefs if each.statement.subject.name in shared)
            )
        return Answer(tuple(dict.fromkeys(name for each in verdicts for name in each)), beliefs)
    if is_choice and ("yes",) in verdicts:
        chosen = [
            (question, each)
            for question, each in zip(questions, found, strict=True)
            if each.names == ("yes",)
        ]
        varies_in_subject = questions[0].subject != questions[1].subject
        names = tuple(
            (question.subject if varies_in_subject else question.object).name for question, _ in chosen
        )
        return Answer(names, tuple(belief for _, each in chosen for belief in each.beliefs))
    if ("no",) in verdicts and (not is_choice or len(set(verdicts)) == 1):
        return Answer(
            ("no",), tuple(belief for each in found if each.names == ("no",) for belief in each.beliefs)
        )
    return Answer(("yes",) if set(verdicts) == {("yes",)} else (), beliefs)
