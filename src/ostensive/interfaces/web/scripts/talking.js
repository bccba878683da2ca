// Typing or speaking to it.

import { upload } from "./api.js";
import { closeDevice, hush, localVoice, openDevice, recordStream, speak } from "./devices.js";
import { byId } from "./dom.js";
import * as feed from "./feed.js";
import { holdable } from "./hold.js";
import { markedBox } from "./marking.js";
import { capture } from "./stage.js";

const MOST_SECONDS = 30;
const SHORTEST_MILLISECONDS = 300;
const words = byId("words");
const readAloud = byId("read-aloud");

const chosenKind = () => byId("teaching").elements.kind.value;

let lastTurn = Promise.resolve();

/** `turn` holds `text` or `audio`, and perhaps a promise of the `scene`. */
export async function say({ text, audio, scene }) {
  const bubble = feed.addWords(text ?? "…");
  const speaker = byId("speaker").value.trim();
  const box = markedBox();
  // A turn can lean on the one before it, so they must arrive in order.
  const request = lastTurn.then(async () => upload("hear", { text, audio, speaker, box, scene: await scene }));
  lastTurn = request.catch(() => {});
  const reply = await feed.addResult(audio ? "Making out the words…" : "Thinking…", request, feed.reply);
  if (audio && reply?.transcript) bubble.textContent = reply.transcript;
  else if (audio) bubble.remove();
  if (reply && readAloud.ariaPressed === "true") speak(reply.text);
}

byId("saying").addEventListener("submit", (event) => {
  event.preventDefault();
  if (words.value.trim()) say({ text: words.value, scene: capture(chosenKind()) });
  words.value = "";
});

for (const phrase of document.querySelectorAll(".phrase")) {
  phrase.addEventListener("click", () => {
    words.value = phrase.textContent;
    words.focus();
  });
}

// The microphone is open only while the button is down.
holdable(byId("talk"), MOST_SECONDS, async (released) => {
  hush();
  const microphone = await openDevice("microphone", { audio: true }).catch(
    (error) => void feed.addFailure(error.message),
  );
  if (!microphone) return;
  const { placeholder } = words;
  const start = performance.now();
  words.placeholder = "Listening…";
  byId("talk").classList.add("held");
  const scene = capture(chosenKind(), released);
  const audio = await recordStream(microphone, "microphone", released);
  closeDevice(microphone);
  byId("talk").classList.remove("held");
  words.placeholder = placeholder;
  if (!(await released)) return;
  if (performance.now() - start < SHORTEST_MILLISECONDS) feed.addFailure("Keep the button down while you speak.");
  else say({ audio, scene });
});

readAloud.addEventListener("click", () => {
  readAloud.ariaPressed = String(readAloud.ariaPressed !== "true");
  hush();
});

function offerVoice() {
  readAloud.hidden = !localVoice();
}

window.speechSynthesis?.addEventListener("voiceschanged", offerVoice);
offerVoice();
