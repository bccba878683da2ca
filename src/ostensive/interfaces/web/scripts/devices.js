// The camera, the microphone and the voice.

const FRAME_PIXELS = 640 * 480;
const CLIP_BITS_A_SECOND = 4_000_000;

/** Opens "camera" or "microphone", or fails with a sentence that says what to do. */
export async function openDevice(device, constraints) {
  if (!navigator.mediaDevices) throw new Error(`A browser lends its ${device} only to localhost or over HTTPS.`);
  try {
    return await navigator.mediaDevices.getUserMedia(constraints);
  } catch (error) {
    const reasons = {
      NotAllowedError: `The ${device} is blocked. Allow it in the browser’s settings for this site.`,
      NotFoundError: `No ${device} was found.`,
    };
    throw new Error(reasons[error.name] ?? `The ${device} cannot be opened. Is another program using it?`);
  }
}

export const closeDevice = (stream) => stream?.getTracks().forEach((track) => track.stop());

/** The video's present picture as a JPEG file, no larger than the server has use for. */
export async function snapshot(video) {
  const scale = Math.min(1, Math.sqrt(FRAME_PIXELS / (video.videoWidth * video.videoHeight)));
  const canvas = new OffscreenCanvas(Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale));
  const context = canvas.getContext("2d", { alpha: false });
  context.imageSmoothingQuality = "medium";
  context.drawImage(video, 0, 0, canvas.width, canvas.height);
  return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 })], "camera");
}

/** Records sound or video, with its true timing, until `released` settles. */
export async function recordStream(stream, name, released) {
  const recorder = new MediaRecorder(stream, { videoBitsPerSecond: CLIP_BITS_A_SECOND });
  const parts = [];
  recorder.ondataavailable = (event) => parts.push(event.data);
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  recorder.start();
  await released;
  recorder.stop();
  await stopped;
  return new File(parts, name);
}

// Other voices send the text to their maker's servers.
export function localVoice() {
  const voices = window.speechSynthesis
    ?.getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith("en"));
  return voices?.find((voice) => voice.default) ?? voices?.[0];
}

export const hush = () => window.speechSynthesis?.cancel();

export function speak(text) {
  const voice = localVoice();
  if (!voice) return;
  hush();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
