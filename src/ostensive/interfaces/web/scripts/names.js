// Renaming, merging and forgetting. Each resolves to a true value if it was done.

import { post } from "./api.js";
import { ask, nameField, toast } from "./dialogs.js";
import { button, count } from "./dom.js";

function rename(name) {
  const field = { ...nameField(name), list: null };
  return ask(
    { title: `Rename ${name}`, text: "Its pictures and facts follow.", field, verb: "Rename" },
    async (wanted) => {
      const lesson = await post("rename", { old: name, new: wanted });
      toast(`Renamed to ${wanted}.`, { lesson: lesson.id });
      return true;
    },
  );
}

export function merge(name, suggestion) {
  const text = "Use this when two names mean the same thing. Which name should stay?";
  return ask({ title: `Merge ${name} into…`, text, field: nameField(suggestion), verb: "Merge" }, async (into) => {
    const lesson = await post("merge", { label: name, into });
    toast(`Merged into ${into}.`, { lesson: lesson.id });
    return true;
  });
}

function forget(name) {
  const text = "This erases its pictures, its belongings, and every fact by it or about it. It cannot be undone.";
  return ask({ title: `Forget ${name}?`, text, verb: "Forget for good", isDangerous: true }, async () => {
    const gone = await post("forget", { name });
    toast(`Erased ${count(gone.episodes, "look")} and ${count(gone.claims, "statement")}.`);
    return true;
  });
}

export function nameButtons(name, onDone, size = "") {
  const handler = (action) => async () => (await action(name)) && onDone();
  return [
    button(size, "Rename", handler(rename)),
    button(size, "Merge", handler(merge)),
    button(`danger.${size}`, "Forget", handler(forget)),
  ];
}
