// The conversation's log: what was said, taught and seen, each with a way to put it right.

import { upload } from "./api.js";
import { ask, attempt, nameField, toast, undoButton } from "./dialogs.js";
import { button, byId, count, html, percent, picture } from "./dom.js";

const MOST_ENTRIES = 100;
const ALIKE_PICTURES = 4;
const feed = byId("feed");

export const clear = () => feed.replaceChildren();

function add(entry, inPlaceOf) {
  if (inPlaceOf) inPlaceOf.replaceWith(entry);
  else feed.append(entry);
  if (feed.children.length > MOST_ENTRIES) feed.firstChild.remove();
  showNewest();
  return entry;
}

// From its top, where an entry is taller than the log.
function showNewest() {
  if (feed.lastChild) feed.scrollTop = feed.lastChild.offsetTop - feed.firstChild.offsetTop;
}

new ResizeObserver(showNewest).observe(feed);

export const addWords = (words) => add(html("p.bubble.own", {}, words));

export const addFailure = (message, inPlaceOf) => add(html("p.bubble.failure", {}, message), inPlaceOf);

/** Shows `waiting` until the request ends, and then what `draw` makes of it. Resolves to the result, if any. */
export async function addResult(waiting, request, draw) {
  const placeholder = add(html("p.bubble.pending", {}, waiting));
  try {
    const result = await request;
    add(draw(result), placeholder);
    return result;
  } catch (error) {
    addFailure(error.message, placeholder);
  }
}

function undoing(lesson, about) {
  const control = undoButton(lesson, about, () => {
    control.closest(".bubble, .card").classList.add("undone");
    control.replaceWith(html("span.hint", {}, "Undone"));
  });
  return control;
}

const summary = (title, notes) =>
  html(
    "div",
    {},
    html("p", {}, title),
    notes.filter(Boolean).map((note) => html("p.hint", {}, note)),
  );

export function reply({ text, facts, lesson }) {
  const triple = ({ subject, relation, object, negated }) =>
    html(
      "span.tag",
      {},
      html("b", {}, subject),
      ` · ${negated ? "not " : ""}${relation}`,
      object && [" · ", html("b", {}, object)],
    );
  return html(
    "div.bubble",
    {},
    html("p", {}, text),
    lesson && html("div.row", {}, facts.map(triple), undoing(lesson, text)),
  );
}

export function lesson(taught, thumbnail, verb = "Learned") {
  const title = [`${verb} `, html("strong", {}, taught.label)];
  const notes = [`from ${count(taught.frames, "frame")}`, ...taught.problems];
  return html("div.card", {}, thumbnail, summary(title, notes), undoing(taught.lesson, `${verb} ${taught.label}`));
}

export function recognition(seen, look, thumbnail) {
  const correct = async (label, negated) => {
    const taught = await upload("correct", { ...look, label, negated });
    add(lesson(taught, thumbnail, negated ? "Noted: not" : "Learned"), card);
  };
  const keep = attempt(async () => {
    await upload("recognize", { ...look, keep: true });
    toast("It waits among the questions.");
  });
  const question = { title: "What is it?", field: nameField(), verb: "Teach" };
  const buttons = [
    button("small", seen.label ? "It’s something else" : "Name it", () =>
      ask(question, (label) => correct(label, false)),
    ),
    seen.label &&
      button(
        "small",
        "It’s not that",
        attempt(() => correct(seen.label, true)),
      ),
    !seen.label && seen.kind !== "face" && button("small", "Ask me later", keep),
  ];
  const alike = seen.nearest.slice(0, ALIKE_PICTURES).map((example) => {
    const caption = html(
      "figcaption",
      {},
      html("b", {}, example.label),
      `${percent(Math.max(example.similarity, 0))} alike`,
    );
    return html("figure", { title: `${example.label}, lesson ${example.lesson}` }, picture(example.picture), caption);
  });
  const title = seen.label
    ? ["Recognised ", html("strong", {}, seen.label)]
    : html("strong", {}, "I don’t know this one");
  const notes = [alike.length ? "The most alike taught pictures:" : `No ${seen.kind} has been taught yet.`];
  const card = html(
    `div.card.${seen.label ? "" : "unknown"}`,
    {},
    thumbnail,
    summary(title, [...seen.problems, ...notes]),
    alike.length && html("div.alike.wide", {}, alike),
    html("div.row.wide", {}, buttons),
  );
  return card;
}
