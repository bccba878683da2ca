"""Classes of words that a dictionary of parts of speech does not give. The lists are in `words.toml`."""

import tomllib
from importlib.resources import files

from ostensive.knowledge.entities import WordSense

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))


def words(text: str) -> frozenset[str]:
    """The words of `text`. An underscore joins the words of one item."""
    return frozenset(word.replace("_", " ") for word in text.split())


def _listed(*names: str) -> frozenset[str]:
    return words(" ".join(_LISTS[name] for name in names))


CONTRACTIONS: dict[str, str] = _LISTS["contractions"]
SPELLINGS: dict[str, str] = _LISTS["spellings"]
IDIOMS: dict[str, str] = _LISTS["idioms"]
SAME_ROLE: dict[str, str] = _LISTS["same_role"]
MEASURES: dict[str, str] = _LISTS["measures"]
NUMBERS: dict[str, int] = _LISTS["numbers"]
STATES = words(_LISTS["states"].replace("/", " "))
ANTONYMS = {
    one: other
    for pair in _listed("antonyms", "states")
    for one, other in (pair.split("/"), pair.split("/")[::-1])
}

FILLERS = _listed("fillers")
YES, NO = _listed("yes"), _listed("no")
GREETINGS, THANKS, FAREWELLS = _listed("greetings"), _listed("thanks"), _listed("farewells")
INTERJECTIONS = _listed("interjections", "yes", "no", "greetings", "thanks", "farewells")
OPENING_ONLY = _listed("opening_only")
REACTIONS = _listed("reactions")
NEGATIONS = _listed("negations")
HEDGES = _listed("hedges")
ADVERBS = _listed("adverbs", "negations", "hedges")
LATE_ADVERBS = _listed("late_adverbs")
DEGREES = _listed("degrees")
CONDITIONS = _listed("conditions")
JOKES = _listed("jokes")
PLACE_PREPOSITIONS = _listed("place_prepositions")
PREPOSITIONS = _listed("prepositions", "place_prepositions")
PARTICLES = _listed("particles")
PLACE_ADVERBS = _listed("place_adverbs")
NO_PLACES = _listed("no_places")
TIME_ADVERBS = _listed("time_adverbs")
CALENDAR = _listed("calendar")
TIME_NOUNS = _listed("time_nouns", "calendar")
UNITS = _listed("units")
NAME_OPENINGS, NAME_ENDINGS = _listed("name_openings"), _listed("name_endings")
ADDRESS_ENDINGS = words("city street road avenue")
FAMILY_NAMES = _listed("family_names")
QUANTIFIERS = _listed("quantifiers")
VAGUE = _listed("vague")

COMMON_VERBS = _listed(
    "common_verbs", "saying_verbs", "giving_verbs", "moving_verbs", "placing_verbs", "state_verbs"
)
SAYING_VERBS, GIVING_VERBS = _listed("saying_verbs", "reporting_verbs"), _listed("giving_verbs")
MOVING_VERBS, PLACING_VERBS = _listed("moving_verbs"), _listed("placing_verbs")
GERUND_VERBS, LINKING_VERBS = _listed("gerund_verbs"), _listed("linking_verbs")
URGING_VERBS, WISHING_VERBS = _listed("urging_verbs"), _listed("wishing_verbs")
RESTING_VERBS, STATE_VERBS = _listed("resting_verbs"), _listed("state_verbs")
PHRASAL_VERBS = _listed("phrasal_verbs")
ORDER_VERBS, WHOLE_VERBS = _listed("order_verbs"), _listed("whole_verbs")
ACTIVITY_VERBS = GERUND_VERBS | words("do teach learn watch study")
INFINITIVE_VERBS = _listed("infinitive_verbs")
MARITAL = words("married divorced engaged")
ATTITUDES = _listed("attitudes")
MASS_NOUNS = _listed("mass_nouns", "materials")

COLOURS = _listed("colours")
MATERIALS = _listed("materials")
NATIONALITIES = _listed("nationalities")
ADJECTIVES = _listed("adjectives", "reactions", "colours", "nationalities")
NOUNS = _listed("nouns", "materials", "pets", "attributes", "always_plural")
ALWAYS_PLURAL = _listed("always_plural")
NUMBERED = _listed("numbered")
CONCRETE = _listed("concrete")
PETS = _listed("pets")
ATTRIBUTES = _listed("attributes")
UNOWNABLE = _listed("unownable", "attributes", "time_nouns")
PLURAL_MODIFIERS, STAPLES = _listed("plural_modifiers"), _listed("staples")
AFFILIATIONS, JOBS = _listed("affiliations"), _listed("jobs")
PORTIONS = _listed("portions")
WEATHER = _listed("weather")
PEOPLE = _listed("people", "women", "men")
FIRST_NAMES = _listed("female_names", "male_names", "other_names")
OPENING_NAMES = _listed("female_names", "male_names")
SECOND_NAMES, SURNAMES, WORD_NAMES = _listed("second_names"), _listed("surnames"), _listed("word_names")

WORD_SENSE = WordSense(
    compounds=_listed("compounds"),
    not_quite=_listed("not_quite"),
    kinds={kind: words(members) for kind, members in _LISTS["usual_kinds"].items()}
    | {"colour": COLOURS, "pet": PETS, "language": NATIONALITIES, "being": PEOPLE | PETS},
    antonyms=ANTONYMS,
    genders=dict.fromkeys(_listed("women", "female_names"), "she")
    | dict.fromkeys(_listed("men", "male_names"), "he"),
)
