"""Symbol grounding: from a noun phrase to the entities that it means, given who speaks and what is shown."""

import re
from collections.abc import Callable
from typing import Literal

from ostensive.knowledge.claims import Mention, Statement, head_of, key_of, owned_name, split_owner
from ostensive.knowledge.graph import Graph
from ostensive.knowledge.relations import CALLED, HAVE, IS_A, OWN
from ostensive.knowledge.roles import Roles
from ostensive.language import dictionary, wordlists
from ostensive.language.context import Context
from ostensive.language.meaning import Clause, Phrase
from ostensive.language.wording import AGENT, noun_phrase

Position = Literal["subject", "object", "place", "person"]
# How many turns back "it" and "they" reach; "he" and "she" reach as far as the context does.
_THING_TURNS = 3


class UnclearError(Exception):
    """A clause that cannot be taken as it stands. The message is what to say back."""


class NoSpeakerError(UnclearError):
    def __init__(self) -> None:
        super().__init__("I don't know who is speaking. What is your name?")


def gender_of_word(word: str) -> str:
    return "she" if word in wordlists.FEMALE else "he" if word in wordlists.MALE else ""


def kind_of(phrase: Phrase) -> str:
    """A noun phrase's name without its owner: "red mug"."""
    head = dictionary.singular_name(phrase.head) if phrase.guessed else phrase.head
    return " ".join(
        (*(word for word in phrase.modifiers if word != "own"), wordlists.SAME_ROLE.get(head, head))
    )


def is_ownable(noun: str) -> bool:
    """One has a headache, a nose or an obsession without owning it."""
    is_abstract = re.search(r"(?:[ae]nce|[st]ion|ness|ity|ism|[gmbx]ia|ship|ogy)$", noun) and noun not in (
        "television",
        "playstation",
        "fence",
        "ship",
    )
    return not (noun in wordlists.UNOWNABLE or is_abstract)


def is_name(phrase: Phrase) -> bool:
    return (
        phrase.sort == "name"
        and phrase.determiner in ("", "the")
        and not (phrase.owner or phrase.number)
        and not (phrase.guessed and phrase.determiner)
    )


def as_name(phrase: Phrase) -> str:
    """The words as a proper name, whatever their case was."""
    words = [*phrase.modifiers, dictionary.plural(phrase.head) if phrase.plural else phrase.head]
    return " ".join(
        " ".join(map(dictionary.capitalised, part.split())) if part.islower() else part for part in words
    )


def simplified(phrase: Phrase) -> Phrase:
    """ "A kind of fruit" is "a fruit", and "the name of my dog" is "my dog's name"."""
    inner = phrase.of
    if (
        phrase.is_bare
        and phrase.head in wordlists.PEOPLE
        and phrase.modifiers
        and phrase.modifiers[0].lower() in wordlists.FIRST_NAMES
    ):
        return phrase._replace(
            owner=Phrase(phrase.modifiers[0], "name"), modifiers=phrase.modifiers[1:]
        )  # "Wang friend"
    if phrase.modifiers[-1:] == ("colour",) or (
        phrase.head == "colour" and inner and inner.head in wordlists.COLOURS
    ):
        return Phrase((inner or phrase).head) if (inner or phrase).head in wordlists.COLOURS else phrase
    if inner is None or phrase.sort not in ("noun", "wh"):
        return phrase
    if phrase.sort == "wh":
        return phrase._replace(of=simplified(inner))
    if phrase.head in wordlists.PORTIONS or phrase.head.isdecimal():
        return simplified(
            inner._replace(determiner=phrase.determiner)
            if inner.is_bare and not inner.plural and phrase.determiner == "a"
            else inner
        )
    if (
        (phrase.head in wordlists.PEOPLE and not inner.number)
        or phrase.head in wordlists.ATTRIBUTES
        or (inner.owner and not inner.head)
    ):
        return phrase._replace(owner=inner.owner if inner.owner and not inner.head else inner, of=None)
    return phrase


