// The knowledge view: the graph, and each fact with its evidence.

import { get } from "./api.js";
import { attempt } from "./dialogs.js";
import { button, byId, count, html, keyOf, showList, when } from "./dom.js";
import { drawGraph, highlight } from "./graph.js";
import { nameButtons } from "./names.js";

const MOST_FACTS = 200;
const TYPING_MILLISECONDS = 200;
const REASONS = {
  "a later word": "Replaced by a later word",
  "the first person": "Overruled by the person concerned",
  "the majority": "Overruled by the majority",
  "a friend": "Overruled by a friend of the person concerned",
  "the latest word": "Overruled by the latest word",
};

const search = byId("fact-search");
let facts = [];
let pictures = new Map();
let chosen = null;

export async function show({ labels }) {
  pictures = new Map(labels.map(({ label, picture }) => [keyOf(label), picture]));
  await load();
}

async function load() {
  const words = search.value.trim();
  const found = await get("search", { words, count: MOST_FACTS });
  if (words !== search.value.trim()) return;
  facts = found;
  const isEmpty = !facts.length && !words;
  byId("no-facts").hidden = !isEmpty;
  byId("known-facts").hidden = search.hidden = isEmpty;
  draw();
  choose(facts.some((fact) => isAbout(fact, chosen)) ? chosen : null);
}

function draw() {
  const drawn = drawGraph(facts, pictures, (name) => choose(name === chosen ? null : name));
  const total = facts.length < MOST_FACTS ? count(facts.length, "fact") : `The newest ${MOST_FACTS} facts`;
  const rest = drawn < facts.length ? ` The newest ${drawn} are drawn; search to see others.` : "";
  const what = search.value.trim() ? `${total} found.` : `${total} that it believes.`;
  byId("knowledge-summary").textContent = byId("known-facts").hidden ? "What it has been told." : what + rest;
  highlight(chosen);
}

function isAbout({ subject, relation, object }, name) {
  const names = [subject, object, relation === "own" ? `${subject}'s ${object}` : ""];
  return name !== null && names.map(keyOf).includes(keyOf(name));
}

function choose(name) {
  if (name !== chosen) {
    const tools =
      name === null
        ? []
        : [...nameButtons(name, () => choose(null), "small"), button("quiet.small", "All", () => choose(null))];
    byId("entity-tools").replaceChildren(...tools);
  }
  chosen = name;
  byId("facts-title").textContent = name ?? "Facts";
  showList(
    byId("fact-list"),
    facts.filter((fact) => name === null || isAbout(fact, name)),
    drawFact,
  );
  highlight(name);
}

const credit = ({ speaker, time }) => `${speaker ?? "Someone"} · ${when(time)}`;

function drawFact(fact) {
  const quote = (evidence) =>
    html("blockquote", {}, evidence.words && html("q", {}, evidence.words), html("p.hint", {}, credit(evidence)));
  const loser = (other) =>
    html(
      "div.overruled",
      {},
      html("s", {}, other.text),
      html("p.hint", {}, credit(other)),
      html("p.hint", {}, REASONS[other.lost_to] ?? other.lost_to),
    );
  const tags = [
    fact.evidence.length > 1 && html("span.tag.known", {}, `said ${fact.evidence.length} times`),
    fact.overruled.length && html("span.tag.unknown", {}, `overruled ${fact.overruled.length}`),
  ];
  const summary = html("summary", {}, fact.text, html("span.hint", {}, credit(fact), ...tags));
  return html("details.fact", {}, summary, html("div", {}, fact.evidence.map(quote), fact.overruled.map(loser)));
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(attempt(load), TYPING_MILLISECONDS);
});
addEventListener("resize", () => byId("knowledge-view").hidden || draw());
