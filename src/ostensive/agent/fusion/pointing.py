"""Plans for words that need what is shown to be recognised: "I like this", "whose is this?"."""

from dataclasses import replace

from ostensive.agent.fusion import moves, wording
from ostensive.agent.fusion.pending import Shown, Unconfirmed
from ostensive.agent.fusion.plan import Plan, Teaching, Tracks
from ostensive.agent.fusion.scene import RecalledScene, Scene, is_dark, shows_a_thing
from ostensive.agent.fusion.things import Seen
from ostensive.agent.senses import Look
from ostensive.knowledge.claims import key_of, split_owner
from ostensive.knowledge.facts import Reply
from ostensive.language import wordlists


def plan_pointing(tracks: Tracks, plan: Plan, live: Scene | None, earlier: Shown | None) -> Plan:
    """With no scene of its own, "this" is still the last turn's thing."""
    utterance = plan.utterance
    person = moves.person_asked_about(utterance)
    if person and tracks.things.is_taught(person, "object"):
        person = None
    if live and (utterance.asks == "who" or person) and (faces := tracks.people.in_view(live)):
        others = [(face, name) for face, name in faces if name is None or name != plan.speaker]
        plan.look, plan.this = (others or faces)[0]
        plan.shown = Shown({}, plan.this, "answered")
        if plan.this and person:
            is_meant = key_of(plan.this) == key_of(person)
            return plan.instead(wording.identified(plan.this, "face"), ("yes" if is_meant else "no",))
        return plan if plan.this else plan.instead("I don't know this person. Who is it?")

    scene = live or RecalledScene(tracks.sight.senses, earlier.memo if earlier else {})
    wants_action = moves.asks_for_action(utterance)
    if wants_action and not scene.offers("action"):
        return plan.instead("To tell an action, I need a clip of it.")
    if wants_action:
        seen = tracks.things.identify_action(scene)
    elif live is None and earlier:
        seen = Seen(earlier.label, scene.look(next(iter(earlier.memo))))
    else:
        seen = tracks.things.identify(scene, plan.speaker)
    plan.look = seen.look
    if moves.calls_it_otherwise(utterance, seen.label):
        return _offer_to_learn(plan, scene) if live and seen.label is None and shows_a_thing(live) else plan

    about_it = moves.about_this(utterance) if utterance.points else plan.moves
    is_asked = utterance.asks in ("what", "who") or not utterance.points
    is_told = any(utterance.moves[number].intent == "tell" for number in about_it)
    # An answer may be the better of two guesses, but a fact must not be.
    if seen.label is None or (seen.rival and is_told and moves.is_bare(utterance)):
        plan.moves = [number for number in plan.moves if number not in about_it]
        plan.answer = Reply(wording.unknown(seen, is_asked=is_asked))
        memo = scene.memo([seen.look.kind, "action"])
        plan.shown = Shown(memo, None, "assumed", utterance.text, [] if is_asked else about_it, plan.speaker)
        return plan

    plan.this = seen.label
    if wants_action or not utterance.points:
        plan.instead(wording.identified(seen.label, seen.look.kind), answers=(seen.label,))
    elif seen.look.kind == "object":
        _plan_ownership(tracks, plan, seen.label, seen.look, earlier)
        asked = moves.sort_asked_about(utterance)
        if asked and tracks.things.is_taught(asked, "object"):
            plan.otherwise = Reply(wording.identified(seen.label, "object"), answers=["no"])
            is_asked = True
    memo = scene.memo([seen.look.kind])
    resumable = [] if is_asked else plan.moves
    plan.shown = Shown(
        memo, seen.label, "answered" if is_asked else "assumed", utterance.text, resumable, plan.speaker
    )
    return plan


def _offer_to_learn(plan: Plan, scene: Scene) -> Plan:
    """ "I like this kiwi" may name what is held, but "I like this song" does not, so it asks."""
    utterance, (thing, *others) = plan.utterance, moves.things_pointed_at(plan.utterance)
    if not (others or thing.head in wordlists.TIME_NOUNS or is_dark(scene.look("object"))):
        called = wording.called(thing.words, "object", "a")
        naming = f"This is {called}. {utterance.text if moves.claims_ownership(utterance) else ''}"
        plan.offer = Unconfirmed("naming", naming, plan.speaker, scene.memo(["object"]))
        plan.answer = Reply(f"Is what I see {called}?")
    return plan


def _plan_ownership(tracks: Tracks, plan: Plan, label: str, look: Look, earlier: Shown | None) -> None:
    utterance = plan.utterance
    # That this cup is not Wang's does not say that Wang has no cup, which is all that the graph could keep.
    denials = moves.denials_of_ownership(utterance)
    plan.moves = [number for number in plan.moves if number not in denials]
    if moves.claims_ownership(utterance):
        plan.this, plan.is_claimed = split_owner(label)[1], True
        tracks.things.prepare(look)
        if earlier and (denials or utterance.agrees is False) and _only_claimed(tracks, earlier, look):
            plan.resumes = replace(earlier, moves=[])
            plan.teachings = [Teaching(label, look)] if earlier.source == "taught" else []
    elif denials:
        plan.answer = Reply(wording.WHOSE_THEN)


def _only_claimed(tracks: Tracks, earlier: Shown, look: Look) -> bool:
    """The last turn did no more than say whose this very thing is, so "no, it's Li's" takes it back."""
    if not (earlier.lesson and "object" in earlier.memo):
        return False
    said = moves.with_owner_of_this(tracks.conversation.understand(earlier.words))
    before = RecalledScene(tracks.sight.senses, earlier.memo).look("object")
    is_one_claim = moves.claims_ownership(said) and sum(move.intent != "remark" for move in said.moves) == 1
    return is_one_claim and tracks.things.are_one(before, look, strictly=True)
