// Dragging over an opened file marks the region to look at.

import { byId } from "./dom.js";
import { changes, size, source } from "./stage.js";

const SMALLEST_SHARE = 0.03;
const frame = byId("frame");
const outline = byId("marked");
let sides = null;

/** The marked region as `left,top,right,bottom` in the file's pixels, or null. */
export const markedBox = () => sides?.map((share, side) => Math.round(share * size()[side % 2])).join() ?? null;

function mark(marked) {
  sides = marked;
  outline.hidden = !sides;
  if (sides)
    outline.style.inset = [sides[1], 1 - sides[2], 1 - sides[3], sides[0]].map((share) => `${share * 100}%`).join(" ");
}

function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(Math.max(share, 0), 1));
}

/** Calls `onMarked` after each drag, and after a click that clears the region. */
export function allowMarking(onMarked) {
  frame.addEventListener("pointerdown", (down) => {
    if (source() !== "file" || !size()[0] || down.button !== 0) return;
    down.preventDefault();
    frame.setPointerCapture(down.pointerId);
    const before = sides;
    const [startX, startY] = placeOf(down);
    mark(null);
    frame.onpointermove = (event) => {
      const [x, y] = placeOf(event);
      const isLarge = Math.min(Math.abs(x - startX), Math.abs(y - startY)) > SMALLEST_SHARE;
      mark(isLarge ? [Math.min(x, startX), Math.min(y, startY), Math.max(x, startX), Math.max(y, startY)] : null);
    };
    frame.onpointerup = frame.onpointercancel = () => {
      frame.onpointermove = frame.onpointerup = frame.onpointercancel = null;
      if (sides !== before) onMarked();
    };
  });
}

changes.addEventListener("change", () => mark(null));
