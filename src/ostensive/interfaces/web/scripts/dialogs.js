// Questions to the user, and short notices.

import { post } from "./api.js";
import { button, byId, html, icon } from "./dom.js";

const TOAST_MILLISECONDS = 7000;
const toasts = byId("toasts");

/** With a `lesson`, it offers to take that back. */
export function toast(text, { lesson, isFailure } = {}) {
  const undo = attempt(async () => {
    await post("undo", { lesson });
    toast("Taken back.");
  });
  const notice = html(
    `div.toast.${isFailure ? "failure" : ""}`,
    {},
    text,
    lesson && html("button", { onclick: undo }, "Undo"),
  );
  toasts.replaceChildren(notice);
  placeToasts();
  setTimeout(() => notice.remove(), TOAST_MILLISECONDS);
}

// Whatever lies outside an open dialog is dimmed, and can be neither clicked nor read aloud.
function placeToasts() {
  (document.querySelector("dialog.sheet[open]") ?? document.body).append(toasts);
}

/** Makes a handler that shows its failure, and ignores a second click while the first is under way. */
export function attempt(action) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await action(event);
    } catch (error) {
      toast(error.message, { isFailure: true });
    } finally {
      isBusy = false;
    }
  };
}

export function openDialog(dialog) {
  dialog.addEventListener("close", () => {
    placeToasts();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Asks to confirm, or with `field` for a line of text, and then calls `act` with that text.
 * The dialog stays open if `act` fails. Resolves to what `act` gave, or to undefined if it was cancelled.
 */
export function ask({ title, text, field, verb, isDangerous, isRequired }, act) {
  const input = field && html("input", { required: true, autocomplete: "off", autocapitalize: "off", ...field });
  const failure = html("p.failure", { role: "alert" });
  const confirm = html(`button.button.${isDangerous ? "danger" : "primary"}`, {}, verb);
  const cancel = !isRequired && button("quiet", "Cancel", () => dialog.close());
  let result;
  const onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      result = await act(input?.value.trim());
      dialog.close();
    } catch (error) {
      failure.textContent = error.message;
      confirm.disabled = false;
    }
  };
  const parts = [
    html("h2", {}, title),
    text && html("p", {}, text),
    input,
    failure,
    html("div.row", {}, cancel, confirm),
  ];
  const dialog = html("dialog", { "aria-label": title }, html("form", { onsubmit }, parts));
  openDialog(dialog);
  input?.select();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(result)));
}

export const nameField = (value = "") => ({ "aria-label": "Name", list: "known-labels", value });

export function undoButton(lesson, about, onUndone = () => toast("Taken back.")) {
  const undo = attempt(async () => onUndone(await post("undo", { lesson })));
  return button("quiet.small", [icon("undo"), "Undo"], undo, { "aria-label": `Undo: ${about}` });
}
