"""What "be" can say: a place, a quality, a kind, a role, an owner, a value or a name."""

from collections.abc import Iterator
from itertools import combinations, product

from ostensive.knowledge.claims import Mention, Statement, owned_name, split_owner
from ostensive.knowledge.relations import (
    AGE,
    CALLED,
    COLOUR,
    IS,
    IS_A,
    IS_IN,
    LIKE,
    MADE_OF,
    OWN,
    STATE,
    SYNONYM,
    VALUE_PREFIX,
    WHEN,
)
from ostensive.language import dictionary, wordlists
from ostensive.language.clause_parts import ClauseParts, is_time
from ostensive.language.grounding import UnclearError, as_name, is_name, kind_of, simplified
from ostensive.language.meaning import GAP, Phrase
from ostensive.language.wording import MUTUAL

_JOBS = ("job", "occupation", "profession")
_FANS = ("fan", "lover", "enthusiast")
_VALUE_RELATIONS = {"age": AGE, "colour": COLOUR, "location": IS_IN, "name": CALLED} | dict.fromkeys(
    _JOBS, IS_A
)


def name_in(phrase: Phrase) -> Phrase | None:
    """The name in "a dog called Rex" or "a dog, Rex"."""
    names = [clause.object for clause in phrase.clauses if clause.verb == "be called" and not clause.negated]
    name = names[0] if names else Phrase(phrase.called) if phrase.called else None
    if name is None or name.sort in ("wh", "pronoun"):
        return None
    return name._replace(members=tuple(map(_proper, name.members))) if name.members else _proper(name)


def _proper(phrase: Phrase) -> Phrase:
    return Phrase(as_name(phrase), "name")


def statements(parts: ClauseParts) -> Iterator[Statement]:
    clause = parts.clause
    subject, other = simplified(parts.subject), clause.object and simplified(clause.object)
    if subject.is_pronoun("there") or (other and other.is_pronoun("there")):
        return _existing(parts, other if subject.is_pronoun("there") and other else subject)
    if other is None:
        return _situated(parts, subject)
    if clause.verb == "be called":
        return _naming(parts, subject, other)
    if other.sort == "quality" and not other.owner:
        return _quality(parts, subject, other)
    if subject.sort == "wh" and (
        other.sort != "noun"
        or other.owner
        or other.determiner in ("the", "this")
        or subject.head == "what"
        and not parts.adjuncts
    ):
        subject, other = other, subject  # "Who is Li?" asks what "Li is"
    elif subject.owner and subject.owner.sort == "wh":
        subject, other = other, subject
    return _equating(parts, subject, other)


def _existing(parts: ClauseParts, thing: Phrase) -> Iterator[Statement]:
    """ "There is a mug on the table"."""
    parts.adjuncts += [each for clause in thing.clauses if clause.subject == GAP for each in clause.adjuncts]
    if not parts.adjuncts and thing.sort == "wh" and thing.of:
        yield Statement(parts.grounding.mentions(thing)[0], IS_A, Mention(kind_of(thing.of)))
        return
    parts.subject = thing._replace(
        clauses=(), determiner="" if thing.determiner in wordlists.QUANTIFIERS else thing.determiner
    )
    yield from _situated(parts, parts.subject)


def _situated(parts: ClauseParts, subject: Phrase) -> Iterator[Statement]:
    grounding = parts.grounding
    if not parts.adjuncts:
        raise UnclearError("I didn't follow that.")
    places = [each for each in parts.adjuncts if not is_time(each[1])]
    preposition, phrase = chosen = (places or parts.adjuncts)[0]
    parts.adjuncts.remove(chosen)
    if phrase.sort == "wh" and phrase.head in ("why", "how"):
        yield from (Statement(each, IS, Mention(asks="what")) for each in parts.subjects())
        return
    wording = f"be {preposition}".removesuffix("where").strip()
    if preposition in ("like", "than", "of", "as", "to", "") and places and not grounding.asking:
        raise UnclearError("I didn't follow that.")
    if _is_attribute(subject):
        yield from _valued(parts, subject, phrase, wording)
        return
    subjects = parts.subjects()
    is_place = preposition == "where" or preposition in wordlists.PLACE_PREPOSITIONS
    things = (
        parts.places(phrase) if places and (is_place or preposition == "from") else grounding.mentions(phrase)
    )
    if places and is_place and len(things) == 1 and not grounding.asking:
        for outer in [each for each in parts.adjuncts if each[0] == "in" and not is_time(each[1])][:1]:
            parts.adjuncts.remove(outer)  # "on the table in the kitchen"
            grounding.implied += [
                Statement(things[0], IS_IN, each, wording="be in", implied=True)
                for each in parts.places(outer[1])
            ]
    details = parts.details()
    for each, thing in product(subjects, things):
        if not places:
            yield Statement(each, WHEN, thing, details=details, wording=wording)
        elif is_place and not (
            phrase.is_bare
            and phrase.head in ("love", "trouble", "charge", "fire", "time", "vacation", "holiday")
        ):
            yield Statement(each, IS_IN, thing, details=details, wording=wording)
        else:
            yield parts.worded(each, wording, thing)._replace(details=details)


