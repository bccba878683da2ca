"""One utterance with its scene: planned outside the transaction, and carried out inside it."""

from dataclasses import replace

from ostensive.agent.fusion import moves, wording
from ostensive.agent.fusion.naming import namings_of_shown, plan_naming
from ostensive.agent.fusion.pending import Shown, leave
from ostensive.agent.fusion.plan import Plan, Teaching, Tracks
from ostensive.agent.fusion.pointing import plan_pointing
from ostensive.agent.fusion.scene import Scene
from ostensive.knowledge.facts import Reply
from ostensive.knowledge.relations import OWN
from ostensive.language.understanding import Utterance
from ostensive.store import lessons


def make_plan(
    tracks: Tracks, utterance: Utterance, speaker: str | None, scene: Scene | None, earlier: Shown | None
) -> Plan:
    plan = Plan(utterance, speaker, list(range(len(utterance.moves))))
    if scene is None and not (earlier and earlier.memo):
        # A stranger's face is not kept while "who is it?" waits for its reply.
        name = moves.bare_name(utterance) if earlier and earlier.label is None else None
        return plan.instead(wording.show_face(name)) if name else plan
    if namings := namings_of_shown(tracks, utterance, scene, earlier):
        return plan_naming(tracks, plan, namings, scene, earlier)
    if earlier and earlier.label and "object" in earlier.memo and not utterance.points:
        plan.utterance = moves.with_owner_of_this(utterance)
        if plan.utterance.points:
            return plan_pointing(tracks, plan, None, earlier)
    if utterance.points or moves.asks_of_sight_alone(utterance):
        return plan_pointing(tracks, plan, scene, earlier)
    if earlier and earlier.label and utterance.agrees is False and moves.is_yes_or_no(utterance):
        plan.shown = replace(earlier, source="answered")
        plan.instead(wording.WHAT_THEN)
    return plan


def carry_out(tracks: Tracks, plan: Plan, lesson: int | None, *, is_retractable: bool) -> Reply:
    """`is_retractable` says that the lesson holds nothing but what a correction could say again."""
    resumed, shown = plan.resumes, plan.shown
    if resumed and resumed.lesson:
        lessons.undo(tracks.database, resumed.lesson)
    replies = [_teach(tracks, each) for each in plan.teachings]
    utterance = moves.only(plan.utterance, plan.moves, of_this=bool(plan.teachings))
    if utterance.moves or not (plan.teachings or plan.answer or plan.this):
        told = _tell(tracks, plan, utterance, plan.speaker, lesson)
        replies.append(told if told.answers or told.facts else plan.otherwise or told)
    elif plan.this:
        # Unasked, the knowledge track would take the next "it" or "he" for whatever was spoken of before.
        tracks.conversation.apply(tracks.conversation.understand("What is this?"), plan.speaker, plan.this)

    if resumed and resumed.moves and (resumed.label is None or resumed.lesson):
        if plan.this:
            words = moves.with_owner_of_this(tracks.conversation.understand(resumed.words))
            replies.append(_tell(tracks, plan, moves.only(words, resumed.moves), resumed.speaker, lesson))
        elif shown:
            shown = replace(shown, words=resumed.words, moves=resumed.moves, speaker=resumed.speaker)
    reply = wording.joined([*replies, plan.answer or Reply("OK.")])
    if shown and plan.this and is_retractable:
        shown.lesson = lesson or reply.lesson
        if resumed and resumed.moves:
            # Only one set of words can be said again, so a lesson that holds two is never taken back.
            shown = (
                replace(shown, lesson=None)
                if shown.moves
                else replace(shown, words=resumed.words, moves=resumed.moves, speaker=resumed.speaker)
            )
    leave(tracks.database, Shown, shown)
    look = plan.look
    found_by = look.held.found_by if look and look.held else None
    return replace(reply, seen=plan.this, box=look.box if look else None, found_by=found_by)


def _tell(tracks: Tracks, plan: Plan, words: Utterance, speaker: str | None, lesson: int | None) -> Reply:
    this, look = plan.this, plan.look
    if not (this and look and look.kind == "object"):
        return tracks.conversation.apply(words, speaker, this)
    if moves.asks_for_owner(words) and not moves.may_store(words):
        if not (owned := tracks.belongings.as_owned(this, look)):
            return Reply(wording.owner_unknown(this))
        told = tracks.conversation.apply(words, speaker, owned)
        is_plain = words.asks == "whose" and len(words.moves) == 1 and len(told.answers) < 2
        return replace(told, text=wording.whose(owned, told.answers)) if is_plain else told
    told = tracks.conversation.apply(words, speaker, this)
    if lesson and moves.claims_ownership(words) and any(fact.relation == OWN for fact in told.facts):
        tracks.belongings.keep(lesson, this, look)
    return told


def _teach(tracks: Tracks, teaching: Teaching) -> Reply:
    things, kind = tracks.things, teaching.look.kind
    is_new = not things.is_taught(teaching.label, kind)
    if teaching.negated:
        # Taking the last lesson back may have removed the label altogether.
        if not is_new:
            tracks.sight.deny(teaching.label, teaching.look)
        return Reply("")
    label = things.teach(teaching.label, teaching.look, correcting=teaching.correcting)
    is_odd = not (is_new or teaching.correcting) and things.is_latest_an_outlier(label, kind)
    return Reply(wording.learned(label, kind, is_new=is_new, is_odd=is_odd), taught=[label])
