// Starts the page, and decides what is on the stage.
import { init } from 'lamina';
import { rasterisePicture } from './art/picture.js';
import { connectControls } from './controls.js';
import { element, onClick } from './dom.js';
import { readText } from './encoding.js';
import { checkSize, download, findScene, onDrop, onPick } from './files.js';
import { ART, EXHIBITS, type Exhibit } from './gallery/gallery.js';
import { exhibitButton, paintThumbnail } from './gallery/thumbnails.js';
import type { Point } from './geometry.js';
import { LIMITS_TEXT } from './limits.js';
import { attempt, say } from './messages.js';
import { Simulation } from './simulation.js';
import { addPicture } from './spawn.js';
import { Stage } from './stage.js';

/** Scenes wait for Play where the user has asked for less motion. */
const prefersStill = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

async function start(): Promise<void> {
  element('limits', HTMLElement).textContent = LIMITS_TEXT;
  await init();
  const stage = new Stage(await Simulation.load(EXHIBITS[0].json, ART));
  const buttons = new Map(EXHIBITS.map((exhibit) => [exhibit, exhibitButton(exhibit)]));
  let restart = () => showExhibit(EXHIBITS[0]);
  let queue: Promise<unknown> = Promise.resolve();

  /** Loading takes a while, so requests wait their turn. */
  function enqueue(action: () => Promise<void>, subject?: string): void {
    queue = queue.then(() => attempt(action, subject));
  }

  function mark(current?: Exhibit): void {
    for (const [exhibit, button] of buttons) button.setAttribute('aria-current', String(exhibit === current));
  }

  async function showExhibit(exhibit: Exhibit): Promise<void> {
    stage.replace(await Simulation.load(exhibit.json, ART));
    stage.tool = exhibit.tool ?? 'drag';
    stage.paused = exhibit.paused ?? prefersStill();
    restart = () => showExhibit(exhibit);
    mark(exhibit);
    say(exhibit.remark ?? '');
  }

  async function showFile(name: string, json: string, beside: readonly File[]): Promise<void> {
    stage.replace(await Simulation.load(json, beside));
    stage.paused = prefersStill();
    restart = () => showFile(name, json, beside);
    mark();
    say(`Opened ${name}`);
  }

  /** Files that come with a scene are the art that it names. Without one, each becomes a body. */
  async function take(files: File[], pixel?: Point): Promise<void> {
    const scene = await findScene(files);
    const open = async (file: File) => {
      checkSize(file);
      if (file === scene) return showFile(file.name, await readText(file), files);
      const rasters = await rasterisePicture(file, false);
      addPicture(stage.simulation, rasters, stage.camera.visible, pixel && stage.camera.toWorld(pixel));
      say(`Added ${file.name}`);
    };
    for (const file of scene ? [scene] : files) if (!(await attempt(() => open(file), file.name))) break;
  }
  const receive = (files: File[], pixel?: Point) => enqueue(() => take(files, pixel));

  for (const [exhibit, button] of buttons)
    button.addEventListener('click', () => enqueue(() => showExhibit(exhibit), exhibit.title));
  const gallery = element('gallery', HTMLElement);
  gallery.append(...buttons.values());
  mark(EXHIBITS[0]);
  onPick('open', 'scene-file', receive);
  onPick('add-picture', 'picture-file', receive);
  onDrop(stage.canvas, receive);
  onClick('save', () => {
    void attempt(() => download('scene.json', stage.simulation.save()));
  });
  const refreshControls = connectControls(stage, () => enqueue(() => restart()));

  stage.paused = prefersStill();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    if (stage.frame(now)) refreshControls();
  });
  for (const [exhibit, button] of buttons) await paintThumbnail(exhibit, button);
  gallery.removeAttribute('aria-busy');
}

void attempt(start, 'The playground could not start');