def _quality(parts: ClauseParts, subject: Phrase, quality: Phrase) -> Iterator[Statement]:
    grounding, word = parts.grounding, quality.head
    if subject.is_pronoun("it") and word in wordlists.WEATHER:
        raise UnclearError("I only keep facts about people and things.")
    if _is_attribute(subject) and not parts.adjuncts:
        yield from _valued(parts, subject, quality)
        return
    grounding.wants_pair = word == "married" and not parts.adjuncts
    subjects = parts.subjects()
    wording = "be" if word in ("located", "kept", "stored", "parked", "situated", "placed") else f"be {word}"
    if wording == "be" and parts.adjuncts:
        yield from _situated(parts, subject)
    elif quality.of and word in wordlists.MEASURES:
        amounts = grounding.mentions(
            quality.of._replace(head=quality.of.number, sort="number", number="")
            if word == "old" and quality.of.head == "year"
            else quality.of
        )
        yield from (
            Statement(each, _value_relation(wordlists.MEASURES[word]), amount)
            for each, amount in product(subjects, amounts)
        )
    elif (
        word == "married"
        and len(subjects) == 2
        and not any(each[0] in ("to", "with") for each in parts.adjuncts)
    ):
        yield parts.worded(subjects[0], "be married to", subjects[1])
    elif word not in wordlists.COLOURS and (found := parts.take_complement(wording)):
        preposition, phrase = found
        things = (
            parts.places(phrase)
            if preposition in wordlists.PLACE_PREPOSITIONS
            else grounding.mentions(phrase)
        )
        details = parts.details()
        yield from (
            parts.worded(each, f"{wording} {preposition}", thing)._replace(details=details)
            for each, thing in product(subjects, things)
        )
    elif parts.adjuncts and (word == "born" or (quality.verb and grounding.asking)):
        yield from (
            Statement(each, wording, Mention(), details=parts.details(), wording=wording) for each in subjects
        )
    elif (
        material := word.removesuffix("en") if word in ("wooden", "woolen") else word
    ) in wordlists.MATERIALS:
        yield from (parts.worded(each, "be made of", Mention(material)) for each in subjects)
    else:
        details = parts.details()
        relation = COLOUR if word in wordlists.COLOURS else STATE if word in wordlists.STATES else IS
        name = dictionary.capitalised(word) if word in wordlists.NATIONALITIES else quality.words
        for each in subjects:
            yield Statement(each, relation, Mention(name), details=details)
            is_now_so = not parts.clause.negated and parts.clause.tense != "past"
            for belief in (
                grounding.graph.held(relation, [each.key], [wordlists.ANTONYMS.get(word, "")])
                if is_now_so
                else ()
            ):
                grounding.implied.append(belief.statement._replace(negated=True, implied=True))


def _equating(parts: ClauseParts, subject: Phrase, other: Phrase) -> Iterator[Statement]:
    grounding = parts.grounding
    for one, two in ((subject, other), (other, subject)):
        if (
            _is_attribute(one)
            and (one is subject or one.head not in ("colour", "size"))
            or (
                one is subject
                and one.owner
                and one.head
                and two.sort == "number"
                and one.head not in wordlists.PETS
                and not grounding.is_role(one)
            )
        ):
            return _valued(parts, one, two)
    if other.sort == "wh":
        return _asked(parts, subject, other)
    is_person = subject.is_pronoun("i", "he", "she") or (
        subject.sort == "name" and subject.head.lower() in wordlists.FIRST_NAMES
    )
    if other.owner and (
        grounding.is_role(other)
        or (is_person and other.head and other.head not in wordlists.PETS | {"one", "car", "bike", "boat"})
    ):
        return _in_role(parts, subject, other)
    if (
        subject.owner
        and grounding.is_role(subject)
        and all(is_name(each) for each in other.members or (other,))
    ):
        return _naming(parts, subject, other)
    if len(subject.members) == len(other.members) == 2 and all(
        each.is_bare and grounding.is_role(each) for each in other.members
    ):
        one, two = parts.subjects()[:2]  # "husband and wife"
        roles = [kind_of(each) for each in other.members]
        if all(grounding.graph.relations.of_role(each) for each in roles):
            return iter(
                [grounding.roles.statement(one, roles[0], two), grounding.roles.statement(two, roles[1], one)]
            )
    if other.members:
        return (each for member in other.members for each in _equating(parts, subject, simplified(member)))
    if other.owner:
        return _owned(parts, subject, other)
    if (
        is_name(other)
        and other.head.lower() not in wordlists.NATIONALITIES
        and (subject.head in wordlists.PETS or subject.is_pronoun("he", "she"))
    ):
        return _naming(parts, subject, other)
    return _classifying(parts, subject, other)


