// Sends the camera's frames over the WebSocket, one at a time, and draws what comes back.

import { snapshot } from "./devices.js";
import { byId, sleep } from "./dom.js";
import { addFailure } from "./feed.js";
import { showSightings, video } from "./stage.js";

// An action is told from frames a fifteenth of a second apart.
const FRAME_MILLISECONDS = 66;
// A quick action is named only once it is over.
const LINGER_MILLISECONDS = 2000;
const RETRY_MILLISECONDS = 2000;

let socket = null;
let pauses = 0;
// Null until the server has answered once.
let lastFailure = null;

const isPaused = () => pauses > 0 || document.hidden;

export function startStream() {
  stopStream();
  const own = (socket = new WebSocket(new URL("live", location.href.replace(/^http/, "ws"))));
  let sentAt = 0;
  let lingering = [];

  async function sendNext() {
    await sleep(sentAt + FRAME_MILLISECONDS - performance.now());
    if (socket === own && isPaused() && sentAt) {
      sentAt = 0;
      return own.send("finish");
    }
    while (socket === own && isPaused()) await sleep(FRAME_MILLISECONDS);
    if (socket !== own) return;
    sentAt = performance.now();
    const frame = await snapshot(video);
    if (socket === own) own.send(frame);
  }

  byId("stage").classList.toggle("waking", lastFailure === null);
  own.onopen = sendNext;
  own.onmessage = ({ data }) => {
    if (socket !== own) return;
    const { sightings = [], events = [], size, detail } = JSON.parse(data);
    const now = performance.now();
    const ended = events.filter(({ type }) => type === "action").map(({ kind, label }) => ({ kind, label, at: now }));
    lingering = [...lingering, ...ended].filter(({ at }) => now - at < LINGER_MILLISECONDS);
    showSightings([...sightings, ...lingering], size ?? []);
    byId("stage").classList.remove("waking");
    if (detail && detail !== lastFailure) addFailure(`Live names are off: ${detail}.`);
    lastFailure = detail ?? "";
    if (detail) sleep(RETRY_MILLISECONDS).then(sendNext);
    else sendNext();
  };
  own.onclose = async () => {
    if (socket === own) showSightings([]);
    await sleep(RETRY_MILLISECONDS);
    if (socket === own) startStream();
  };
}

export function stopStream() {
  byId("stage").classList.remove("waking");
  socket?.close();
  socket = null;
}

/** Gives the function that resumes it. */
export function pauseStream() {
  pauses += 1;
  return () => (pauses -= 1);
}
