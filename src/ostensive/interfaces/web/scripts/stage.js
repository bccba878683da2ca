// What is being shown: the camera or a file, with names and regions drawn over it.

import { closeDevice, openDevice, recordStream, snapshot } from "./devices.js";
import { byId, html, showList, sleep } from "./dom.js";

const STILL_MILLISECONDS = 250;
const FILMSTRIP_STILLS = 12;
const THUMBNAIL_SIDE = 112;
// A region that covers more of the picture than this points at nothing.
const WHOLE = 0.9;

export const video = byId("camera");
/** Fires "change" when the camera or a file is opened or closed. */
export const changes = new EventTarget();

const frame = byId("frame");
let files = null;
let deviceId = null;
let openings = 0;

export const source = () => (video.srcObject ? "camera" : files ? "file" : null);

export async function startCamera() {
  close();
  const opening = openings;
  const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
  let stream;
  try {
    stream = await openDevice("camera", { video: { width: 960, height: 720, ...which } });
  } catch (error) {
    deviceId = null;
    return explain(error.message);
  }
  if (opening !== openings) return closeDevice(stream);
  const [track] = stream.getVideoTracks();
  track.onended = () => {
    close();
    explain("The camera was disconnected.");
  };
  deviceId = track.getSettings().deviceId;
  video.classList.toggle("mirrored", track.getSettings().facingMode !== "environment");
  video.srcObject = stream;
  // Closing the camera meanwhile rejects this.
  await video.play().catch(() => {});
  changed();
  byId("switch-camera").hidden = !video.srcObject || (await cameras()).length < 2;
}

export async function switchCamera() {
  const ids = await cameras();
  deviceId = ids[(ids.indexOf(deviceId) + 1) % ids.length];
  await startCamera();
}

async function cameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter((device) => device.kind === "videoinput").map((device) => device.deviceId);
}

export function openFiles(chosen) {
  close();
  files = chosen;
  const src = URL.createObjectURL(files[0]);
  const onerror = () => preview.replaceWith(html("p", {}, `This browser cannot show ${chosen[0].name}.`));
  const preview = files[0].type.startsWith("video/")
    ? html("video", { src, loop: true, autoplay: true, playsinline: true, onerror, onresize: fit })
    : html("img", { src, alt: files[0].name, onerror, onload: fit });
  preview.muted = true;
  byId("opened").append(preview);
  changed();
}

export function close() {
  openings += 1;
  closeDevice(video.srcObject);
  URL.revokeObjectURL(shown()?.src);
  video.srcObject = files = null;
  byId("opened").replaceChildren();
  byId("switch-camera").hidden = true;
  showSightings([]);
  changed();
}

function changed() {
  frame.hidden = byId("stage-tools").hidden = byId("identify").hidden = !source();
  byId("stage").dataset.source = source() ?? "";
  video.hidden = source() !== "camera";
  byId("invitation").hidden = Boolean(source());
  changes.dispatchEvent(new Event("change"));
}

function explain(message) {
  Object.assign(byId("camera-note"), {
    className: "failure",
    textContent: `${message} Photos and clips work without it.`,
  });
}

const shown = () => (video.srcObject ? video : byId("opened").querySelector("img, video"));

const sizeOf = (element) => [
  element?.videoWidth || element?.naturalWidth,
  element?.videoHeight || element?.naturalHeight,
];

export const size = () => sizeOf(shown());

function fit(event) {
  const [width, height] = sizeOf(event.target);
  if (width) frame.style.setProperty("--aspect", width / height);
}

video.addEventListener("resize", fit);

/** The middle of what is shown, as a small square. */
export function thumbnail() {
  const canvas = html("canvas.picture", { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE });
  const [width, height] = size();
  const side = Math.min(width, height);
  const middle = [(width - side) / 2, (height - side) / 2, side, side];
  if (side) canvas.getContext("2d").drawImage(shown(), ...middle, 0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  return canvas;
}

/** What is shown, as files: from now until `released` settles, or this moment alone without it. */
export async function capture(kind, released) {
  if (source() !== "camera" || !video.videoWidth) return files;
  if (!released) return [await snapshot(video)];
  // Only a clip keeps the speed of a movement.
  const clip = kind === "action" && recordStream(video.srcObject, "camera", released);
  const stills = [];
  const filmstrip = byId("filmstrip");
  const ended = released.then(() => true);
  byId("stage").classList.add("recording");
  do {
    if (!clip) stills.push(snapshot(video));
    filmstrip.append(thumbnail());
    if (filmstrip.children.length > FILMSTRIP_STILLS) filmstrip.firstChild.remove();
  } while (!(await Promise.race([ended, sleep(STILL_MILLISECONDS)])) && video.videoWidth);
  byId("stage").classList.remove("recording");
  filmstrip.replaceChildren();
  return Promise.all(clip ? [clip] : stills);
}

/** Each sighting has a kind, a label or null, and perhaps a box in a picture of `size`. */
export function showSightings(sightings, [width, height] = []) {
  const nameOf = ({ kind, label }) => label ?? (kind === "object" ? "Unknown" : `Unknown ${kind}`);
  const style = ({ label }) => (label === null ? "unknown" : "");
  const keyOf = ({ kind, label }) => JSON.stringify([kind, label]);
  const note = ({ kind, label }) => label !== null && kind !== "object" && html("small", {}, ` ${kind}`);
  const distinct = [...new Map(sightings.map((each) => [keyOf(each), each])).values()];
  showList(byId("in-view"), distinct, (each) => html(`li.${style(each)}`, {}, nameOf(each), note(each)), keyOf);

  const placed = sightings.filter(({ box }) => box && (box[2] - box[0]) * (box[3] - box[1]) < WHOLE * width * height);
  showList(
    byId("regions"),
    placed,
    (each) => html(`div.region.${style(each)}`, {}, html("span", {}, nameOf(each))),
    keyOf,
  );
  const isMirrored = source() === "camera" && video.classList.contains("mirrored");
  placed.forEach(({ box: [left, top, right, bottom] }, place) => {
    const sides = [1 - right / width, left / width];
    const [fromRight, fromLeft] = isMirrored ? sides.reverse() : sides;
    const insets = [top / height, fromRight, 1 - bottom / height, fromLeft];
    byId("regions").children[place].style.inset = insets.map((share) => `${Math.max(share, 0) * 100}%`).join(" ");
  });
}