def _asked(parts: ClauseParts, subject: Phrase, asked: Phrase) -> Iterator[Statement]:
    """ "Who is Li's sister?", "What colour is it?", "How old is Tom?", "What is Rex?"."""
    grounding, noun = parts.grounding, asked.of.head if asked.of else ""
    if subject.owner and asked.head == "who" and subject.head not in wordlists.PETS:
        yield from _in_role(parts, asked, subject)
        return
    relation = IS_A
    if asked.head == "how":
        relation = _value_relation(wordlists.MEASURES[noun]) if noun in wordlists.MEASURES else IS
    elif noun in wordlists.ATTRIBUTES or noun in ("time", "day", "material"):
        relation = {"time": WHEN, "day": WHEN, "material": MADE_OF}.get(noun) or _value_relation(noun)
    yield from (
        Statement(each, relation, Mention(asks="what" if relation != IS_A else asked.head))
        for each in grounding.mentions(subject, "subject")
    )


def _in_role(parts: ClauseParts, holders: Phrase, role: Phrase) -> Iterator[Statement]:
    grounding = parts.grounding
    assert role.owner
    is_unseen = holders.is_pronoun("this", "these") and not grounding.this
    people = (
        [grounding.named(as_name(Phrase(role.called)))]
        if role.called and (is_unseen or holders.sort == "pronoun")
        else grounding.mentions(holders, "subject")
    )
    for holder, other in product(people, grounding.mentions(role.owner, "person")):
        yield grounding.roles.statement(holder, kind_of(role), other)
        yield from _identified(parts, Mention(owned_name(other.name, kind_of(role))), holder)


def _identified(parts: ClauseParts, unnamed: Mention, name: Mention) -> Iterator[Statement]:
    """What was said of "Wang's sister" holds of Li, once she turns out to be Li."""
    graph = parts.grounding.graph
    if (
        not (parts.grounding.asking or parts.clause.negated)
        and name.is_proper
        and graph.source.spelling(unnamed.key)
    ):
        if graph.best_name(unnamed) == unnamed:
            yield parts.as_is(Statement(unnamed, CALLED, name, wording="be called", implied=True))


def _owned(parts: ClauseParts, subject: Phrase, other: Phrase) -> Iterator[Statement]:
    """ "The mug is mine", "Rex is my dog", "Whose is this?"."""
    grounding = parts.grounding
    assert other.owner
    if other.head == "one":
        other = other._replace(head="", modifiers=())
    kind = Mention(kind_of(other), "" if other.plural else "a", other.plural)
    is_shown = subject.is_pronoun("this", "these") or (subject.is_pronoun("it") and bool(grounding.this))
    if is_shown and other.head and not grounding.asking:
        things = grounding.mentions(other)
        yield from (
            Statement(owner, OWN, thing, wording="have")
            for owner, thing in product(grounding.mentions(other.owner, "person"), things)
            if split_owner(thing.key)[0] in ("", owner.key)
        )
        return
    if grounding.asking and other.head and subject.is_pronoun("it", "this") and not grounding.this:
        subject = (
            other._replace(owner=None, determiner="the")
            if subject.head == "this" or not grounding.was_just_mentioned(kind.key)
            else subject
        )
    things = grounding.mentions(subject, "subject")
    for owner, thing in product(grounding.mentions(other.owner, "person"), things):
        yield Statement(owner, OWN, thing, wording="belong to", swapped=True)
        is_individual = thing.article in ("the", "this") or bool(split_owner(thing.name)[0])
        if not (
            grounding.asking
            or thing.is_proper
            or (is_individual and other.head in ("", *grounding.graph.kinds_of(thing.key)))
        ):
            raise UnclearError("I didn't follow that.")  # "music is my life" gives nobody music
        if other.head and thing.is_proper and not (grounding.asking or parts.clause.negated):
            yield Statement(thing, IS_A, kind._replace(article="a", plural=False))
            yield from _identified(parts, Mention(owned_name(owner.name, kind.name)), thing)


