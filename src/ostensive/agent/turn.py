"""One turn of conversation: each move is grounded, then stored or answered, in the order it was said."""

from collections.abc import Callable
from contextlib import suppress

from ostensive.agent.enquiry import Enquiry
from ostensive.agent.keeping import MOST_GROUNDS, Keeper, fact_of
from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, Statement, key_of
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.facts import Reply
from ostensive.knowledge.relations import CALLED, IS, IS_A, IS_IN, OWN, SYNONYM, Relations
from ostensive.language import ellipsis, replies, wordlists
from ostensive.language.context import Context
from ostensive.language.interpretation import Interpreter
from ostensive.language.meaning import NOBODY, Clause, Phrase, pronoun
from ostensive.language.moves import Move, has_wh
from ostensive.language.phrases import as_name
from ostensive.language.replies import NoSpeakerError, UnclearError
from ostensive.language.understanding import Utterance, understand
from ostensive.store.claims import ClaimStore

_LONGEST_WAITING = 500
_FIXED_REPLIES = {
    "unreal": replies.UNREAL,
    "help": replies.HELP,
    "partly": replies.PARTLY,
    "too long": replies.TOO_LONG,
}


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
        self._store, self._relations, self._context = store, relations, context
        self._speaker, self._this = speaker, this
        self._keeper = Keeper(store, self._graph, context, lesson)
        self._introduced = False
        self._said: list[str] = []
        self._answers: list[str] = []
        self._grounds: list[Belief] = []
        # The latest statement or question of this turn.
        self._last: Move | None = None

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
        said = list(dict.fromkeys([*self._said, *self._keeper.acknowledgement()]))
        return Reply(
            " ".join(each for each in said if each != replies.OK or len(said) == 1) or replies.NOTHING_HEARD,
            self._keeper.facts(),
            list(dict.fromkeys(self._answers)),
            [fact_of(each) for each in self._grounds[:MOST_GROUNDS]],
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
        if ellipsis.is_retraction(clause):
            return self._retract()
        match move.intent:
            case "tell":
                self._tell(self._with_attribute(move))
            case "introduce":
                self._introduce(move)
            case "ask" | "about" | "source" | "identity" | "report":
                self._enquire(move)
            case "again" if clause.mood == "question":
                self._ask_again(Clause(object=clause.subject))
            case "again":
                self._tell_again(move)
            case "amend":
                self._amend(move)
            case "fragment" if self._goes_on(move):
                pass
            case "remark" | "fragment" if not is_small_talk:
                self._bring_up(clause.object if move.intent == "fragment" else None)
            case "remark" if clause.verb in ("me too", "me neither"):
                self._tell_again(move._replace(clause=Clause(subject=pronoun("i"), adverbs=("too",))))
            case "remark":
                self._say(replies.to_remark(clause.verb))
            case "fragment" if move.words.endswith("?"):
                self._ask_again(clause)
            case "command":
                self._say(replies.to_command(clause.verb))
            case intent:
                self._remember(None)
                self._say(_FIXED_REPLIES.get(intent) or replies.not_understood(move.words))
        return None

    def _say(self, text: str) -> None:
        self._said += [*self._keeper.acknowledgement(), text]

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
        self._remember(None)
        interpreter = self._interpreter(asking=False)
        # "This is an apple", said of an apple, teaches the eye and not the graph.
        statements = [each for each in interpreter.statements(move.clause) if not _is_tautology(each)]
        interpreter.grounding.topics.remember()
        self._remember(move)
        if statements:
            self._context.told = self._keeper.keep(statements, self._speaker, move.words)
            self._keeper.announce(statements)
        else:
            self._say(replies.OK)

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
        if self._introduced and is_new and clause.verb == "call":  # "I'm Margaret, but call me Peggy"
            return self._tell(move._replace(clause=Clause("be called", pronoun("i"), name)))
        self._speaker = self._context.speaker = person.name
        self._introduced = True
        self._say(f"Hello, {person.name}.")
        introduction = Statement(person, IS_A, Mention("person", "a"), implied=True)
        self._keeper.keep([introduction], person.name, move.words)
        if clause.adjuncts and clause.subject == pronoun("i"):  # "I am Wang from Beijing"
            self._tell(move._replace(clause=clause._replace(verb="be", object=None)))
        return None

    def _enquire(self, move: Move) -> None:
        if move.intent != "source":
            self._remember(move)
        enquiry = Enquiry(self._store, self._interpreter(asking=True), self._context, self._speaker)
        answer, text = enquiry.respond(move)
        if move.intent in ("ask", "about"):
            self._context.claims = [
                claim.id for each in answer.beliefs[:MOST_GROUNDS] for claim in each.claims[-5:]
            ]
        self._answers += answer.names
        self._grounds += answer.beliefs
        self._say(text)

    def _remember(self, move: Move | None) -> None:
        """Makes this the sentence that a later "me too" or "scratch that" is about."""
        context, self._last = self._context, move
        context.sentence, context.told = move.words if move else "", []
        context.sentence_turn, context.sentence_speaker = context.turn, self._speaker

    def _previous(self) -> Move | None:
        """The statement or question just before, in this turn or the last."""
        if self._last or self._context.turn - self._context.sentence_turn > 1:
            return self._last
        moves = self._understood(self._context.sentence)
        return next((each for each in reversed(moves) if each.intent in ("ask", "tell")), None)

    def _is_own(self) -> bool:
        return key_of(self._context.sentence_speaker or "") == key_of(self._speaker or "")

    def _with_attribute(self, move: Move) -> Move:
        leans = move.clause.verb == "be" and (move.clause.subject or NOBODY).is_pronoun("it", "he", "she")
        last = self._previous() if leans and self._is_own() else None
        clause = move.clause._replace(link=move.clause.link or move.follows)
        return move._replace(clause=ellipsis.with_attribute(clause, last.clause)) if last else move

    def _ask_again(self, piece: Clause) -> None:
        """ "What about Li?" is the last sentence again, as a question with one part exchanged."""
        if piece.object == pronoun("you"):
            return self._say("I only know what people tell me.")
        if not (last := self._previous()):
            raise UnclearError(replies.UNSURE)
        asked = last.clause._replace(mood="question")
        return self._enquire(
            Move(
                "ask", ellipsis.substituted(asked, piece) or asked._replace(subject=piece.object), last.words
            )
        )

    def _tell_again(self, move: Move) -> None:
        """ "Me too", "no, he doesn't"."""
        last = self._previous()
        is_safe = last and ellipsis.can_be_said_again(last.clause, by_its_speaker=self._is_own())
        if last and is_safe and (clause := ellipsis.completed(move.clause, last.clause)):
            self._tell(Move("tell", clause, move.words))
            self._context.sentence = last.words
        else:
            self._say(
                replies.OK
                if move.clause.subject == pronoun("i") and not move.clause.adverbs
                else replies.SAY_AGAIN
            )

    def _goes_on(self, move: Move) -> bool:
        """Takes "and coffee" or "no, coffee" as more of the last sentence, if it can be."""
        last = self._previous() if move.follows in ("and", "no") and not move.words.endswith("?") else None
        if not (last and (clause := self._reworded(last, move.clause))):
            return False
        if move.follows == "no":
            self._amend(move)
        elif last.intent == "ask":
            self._enquire(last._replace(clause=clause))
        elif self._is_own() and clause.verb != "be" and last.words != move.words:
            self._tell(Move("tell", clause, f"{last.words} {move.words}"))
            self._context.sentence = last.words
        else:
            return False
        return True

    def _reworded(self, last: Move, piece: Clause) -> Clause | None:
        is_safe = ellipsis.can_be_said_again(last.clause, by_its_speaker=self._is_own())
        is_same_subject = self._is_own() or not (last.clause.subject or NOBODY).is_pronoun("i", "we")
        usable = is_same_subject and (is_safe or last.intent == "ask") and not ellipsis.points_in(last.clause)
        return ellipsis.substituted(last.clause, piece) if usable else None

    def _amend(self, move: Move) -> None:
        """ "I meant Oslo" takes the last statement back and makes it again."""
        last = self._previous()
        if not (last and (clause := self._reworded(last, move.clause))):
            raise UnclearError(replies.SAY_AGAIN)
        # "Where is the key?" "In the box." "No, in the bag" tells, where "no, the red key" asks again.
        if last.intent == "ask" and (has_wh(clause) or not has_wh(last.clause)):
            return self._enquire(last._replace(clause=clause))
        clause = clause._replace(mood="statement")
        self._interpreter(asking=False).statements(clause)  # what is unclear takes nothing back
        if self._is_own() and self._context.told:
            self._keeper.withdraw(self._context.told)
        words = move.words if last.words == move.words else f"{last.words} {move.words}"
        self._tell(Move("tell", clause, words))
        self._context.sentence = last.words
        return None

    def _retract(self) -> None:
        if not (self._previous() and self._is_own() and self._context.told):
            raise UnclearError(replies.NOTHING_TO_RETRACT)
        self._say(replies.retracted(self._keeper.withdraw(self._context.told)))
        self._context.told = []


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
