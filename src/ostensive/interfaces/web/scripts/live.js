// The live view: showing and teaching.

import { upload } from "./api.js";
import { byId, sleep } from "./dom.js";
import * as feed from "./feed.js";
import { holdable } from "./hold.js";
import { allowMarking, markedBox } from "./marking.js";
import * as stage from "./stage.js";
import { pauseStream, startStream, stopStream } from "./stream.js";
import { say } from "./talking.js";

const MOST_SECONDS = 20;
const HANDS_FREE_SECONDS = 3;
const SHORTEST_ACTION_MILLISECONDS = 500;
const ADVICE = {
  object: { example: "mug", advice: "Turn it slowly while you hold the button." },
  action: { example: "waving", advice: "Do it for two or three seconds while you hold the button." },
  face: { example: "Ada", advice: "One person only, and with their consent. Turn the head a little." },
};

const form = byId("teaching");
const label = byId("label");
const teachButton = byId("teach");
const kind = () => form.elements.kind.value;

let resumesCamera = false;
let lastForget = null;
let lastRevision = null;

export function enter() {
  if (resumesCamera) stage.startCamera();
}

// The camera is on only while its picture can be seen.
export function leave() {
  resumesCamera = stage.source() === "camera";
  if (stage.source() !== "file") stage.close();
}

export async function show({ lessons, revision }) {
  // The log may hold the name and pictures of what has just been forgotten.
  const forget = lessons.find((lesson) => lesson.verb === "forget")?.id ?? lastForget;
  if (forget !== lastForget) feed.clear();
  lastForget = forget;
  const isChanged = revision !== lastRevision;
  lastRevision = revision;
  if (isChanged) await nameFile();
}

async function nameFile() {
  if (stage.source() !== "file") return;
  const media = await stage.capture();
  // A file may well hold no face or action, and nobody asked, so a failure only takes the name away.
  markFile(media, await upload("recognize", { media, kind: kind(), box: markedBox() }).catch(() => null));
}

async function markFile(media, seen) {
  if (stage.source() === "file" && media === (await stage.capture()))
    stage.showSightings(seen ? [seen] : [], stage.size());
}

function showControls() {
  const { example, advice } = ADVICE[kind()];
  const hints = {
    camera: `${advice} Or press Enter after the name to record for ${HANDS_FREE_SECONDS} seconds, hands free.`,
    file: "Name what it shows. Drag over the picture to mark a part of it. Files opened together count as one look.",
  };
  label.placeholder = `Name, e.g. ${example}`;
  teachButton.textContent = stage.source() === "file" ? "Teach this" : "Hold to teach";
  byId("teaching-hint").textContent =
    hints[stage.source()] ?? "Start the camera or open a file, and then name what you show.";
}

const hold = holdable(teachButton, MOST_SECONDS, async (released) => {
  if (!stage.source()) return void feed.addFailure("Start the camera or open a file first.");
  label.value = label.value.trim();
  // Focus must move after the press has ended, or the button would take it back.
  if (!label.value) return void ((await released) && label.reportValidity());
  const lesson = { label: label.value, kind: kind(), box: markedBox() };
  const thumbnail = stage.thumbnail();
  teachButton.classList.add("held");
  if (stage.source() === "camera") teachButton.textContent = "Recording…";
  // What is being taught must not also end up among the questions.
  const resume = pauseStream();
  const start = performance.now();
  const media = await stage.capture(lesson.kind, released);
  const isComplete = await released;
  const isBrief = stage.source() === "camera" && performance.now() - start < SHORTEST_ACTION_MILLISECONDS;
  teachButton.classList.remove("held");
  showControls();
  if (isComplete && isBrief && lesson.kind === "action") feed.addFailure("Keep the button down while you do it.");
  else if (isComplete)
    await feed.addResult("Learning…", upload("teach", { ...lesson, media }), (taught) =>
      feed.lesson(taught, thumbnail),
    );
  resume();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  hold(stage.source() === "camera" ? HANDS_FREE_SECONDS : 0);
});

async function identify() {
  const isMoving = kind() === "action" && stage.source() === "camera";
  const media = await stage.capture(kind(), isMoving && sleep(HANDS_FREE_SECONDS * 1000));
  const early = stage.source() === "camera" && stage.thumbnail();
  const look = { media, kind: kind(), box: markedBox() };
  // A file's preview may still be loading, so its thumbnail is taken late.
  const draw = (seen) => feed.recognition(seen, look, early || stage.thumbnail());
  markFile(media, await feed.addResult("Looking…", upload("recognize", { ...look, explain: true }), draw));
}

function open(files) {
  if (!files.length) return;
  location.hash = "live";
  if (files[0].type.startsWith("audio/")) return say({ audio: files[0], scene: stage.capture() });
  resumesCamera = false;
  stage.openFiles([...files]);
  identify();
}

stage.changes.addEventListener("change", () => {
  showControls();
  if (stage.source() === "camera") startStream();
  else stopStream();
});
form.querySelector("fieldset").addEventListener("change", () => {
  showControls();
  nameFile();
});
byId("start-camera").addEventListener("click", async () => {
  await stage.startCamera();
  if (stage.source() && matchMedia("(pointer: fine)").matches) label.focus();
});
byId("switch-camera").addEventListener("click", stage.switchCamera);
byId("close-source").addEventListener("click", () => {
  stage.close();
  byId("start-camera").focus();
});
byId("identify").addEventListener("click", identify);
allowMarking(identify);

for (const opener of document.querySelectorAll(".open-file"))
  opener.addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", (event) => {
  open(event.target.files);
  event.target.value = "";
});
addEventListener("paste", (event) => open(event.clipboardData.files));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("stage").classList.toggle("inviting", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files);
  });
}
showControls();