class Grounding:
    """Grounds one clause. What its phrases take for granted gathers in `implied`."""

    def __init__(
        self,
        graph: Graph,
        context: Context,
        speaker: str | None,
        this: str | None,
        *,
        asking: bool,
        relative: Callable[[Clause, list[Mention], Position], list[Mention]],
    ) -> None:
        """`relative` takes in a relative clause about some entities, and gives those of which it holds."""
        self.graph = graph
        self.roles = Roles(graph, gender_of_word)
        self.asking = asking
        self.implied: list[Statement] = []
        self.this = this
        # "We are friends" needs a second person, so "we" takes in whoever was just mentioned.
        self.wants_pair = False
        self._context = context
        self._speaker = speaker
        self._relative = relative
        self._subjects: dict[str, Mention] = {}
        self._named: set[str] = set()
        self._topics: list[tuple[Position, tuple[Mention, ...], tuple[str, ...]]] = []

    def mentions(self, phrase: Phrase, position: Position = "object") -> list[Mention]:
        phrase = simplified(phrase)
        if phrase.members:
            if phrase.head == "or" and not self.asking:
                raise UnclearError("I can't tell which of those is meant, so I haven't kept it.")
            found = [each for member in phrase.members for each in self.mentions(member, position)]
            self._topics.append((position, tuple(found), ("they", "we")))
            return found
        found = self._ground(phrase, position)
        if phrase.sort != "activity":
            for clause in phrase.clauses:
                found = self._relative(clause, found, position)
        if position == "subject":
            self._subjects |= {each.key: each for each in found}
        if phrase.sort not in ("number", "quality", "time", "wh") and all(each.name for each in found):
            self._note(phrase, found, position)
        return found

    def speaker(self) -> Mention:
        if not self._speaker:
            raise NoSpeakerError
        return Mention(self._speaker)

    def named(self, name: str) -> Mention:
        """A proper name, spelled as it already is in the graph."""
        known = self.graph.source.spelling(key_of(name))
        if self.asking and not known and len(longer := self.graph.longer_names(key_of(name))) == 1:
            return Mention(longer[0])
        return Mention(known if known and not known.islower() else name)

    def is_role(self, phrase: Phrase) -> bool:
        head = wordlists.SAME_ROLE.get(phrase.head, phrase.head)
        return phrase.sort != "pronoun" and (
            re.sub(r"^(?:ex|step|half|great|god)-?", "", head) in wordlists.PEOPLE
            or head in wordlists.PEOPLE
            or bool(self.graph.relations.of_role(head))
        )

    def individual(self, owner: Mention, thing: Mention) -> None:
        """After "I have a dog", "it" is the speaker's dog."""
        if (
            thing.is_proper
            or split_owner(thing.name)[0]
            or thing.article == "the"
            or not thing.name
            or owner.asks
        ):
            return
        owned = Mention(owned_name(owner.name, thing.name), plural=thing.plural)
        self._topics = [
            (place, (owned,) if found == (thing,) else found, words) for place, found, words in self._topics
        ]

    def naming(self, owner: Mention, kind: str, name: Mention) -> list[Statement]:
        """That `name` is `owner`'s thing of this kind. Only the first such thing is "Wang's dog"."""
        unnamed, thing = Mention(owned_name(owner.name, kind)), Mention(kind, "a")
        others = [
            each for each in self.graph.things_of(owner.name, kind) if each.is_proper and each.key != name.key
        ]
        is_first = not (others or self.asking or unnamed.key in self._named)
        self._named.add(unnamed.key)
        if is_first:
            return [
                Statement(owner, OWN, thing, wording="have"),
                Statement(unnamed, CALLED, name, wording="be called"),
            ]
        return [
            Statement(owner, OWN, name, wording="own"),
            *([] if self.asking else [Statement(name, IS_A, thing)]),
        ]

    def unnamed(self, thing: Mention) -> Mention:
        """ "Wang's dog" for Rex, if that is how he was first known."""
        earlier = self.graph.held(CALLED, None, [thing.key])
        return earlier[-1].statement.subject if earlier else thing

    def names_of(self, thing: Mention) -> tuple[str, ...]:
        """The proper names of "Wang's dog", or of Rex himself."""
        owner, kind = split_owner(thing.name)
        things = (
            self.graph.things_of(owner, kind)
            if owner
            else [thing] * bool(self.graph.source.spelling(thing.key))
        )
        return tuple(each.name for each in things if each.is_proper)

    def was_just_mentioned(self, kind: str) -> bool:
        return any(kind in self.graph.kinds_of(topic.mentions[0].key) for topic in self._context.topics[:1])

    def forget_topics(self, mentions: list[Mention]) -> None:
        """In "Li is a nurse", the nurse is no second person for "she" to mean."""
        self._topics = [
            topic for topic in self._topics if topic[0] == "subject" or list(topic[1]) != mentions
        ]

    def introduce(self, answers: list[Mention]) -> None:
        """Makes the entities that answered a question the topics."""
        self._topics.clear()
        self._note(Phrase(), answers, "subject")
        self.remember()

    def remember(self) -> None:
        """Makes the clause's entities the topics, its subject foremost and places last."""
        order = {"place": 0, "object": 1, "person": 1, "subject": 2}
        for _, found, pronouns in sorted(self._topics, key=lambda topic: order[topic[0]]):
            self._context.mention(found, pronouns)

    def _ground(self, phrase: Phrase, position: Position) -> list[Mention]:
        if phrase.entity:
            return [phrase.entity]
        if phrase.sort == "pronoun":
            return self._pronoun(phrase.head, position)
        if phrase.sort == "wh":
            return [Mention(kind_of(phrase.of) if phrase.of else "", asks=phrase.head)]
        if phrase.sort == "activity":
            return [self._activity(clause, phrase.determiner) for clause in phrase.clauses]
        if phrase.head in ("one", "ones", "") or (
            phrase.sort == "number" and phrase.determiner == "counting"
        ):
            phrase = self._filled_in(phrase)
        if phrase.sort in ("number", "time") or (phrase.sort == "quality" and not phrase.owner):
            return [Mention(phrase.words)]
        if phrase.head in wordlists.VAGUE or phrase.head in wordlists.QUANTIFIERS or not phrase.head:
            if self.asking and phrase.head.startswith(("any", "some")):
                return [Mention(asks="any")]
            raise UnclearError(
                "That is too vague for me to keep." if not self.asking else "I'm not sure what you mean."
            )
        if phrase.owner:
            owners = self.mentions(phrase.owner, "person")
            return [each for owner in owners for each in self._possessed(owner, phrase)]
        if (
            phrase.number
            and phrase.sort == "name"
            and not (phrase.guessed or phrase.plural)
            and position == "place"
        ):
            return [Mention(f"{phrase.number} {phrase.words}")]  # "42 Baker Street"
        if phrase.called:
            name = self.named(as_name(Phrase(phrase.called)))
            self.implied.append(Statement(name, IS_A, Mention(kind_of(phrase), "a"), implied=True))
            return [name]
        return self._noun(phrase, position)

    def _filled_in(self, phrase: Phrase) -> Phrase:
        """ "The red one", "mine" and "I have two" leave out the noun that was just used."""
        things = [
            each
            for each in self._context.topics[:2]
            if self._context.turn - each.turn <= 1 and not each.mentions[0].is_proper
        ]
        if not things or things[0].mentions[0].article in ("to", "ing"):
            return phrase._replace(head="", sort="noun")
        noun = head_of(things[0].mentions[0].key)
        if phrase.sort == "number":
            return Phrase(noun, number=phrase.head, plural=True)
        return phrase._replace(
            head=noun,
            plural=phrase.head == "ones",
            determiner=phrase.determiner or "a" * (phrase.head == "one" and not phrase.owner),
        )

    def _noun(self, phrase: Phrase, position: Position) -> list[Mention]:
        kind = kind_of(phrase)
        if phrase.of:
            kind = f"{kind} of {' and '.join(noun_phrase(each) for each in self.mentions(phrase.of))}"
        known = self.graph.source.spelling(key_of(phrase.words))
        if (
            phrase.is_bare
            and phrase.plural
            and (pet := self.graph.source.spelling(key_of(dictionary.plural(kind))))
            and pet.istitle()
        ):
            return [Mention(pet)]  # "Whiskers"
        if phrase.guessed and is_name(phrase) and not phrase.of:
            if known or (position != "object" and not phrase.head.endswith("ies")):
                return [Mention(known) if known else Mention(as_name(phrase))]
        elif is_name(phrase) and (
            not phrase.modifiers or (phrase.head.lower() in wordlists.FIRST_NAMES and not phrase.determiner)
        ):
            phrase = phrase._replace(
                modifiers=tuple(word for word in phrase.modifiers if "ADJ" not in dictionary.lemmas(word))
            )  # "little Emma"
            name = self.named(kind if phrase.of else as_name(phrase)).name
            return [Mention(name, phrase.determiner)]
        plural = phrase.plural or (phrase.guessed and kind != phrase.words and not phrase.of)
        if phrase.number and (
            phrase.head in wordlists.UNITS
            or phrase.head in wordlists.TIME_NOUNS
            or phrase.head in wordlists.CALENDAR
        ):
            return [Mention(f"{phrase.number} {dictionary.plural(kind) if plural else kind}")]
        if (
            phrase.determiner == "this"
            and self.this
            and phrase.head.lower() in self.graph.kinds_of(key_of(dictionary.singular_name(self.this)))
        ):
            return self._pronoun("this", position)
        if phrase.determiner in ("the", "this"):
            return [self._definite(kind, plural)]
        if phrase.is_bare and known and not (known.islower() or plural):
            return [Mention(known)]
        if (
            position == "subject"
            and not self.asking
            and phrase.determiner not in ("", "a", "all", "every", "any")
        ):
            raise UnclearError("That is too vague for me to keep.")
        article = {"a": "a", "another": "a", "any": "any"}.get(phrase.determiner, "")
        if phrase.determiner in ("every", "each"):
            plural = True
        return [Mention(kind, "" if plural and article == "a" else article, plural, phrase.number)]

    def _definite(self, kind: str, plural: bool) -> Mention:
        """ "The dog" is the one just spoken of, if there is one."""
        for topic in self._context.topics:
            thing = topic.mentions[0]
            is_recent = self._context.turn - topic.turn <= _THING_TURNS
            if (
                is_recent
                and not self.asking
                and split_owner(thing.key)[0]
                and kind in self.graph.kinds_of(thing.key)
            ):
                return thing
        return Mention(kind, "the", plural)

    def _possessed(self, owner: Mention, phrase: Phrase) -> list[Mention]:
        kind = kind_of(phrase)
        if owner.asks:
            return [Mention(kind, asks="whose")]
        unnamed = Mention(
            owned_name(owner.name, kind), plural=phrase.plural or kind != phrase.words and phrase.guessed
        )
        name = self.named(as_name(Phrase(phrase.called))) if phrase.called else None
        if self.is_role(phrase):
            known = [self.roles.holder(kind, each) for each in self.roles.holders(kind, owner)]
            recent = [
                each for topic in self._context.topics for each in known if each.key == topic.mentions[0].key
            ]
            if known and not name and (len(known) == 1 or phrase.plural or self.asking or recent):
                if not phrase.plural or len(known) > 1 or self.asking or known[0].plural:
                    return recent[:1] if recent and not (phrase.plural or self.asking) else known
            self.implied.append(
                self.roles.statement(name or unnamed._replace(number=phrase.number), kind, owner)._replace(
                    implied=True
                )
            )
            return [name or unnamed]
        thing = Mention(
            kind,
            "" if unnamed.plural or dictionary.is_mass_noun(phrase.head) else "a",
            unnamed.plural,
            phrase.number,
        )
        if name:
            self.implied += [each._replace(implied=True) for each in self.naming(owner, kind, name)]
            return [name]
        if self.asking:
            return [unnamed]
        known = [each for each in self.graph.things_of(owner.name, kind) if each.article != "the"]
        if len(known) == 1:
            return [known[0]._replace(plural=unnamed.plural and not known[0].is_proper)]
        if not (
            phrase.head in wordlists.ATTRIBUTES
            or phrase.head in wordlists.TIME_NOUNS
            or "favourite" in phrase.modifiers
        ):
            relation = OWN if is_ownable(phrase.head) and not owner.article else HAVE
            self.implied.append(Statement(owner, relation, thing, wording="have", implied=True))
        return [unnamed]

    def _activity(self, clause: Clause, marker: str) -> Mention:
        """ "playing chess with Li", or after "want" and its like, "play chess with Li"."""
        thing = clause.object
        if clause.verb == "go" and thing and thing.sort == "activity" and marker != "to":
            return self._activity(thing.clauses[0], marker)
        if clause.content or clause.negated or clause.modal:
            raise UnclearError("That is too involved for me; can you say it more simply?")
        verb = clause.verb if marker == "to" else dictionary.inflect(clause.verb, "VBG")
        if thing and thing.sort == "wh":
            return Mention("" if clause.verb == "do" else verb, asks="doing")
        words, noted = [verb], len(self._topics)
        for preposition, phrase in (("", clause.recipient), ("", thing), *clause.adjuncts):
            if phrase and phrase.sort == "wh":
                return Mention(" ".join(words), asks="doing")
            if phrase:
                named = (
                    " and ".join(noun_phrase(each) for each in self.mentions(phrase))
                    if phrase.head or phrase.clauses
                    else ""
                )
                words += [preposition if preposition != "where" else "", named]
        del self._topics[noted:]
        return Mention(" ".join(filter(None, words)), marker or "ing")

    def _pronoun(self, word: str, position: Position) -> list[Mention]:
        if word == "i":
            return [self.speaker()]
        if word == "you":
            return [Mention(AGENT)]
        if word in ("this", "these"):
            if not self.this:
                raise UnclearError("I can't see what you mean. Show it to me, or name it.")
            name = dictionary.singular_name(self.this)
            is_kind = not (Mention(name).is_proper or split_owner(name)[0])
            return [Mention(name, "this" if is_kind else "", word == "these" or name != self.this)]
        if word in ("self", "each other"):
            return list(self._subjects.values())
        if word == "we":
            return self._we()
        if found := self._antecedent(word, position):
            return found
        if word in ("it", "they") and self.this:
            return self._pronoun("this", position)
        raise UnclearError(
            f'I don\'t know {"what" if word in ("it", "there", "") else "who"} "{word}" refers to.'
        )

    def _we(self) -> list[Mention]:
        speaker = self.speaker()
        for topic in self._context.topics:
            keys = [each.key for each in topic.mentions]
            if "we" in topic.pronouns and speaker.key in keys:
                return list(topic.mentions)
        people = [
            each.mentions[0]
            for each in self._context.topics[:2]
            if "she" in each.pronouns and self._context.turn - each.turn <= 1
        ]
        partners = self.graph.beliefs(("spouse", "partner"), [speaker.key], [each.key for each in people])
        return [
            speaker,
            *(people[:1] if self.wants_pair else [each.statement.object for each in partners[:1]]),
        ]

    def _antecedent(self, word: str, position: Position) -> list[Mention]:
        """The most prominent topic that the pronoun fits. "Him" is never the clause's own subject."""
        here = [
            (found, pronouns, self._context.turn)
            for _, found, pronouns in self._topics
            if position == "person" or word in ("he", "she")
        ]
        speaker = key_of(self._speaker or "")
        for found, pronouns, turn in (*here, *self._context.topics):
            keys = {each.key for each in found}
            is_stale = word not in ("he", "she") and self._context.turn - turn > _THING_TURNS
            if (
                word not in pronouns
                or is_stale
                or speaker in keys
                or (position not in ("person", "subject") and keys & self._subjects.keys())
            ):
                continue
            if word in ("he", "she") and self.roles.gender(found[0]) not in ("", word):
                continue
            return [each._replace(article="the") if each.article == "a" else each for each in found]
        people = [
            topic.mentions[0]
            for topic in self._context.topics[:3]
            if "he" in topic.pronouns and topic.turn >= self._context.turn - 2
        ]
        pair = [each for each in people if each.key != speaker]
        return pair if word == "they" and len(pair) == 2 else []

    def _note(self, phrase: Phrase, found: list[Mention], position: Position) -> None:
        first = found[0] if found else Mention(asks="any")
        noun = head_of(first.key)
        if first.asks or first.name == AGENT or phrase.is_pronoun("i"):
            return
        pronouns: tuple[str, ...]
        if len(found) > 1 or first.plural:
            pronouns = ("they", "we")
        elif noun in wordlists.PETS or phrase.head in wordlists.PETS:
            pronouns = ("he", "she", "it")
        elif (
            noun in wordlists.PEOPLE
            or noun in wordlists.FIRST_NAMES
            or self.is_role(phrase)
            or phrase.is_pronoun("he", "she")
        ):
            pronouns = ("he", "she")
        elif first.is_proper and position != "place" and not split_owner(first.name)[0]:
            pronouns = ("he", "she", "it")
        else:
            pronouns = ("it", "there") if position == "place" else ("it",)
        self._topics.append((position, tuple(found), pronouns))
