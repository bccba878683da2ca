// The questions view: groups of unknown sightings, each named with one answer.

import { post } from "./api.js";
import { attempt, toast } from "./dialogs.js";
import { button, byId, count, html, icon, picture, showList, when } from "./dom.js";

const list = byId("question-list");

export function show({ questions }) {
  const hadFocus = list.contains(document.activeElement);
  // New sightings must not redraw a question under the hands of whoever is answering it.
  const begun = [...list.children].filter((card) => card.isBegun).map((card) => card.question);
  const waiting = new Set(questions.flatMap((question) => question.sightings));
  const held = begun.filter((question) => question.sightings.every((id) => waiting.has(id)));
  const shown = questions.map((question) => held.find((each) => question.sightings.includes(each.id)) ?? question);
  showList(list, shown, draw);
  byId("no-questions").hidden = questions.length > 0;
  if (hadFocus && !list.contains(document.activeElement)) list.querySelector(".naming input")?.focus();
}

function draw(question) {
  const { id, kind, sightings, pictures, suggestion } = question;
  const boxes = sightings.map((value, place) =>
    html("input", { type: "checkbox", checked: true, value, "aria-label": `Sighting ${place + 1}` }),
  );
  const name = html("input", {
    "aria-label": "Its name",
    placeholder: "Its name",
    list: "known-labels",
    autocomplete: "off",
    autocapitalize: "off",
    required: true,
  });

  async function answer(reply) {
    const only = boxes.filter((box) => box.checked).map((box) => Number(box.value));
    const { lesson, named, dismissed, resolved } = await post("answer", { question: id, only, ...reply });
    const also = resolved ? ` That settled ${resolved} more.` : "";
    toast(
      named
        ? `Learned ${reply.label} from ${count(named, "sighting")}.${also}`
        : `Dismissed ${count(dismissed, "sighting")}.`,
      { lesson },
    );
  }

  const suggest = () => {
    name.value = suggestion;
    name.focus();
  };
  const card = html(
    "form.question.panel",
    { onsubmit: attempt(() => answer({ label: name.value.trim() })), oninput: () => (card.isBegun = true) },
    html(
      "header",
      {},
      html("h2", {}, kind === "action" ? "What is happening here?" : "What is this?"),
      html("p.hint", {}, `${count(sightings.length, "sighting")}, last at ${when(question.last_seen)}`),
    ),
    html(
      "div.sightings",
      {},
      boxes.map((box, place) => html("label", {}, box, picture(pictures[place]), icon("check"))),
    ),
    html("div.naming", {}, name, html("button.button.primary", {}, "Teach")),
    html(
      "div.row",
      {},
      suggestion && [
        html("span.hint", {}, "Nearest"),
        html("button.phrase", { type: "button", onclick: suggest }, suggestion),
      ],
      button(
        "quiet.small",
        "Don’t ask again",
        attempt(() => answer({ dismiss: true })),
      ),
    ),
  );
  return Object.assign(card, { question });
}
