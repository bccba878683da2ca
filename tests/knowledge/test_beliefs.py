"""Claims, evidence and the rules of conflict."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive import Agent


def triples(facts):
    return [(each.subject, each.relation, each.object) for each in facts]


def tell(agent, *turns):
    return [agent.hear(text, speaker=speaker) for speaker, text in (turn.split(": ") for turn in turns)][-1]


def test_singular_plural_and_article_are_one_thing_with_evidence_for_each(agent):
    tell(agent, "Li: Tom likes mugs", "Ann: tom likes the mug", "Bob: Tom likes Mug")
    (fact,) = agent.facts(object="The mugs")
    assert [(each.speaker, each.words) for each in fact.evidence] == [
        ("Li", "Tom likes mugs"),
        ("Ann", "tom likes the mug"),
        ("Bob", "Tom likes Mug"),
    ]


def test_a_later_word_replaces_a_single_value_and_the_history_keeps_it(agent):
    tell(agent, "Li: I live in Rome", "Li: I live in Oslo")
    (fact,) = agent.facts()
    assert (fact.object, triples(fact.overruled)) == ("Oslo", [("Li", "live in", "Rome")])
    assert [(each.object, each.believed) for each in agent.facts(history=True)] == [
        ("Rome", False),
        ("Oslo", True),
    ]
    assert agent.hear("Who lives in Rome?").answers == []
    assert agent.hear("Where did Li live before?").answers == ["Rome"]


def test_other_relations_hold_several_values(agent):
    assert tell(agent, "Li: I like tea", "Li: I like coffee", "Li: What do I like?").answers == [
        "tea",
        "coffee",
    ]


def test_the_first_person_outranks_a_majority(agent):
    reply = tell(agent, "Li: I live in Rome", "Ann: Li lives in Oslo", "Bob: Li lives in Oslo")
    assert "I still believe" in reply.text
    assert [(each.believed, each.lost_to) for each in reply.facts] == [(False, "the first person")]
    assert agent.hear("Where does Li live?").answers == ["Rome"]


def test_the_majority_outranks_a_friend_and_repeating_oneself_is_no_majority(agent):
    tell(agent, "Li: Tom is my friend", "Ann: Li likes tea", "Bob: Li likes tea", *["Tom: Li hates tea"] * 3)
    assert agent.hear("Does Li like tea?").answers == ["yes"]
    assert agent.hear("Who told you that?").answers == ["Ann", "Bob"]


def test_a_friend_outranks_a_later_stranger(agent):
    tell(agent, "Li: Tom is my friend", "Tom: Li likes tea", "Ann: Li doesn't like tea")
    (fact,) = agent.facts(relation="likes")
    assert (fact.negated, fact.overruled[0].lost_to) == (False, "a friend")


def test_who_changes_their_word_changes_the_majority(agent):
    tell(agent, "Ann: Li is 30", "Bob: Li is 30", "Tom: Li is 31", "Ann: Li is 31")
    assert agent.hear("How old is Li?").answers == ["31"]


def test_a_changing_state_follows_the_latest_report(agent):
    tell(agent, "Li: I am in the lab", "Ann: Li is in the lab", "Bob: Li went to the garden")
    assert agent.hear("Where is Li?").answers == ["garden"]
    tell(agent, "Ann: Li is not in the garden")
    assert agent.hear("Where is Li?").answers == []


def test_marriage_is_exclusive_from_both_sides(agent):
    tell(agent, "Tom: Ann is my wife", "Tom: I am married to Sue")
    assert agent.hear("Who is Ann married to?").answers == []
    assert agent.hear("Who is Sue's husband?").answers == ["Tom"]


def test_two_peoples_wallets_are_two_things_of_one_kind(agent):
    tell(agent, "Li: My wallet is red", "Tom: My wallet is black")
    assert tell(agent, "Li: What colour is my wallet?").answers == ["red"]
    assert agent.hear("Who owns a wallet?").answers == ["Li", "Tom"]


def test_facts_are_filtered(agent):
    tell(agent, "Li: I like tea", "Tom: Li is my friend", "Tom: I own a bike")
    assert triples(agent.facts(subject="tom")) == [("Tom", "friend", "Li"), ("Tom", "own", "bike")]
    assert triples(agent.facts(relation="belongs to")) == [("Tom", "own", "bike")]
    assert triples(agent.facts(speaker="Li")) == [("Li", "like", "tea")]
    assert agent.facts(speaker="Nobody") == agent.facts(subject="") == agent.facts(relation="' OR 1=1") == []


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(*map(st.sampled_from, (["Li", "Ann", "Bob"], ["lives", "doesn't live"], ["Rome", "Oslo"]))),
        min_size=1,
        max_size=7,
    )
)
def test_no_claim_is_dropped_and_beliefs_never_contradict(tmp_path_factory, turns):
    with Agent(tmp_path_factory.mktemp("memory")) as agent:
        for speaker, verb, city in turns:
            agent.hear(f"Li {verb} in {city}", speaker=speaker)
        assert sum(len(each.evidence) for each in agent.facts(history=True)) == len(turns)
        believed = agent.facts()
        assert sum(not each.negated for each in believed) <= 1
        assert len({each.object for each in believed}) == len(believed) > 0
