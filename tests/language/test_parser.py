"""The search itself: it is optimal, breaks ties as it should, and is bounded."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.language.categories import category
from ostensive.language.grammar import GOALS, binary_rules, unary_rules
from ostensive.language.lexicon.open_class import readings
from ostensive.language.parser import parse
from ostensive.language.understanding import derive, sentences_of

VOCABULARY = """I Wang my the a red mug tea dog sister 's likes like is are does not n't in on with of to and , who what
where whose that called playing play two saw fish blorp yesterday very""".split()  # noqa: SIM905
SENTENCES = ["my sister's dog likes tea", "who does Wang play with", "Wang saw the mug on the table"]


def cheapest_by_exhaustion(words):
    """CKY: every category of every span, with no agenda and no estimate."""
    chart = {}
    for width in range(1, len(words) + 1):
        for start in range(len(words) - width + 1):
            end = start + width
            pending = [(entry.category, entry.cost) for entry in words[start]] if width == 1 else []
            for middle in range(start + 1, end):
                for left, left_cost in chart[start, middle].items():
                    for right, right_cost in chart[middle, end].items():
                        pending += [
                            (rule.result, left_cost + right_cost + rule.cost)
                            for rule in binary_rules(left, right)
                        ]
            cell = chart[start, end] = {}
            while pending:
                kind, cost = pending.pop()
                if kind not in cell or cost < cell[kind]:
                    cell[kind] = cost
                    pending += [(rule.result, cost + rule.cost) for rule in unary_rules(kind, start == 0)]
    return min((cost for kind, cost in chart[0, len(words)].items() if kind in GOALS), default=None)


@st.composite
def near_sentences(draw):
    words = draw(st.sampled_from(SENTENCES)).split()
    words[draw(st.integers(0, len(words) - 1))] = draw(st.sampled_from(VOCABULARY))
    return words


@settings(max_examples=300)
@given(st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=6) | near_sentences())
def test_a_star_finds_the_cost_that_exhaustive_parsing_does(words):
    for sentence in sentences_of(" ".join(words)):
        if lexical := [readings(token) for token in sentence.tokens]:
            found = parse(lexical, max_items=10**6)
            assert (found and found.cost) == cheapest_by_exhaustion(lexical)


def test_a_tie_goes_to_the_longer_dependency():
    """ "With a telescope" costs the same on the noun as on the verb, which is further away."""
    (clause,) = derive(sentences_of("Wang watches the bird with a telescope")[0]).meaning()
    assert [(word, phrase.head) for word, phrase in clause.adjuncts] == [("with", "telescope")]
    assert clause.object.clauses == ()


def test_the_search_gives_up_at_its_budget():
    lexical = [readings(token) for token in sentences_of("Wang likes green tea")[0].tokens]
    assert parse(lexical, max_items=3) is None
    assert parse(lexical, max_items=1000)


def test_categories_group_to_the_left_and_abbreviate_verb_phrases():
    assert category("VP[dcl]/NP") is category(r"(S[dcl]\NP)/NP") is category(r"S[dcl]\NP/NP")
    assert category("S").accepts(category("S[q]"))
    assert not category("S[dcl]").accepts(category("S[q]"))


def test_a_derivation_can_be_printed(agent):
    understood, refused = agent.parse("Wang likes tea. The of and.")
    assert r"(S[dcl]\NP)/NP  word  likes" in understood.tree
    assert refused.tree is None
    assert agent.lessons() == []
