"""One turn of conversation: each move is grounded, then stored or answered, in the order it was said."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from ostensive.agent.enquiry import Enquiry
from ostensive.knowledge.beliefs import REPLACED, Belief
from ostensive.knowledge.claims import Mention, Statement, key_of
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.facts import Evidence, Fact, Reply
from ostensive.knowledge.relations import CALLED, IS, IS_A, IS_IN, OWN, SYNONYM, Relations
from ostensive.language import replies, wordlists
from ostensive.language.context import Context
from ostensive.language.interpretation import Interpreter
from ostensive.language.meaning import NOBODY, Clause, Phrase, phrases_in, pronoun
from ostensive.language.moves import Move
from ostensive.language.phrases import as_name
from ostensive.language.replies import NoSpeakerError, UnclearError
from ostensive.language.understanding import Utterance, understand
from ostensive.language.wording import clauses, sentence
from ostensive.store.claims import ClaimStore

# Bounds on what one reply carries and the context keeps, however much is known.
_MOST_GROUNDS = 200
_LONGEST_WAITING = 500
_FIXED_REPLIES = {"unreal": replies.UNREAL, "help": replies.HELP, "partly": replies.PARTLY}


def fact_of(belief: Belief) -> Fact:
    said = belief.statement
    evidence = [
        Evidence(
            each.speaker,
            datetime.fromtimestamp(each.time, UTC).isoformat(timespec="seconds"),
            each.words,
            each.lesson,
        )
        for each in belief.claims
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
        # Told but not yet acknowledged, and what to add about it.
        self._told: list[Statement] = []
        self._notes: list[str] = []
        self._learned: dict[int, Belief] = {}
        self._answers: list[str] = []
        self._grounds: list[Belief] = []

    def take(self, utterance: Utterance) -> Reply:
        context = self._context
        context.turn += 1
        moves = self._in_order(utterance)
        is_small_talk = all(move.intent in ("remark", "fragment") for move in moves)
        for move in moves:
            try:
                self._make(move, is_small_talk)
            except UnclearError as error:
                self._say(str(error))
                if isinstance(error, NoSpeakerError) and move.words not in context.waiting:
                    waiting = f"{context.waiting}\n{move.words}".strip()
                    context.waiting = waiting if len(waiting) <= _LONGEST_WAITING else context.waiting
        self._acknowledge()
        said = list(dict.fromkeys(self._said))
        return Reply(
            " ".join(each for each in said if each != replies.OK or len(said) == 1) or replies.NOTHING_HEARD,
            [fact_of(each) for each in self._learned.values()],
            list(dict.fromkeys(self._answers)),
            [fact_of(each) for each in self._grounds[:_MOST_GROUNDS]],
        )

    def _in_order(self, utterance: Utterance) -> list[Move]:
        """An introduction tells who said the rest, and the words that were waiting for a name."""
        waiting, self._context.waiting = self._context.waiting, ""
        moves = [_as_introduction(move) if waiting else move for move in utterance.moves]
        introductions = [move for move in moves if move.intent == "introduce"]
        resumed = self._understood(waiting) if introductions else ()
        if self._speaker and len(introductions) > 1:
            return moves
        return [*introductions, *resumed, *(move for move in moves if move.intent != "introduce")]

    def _make(self, move: Move, is_small_talk: bool) -> None:
        clause = move.clause
        match move.intent:
            case "tell":
                self._tell(move)
            case "introduce":
                self._introduce(move)
            case "ask" | "about" | "source" | "identity":
                self._enquire(move)
            case "again":
                self._repeat(move, clause.subject or NOBODY, asks=clause.mood == "question")
            case "remark" | "fragment" if not is_small_talk:
                self._bring_up(clause.object if move.intent == "fragment" else None)
            case "remark" if clause.verb in ("me too", "me neither"):
                self._repeat(move, pronoun("i"), asks=False)
            case "remark":
                self._say(replies.to_remark(clause.verb))
            case "fragment" if move.words.endswith("?") and clause.object:
                self._repeat(move, clause.object, asks=True)
            case "command":
                self._say(
                    replies.FORGET
                    if clause.verb in ("forget", "delete", "erase", "undo")
                    else replies.COMMAND
                )
            case intent:
                self._say(_FIXED_REPLIES.get(intent) or replies.not_understood(move.words))

    def _say(self, text: str) -> None:
        self._acknowledge()
        self._said.append(text)

    def _acknowledge(self) -> None:
        if self._told:
            self._said += [replies.acknowledged(self._told), *self._notes]
            self._told, self._notes = [], []

    def _understood(self, words: str) -> tuple[Move, ...]:
        return understand(words, self._relations.verbs()).moves

    def _graph(self) -> Graph:
        return Graph(self._store, self._relations, wordlists.WORD_SENSE)

    def _interpreter(self, *, asking: bool) -> Interpreter:
        return Interpreter(self._graph(), self._context, self._speaker, self._this, asking=asking)

    def _bring_up(self, phrase: Phrase | None) -> None:
        """ "Granola! I love it." """
        if phrase:
            grounding = self._interpreter(asking=True).grounding
            with suppress(UnclearError):
                grounding.mentions(phrase)
                grounding.topics.remember()

    def _tell(self, move: Move) -> None:
        interpreter = self._interpreter(asking=False)
        # "This is an apple", said of an apple, teaches the eye and not the graph.
        statements = [each for each in interpreter.statements(move.clause) if not _is_tautology(each)]
        interpreter.grounding.topics.remember()
        self._context.sentence = move.words
        if not statements:
            return self._say(replies.OK)
        self._keep(statements, move.words)
        # Of "Mary went to the hall, then to the garden", only the garden is worth saying back.
        moved = {each.subject.key for each in statements if each.relation == IS_IN and not each.negated}
        self._told = [each for each in self._told if each.relation != IS_IN or each.subject.key not in moved]
        self._told += statements
        return None

    def _keep(self, statements: list[Statement], words: str) -> None:
        ids = [self._store.add(self._lesson(), each, self._speaker, words) for each in statements]
        graph, self._context.claims = self._graph(), []
        for claim, statement in zip(ids, statements, strict=True):
            # The latest report of a changing state always holds, so its long history need not be read.
            ends, is_changing = (
                ([statement.subject.key], [statement.object.key]),
                self._relations[statement.relation].changing,
            )
            rivals = graph.beliefs([statement.relation], *ends, history=not is_changing)
            for belief in (each for each in rivals if any(claim == said.id for said in each.claims)):
                self._learned[belief.claims[0].id] = belief
                if not statement.implied:
                    self._context.claims += [each.id for each in belief.claims[-_MOST_GROUNDS:]]
                    self._note_dispute(belief)

    def _note_dispute(self, belief: Belief) -> None:
        is_changing = self._relations[belief.position.relation].changing
        if belief.winner and belief.lost_to != REPLACED:
            self._notes.append(replies.disputed(belief.winner))
        elif belief.overruled and len(belief.claims) == 1 and not is_changing:
            self._notes.append(replies.corrected(belief.overruled[-1]))

    def _introduce(self, move: Move) -> None:
        clause, name = move.clause, move.clause.object or NOBODY
        person = self._interpreter(asking=False).grounding.named(as_name(name))
        is_new = person.key != key_of(self._speaker or "") and not self._store.spelling(person.key)
        if (
            self._speaker
            and is_new
            and name.guessed
            and (clause.subject, clause.verb) == (pronoun("i"), "be")
        ):
            return self._tell(move)  # from a known speaker, "i am hangry" is no new name
        self._speaker = self._context.speaker = person.name
        self._say(f"Hello, {person.name}.")
        self._keep([Statement(person, IS_A, Mention("person", "a"), implied=True)], move.words)
        if clause.adjuncts and clause.subject == pronoun("i"):  # "I am Wang from Beijing"
            self._tell(move._replace(clause=clause._replace(verb="be", object=None)))
        return None

    def _enquire(self, move: Move) -> None:
        enquiry = Enquiry(self._store, self._interpreter(asking=True), self._context, self._speaker)
        answer, text = enquiry.respond(move)
        if move.intent in ("ask", "about"):
            self._context.sentence = move.words
            self._context.claims = [
                claim.id for each in answer.beliefs[:_MOST_GROUNDS] for claim in each.claims[-5:]
            ]
        self._answers += answer.names
        self._grounds += answer.beliefs
        self._say(text)

    def _repeat(self, move: Move, subject: Phrase, *, asks: bool) -> None:
        """ "What about Li?" and "me too" are the last sentence again, with another subject."""
        if subject.is_pronoun("you"):
            return self._say("I only know what people tell me.")
        words = self._context.sentence
        earlier = [each for each in self._understood(words) if each.intent in ("ask", "tell")]
        if not earlier:
            raise UnclearError(replies.UNSURE)
        last = earlier[-1].clause
        asked_who = (last.subject or NOBODY).sort == "wh"
        clause = last._replace(object=subject) if asked_who else last._replace(subject=subject)
        if asks:
            return self._enquire(Move("ask", clause._replace(mood="question"), words))
        # In another mouth, "I like my dog" would mean something else.
        has_pronoun = any(each.sort == "pronoun" for each in phrases_in((last._replace(subject=None),)))
        if earlier[-1].intent != "tell" or has_pronoun:
            raise UnclearError(replies.UNSURE)
        self._tell(Move("tell", clause, move.words))
        self._context.sentence = words
        return None


def _as_introduction(move: Move) -> Move:
    """ "Wang" or "it's Wang", in reply to "what is your name?"."""
    name = move.clause.object or NOBODY
    is_reply = move.intent == "fragment" or (move.clause.subject, move.clause.verb) == (pronoun("it"), "be")
    return (
        move._replace(intent="introduce", clause=Clause(object=name))
        if is_reply and name.sort == "name"
        else move
    )


def _is_tautology(said: Statement) -> bool:
    if said.subject.key == said.object.key:
        return bool(said.role) or said.relation in (IS, IS_A, IS_IN, OWN, CALLED, SYNONYM)
    is_in_name = said.subject.key.endswith(f" {said.object.key}") and said.subject.article != "the"
    return said.relation == IS_A and is_in_name and not said.negated
