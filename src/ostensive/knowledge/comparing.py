"""Whether one value rules out another. Rome rules out Oslo, but says nothing for or against Italy."""

from ostensive.knowledge.claims import Mention, head_of, split_owner
from ostensive.knowledge.entities import WordSense

_INDOORS = ("room", "container")


def are_rival_places(words: WordSense, one: Mention, other: Mention) -> bool:
    """Neither could well lie inside the other."""
    scales = {_scale(words, one), _scale(words, other)}
    if "building" in scales:
        return scales.isdisjoint((*_INDOORS, "named", "country", "region"))
    return "region" not in scales and (len(scales) == 1 or scales == {"room", ""})


def are_rival_times(words: WordSense, one: Mention, other: Mention) -> bool:
    """Both give a weekday, a month or a number."""

    def units(time: Mention) -> set[str]:
        parts = {word.removesuffix("s") for word in time.key.split()}
        named = {unit for unit in ("weekday", "month") if parts & words.kinds[unit]}
        return named or {"number" for word in parts if word[:1].isdigit()}

    return bool(units(one) & units(other))


def narrows(known: Mention, asked: Mention) -> bool:
    """ "Dark blue" is blue, and "the 3rd of June" is in June."""
    return set(asked.key.split()) - {"of"} <= set(known.key.split())


def _scale(words: WordSense, place: Mention) -> str:
    noun = head_of(place.key)
    listed = next((each for each in (*_INDOORS, "country", "region") if noun in words.kinds[each]), "")
    if listed or split_owner(place.name)[1][:1].isupper():
        return listed or "named"
    return "building" if noun in words.kinds["building"] else ""