def _classifying(parts: ClauseParts, subject: Phrase, other: Phrase) -> Iterator[Statement]:
    grounding = parts.grounding
    if (
        other.head in wordlists.WEATHER
        and subject.is_pronoun("it")
        or (subject.is_pronoun("it") and is_time(other) and other.sort != "number")
    ):
        raise UnclearError("I only keep facts about people and things.")
    relation = grounding.graph.relations.of_role(wordlists.SAME_ROLE.get(other.head, other.head))
    is_mutual = (
        other.sort == "noun" and relation is not None and grounding.graph.relations[relation[0]].symmetric
    )
    partners = [each for each in parts.adjuncts if each[0] in ("with", "to", "as")]
    grounding.wants_pair = is_mutual and not partners
    subjects = grounding.mentions(subject, "subject")
    if is_mutual and (partners or (other.is_bare and len(subjects) > 1)):
        pairs = (
            product(subjects, grounding.mentions(partners[0][1], "person"))
            if partners
            else combinations(subjects, 2)
        )
        yield from (
            grounding.roles.statement(one, kind_of(other), two)._replace(wording=MUTUAL) for one, two in pairs
        )
    elif other.number and other.head in wordlists.UNITS:
        is_height = other.head in ("foot", "cm", "centimetre", "centimeter") and subject.sort in (
            "pronoun",
            "name",
        )
        yield from (
            Statement(each, _value_relation("height") if is_height else IS, amount)
            for each, amount in product(subjects, grounding.mentions(other))
        )
    elif is_mutual and other.plural and not subjects[0].plural and not subjects[0].asks:
        raise UnclearError("I don't know who else you mean.")
    elif other.head in _FANS and (
        other.of or [word for word in other.modifiers if "ADJ" not in dictionary.lemmas(word)]
    ):
        liked = other.of or Phrase(
            " ".join(word for word in other.modifiers if "ADJ" not in dictionary.lemmas(word))
        )
        yield from (
            Statement(each, LIKE, thing, wording="like")
            for each, thing in product(subjects, grounding.mentions(liked))
        )
    elif (other.head == "same" and partners) or (other.head in ("word", "name", "term") and parts.adjuncts):
        others = grounding.mentions(parts.adjuncts[0][1])
        yield from (
            Statement(each, SYNONYM, thing, wording="be the same as")
            for each, thing in product(subjects, others)
        )
    elif other.head == "same" or (other.head == "thing" and "same" in other.modifiers):
        yield from (
            Statement(one, SYNONYM, two, wording="be the same as") for one, two in combinations(subjects, 2)
        )
    elif other.sort == "number":
        is_alive = (
            subject.sort in ("pronoun", "name")
            or subject.head in wordlists.PETS
            or grounding.is_role(subject)
        )
        yield from (
            Statement(
                each,
                AGE if is_alive and other.head.isdecimal() and int(other.head) < 125 else IS,
                Mention(other.head),
            )
            for each in subjects
        )
    elif (
        is_time(other) and other.determiner != "a" and not subject.is_pronoun("i") and subject.sort != "name"
    ):
        yield from (
            Statement(each, WHEN, thing) for each, thing in product(subjects, grounding.mentions(other))
        )
    elif other.head in wordlists.COLOURS and not other.determiner:
        yield from (Statement(each, COLOUR, Mention(other.words)) for each in subjects)
    elif other.head in wordlists.MATERIALS and other.is_bare:
        yield from (parts.worded(each, "be made of", Mention(other.words)) for each in subjects)
    else:
        is_kind = (
            other.determiner in ("a", "the", "any")
            or other.plural
            or (other.is_bare and (grounding.is_role(other) or "ADJ" not in dictionary.lemmas(other.head)))
        )
        is_verb = (
            other.is_bare
            and not other.plural
            and subject.sort == "pronoun"
            and other.head in wordlists.COMMON_VERBS | {"plan", "deal"}
        )
        is_possessive = parts.clause.clipped and other.is_bare and subject.sort != "pronoun"
        if (
            other.sort == "pronoun"
            or is_verb
            or is_possessive
            or (
                subject.sort == "name"
                and is_name(other)
                and not other.guessed
                and other.head.lower() not in wordlists.NATIONALITIES
                and not grounding.asking
            )
        ):
            raise UnclearError("I didn't follow that.")
        things = grounding.mentions(
            other._replace(determiner="a")
            if other.determiner == "the" and not is_name(other)
            else other._replace(sort="quality")
            if other.guessed and not is_kind
            else other
        )
        details = parts.details()
        for each, thing in product(subjects, things):
            thing = (
                thing._replace(article="" if each.plural else "a", plural=each.plural)
                if other.plural
                else thing
            )
            yield Statement(
                each,
                IS_A if is_kind else IS,
                thing._replace(article="the") if other.determiner == "the" else thing,
                details=details,
            )
        grounding.forget_topics(things)


