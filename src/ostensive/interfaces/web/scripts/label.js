// One label's sheet: its pictures, how well it is known, and ways to put it right.

import { get, post } from "./api.js";
import { ask, attempt, nameField, openDialog, toast } from "./dialogs.js";
import { button, count, html, icon, percent, picture, showList, when } from "./dom.js";
import { merge, nameButtons } from "./names.js";

let sheet = null;

export function openLabel({ label, kind, ...report }) {
  const close = () => dialog.close();
  const parts = { total: html("p.hint"), quality: html("div"), examples: html("div.examples") };
  const closer = button("quiet.round", icon("close"), close, { "aria-label": "Close" });
  const header = html("header", {}, html("div", {}, html("h2", {}, label), parts.total), closer);
  const content = html(
    "div",
    {},
    header,
    html("div.row", {}, nameButtons(label, close)),
    parts.quality,
    parts.examples,
  );
  const dialog = html("dialog.sheet", { "aria-label": label, closedby: "any" }, content);
  sheet = { label, kind, dialog, ...parts };
  openDialog(dialog);
  attempt(() => refreshLabel([{ label, kind, ...report }]))();
}

export async function refreshLabel(labels) {
  if (!sheet?.dialog.open) return;
  const { label, kind, dialog, total, quality, examples } = sheet;
  const report = labels.find((each) => each.label === label && each.kind === kind);
  if (!report) return dialog.close();
  total.textContent = `${kind} · ${count(report.episodes, "look")}`;
  showList(quality, [report], drawQuality);
  showList(examples, await get("examples", { label, kind }), drawExample);
}

function drawQuality({ label, accuracy, confused_with }) {
  if (accuracy === null) {
    return html(
      "p.quality.hint",
      {},
      "It tests itself on looks that it sets aside in turn. Teach another look, in other light or from another side.",
    );
  }
  const gauge = html("div.gauge");
  gauge.style.setProperty("--share", percent(accuracy));
  const confusions = Object.entries(confused_with).map(([other, times]) =>
    html("button.phrase", { title: "Merge the two", onclick: () => merge(label, other) }, `${other} × ${times}`),
  );
  return html(
    "div.quality",
    {},
    html("p", {}, html("strong", {}, `${percent(accuracy)} right`), " on looks that it set aside to test itself."),
    gauge,
    confusions.length && html("div.row", {}, html("span.hint", {}, "Mistaken for"), confusions),
  );
}

function drawExample({ label, episode, source, time, outlier, picture: id }) {
  const correct = async (correction, notice) => {
    const { lesson } = await post(`episodes/${episode}/correct`, correction);
    toast(notice, { lesson });
  };
  const question = { title: "What does this picture show?", field: nameField(), verb: "Relabel" };
  const relabel = () => ask(question, (name) => correct({ label: name }, `Moved to ${name}.`));
  const deny = attempt(() => correct({ label, negated: true }, `Noted: that is not ${label}.`));
  return html(
    "figure",
    {},
    picture(id, label),
    outlier && html("span.tag.unknown", {}, "Odd one out"),
    html("div.row", {}, button("small", "Relabel", relabel), button("quiet.small", "Not it", deny)),
    html("figcaption.hint", { title: source }, when(time), source && ` · ${source}`),
  );
}
