"""Text to moves. Nothing is grounded or stored here."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.language import dictionary, wordlists
from ostensive.language.hedging import is_disclaimer
from ostensive.language.lexicon import open_class
from ostensive.language.meaning import NOBODY, RUN_ON, Clause, phrases_in
from ostensive.language.moods import with_moods, with_orders, with_subjects
from ostensive.language.moves import REQUESTS, Move, intents, is_reaction
from ostensive.language.parser import Derivation, parse
from ostensive.language.phrases import as_name, is_first_name, points
from ostensive.language.pointing import Naming, SightQuestion, naming_in, question_of_sight
from ostensive.language.tokens import COMMA, Sentence, sentences

# Chart items that the search may finish for each word. Real sentences need a few dozen.
_ITEMS_PER_WORD = 100
_MOVES_RECALLED = 6
# An "I" after one of these starts no sentence of its own.
_CONTINUING = wordlists.words(
    "do did am was can could will would should have that what where who which than as like"
)
_TAKING_BACK = wordlists.words("when until or") | wordlists.HEDGES
_DOUBTING = wordlists.SAYING_VERBS - {"see", "know", "show", "check"} | wordlists.words(
    "would could might let whether"
)


@dataclass(frozen=True)
class Utterance:
    text: str
    moves: tuple[Move, ...]
    # Something in it is "this", "that", "these" or "those", alone or before a noun.
    points: bool
    # It uses I, me, my, mine, we or our.
    uses_speaker: bool
    # The name in "I am Wang", "my name is Wang" or "call me Wang".
    introduces: str | None
    namings: tuple[Naming, ...]
    # "What is this?" or "Who is this?", "Whose is this?", "Who am I?".
    asks: SightQuestion | None
    # It begins with yes or no.
    agrees: bool | None


def sentences_of(text: str) -> list[Sentence]:
    if not isinstance(text, str):
        raise InputError(f"the words must be text, not {type(text).__name__}")
    if len(text) > limits.TURN_CHARACTERS:
        raise LimitError(
            f"a turn of {len(text):,} characters is too long; the limit is {limits.TURN_CHARACTERS:,}"
        )
    return list(sentences("".join(each if each.isprintable() or each == "\n" else " " for each in text)))


def derive(sentence: Sentence, verbs: frozenset[str] = frozenset()) -> Derivation | None:
    """`verbs` are those of the known relations, which count as verbs whatever the dictionary says."""
    tokens = sentence.tokens
    if len(tokens) > limits.SENTENCE_WORDS or _is_foreign(sentence, verbs):
        return None
    return parse([open_class.readings(token, verbs) for token in tokens], _ITEMS_PER_WORD * len(tokens))


def understand(text: str, verbs: frozenset[str] = frozenset()) -> Utterance:
    said = sentences_of(text)
    words = [token.word for sentence in said for token in sentence.tokens]
    moves: list[Move] = []
    if jokes := wordlists.JOKES.intersection(words):
        # Said by itself, "just kidding" is about the turn before.
        is_alone = set(words) <= jokes | wordlists.INTERJECTIONS | {",", "i", "am", "was"}
        moves.append(Move("unreal", Clause(min(jokes) if is_alone else ""), text))
    else:
        for sentence in said:
            moves += tuple(_moves(sentence, verbs, [each.clause for each in moves[-_MOVES_RECALLED:]]))
    phrases = list(
        phrases_in(
            tuple(each.clause for each in moves if each.intent in ("tell", "ask", "about", "identity"))
        )
    )
    names = [
        as_name(each.clause.object) for each in moves if each.intent == "introduce" and each.clause.object
    ]
    opening = moves[0].clause.verb if moves and moves[0].intent == "remark" else ""
    return Utterance(
        text,
        tuple(moves),
        points=any(map(points, phrases)),
        uses_speaker=any(each.is_pronoun("i", "we") for each in phrases),
        introduces=names[-1] if names else None,
        namings=tuple(filter(None, map(naming_in, moves))),
        asks=next(filter(None, map(question_of_sight, moves)), None),
        agrees=True if opening in wordlists.YES else False if opening in wordlists.NO else None,
    )


def _is_foreign(sentence: Sentence, verbs: frozenset[str]) -> bool:
    """Mostly unknown words, with no known verb to hang them on."""
    tokens = [token for token in sentence.tokens if token is not COMMA]
    unknown = [
        each
        for each in tokens
        if not (open_class.is_english(each.word) or (each.capital and each is not tokens[0]))
    ]
    if len(tokens) < 3 or 2 * len(unknown) < len(tokens):
        return False
    has_verb = any(
        dictionary.is_common_verb(each.word) and each.word.endswith(("s", "ed")) for each in tokens
    )
    first, second = tokens[0].word, tokens[1].word
    has_verb = (
        has_verb
        or second in ("am", "are")
        or (first in wordlists.FIRST_NAMES and second.endswith(("s", "ed")))
    )
    return not has_verb and {"be", *verbs}.isdisjoint(
        lemma for each in tokens for lemma in dictionary.possible_verbs(each.word)
    )


def _moves(sentence: Sentence, verbs: frozenset[str], earlier: list[Clause]) -> Iterator[Move]:
    words = [token.word for token in sentence.tokens]
    if not words and any(character.isalnum() for character in sentence.text):
        return  # nothing but fillers
    if len(words) > limits.SENTENCE_WORDS:
        yield Move("too long", Clause(), sentence.text)
    elif any(
        word in wordlists.CONDITIONS and before not in (*REQUESTS, "me")
        for before, word in pairwise(["", *words])
    ):
        yield Move("unreal", Clause(), sentence.text)
    elif clauses := _clauses(sentence, verbs, earlier):
        yield from _moves_of(clauses, sentence.text)
    else:
        pieces = [each for piece in _pieces(sentence) for each in _moves(piece, verbs, earlier)]
        rescued = [move for move in pieces if move.intent in ("tell", "introduce")]
        yield from rescued
        yield Move("partly" if rescued else "unparsed", Clause(), sentence.text)


def _clauses(sentence: Sentence, verbs: frozenset[str], earlier: list[Clause]) -> list[Clause]:
    """Empty if there is no derivation, or only one with a verb whose subject cannot be told."""
    if not (derivation := derive(sentence, verbs)):
        return []
    words = [token.word for token in sentence.tokens]
    clauses = with_subjects(with_orders(with_moods(derivation.meaning(), sentence), words), earlier)
    return [] if any(each.mood == "fragment" and each.verb not in ("", "be") for each in clauses) else clauses


def _moves_of(clauses: list[Clause], words: str) -> Iterator[Move]:
    is_choice = any(each.link == "or" for each in clauses) or any(
        (each.mood, each.verb) == ("remark", "or") for each in clauses[1:]
    )
    disclaimed = max((index for index, each in enumerate(clauses) if is_disclaimer(each)), default=0)
    clauses = [
        each._replace(mood="condition") if index < disclaimed and each.mood == "statement" else each
        for index, each in enumerate(clauses)
    ]
    in_doubt, was_wish, follows_remark, follows = False, False, True, ""
    for clause, following in zip(clauses, [*clauses[1:], Clause()], strict=True):
        is_miscut = _is_unsure_start(following) or (_is_unsure_start(clause) and not follows_remark)
        is_miscut = is_miscut or _loses_object(clause, following)
        if is_miscut and not (clause.mood == "remark" or is_reaction(clause)):
            yield Move("unparsed", Clause(), words)
            follows_remark = False
            continue
        # A wish is worded in the past, so the present tense ends it.
        is_after_wish = was_wish and (clause.tense, clause.modal) == ("present", "")
        in_doubt = in_doubt and "but" not in (clause.link, clause.verb) and not is_after_wish
        was_wish = clause.verb == "wish" or (was_wish and clause.mood == "remark")
        for intent, inner in intents(clause):
            if intent == "tell" and inner.link == RUN_ON and _is_bare_verb(inner) and not follows_remark:
                intent = "remark"  # "tea is all I drink" does not say that I drink
            elif intent == "tell" and (in_doubt or (is_choice and not inner.negated)):
                intent = "unreal"
            # "I wish I had a dog and Li had a cat" is all one wish.
            in_doubt = (
                in_doubt
                or (intent != "ask" and bool(inner.content))
                or (intent == "unreal" and not inner.modal)
            )
            follows_remark = intent == "remark"
            yield Move(intent, inner, words, follows)
            is_correcting = inner.verb in wordlists.NO or (
                inner.verb in ("sorry", "oops") and clause != clauses[0]
            )
            opener = "no" if is_correcting else inner.verb if inner.verb == "and" else ""
            follows = (opener or follows) if follows_remark else ""


def _is_unsure_start(clause: Clause) -> bool:
    """With no pause before it, a bare noun more likely ends the last clause than begins another."""
    subject = clause.subject or NOBODY
    first = subject.members[0] if subject.members else subject
    is_marked = first.sort in ("pronoun", "wh") or first.owner or first.determiner or is_first_name(first)
    return clause.link == RUN_ON and clause.mood == "statement" and not is_marked


def _loses_object(clause: Clause, following: Clause) -> bool:
    """ "I reached another goal was ...": the next subject may as well be this verb's object."""
    is_cut = following.link == RUN_ON and following.mood == "statement" and _is_bare_verb(clause)
    return is_cut and clause.verb not in ("", "be") and (following.subject or NOBODY).sort != "pronoun"


def _is_bare_verb(clause: Clause) -> bool:
    return not clause.object and all(phrase.is_particle for _, phrase in clause.adjuncts)


def _pieces(sentence: Sentence) -> Iterator[Sentence]:
    """Of a sentence with no derivation, the stretches that begin with "I" or "my" and stand by themselves."""
    words = [token.word for token in sentence.tokens]
    cuts = [
        index
        for index, (before, word) in enumerate(pairwise([",", *words]))
        if word in (",", "but")
        or (word == "i" and before not in _CONTINUING)
        or (word == "my" and before in (",", "but"))
    ]
    for start, end in pairwise([*cuts, len(words)]):
        earlier = {lemma for word in words[:start] for lemma in (word, *dictionary.possible_verbs(word))}
        is_asked = sentence.has_question_mark and end == len(words)
        if is_asked or earlier & (_DOUBTING | _TAKING_BACK) or _TAKING_BACK.intersection(words[end:]):
            return
        if words[start] in ("i", "my") and end - start < len(words):
            stop = end - (words[end - 1] in ("and", "so", "because"))
            yield Sentence(sentence.text, sentence.tokens[start:stop], has_question_mark=False)
