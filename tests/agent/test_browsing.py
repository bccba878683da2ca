import pytest

from ostensive import LimitError

TOLD = [
    ("Ada", "I lived in Rome"),
    ("Ada", "Li is my friend"),
    ("Li", "I am a friend of Émile"),
    ("Li", "I don't like cats"),
    ("Wang", "I visited Paris with Li"),
    ("Wang", "My mug is red"),
    ("Wang", "The keys are in the drawer"),
    ("Wang", "The keys are on the table"),
    ("Ada", "I sing"),
]


@pytest.fixture
def told(agent):
    for speaker, words in TOLD:
        assert agent.hear(words, speaker=speaker).facts
    return agent


def test_without_words_it_gives_each_believed_fact_once_newest_first(told):
    def gist(fact):
        return fact.evidence[-1].lesson, fact.relation

    found = told.search()
    assert sorted(map(gist, found)) == sorted(map(gist, told.facts()))
    assert [fact.words for fact in told.search(count=2)] == ["I sing", "The keys are on the table"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("ÉMILE", ["I am a friend of Émile"]),
        ("li likes cats", ["I don't like cats"]),
        ("wang paris", ["I visited Paris with Li"]),
        ("drawer", []),
        ("%", []),
        ("\ud800", []),
    ],
)
def test_a_fact_must_hold_every_word(told, words, said):
    assert [fact.words for fact in told.search(words)] == said


def test_a_long_search_is_refused(agent):
    with pytest.raises(LimitError):
        agent.search("a " * 200)
