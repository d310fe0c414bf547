// The buttons that give a link, a picture and a clip.
import { whileBusy } from './busy.js';
import { element, onClick } from './dom.js';
import { download } from './files.js';
import { linkTo } from './link.js';
import { attempt, say } from './messages.js';
import type { Stage } from './stage.js';

const CLIP_MS = 6000;
const CLIP_TYPES = ['video/mp4;codecs=avc1', 'video/webm;codecs=vp9', 'video/webm'];
/** Many chat programs cut a longer message. */
const SHORT_LINK = 4000;

async function showLink(stage: Stage): Promise<void> {
  const field = element('link', HTMLInputElement);
  field.value = await linkTo(stage.simulation.save('webp'));
  // Pages that are not secure have no clipboard.
  const copied =
    isSecureContext &&
    (await navigator.clipboard.writeText(field.value).then(
      () => true,
      () => false,
    ));
  const long =
    field.value.length > SHORT_LINK
      ? ` It has ${field.value.length} characters, which some chat programs cut. Mail is safer.`
      : '';
  element('link-note', HTMLElement).textContent =
    `${copied ? 'Copied.' : 'Copy this.'} The link holds the whole scene.${long}`;
  element('link-dialog', HTMLDialogElement).showModal();
  field.select();
}

async function savePicture(stage: Stage): Promise<void> {
  stage.paintScene();
  const picture = await new Promise<Blob | null>((done) => stage.canvas.toBlob(done));
  if (!picture) throw new Error('The browser made no picture');
  download('scene.png', picture);
}

/** Plays the scene, and records it with whatever the user does meanwhile. */
async function record(stage: Stage, bar: HTMLProgressElement, signal: AbortSignal): Promise<void> {
  const mimeType = CLIP_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  if (!mimeType) throw new Error('This browser cannot record video');
  const stream = stage.canvas.captureStream(60);
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 6e6 });
  const recorded = new Promise<Blob>((done) => recorder.addEventListener('dataavailable', ({ data }) => done(data)));
  const wasPaused = stage.paused;
  stage.paused = false;
  recorder.start();
  for (const start = performance.now(); performance.now() < start + CLIP_MS && !signal.aborted;) {
    bar.value = (performance.now() - start) / CLIP_MS;
    await new Promise((resume) => setTimeout(resume, 50));
  }
  recorder.stop();
  stage.paused ||= wasPaused;
  const clip = await recorded;
  for (const track of stream.getTracks()) track.stop();
  if (clip.size === 0) say('That was too short for a clip.');
  else download(mimeType.includes('mp4') ? 'scene.mp4' : 'scene.webm', clip);
}

export function connectSharing(stage: Stage): void {
  onClick('share-link', () => void attempt(() => showLink(stage)));
  onClick('share-picture', () => void attempt(() => savePicture(stage)));
  onClick(
    'share-clip',
    () => void attempt(() => whileBusy('Recording', 'Stop', (bar, signal) => record(stage, bar, signal))),
  );
  onClick(
    'save',
    () => void attempt(() => download('scene.json', new Blob([stage.simulation.save()], { type: 'application/json' }))),
  );
}
