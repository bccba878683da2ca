"""The knowledge track's verbs: hearing text, listing facts, and renaming or erasing what they are about."""

import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

from ostensive import limits
from ostensive.agent.keeping import fact_of
from ostensive.agent.turn import Turn
from ostensive.errors import InputError, LimitError
from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, key_of, owned_name, renamed, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.facts import Fact, Parse, Reply
from ostensive.knowledge.relations import CALLED, Relation, Relations
from ostensive.language import dictionary, wordlists
from ostensive.language.context import Context
from ostensive.language.understanding import Utterance, derive, sentences_of, understand
from ostensive.store.claims import ClaimStore
from ostensive.store.database import Database

# After this long a silence, pronouns and the last introduction no longer hold.
CONTEXT_SECONDS = 1800


class Conversation:
    """Keeps no state of its own, so any number of them, in any process, can share a memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._store = ClaimStore(database)

    def understand(self, text: str) -> Utterance:
        """What the words do, before anything is looked at or stored."""
        return understand(text, self._relations().verbs())

    def apply(self, utterance: Utterance, speaker: str | None = None, this: str | None = None) -> Reply:
        """Stores and answers, in one transaction. `this` is the label of what is shown."""
        speaker = None if speaker is None else _checked(speaker, "a speaker's name")
        with self._database.writing():
            context = self._context()
            known = speaker and self._store.spelling(key_of(speaker))
            speaker = known if known and not known.islower() else speaker
            with ExitStack() as opened:
                lesson = cache(lambda: opened.enter_context(self._database.lesson("hear")))
                reply = Turn(self._store, self._relations(), context, speaker, this, lesson).take(utterance)
            lesson_id = lesson() if lesson.cache_info().currsize else None
            self._store.save_discourse(lesson_id, context.to_json())
        return replace(reply, lesson=lesson_id)

    def parse(self, text: str) -> list[Parse]:
        """Each sentence's best derivation."""
        verbs, parses = self._relations().verbs(), []
        for sentence in sentences_of(text):
            derivation = derive(sentence, verbs)
            parses.append(
                Parse(
                    sentence.text, derivation and derivation.draw([each.surface for each in sentence.tokens])
                )
            )
        return parses

    def last_speaker(self) -> str | None:
        """Who last introduced themselves, if the conversation is still going."""
        return self._context().speaker

    def facts(
        self,
        subject: str | None = None,
        relation: str | None = None,
        object: str | None = None,
        speaker: str | None = None,
        *,
        history: bool = False,
    ) -> list[Fact]:
        """What is believed, oldest first. With `history`, also what was replaced or overruled."""
        with self._database.reading():
            graph = self._graph()
            subjects, objects = (None if name is None else _keys(name) for name in (subject, object))
            speakers = None if speaker is None else graph.aliases(key_of(speaker))
            if speakers and subjects is None and objects is None:
                subjects = self._store.subjects_spoken_of(speakers)
            relations = None if relation is None else [_relation_named(graph.relations, relation)]
            beliefs = graph.beliefs(relations, subjects, objects, history=history)
        return [fact_of(each) for each in beliefs if speakers is None or _is_said_by(each, speakers)]

    def names(self, claims: int = 500) -> list[str]:
        """The names of people and things in the latest claims, the latest first."""
        names = self._store.recent_names(claims)
        return list(dict.fromkeys(part for name in names for part in split_owner(name) if part))

    def knows(self, name: str) -> bool:
        """Whether any claim is by or about something of this name."""
        with self._database.reading():
            graph = self._graph()
            return any(
                self._store.spelling(each)
                for key in _keys(name)
                if key
                for each in graph.described_by(Mention(key))
            ) or any(self._store.keys_starting(owned_name(key, "")) for key in _keys(name))

    def rename(self, lesson_id: int, old: str, new: str) -> int:
        """Renames an entity in every claim, merging it with `new` if that exists. Gives the number of changes."""
        old, new = dictionary.singular_name(old), dictionary.singular_name(new)
        return self._store.rename(lesson_id, lambda name: renamed(name, old, new))

    def forget(self, name: str) -> int:
        """Erases every claim by, about or mentioning `name`, and gives their number."""
        with self._database.writing():
            graph, keys = self._graph(), _keys(name)
            naming = graph.beliefs([CALLED], keys)
            keys |= {end.key for each in naming for end in (each.statement.subject, each.statement.object)}
            # A person goes with their other names, where a mug leaves the cups.
            people = [key for key in keys if Mention(self._store.spelling(key) or "").is_proper]
            keys |= {alias for key in people for alias in graph.aliases(key)}
            forms = {form for key in keys if key for form in (key, dictionary.plural(key), f"{key}s")}
            is_mentioned_in = _finder(forms)

            def is_named_after(other: str) -> bool:
                # "Li Wei" is not Li.
                parts = [part for part in other.split("'s ") if not part.istitle() or key_of(part) in forms]
                return key_of(other) in forms or is_mentioned_in("'s ".join(parts))

            # Someone's words may have "Tom" or "Mr Baker" for Tom Baker.
            parts = {part + ending for key in people for part in key.split() for ending in ("", "s")}
            return self._store.erase(is_named_after, _finder(forms | parts))

    def relations(self) -> list[Relation]:
        return self._relations().all()

    def define_relation(
        self,
        name: str,
        wordings: Iterable[str] = (),
        *,
        inverse_wordings: Iterable[str] = (),
        roles: Iterable[str] = (),
        inverse_roles: Iterable[str] = (),
        symmetric: bool = False,
        single_valued: bool = False,
        changing: bool = False,
    ) -> Relation:
        """Declares a relation, or adds wordings to one. Wordings are verbs ("mentors"), roles are nouns ("mentor")."""
        name = key_of(_checked(name, "a relation's name"))
        with self._database.lesson("define") as lesson_id:
            relations = self._relations()
            name = _relation_named(relations, name)
            is_new = all(each.name != name for each in relations.all())
            relation = Relation(
                name,
                _base_forms([name] * is_new + _each(wordings)),
                _base_forms(_each(inverse_wordings)),
                tuple(dictionary.singular_name(key_of(each)) for each in _each(roles)),
                tuple(dictionary.singular_name(key_of(each)) for each in _each(inverse_roles)),
                symmetric,
                single_valued or changing,
                changing,
            )
            self._store.declare(lesson_id, relation)
            return self._relations()[name]

    def _relations(self) -> Relations:
        return _with_declared(self._store.declared())

    def _graph(self) -> Graph:
        return Graph(self._store, self._relations(), wordlists.WORD_SENSE)

    def _context(self) -> Context:
        return Context.from_json(self._store.discourse(CONTEXT_SECONDS))


