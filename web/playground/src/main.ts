// Starts the page, and decides what is on the stage.
import { init } from 'lamina';
import { rasterisePicture, readDrawing } from './art/picture.js';
import { connectControls } from './controls.js';
import { element } from './dom.js';
import { readText } from './encoding.js';
import { checkSize, findScene, onDrop, onPick } from './files.js';
import { ART, EXHIBITS, type Exhibit } from './gallery/gallery.js';
import { Shelf } from './gallery/shelf.js';
import type { Point } from './geometry.js';
import { type Kept, keepWork, keptScenes } from './keeping.js';
import { LIMITS_TEXT } from './limits.js';
import { isLinked, linkedScene } from './link.js';
import { attempt, causeOf, say } from './messages.js';
import { NestDialog } from './nest/dialog.js';
import { connectSharing } from './sharing.js';
import { Simulation } from './simulation.js';
import { addPicture } from './spawn.js';
import { type Showing, Stage } from './stage.js';

type Source = Omit<Showing, 'simulation'>;

const DAY_MS = 86_400_000;

/** Scenes wait for Play where the user has asked for less motion. */
const prefersStill = () => matchMedia('(prefers-reduced-motion: reduce)').matches;
const sourceOf = (exhibit: Exhibit): Source => {
  const { json, keptAs } = exhibit;
  return { json, files: ART, exhibit, keptAs, isOwn: keptAs !== undefined };
};
const exhibitOf = ({ key, json, time }: Kept): Exhibit => ({
  title: `Yours, ${time.toLocaleString([], Date.now() - time.getTime() < DAY_MS ? { timeStyle: 'short' } : { dateStyle: 'short' })}`,
  json,
  thumbnailStep: 0,
  remark: 'Your scene is back.',
  keptAs: key,
});
const listed = (files: File[]) =>
  files.length > 3 ? `${files.length} files` : files.map(({ name }) => name).join(', ');
const load = async (source: Source): Promise<Showing> => ({
  ...source,
  simulation: await Simulation.load(source.json, source.files),
});

async function show(stage: Stage, source: Source, remark = source.exhibit?.remark ?? ''): Promise<void> {
  stage.replace(await load(source));
  stage.tool = source.exhibit ? (source.exhibit.tool ?? 'drag') : stage.tool;
  stage.paused = source.exhibit?.paused ?? prefersStill();
  say(remark);
}

/** A link comes first, and then the work that was kept. */
async function resume(stage: Stage): Promise<void> {
  const kept = keptScenes().at(0);
  if (isLinked())
    await attempt(async () => show(stage, { json: await linkedScene(), files: [] }, 'Opened the link'), 'The link');
  else if (kept) await attempt(() => show(stage, sourceOf(exhibitOf(kept))), 'Your last scene');
}

/** Files that come with a scene are the art that it names. */
async function openScene(stage: Stage, scene: File, files: File[]): Promise<void> {
  checkSize(scene);
  const json = await readText(scene);
  const unused = files.filter((file) => file !== scene && !json.includes(file.name));
  const remark = `Opened ${scene.name}${unused.length > 0 ? `. It does not name ${listed(unused)}` : ''}`;
  await show(stage, { json, files, isOwn: true }, remark);
}

async function addPictures(stage: Stage, nesting: NestDialog, files: File[], pixel?: Point): Promise<void> {
  const background = element('cut-out', HTMLInputElement).checked ? 'remove if plain' : 'keep';
  const added: File[] = [];
  const faults: string[] = [];
  let advice: string[] = [];
  for (const file of files) {
    try {
      checkSize(file);
      const at = pixel && added.length === 0 ? stage.camera.toWorld(pixel) : undefined;
      const rasters = await rasterisePicture(file, false, background);
      // Hairlines make no body, and can still be nested.
      if (await readDrawing(file)) {
        nesting.offer(file);
        advice = [`To lay out the parts of ${file.name} for cutting, press Nest an SVG.`];
      }
      addPicture(stage.simulation, rasters, stage.camera, at);
      added.push(file);
    } catch (error) {
      faults.push(`${file.name}: ${causeOf(error)}`);
    }
  }
  const success = added.length > 0 ? [`Added ${listed(added)}`] : [];
  say([...success, ...faults, ...advice].join('. '), faults.length > 0);
}

async function take(stage: Stage, nesting: NestDialog, files: File[], pixel?: Point): Promise<void> {
  const scene = await findScene(files);
  if (scene) await attempt(() => openScene(stage, scene, files), scene.name);
  else await addPictures(stage, nesting, files, pixel);
}

async function start(): Promise<void> {
  element('limits', HTMLElement).textContent = LIMITS_TEXT;
  await init();
  const stage = new Stage(await load(sourceOf(EXHIBITS[0])));
  stage.paused = prefersStill();
  await resume(stage);

  /** Loading takes a while, so requests wait their turn. */
  let queue: Promise<unknown> = Promise.resolve();
  const enqueue = (action: () => Promise<void>, subject?: string) => {
    queue = queue.then(() => attempt(action, subject));
  };

  const shelf = new Shelf((exhibit) => {
    stage.canvas.focus({ preventScroll: true });
    enqueue(() => show(stage, sourceOf(exhibit)), exhibit.title);
  });
  const stock = () => {
    const others = keptScenes().filter(({ key }) => key !== stage.showing.keptAs);
    shelf.offer([...others.map(exhibitOf), ...EXHIBITS]);
  };

  const nesting = new NestDialog();
  const receive = (files: File[], pixel?: Point) => enqueue(() => take(stage, nesting, files, pixel));
  onPick('open', 'scene-file', receive);
  onPick('add-picture', 'picture-file', receive);
  onDrop(stage.canvas, (files, pixel) => (nesting.isOpen ? nesting.offer(files[0]) : receive(files, pixel)));
  addEventListener('hashchange', () => {
    if (isLinked()) enqueue(() => resume(stage));
  });
  connectSharing(stage);
  const restart = () =>
    enqueue(() =>
      show(stage, { ...stage.showing, isOwn: false, keptAs: undefined }, 'Restarted. Undo brings back what was there.'),
    );
  const refreshControls = connectControls(stage, restart);
  const noteWork = keepWork(stage, stock);

  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    if (!stage.frame(now)) return;
    refreshControls();
    noteWork();
    shelf.mark(stage.showing.exhibit);
  });
  stock();
}

void attempt(start, 'The playground could not start');
