"""What a sentence's shape leaves open: whether it asks or orders, and whom it is about."""

from ostensive.language import dictionary, wordlists
from ostensive.language.meaning import NOBODY, Clause, Clauses, marked, phrases_in, pronoun
from ostensive.language.moves import is_reaction
from ostensive.language.phrases import is_time
from ostensive.language.tokens import Sentence


def with_moods(clauses: Clauses, sentence: Sentence) -> Clauses:
    """ "Li likes tea?" and "Li likes tea, doesn't she?" ask, where "I like tea, do you?" also tells."""
    moods, last = [each.mood for each in clauses if each.mood != "remark"], clauses[-1]
    is_tag = last.verb in ("", "be") and not (
        last.object or last.adjuncts or (last.subject or NOBODY).is_pronoun("you")
    )
    is_prompt = last.mood == "remark" and last.verb in ("right", "huh", "correct") and moods == ["statement"]
    if is_prompt or (len(moods) > 1 and last.mood == "question" and is_tag):
        clauses = clauses[:-1]
    elif not (sentence.has_question_mark and moods[-1:] == ["statement"]):
        return clauses
    elif "question" in moods:  # the mark still belongs to the last clause
        return (*clauses[:-1], last._replace(mood="question") if last.mood == "statement" else last)
    return tuple(each._replace(mood="question") if each.mood == "statement" else each for each in clauses)


def with_orders(clauses: Clauses, words: list[str]) -> Clauses:
    """ "Bob, close the door" and "Bob close the door please" are orders, not learners' statements."""
    is_addressed = "please" in words or (words[1:2] == [","] and words.count(",") == 1)

    def is_order(clause: Clause) -> bool:
        is_base = clause.tense == "present" or dictionary.inflect(clause.verb, "VBD") == clause.verb  # "put"
        is_bare = is_base and not (clause.singular or clause.modal or clause.perfect)
        is_action = clause.verb not in wordlists.STATE_VERBS | {"be", "be called", ""}
        return (
            is_bare and is_action and clause.mood == "statement" and (clause.subject or NOBODY).sort == "name"
        )

    is_addressed = is_addressed or _is_errand(clauses[0])
    return tuple(
        each._replace(mood="command") if is_addressed and is_order(each) else each for each in clauses
    )


def _is_errand(clause: Clause) -> bool:
    """One thing to be done to one particular thing, and nothing to make a habit of it."""
    thing = clause.object or NOBODY
    is_habit = set(clause.adverbs) - {"now", "back"} or any(is_time(each) for _, each in clause.adjuncts)
    is_particular = clause.object and (
        thing.determiner in ("the", "this")
        or thing.sort == "pronoun"
        or (thing.owner or NOBODY).is_pronoun("i", "you")
    )
    is_handled = clause.verb in wordlists.ORDER_VERBS and is_particular
    return (
        clause.tense == "present"
        and not (is_habit or clause.negated)
        and bool(is_handled or clause.recipient == pronoun("i"))
    )


def with_subjects(clauses: Clauses, earlier: list[Clause]) -> list[Clause]:
    """ "I'm fine, watching a film" and "just moved my keys" mean the speaker, unless others came `earlier`."""
    found: list[Clause] = []
    for clause in clauses:
        before = [*earlier, *found]
        is_alone = all((each.subject or NOBODY).is_pronoun("i", "", "this") for each in before)
        says_how = any(map(_says_how_one_is, before))
        is_fragment = clause.mood == "fragment"
        loose = (
            [clause.object]
            if is_fragment
            else [each for word, each in clause.adjuncts if is_reaction(clause) and not word]
        )
        doings = next(
            (each.clauses for each in loose if each and each.sort == "activity" and not each.determiner), ()
        )
        if doings and is_alone and (says_how or _says_how_one_is(clause) or "just" in doings[0].adverbs):
            found += marked(doings, subject=pronoun("i"), tense="ongoing")
        elif is_fragment and is_alone and _is_diary_entry(clause):
            found.append(clause._replace(subject=pronoun("i"), mood="statement"))
        else:
            found.append(clause)
    return found


def _says_how_one_is(clause: Clause) -> bool:
    word = (
        clause.verb
        if clause.mood == "remark"
        else (clause.object or NOBODY).head * (clause.mood == "fragment")
    )
    is_about_self = (clause.verb, clause.subject, clause.mood) == ("be", pronoun("i"), "statement")
    return (
        is_about_self
        or (is_reaction(clause) and clause.subject == pronoun("i"))
        or word in ("good", "great", "fine")
    )


def _is_diary_entry(clause: Clause) -> bool:
    is_personal = "just" in clause.adverbs or any(each.is_pronoun("i") for each in phrases_in((clause,)))
    is_done = clause.tense == "past" and clause.verb != "be" and bool(clause.object or clause.adjuncts)
    return is_done and is_personal and clause.verb not in ("put", "set", "cut", "hit", "let", "read", "shut")
