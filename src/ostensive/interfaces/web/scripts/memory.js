// The memory view: every label, and the latest lessons.

import { undoButton } from "./dialogs.js";
import { byId, count, html, keyOf, percent, picture, showList, when } from "./dom.js";
import { openLabel, refreshLabel } from "./label.js";

const MOST_LABELS = 200;
const GOOD_ACCURACY = 0.8;
const VERBS = {
  teach: "Taught",
  correct: "Corrected",
  answer: "Answered",
  hear: "Heard",
  rename: "Renamed",
  merge: "Merged",
  forget: "Erased a name for good",
  define: "Defined a relation",
};

const search = byId("label-search");
let labels = [];

export async function show(known) {
  ({ labels } = known);
  const kinds = ["object", "action", "face"].map((kind) => [labels.filter((each) => each.kind === kind).length, kind]);
  const totals = kinds.filter(([number]) => number).map((pair) => count(...pair));
  const summary = labels.length
    ? `It knows ${new Intl.ListFormat("en-GB").format(totals)} by sight.`
    : "What it knows by sight.";
  byId("memory-summary").textContent = summary;
  byId("no-labels").hidden = labels.length > 0;
  search.hidden = !labels.length;
  showLabels();
  byId("history").hidden = !known.lessons.length;
  showList(byId("lesson-list"), known.lessons, drawLesson);
  await refreshLabel(labels);
}

function showLabels() {
  const found = labels.filter(({ label }) => keyOf(label).includes(keyOf(search.value.trim())));
  showList(byId("label-list"), found.slice(0, MOST_LABELS), drawLabel);
  const more =
    found.length > MOST_LABELS ? `${count(found.length - MOST_LABELS, "more label")}; search to find them.` : "";
  byId("label-note").textContent = labels.length && !found.length ? "No label matches." : more;
}

search.addEventListener("input", showLabels);

function drawLabel(report) {
  const { label, kind, episodes, accuracy } = report;
  const quality =
    accuracy === null
      ? html("span.tag", {}, "Not tested yet")
      : html(`span.tag.${accuracy >= GOOD_ACCURACY ? "known" : "unknown"}`, {}, `${percent(accuracy)} right`);
  const caption = [html("strong", {}, label), html("span.hint", {}, `${kind} · ${count(episodes, "look")}`), quality];
  return html(
    "button.label.panel",
    { onclick: () => openLabel(report) },
    picture(report.picture),
    html("span.caption", {}, caption),
  );
}

function drawLesson({ id, verb, time, about }) {
  const done = VERBS[verb] ?? verb;
  const subject = about.join("; ");
  const lines = [html("p", {}, subject || done), html("p.hint", {}, subject && `${done} · `, when(time))];
  return html("li", {}, html("div", {}, lines), verb !== "forget" && undoButton(id, `${done} ${subject}`));
}
