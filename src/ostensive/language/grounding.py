"""Symbol grounding: from a noun phrase to the entities that it means, given who speaks and what is shown."""

from collections.abc import Callable

from ostensive.knowledge.claims import NAMESAKE, Mention, Statement, head_of, key_of, owned_name, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import CALLED, HAVE, IS_A, OWN
from ostensive.knowledge.roles import Roles
from ostensive.language import dictionary, namesakes, replies, wordlists
from ostensive.language.activities import activity_named, one_by_one
from ostensive.language.context import Context
from ostensive.language.meaning import Clause, Phrase
from ostensive.language.phrases import (
    as_name,
    is_belonging,
    is_first_name,
    is_name,
    is_ownable,
    is_person_noun,
    kind_of,
    runs_into_verb,
    simplified,
)
from ostensive.language.replies import NoSpeakerError, UnclearError
from ostensive.language.topics import Position, Topics
from ostensive.language.wording import AGENT, noun_phrase

# Takes in a relative clause about some entities, and gives those of which it holds.
Relative = Callable[[Clause, list[Mention], Position], list[Mention]]
_ARTICLES = {"a": "a", "another": "a", "any": "any"}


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
        relative: Relative,
    ) -> None:
        self.graph, self.roles, self.topics = graph, Roles(graph), Topics(graph, context, speaker)
        self.this, self.asking = this, asking
        self.implied: list[Statement] = []
        # "We are friends" needs a second person, so "we" takes in whoever was just mentioned.
        self.wants_pair = False
        self._speaker, self._relative = speaker, relative
        self._named: set[str] = set()

    def mentions(self, phrase: Phrase, position: Position = "object") -> list[Mention]:
        phrase = self.filled_in(simplified(phrase))
        if phrase.head == "or" and phrase.members and not self.asking:
            raise UnclearError(replies.EITHER)
        found = self._ground(phrase, position)
        for clause in phrase.clauses if phrase.sort != "activity" else ():
            found = self._relative(clause, found, position)
        self.topics.note(phrase, found, position)
        return found

    def filled_in(self, phrase: Phrase) -> Phrase:
        """ "The red one" and "mine" leave out the noun that was just used."""
        things = [
            each
            for each in (*self.topics.in_clause(), *self.topics.recent(turns=1)[:2])
            if not (each.is_proper or each.is_activity or head_of(each.key) in wordlists.TIME_NOUNS)
            if phrase.owner or head_of(each.key) not in wordlists.ATTRIBUTES
        ]
        if phrase.sort != "noun" or phrase.head not in ("one", "ones", "") or phrase.clauses or not things:
            return phrase
        *modifiers, noun = split_owner(things[0].key)[1].partition(" of ")[0].split()
        return phrase._replace(
            head=noun,
            modifiers=phrase.modifiers or tuple(word for word in modifiers if word == "favourite"),
            plural=phrase.head == "ones" or (not phrase.head and things[0].plural),
            determiner=phrase.determiner or ("a" if phrase.head == "one" and not phrase.owner else ""),
        )

    def speaker(self) -> Mention:
        if not self._speaker:
            raise NoSpeakerError
        return Mention(self._speaker)

    def named(self, name: str) -> Mention:
        """A proper name, spelled as it already is in the graph."""
        known = self.graph.source.spelling(key_of(name))
        if self.asking and not known and len(longer := self.graph.longer_names(key_of(name))) == 1:
            return Mention(longer[0])
        if (
            not known and key_of(name).partition(" ")[0] in wordlists.OPENING_NAMES
        ):  # "Tom", just after "Tom Baker"
            full = [
                each
                for each in self.topics.recent()
                if each.is_proper and each.key.startswith(f"{key_of(name)} ")
            ]
            name = full[0].name if len(full) == 1 else name
        return Mention(known if known and not known.islower() else name)

    def is_role(self, phrase: Phrase) -> bool:
        is_noun = phrase.sort != "pronoun"
        return is_noun and (
            is_person_noun(phrase.head) or self.graph.relations.of_role(phrase.head) is not None
        )

    def acquired(self, owner: Mention, thing: Mention) -> Mention:
        """After "I have a dog", the dog is "Wang's dog"."""
        if thing.is_individual or not thing.name or thing.asks or owner.asks:
            return thing
        owned = Mention(owned_name(owner.name, thing.name), plural=thing.plural)
        self.topics.replace(thing, owned)
        return owned

    def naming(self, owner: Mention, kind: str, name: Mention) -> list[Statement]:
        """That `name` is `owner`'s thing of this kind. Only the first such thing is "Wang's dog"."""
        unnamed, thing = Mention(owned_name(owner.name, kind)), Mention(kind, "a")
        others = [
            each for each in self.graph.things_of(owner.name, kind) if each.is_proper and each.key != name.key
        ]
        is_first = not (others or self.asking or unnamed.key in self._named)
        self._named.add(unnamed.key)
        if (bearer := namesakes.bearer(self.graph, owner, kind, name)) != name:
            unnamed, thing = bearer, Mention(split_owner(bearer.name)[1], "a")
            name = name._replace(article=NAMESAKE)
        if is_first or name.article == NAMESAKE:
            return [
                Statement(owner, OWN, thing, wording="have"),
                Statement(unnamed, CALLED, name, wording="be called"),
            ]
        return [
            Statement(owner, OWN, name, wording="own"),
            *([] if self.asking else [Statement(name, IS_A, thing)]),
        ]

    def imply(self, *statements: Statement) -> None:
        self.implied += [each._replace(implied=True) for each in statements]

    def _ground(self, phrase: Phrase, position: Position) -> list[Mention]:
        if phrase.entity:
            return [phrase.entity]
        if phrase.members:
            return [each for member in phrase.members for each in self.mentions(member, position)]
        if phrase.sort == "pronoun":
            return self._pronoun(phrase.head, position)
        if phrase.sort == "wh":
            return [Mention(self._kind_asked(phrase.of) if phrase.of else "", asks=phrase.head)]
        if phrase.sort == "activity":
            doings = [each for clause in phrase.clauses for each in one_by_one(clause)]
            return [activity_named(clause, phrase.determiner, self._within_activity) for clause in doings]
        if phrase.sort in ("number", "time", "quality"):
            return [Mention(phrase.words)]
        if phrase.head in wordlists.VAGUE or phrase.head in wordlists.QUANTIFIERS or not phrase.head:
            if self.asking and phrase.head.startswith(("any", "some")):
                return [Mention(asks="any")]
            raise UnclearError(replies.UNSURE if self.asking else replies.VAGUE)
        if (
            phrase.is_bare
            and phrase.words.lower() in wordlists.FAMILY_NAMES
            and not phrase.plural
            and self._speaker
        ):
            return self._possessed(self.speaker(), phrase)
        if phrase.owner:
            return [
                each
                for owner in self.mentions(phrase.owner, "owner")
                for each in self._possessed(owner, phrase)
            ]
        if phrase.called:
            name = self.named(as_name(Phrase(phrase.called)))
            self.imply(Statement(name, IS_A, Mention(kind_of(phrase), "a")))
            return [name]
        if not (proper := self._name(phrase, position)):
            return [self._noun(phrase, position)]
        return [namesakes.meant(self.graph, proper, self._speaker, self.topics.recent(), asking=self.asking)]

    def _kind_asked(self, noun: Phrase) -> str:
        kind = dictionary.singular_name(kind_of(noun))
        return owned_name(self.mentions(noun.owner, "owner")[0].name, kind) if noun.owner else kind

    def _within_activity(self, phrase: Phrase) -> list[Mention]:
        found = self.mentions(phrase)
        for each in found:
            self.topics.replace(each, None)
        return found

    def _kind(self, phrase: Phrase) -> str:
        parts = " and ".join(map(noun_phrase, self.mentions(phrase.of))) if phrase.of else ""
        return f"{kind_of(phrase)} of {parts}" if parts else kind_of(phrase)

    def _name(self, phrase: Phrase, position: Position) -> Mention | None:
        """The phrase as a proper name, if it is one or is known as one."""
        is_address = phrase.head in wordlists.ADDRESS_ENDINGS and phrase.modifiers and not phrase.determiner
        if is_address and not phrase.plural:  # "salt lake city", "12 oak street"
            return self.named(f"{phrase.number} {as_name(phrase)}".strip())
        is_title = (
            phrase.sort == "noun" and phrase.determiner == "the" and phrase.modifiers
        )  # "the rolling stones"
        if phrase.is_bare or is_title or (phrase.guessed and is_name(phrase)):
            said = dictionary.plural(phrase.words) if phrase.plural else phrase.words
            known = self.graph.source.spelling(key_of(said))
            if known and not phrase.of and (phrase.guessed or Mention(known).is_proper):
                return Mention(known)
            is_likely = (
                phrase.guessed and position != "object" and not (phrase.of or phrase.head.endswith("ies"))
            ) or (position == "owner" and said in wordlists.WORD_NAMES)
            return Mention(as_name(phrase)) if is_likely else None
        if phrase.sort == "name" and phrase.number and position == "place" and not phrase.guessed:
            return Mention(f"{phrase.number} {phrase.words}")  # "42 Baker Street"
        if is_first_name(phrase) and is_name(phrase):
            titles = tuple(word for word in phrase.modifiers if "ADJ" not in dictionary.lemmas(word))
            if any(dictionary.verb_readings(word) and not is_person_noun(word) for word in titles):
                raise UnclearError  # "let Bob ..."
            phrase = phrase._replace(modifiers=titles)  # "little Emma"
        elif not is_name(phrase) or phrase.modifiers:
            return None
        return self.named(self._kind(phrase) if phrase.of else as_name(phrase))._replace(
            article=phrase.determiner
        )

    def _noun(self, phrase: Phrase, position: Position) -> Mention:
        kind, determiner = self._kind(phrase), phrase.determiner
        plural = _is_plural(phrase) or determiner in ("every", "each")
        is_adjective = set(dictionary.lemmas(phrase.head)) == {"ADJ"} and phrase.head not in wordlists.COLOURS
        if is_adjective and phrase.is_bare and position == "object" and not self.asking:
            raise UnclearError  # "I have pregnant"
        if determiner == "another" and position == "place":
            raise UnclearError(replies.VAGUE)
        if phrase.number and (phrase.head in wordlists.UNITS or phrase.head in wordlists.TIME_NOUNS):
            return Mention(f"{phrase.number} {dictionary.plural(kind) if plural else kind}")
        if determiner == "this" and self.this and head_of(kind) in self.graph.kinds_of(self._shown().key):
            return self._shown()
        if determiner in ("the", "this"):
            # "The dog" is the one just spoken of, if there is one. A question looks at them all.
            owned = [each for each in self.topics.recent() if split_owner(each.key)[0] and not self.asking]
            return next(
                (each for each in owned if kind in self.graph.kinds_of(each.key)),
                Mention(kind, "the", plural),
            )
        if position == "subject" and not self.asking and determiner not in ("", "a", "all", "every"):
            raise UnclearError(replies.VAGUE)
        article = _ARTICLES.get(determiner, "")
        return Mention(kind, "" if plural and article == "a" else article, plural, phrase.number)

    def _possessed(self, owner: Mention, phrase: Phrase) -> list[Mention]:
        kind, plural = kind_of(phrase), _is_plural(phrase)
        if owner.asks:
            return [Mention(kind, asks="whose")]
        if runs_into_verb(phrase):
            raise UnclearError
        unnamed = Mention(owned_name(owner.name, kind), plural=plural)
        name = self.named(as_name(Phrase(phrase.called))) if phrase.called else None
        if self.is_role(phrase):
            known = [] if name else self._holders(kind, owner, plural)
            if not known:
                self.imply(self.roles.statement(name or unnamed._replace(number=phrase.number), kind, owner))
            return known or [name or unnamed]
        if name:
            self.imply(*self.naming(owner, kind, name))
            return [namesakes.bearer(self.graph, owner, kind, name)]
        if self.asking:
            return [unnamed]
        known = [each for each in self.graph.things_of(owner.name, kind) if each.article != "the"]
        if len(known) == 1:
            return [known[0]._replace(plural=plural and not known[0].is_proper)]
        if is_belonging(phrase):
            article = "" if plural or dictionary.is_mass_noun(phrase.head) else "a"
            relation = OWN if is_ownable(phrase.head) and not owner.article else HAVE
            self.imply(
                Statement(owner, relation, Mention(kind, article, plural, phrase.number), wording="have")
            )
        return [unnamed]

    def _holders(self, role: str, owner: Mention, plural: bool) -> list[Mention]:
        """Who "my sister" or "my sisters" are, if that can be told."""
        known = [
            self.roles.holder(role, each)._replace(number="")
            for each in self.roles.holders(role, owner, strictly=not self.asking)
        ]
        if self.asking or (plural and (len(known) > 1 or any(each.plural for each in known))):
            return known
        known = [each for each in known if not (plural or each.plural)]
        just_named = [each for recent in self.topics.recent() for each in known if each.key == recent.key]
        return known if len(known) == 1 else just_named[:1]

    def _shown(self, *, plural: bool = False) -> Mention:
        if not self.this:
            raise UnclearError(replies.UNSEEN)
        shown = Mention(dictionary.singular_name(self.this))
        return shown._replace(
            article="" if shown.is_individual else "this", plural=plural or shown.name != self.this
        )

    def _pronoun(self, word: str, position: Position) -> list[Mention]:
        match word:
            case "i":
                return [self.speaker()]
            case "we":
                return [self.speaker(), *self.topics.companions(needed=self.wants_pair)]
            case "you":
                return [Mention(AGENT)]
            case "this" | "these":
                return [self._shown(plural=word == "these")]
            case "self" | "each other":
                found = list(self.topics.subjects.values())
            case _:
                found = self.topics.antecedent(word, position)
        if not found and word in ("it", "they") and self.this:
            return [self._shown(plural=word == "they")]
        if not found:
            raise UnclearError(replies.unresolved(word))
        return found


def _is_plural(phrase: Phrase) -> bool:
    return phrase.plural or (phrase.guessed and dictionary.singular_name(phrase.head) != phrase.head)
