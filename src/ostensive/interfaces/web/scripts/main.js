// Switches between the views, and keeps the open one in step with the memory.

import { get, requests, signIn } from "./api.js";
import { ask } from "./dialogs.js";
import { byId, html, showList, sleep } from "./dom.js";
import * as knowledge from "./knowledge.js";
import * as live from "./live.js";
import * as memory from "./memory.js";
import * as questions from "./questions.js";

const POLL_MILLISECONDS = 1500;
const LONGEST_PAUSE_MILLISECONDS = 10_000;
const LISTED_LESSONS = 12;
const views = { live, questions, memory, knowledge };

let view;
let known = { revision: null, labels: [], questions: [], lessons: [] };
let isStale = false;
let wake = () => {};

function refresh() {
  isStale = true;
  wake();
}

function route() {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(views, wanted) ? wanted : "live";
  view?.leave?.();
  view = views[name];
  for (const each in views) {
    byId(`${each}-view`).hidden = each !== name;
    document.querySelector(`nav a[href="#${each}"]`).ariaCurrent = each === name ? "page" : null;
  }
  view.enter?.();
  refresh();
}

async function catchUp() {
  const isForced = isStale;
  isStale = false;
  const revision = await get("revision");
  if (revision !== known.revision) {
    const lists = [get("labels"), get("questions"), get("lessons", { count: LISTED_LESSONS })];
    const [labels, questions, lessons] = await Promise.all(lists);
    known = { revision, labels, questions, lessons };
    Object.assign(byId("waiting"), { textContent: questions.length, hidden: !questions.length });
    showList(byId("known-labels"), [...new Set(labels.map((each) => each.label))], (value) =>
      html("option", { value }),
    );
  } else if (!isForced) {
    return;
  }
  await view.show(known);
}

function askForToken() {
  const field = { type: "password", "aria-label": "Token" };
  const text = "This server was started with a token, in OSTENSIVE_TOKEN. Enter it to go on.";
  return ask({ title: "Enter the token", text, field, verb: "Open", isRequired: true }, signIn);
}

addEventListener("hashchange", route);
document.addEventListener("visibilitychange", refresh);
requests.addEventListener("write", refresh);
route();

while (true) {
  const start = performance.now();
  let pause = POLL_MILLISECONDS;
  try {
    if (!document.hidden) await catchUp();
    byId("connection").textContent = "";
    // A large memory that keeps changing must not spend its time on redrawing this page.
    pause = Math.min(Math.max(pause, 4 * (performance.now() - start)), LONGEST_PAUSE_MILLISECONDS);
  } catch (error) {
    known.revision = null;
    if (error.status === 401) await askForToken();
    else byId("connection").textContent = error.message;
  }
  if (!isStale || document.hidden) await Promise.race([sleep(pause), new Promise((resolve) => (wake = resolve))]);
}
