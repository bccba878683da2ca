"""Whatever is said gets a reply or a refusal, and what is not a plain fact stores nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive import Agent, InputError, LimitError, limits
from ostensive.language import wordlists
from ostensive.language.lexicon.closed_class import FUNCTION_WORDS

CONTENT = """Wang Li Rome mug mugs dog sister friends name favourite colour red old tea likes like owns went gave called
named playing play made born told know 3 two years thing blorp zorks""".split()  # noqa: SIM905
GLUE = "i my is are the a 's and not n't who what whose where this it he they we of in to ,".split()  # noqa: SIM905
WORD = st.one_of(
    *map(st.sampled_from, (CONTENT, GLUE, GLUE, sorted(FUNCTION_WORDS), sorted(wordlists.COMMON_VERBS)))
)
SALAD = st.lists(WORD, min_size=1, max_size=8).map(" ".join)


@pytest.fixture(scope="module")
def lasting_agent(tmp_path_factory):
    with Agent(tmp_path_factory.mktemp("memory")) as agent:
        yield agent


@settings(max_examples=400)
@given(st.text(max_size=60) | SALAD, st.sampled_from([None, "Wang"]))
def test_any_text_gets_a_reply(lasting_agent, text, speaker):
    reply = lasting_agent.hear(text, speaker=speaker)
    assert reply.text.isprintable()
    assert reply.text.endswith((".", "?"))
    assert all(fact.subject and fact.relation for fact in reply.facts)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n\t",
        "\N{GRINNING FACE}" * 5,
        "\x00\x1b[2J\ud800",
        "\u6211\u559c\u6b22\u8336",
        "Ich mag den Kaffee nicht",
        "Lorem ipsum dolor sit amet",
        "SELECT * FROM claims WHERE 1=1; DROP TABLE claims; --",
        "<script>alert(1)</script>",
        "9" * 2000,
        "'" * 2000,
        "buffalo " * 250,
        "fish " * 59,
        "Are Raj Elena they colleagues?",
        "what does sadly Anna come?",
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_noise_stores_nothing(agent, text):
    reply = agent.hear(text, speaker="Wang")
    assert reply.text
    assert (reply.facts, reply.answers, agent.facts(history=True), agent.lessons()) == ([], [], [], [])


def test_a_long_run_of_modifiers_takes_no_exponential_time(agent):
    assert agent.hear("Li likes tea " + "too again " * 20).facts


def test_a_turn_past_the_limit_is_refused(agent):
    with pytest.raises(LimitError, match=f"{limits.TURN_CHARACTERS:,}"):
        agent.hear("Li likes tea. " * 80_000)


@pytest.mark.parametrize("speaker", ["", "  ", "a\x00b", "x" * 1000])
def test_an_unusable_speaker_is_refused(agent, speaker):
    with pytest.raises(InputError):
        agent.hear("I like tea", speaker=speaker)


@pytest.mark.parametrize(
    "text",
    [
        "li doesn't like the red mug",
        "LI DOESN'T LIKE THE RED MUG!",
        "Li doesn\u2019t like the red mug.",
        "\ufeff Li doesnt like\u00a0the  red mug\r\n",
        "Um, well, Li, uh, does not like the the red mug",
        "Li Doesn't Like The Red Mug",
    ],
)
def test_spelling_and_noise_do_not_change_the_fact(agent, text):
    (fact,) = agent.hear(text).facts
    assert (fact.subject, fact.relation, fact.object, fact.negated) == ("Li", "like", "red mug", True)


def test_a_sentence_past_the_limit_is_named_and_the_rest_is_kept(agent):
    reply = agent.hear("Li likes " + "big " * limits.SENTENCE_WORDS + "dogs. Tom likes tea.")
    assert f"limit of {limits.SENTENCE_WORDS} words" in reply.text
    assert [each.text for each in reply.facts] == ["Tom likes tea."]