_with_declared = cache(Relations)


def _checked(name: str, what: str) -> str:
    if not isinstance(name, str) or not name.strip() or not " ".join(name.split()).isprintable():
        raise InputError(f"{what} must be some printable text")
    if len(name) > limits.LABEL_CHARACTERS:
        raise LimitError(f"{what} is longer than {limits.LABEL_CHARACTERS} characters")
    return " ".join(name.split())


def _finder(keys: Iterable[str]) -> Callable[[str], bool]:
    """Tells whether a text has any of these as whole words."""
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, keys)) or '$^'})(?![^\W_])")
    return lambda text: bool(text and pattern.search(key_of(text)))


def _each(wordings: Iterable[str]) -> list[str]:
    return [_checked(each, "a wording") for each in ([wordings] if isinstance(wordings, str) else wordings)]


def _keys(name: str) -> set[str]:
    """ "Mug", "mugs" and "the mug" are one thing."""
    key = key_of(name.encode(errors="replace").decode())
    bare = re.sub(r"^(?:the|an?) ", "", key)
    return {key, bare, dictionary.singular_name(bare)}


def _base_forms(wordings: Iterable[str]) -> tuple[str, ...]:
    """ "Is afraid of" is declared as "be afraid of"."""
    forms = []
    for wording in wordings:
        verb, space, rest = key_of(wording).partition(" ")
        lemmas = dictionary.possible_verbs(verb)
        forms.append((verb if verb in lemmas else lemmas[0]) + space + rest)
    return tuple(forms)


def _relation_named(relations: Relations, text: str) -> str:
    """The relation that a name or any of its wordings means: "likes" and "love" are "like"."""
    name = " ".join(
        wordlists.SPELLINGS.get(word, word)
        for word in key_of(text.encode(errors="replace").decode().replace("_", " ")).split()
    )
    if not name or name.startswith("has ") or any(name in (each.name, each.past) for each in relations.all()):
        return name
    (wording,) = _base_forms([name])
    return (relations.worded(wording) or relations.of_role(dictionary.singular(name)) or (wording, False))[0]


def _is_said_by(belief: Belief, speakers: Iterable[str]) -> bool:
    return any(key_of(claim.speaker or "") in speakers for claim in belief.claims)