def _naming(parts: ClauseParts, named: Phrase, name: Phrase) -> Iterator[Statement]:
    """ "My dog is called Rex" gives one thing a name; "a cup is also called a mug" gives a kind a synonym."""
    grounding = parts.grounding
    if (
        named.owner
        and grounding.is_role(named)
        and name.sort not in ("wh", "pronoun")
        and name.determiner != "a"
    ):
        members = tuple(map(_proper, name.members))
        owners = tuple(
            Phrase(sort="entity", entity=each) for each in grounding.mentions(named.owner, "person")
        )
        named = named._replace(
            owner=Phrase("and", "group", members=owners)
        )  # before the name can be taken for "his"
        yield from _in_role(parts, name._replace(members=members) if members else _proper(name), named)
        return
    if named.owner and grounding.is_role(named):
        yield from _in_role(parts, Phrase("who", "wh"), named)
        return
    things = grounding.mentions(named, "subject")
    if name.sort == "wh":
        yield from (Statement(each, CALLED, Mention(asks="what"), wording="be called") for each in things)
        return
    for thing in things:
        if thing.is_proper and named.owner and not grounding.asking:  # it had a name already
            thing = grounding.unnamed(thing)
        is_kind = not (split_owner(thing.name)[0] or thing.article == "the") or name.determiner == "a"
        for each in name.members or (name,):
            if is_kind and not thing.is_proper:
                yield from (
                    Statement(thing, SYNONYM, other, wording="be also called")
                    for other in grounding.mentions(each)
                )
            else:
                relation = (
                    SYNONYM if thing.is_proper or name.members or "also" in parts.clause.adverbs else CALLED
                )
                if name.members and thing.plural:
                    yield from _owned(
                        parts,
                        _proper(each),
                        Phrase(
                            split_owner(thing.name)[1],
                            owner=named.owner
                            or Phrase(sort="entity", entity=Mention(split_owner(thing.name)[0])),
                        ),
                    )
                else:
                    (called,) = grounding.mentions(_proper(each), "person")
                    yield Statement(
                        thing,
                        relation,
                        called,
                        wording="be called" if relation == CALLED else "be also called",
                    )


def _is_attribute(phrase: Phrase) -> bool:
    return bool(phrase.owner and (phrase.head in wordlists.ATTRIBUTES or "favourite" in phrase.modifiers))


def _value_relation(noun: str) -> str:
    return _VALUE_RELATIONS.get(noun, VALUE_PREFIX + noun)


def _valued(parts: ClauseParts, attribute: Phrase, value: Phrase, wording: str = "be") -> Iterator[Statement]:
    """ "My favourite colour is blue", "the capital of France is Paris"."""
    grounding, kind = parts.grounding, kind_of(attribute)
    assert attribute.owner
    if kind in ("name", "first name", "nickname"):
        yield from _naming(parts, attribute.owner, value)
        return
    owners = grounding.mentions(attribute.owner, "subject")
    values = [each._replace(name="") if each.asks else each for each in grounding.mentions(value)]
    for owner, each in product(owners, values):
        if kind == "favourite" or kind == "hobby":
            yield Statement(owner, LIKE, each, wording="like")
        else:
            yield Statement(
                owner,
                _value_relation(kind),
                each._replace(article="a") if kind in _JOBS and each.article != "ing" else each,
                wording=wording,
            )
            if (
                "favourite" in attribute.modifiers
                and not parts.clause.negated
                and parts.clause.tense != "past"
            ):
                grounding.implied.append(Statement(owner, LIKE, each, wording="like", implied=True))
