"""Which entities a name can mean, and what kinds of thing an entity is."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from ostensive.knowledge.claims import NAMESAKE, Mention, head_of, key_of, owned_name, split_owner
from ostensive.knowledge.graph import BeliefGraph, ClaimSource
from ostensive.knowledge.relations import CALLED, COLOUR, HAVE, IS, IS_A, MADE_OF, OWN, STATE, Relations


@dataclass(frozen=True)
class WordSense:
    """What any speaker knows of words. It helps to pick answers, and is never a claim."""

    # Names such as "hot dog", which are no kind of their last word.
    compounds: frozenset[str]
    # Words such as "former" and "toy", after which the same holds.
    not_quite: frozenset[str]
    # "Drink", "pet", "colour" and a few more, with their usual members.
    kinds: Mapping[str, frozenset[str]]
    antonyms: Mapping[str, str]
    # "She" or "he", for nouns and first names in lower case.
    genders: Mapping[str, str]


class Graph(BeliefGraph):
    def __init__(self, source: ClaimSource, relations: Relations, words: WordSense) -> None:
        super().__init__(source, relations)
        self.words = words
        self._keys_headed = cache(source.keys_headed)

    def kinds_of(self, key: str) -> set[str]:
        """The entity and all that it is a kind of: "rex", "wang's dog", "dog", "animal"."""
        found: set[str] = set()
        fresh = {key}
        while fresh:
            names = {
                kind for each in fresh for alias in self.aliases(each) for kind in self._kinds_in_name(alias)
            }
            stated = {each.object.key for each in self.held(IS_A, names - found)}
            found |= names
            fresh = (stated | {alias for each in names for alias in self.aliases(each)}) - found
        return found

    def described_by(self, mention: Mention, *, owned: bool = True) -> set[str]:
        """The entities that a name can mean: "the mug" also fits "the red mug" and, if `owned`, "Wang's mug"."""
        found = set(self.aliases(mention.key))
        if mention.is_proper or not mention.name:
            return found | {each.key for each in self.namesakes(mention)}
        owner, kind = split_owner(mention.key)
        modifiers, _, noun = kind.rpartition(" ")
        for wording in {*self.aliases(kind), *(f"{modifiers} {each}".strip() for each in self.aliases(noun))}:
            if owner:
                keys = {
                    key
                    for each in self.aliases(owner)
                    for key in self.source.keys_starting(owned_name(each, ""))
                }
                keys = {key for key in keys if split_owner(key)[0] in self.aliases(owner)}
            else:
                keys = self._keys_headed(head_of(wording), owned)
            found |= {key for key in keys if self._fits(key, wording)}
        return found

    def instances(self, mention: Mention, *, owned: bool = True) -> set[str]:
        """As `described_by`, and whatever is said to be of that kind: "a dog" fits "Rex"."""
        found = self.described_by(mention, owned=owned)
        fresh = set() if mention.is_proper else found
        while fresh:
            members = [each.subject for each in self.held(IS_A, None, fresh)]
            fresh = {key for each in members for key in self.described_by(each)} - found
            found = found | fresh
        return found

    def things_of(self, owner: str, kind: str) -> list[Mention]:
        """The owner's known things of this kind, each as it is best named."""
        named = map(self.source.spelling, sorted(self.described_by(Mention(owned_name(owner, kind)))))
        things = [Mention(name) for name in named if name and split_owner(name)[0]]
        for belief in self.beliefs((OWN, HAVE), [key_of(owner)], self.instances(Mention(kind), owned=False)):
            thing = belief.object
            is_borrowed = belief.position.relation == HAVE and thing.is_individual
            if not (belief.negated or is_borrowed):
                things.append(thing if thing.is_individual else Mention(owned_name(owner, thing.name)))
        return [
            self.best_name(each) for each in {self.identity(thing.key): thing for thing in things}.values()
        ]

    def longer_names(self, key: str) -> list[str]:
        """ "Dr Maria Garcia" for "Maria Garcia" or "Garcia", and "Tom Baker" for "Tom"."""
        keys = {each for each in self._keys_headed(head_of(key)) if each.endswith(f" {key}")}
        names = (self.source.spelling(each) or "" for each in keys | self.source.keys_starting(f"{key} "))
        return [name for name in names if Mention(name).is_proper and not split_owner(name)[0]]

    def best_name(self, mention: Mention) -> Mention:
        """ "Rex" for "Wang's dog", once it has a name."""
        names = self.held(CALLED, [mention.key]) if split_owner(mention.key)[0] else []
        return names[-1].object if names and names[-1].object.article != NAMESAKE else mention

    def namesakes(self, name: Mention) -> list[Mention]:
        """The other things of this name: "Ben's cat", if Ann's dog was called Rex before it."""
        said = [each.statement for each in self.source.find([CALLED], None, [name.key])]
        if not (later := [each.subject.key for each in said if each.object.article == NAMESAKE]):
            return []
        return [each.subject for each in self.held(CALLED, later, [name.key])]

    def _kinds_in_name(self, key: str) -> list[str]:
        kind = split_owner(key)[1]
        found, words = [key, kind], kind.partition(" of ")[0].split()
        for start in range(len(words)):
            found.append(" ".join(words[start:]))
            if found[-1] in self.words.compounds or words[start] in self.words.not_quite:
                break
        return found

    def _fits(self, key: str, kind: str) -> bool:
        """Whether each word of `kind` is in the entity's name or believed of it."""
        in_name = self._kinds_in_name(key)
        if kind in in_name or head_of(kind) not in in_name or " of " in kind:
            return kind in in_name
        if missing := set(kind.split()) - set(split_owner(key)[1].split()):
            qualities = self.beliefs((COLOUR, IS, STATE, MADE_OF), [key])
            missing -= {each.object.key for each in qualities if not each.negated}
        return not missing
