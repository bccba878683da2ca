// A button that records for as long as it is held: by pointer, by Space or Enter, or by two clicks of a screen reader.

const KEYS = [" ", "Enter"];

/**
 * `record` gets a promise of the release, which is true unless the hold was broken off (Escape does that).
 * Gives a function that holds the button for some seconds.
 */
export function holdable(button, mostSeconds, record) {
  let release = null;

  function press(seconds = mostSeconds) {
    if (release) return;
    const timer = setTimeout(() => release(true), seconds * 1000);
    const released = new Promise((resolve) => {
      release = (isComplete) => {
        clearTimeout(timer);
        release = null;
        resolve(isComplete);
      };
    });
    const own = release;
    record(released).finally(() => release === own && release(false));
  }

  button.classList.add("holdable");
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    press();
  });
  button.addEventListener("pointerup", () => release?.(true));
  button.addEventListener("keydown", (event) => {
    if (!KEYS.includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) press();
  });
  button.addEventListener("keyup", (event) => {
    if (!KEYS.includes(event.key)) return;
    event.preventDefault();
    release?.(true);
  });
  button.addEventListener("click", (event) => {
    const isByPointer = event.detail > 0;
    if (!isByPointer && release) release(true);
    else if (!isByPointer) press();
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointercancel", "blur"]) button.addEventListener(type, () => release?.(false));
  addEventListener("keydown", (event) => event.key === "Escape" && release?.(false));
  addEventListener("hashchange", () => release?.(false));
  return press;
}
