"""Plans for words that name what is shown: "this is my cup", "no, that's a pear", "this is Li"."""

from collections.abc import Sequence

from ostensive.agent.fusion import moves, wording
from ostensive.agent.fusion.pending import Shown
from ostensive.agent.fusion.plan import Plan, Teaching, Tracks
from ostensive.agent.fusion.scene import RecalledScene, Scene, holds_something, is_dark
from ostensive.agent.sight import check_label
from ostensive.knowledge.claims import key_of
from ostensive.knowledge.facts import Reply
from ostensive.language.understanding import Naming, Utterance


def namings_of_shown(
    tracks: Tracks, utterance: Utterance, scene: Scene | None, earlier: Shown | None
) -> list[Naming]:
    """ "It's a dog" and "a dog" name what is shown only in reply to a question about it, or to put it right."""

    def is_of_shown(naming: Naming) -> bool:
        if naming.negated and naming.owner:
            return False  # "That's not my cup" leaves it a cup.
        if naming.pointer == "this" or (earlier and (earlier.label is None or earlier.source == "answered")):
            return True
        if naming.sort == "person" or not (utterance.agrees is False or naming.negated):
            return False
        if earlier:
            return True
        is_of_scene = scene is not None and naming.pointer == "it" and scene.offers("object")
        return bool(is_of_scene and scene and tracks.sight.recognize(scene.look("object")).label)

    return list(filter(is_of_shown, utterance.namings))


def plan_naming(
    tracks: Tracks, plan: Plan, namings: Sequence[Naming], live: Scene | None, earlier: Shown | None
) -> Plan:
    utterance = plan.utterance
    is_retort = earlier is not None and earlier.label is not None and earlier.source == "answered"
    correcting = utterance.agrees is False or any(
        each.negated or (is_retort and each.pointer != "this") for each in namings
    )
    scene, earlier = _meant(
        tracks, live, earlier, any(each.pointer == "this" for each in namings), correcting
    )
    name = next((each for each in namings if not each.negated), None)
    plan.moves = [number for number in plan.moves if moves.adds_to_naming(utterance, number)]
    if name and name.sort == "person" and _is_introduction(tracks, plan, name.name, scene, correcting):
        return plan
    kind = "action" if scene.offers("action") and (name or namings[0]).sort == "action" else "object"
    if not scene.offers(kind):
        return plan.instead(wording.CANNOT_SEE)

    if is_dark(scene.look(kind)):
        return plan.instead(wording.DARK)
    look = plan.look = tracks.things.prepare(scene.look(kind))
    denied = [check_label(each.name) for each in namings if each.negated]
    plan.teachings = [
        Teaching(label, look, negated=True) for label in denied if tracks.things.is_taught(label, kind)
    ]
    if name is None:
        plan.instead(wording.WHAT_THEN)
    else:
        known = tracks.things.already_called(look, name.name)
        plan.this = known or check_label(name.name)
        plan.teachings += [] if known else [Teaching(plan.this, look, correcting=correcting)]
        plan.is_claimed = moves.claims_ownership(utterance)
    if earlier and (
        earlier.label is None or (correcting and _is_overturned(earlier.label, plan.this, denied))
    ):
        plan.resumes = earlier
    others = [number for number in plan.moves if not moves.names_this(utterance, number)]
    plan.shown = Shown(scene.memo([kind]), plan.this, "taught", utterance.text, others, plan.speaker)
    return plan


def _is_overturned(old: str, new: str | None, denied: Sequence[str]) -> bool:
    return key_of(new) != key_of(old) if new else key_of(old) in map(key_of, denied)


def _meant(
    tracks: Tracks, live: Scene | None, earlier: Shown | None, by_pointing: bool, correcting: bool
) -> tuple[Scene, Shown | None]:
    """The scene that a naming is about, and the last turn if that was about the same thing."""
    recalled = RecalledScene(tracks.sight.senses, earlier.memo if earlier else {})
    if live is None or (earlier and earlier.memo and not by_pointing):
        return recalled, earlier
    if (
        earlier
        and (earlier.label is None or correcting)
        and recalled.offers("object")
        and live.offers("object")
    ):
        before, now = recalled.look("object"), live.look("object")
        if before.box and not now.box and live.shows_a_face():
            return recalled, earlier  # The thing has been put down.
        if tracks.things.are_one(before, now, strictly=earlier.source == "taught"):
            return live, earlier
    return live, None


def _is_introduction(tracks: Tracks, plan: Plan, name: str, scene: Scene, correcting: bool) -> bool:
    """ "This is Li" is said of a face, unless it is said of something held, such as a pet."""
    if not scene.shows_a_face():
        return False
    faces = tracks.people.in_view(scene)
    is_put_right = correcting and len(faces) == 1
    meant = [face for face, label in faces if is_put_right or label is None or key_of(label) == key_of(name)]
    if not (meant and len(faces) > 1) and holds_something(scene):
        return False
    plan.this = name
    if len(meant) == 1:
        plan.look = meant[0]
        plan.teachings = [Teaching(check_label(name), meant[0], correcting=correcting)]
    else:
        plan.answer = Reply(f"I can't tell which face is {name}'s, so I haven't learned one.")
    return True
