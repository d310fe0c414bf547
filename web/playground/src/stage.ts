// The scene on the page: its clock, its picture and the tool in hand.
import { stopWork } from './busy.js';
import { Camera } from './camera.js';
import { counted, element, setText } from './dom.js';
import type { Exhibit } from './gallery/gallery.js';
import { Input } from './input.js';
import { Lens } from './lens.js';
import { SCENES_KEPT } from './limits.js';
import { complain } from './messages.js';
import { Pad } from './pad.js';
import { INK } from './palette.js';
import { Renderer } from './renderer.js';
import type { Simulation } from './simulation.js';
import { CRATER_PIXELS, TOOLS, type ToolName } from './tools.js';
import { steer } from './walker.js';

/** A scene that cannot keep up runs slowly, and leaves the page responsive. */
const STEPPING_MS_PER_FRAME = 12;
const MOST_SECONDS_BEHIND = 0.1;
const STATS_INTERVAL_MS = 250;

/** A scene, and how to load it again. */
export interface Showing {
  simulation: Simulation;
  json: string;
  files: readonly File[];
  exhibit?: Exhibit;
  /** Whether it is the user's own from the start. */
  isOwn?: boolean;
  /** Its name among the scenes that this browser keeps. */
  keptAs?: string;
}

export const holdsWork = ({ isOwn = false, simulation }: Showing): boolean => isOwn || simulation.edits > 0;

export class Stage {
  readonly canvas = element('canvas', HTMLCanvasElement);
  readonly camera = new Camera();
  readonly input = new Input(this.canvas, this.camera, (point) => {
    this.simulation.endGesture();
    return TOOLS[this.tool].begin(this.simulation, point, 1 / this.camera.scale, () => this.paused);
  });
  tool: ToolName = 'drag';
  paused = false;
  showPatches = false;

  readonly #renderer = new Renderer(this.canvas, this.camera);
  readonly #lens = new Lens(element('lens-canvas', HTMLCanvasElement), element('lens-caption', HTMLElement));
  readonly #lensFrame = element('lens', HTMLElement);
  readonly #stats = element('stats', HTMLElement);
  readonly #pad = new Pad(() => !this.input.byKeyboard);
  readonly #left: Showing[] = [];
  readonly #undone: Showing[] = [];
  #lastFrame = 0;
  #lastStats = 0;
  #behind = 0;
  #painted: unknown[] = [];

  /** Called with each scene that has just gone. */
  onLeave?: (old: Showing) => void;

  constructor(public showing: Showing) {
    this.camera.fit(showing.simulation.view, showing.simulation.up);
  }

  get simulation(): Simulation {
    return this.showing.simulation;
  }

  get canUndo(): boolean {
    return this.simulation.timeline.canUndo || this.#left.length > 0;
  }

  get canRedo(): boolean {
    return this.simulation.timeline.canRedo || this.#undone.length > 0;
  }

  /** The scene that goes is kept for `undo`. Those with no work in them are the first to be given up. */
  replace(showing: Showing): void {
    const { showing: old } = this;
    this.#show(showing);
    this.#left.push(old);
    for (const { simulation } of this.#undone.splice(0)) simulation.dispose();
    if (this.#left.length <= SCENES_KEPT) return;
    const idle = this.#left.findIndex((each) => !holdsWork(each));
    this.#left.splice(Math.max(0, idle), 1)[0].simulation.dispose();
  }

  /** Takes back the last edit, or else goes back to the scene before; or does the reverse. */
  retrace(way: 'undo' | 'redo'): void {
    this.input.cancel();
    this.paused = true;
    const { canUndo, canRedo } = this.simulation.timeline;
    const [from, to] = way === 'undo' ? [this.#left, this.#undone] : [this.#undone, this.#left];
    if (way === 'undo' ? canUndo : canRedo) this.simulation.retrace(way);
    else
      for (const other of from.splice(-1)) {
        to.push(this.showing);
        this.#show(other);
      }
  }

  #show(showing: Showing): void {
    this.input.cancel();
    stopWork();
    const { showing: old } = this;
    this.showing = showing;
    this.onLeave?.(old);
    this.camera.fit(showing.simulation.view, showing.simulation.up);
    this.#lastStats = 0;
  }

  /** `now` is in milliseconds. Returns whether anything has changed. */
  frame(now: number): boolean {
    const elapsed = (now - this.#lastFrame) / 1000;
    this.#lastFrame = now;
    if (!this.input.stroke) this.simulation.endGesture();
    try {
      if (!this.paused) this.#advance(elapsed);
    } catch (error) {
      this.paused = true;
      complain(error);
    }
    const state = this.#state();
    if (state.every((value, i) => value === this.#painted[i])) return false;
    this.#painted = state;
    this.#paint();
    if (this.paused || now - this.#lastStats >= STATS_INTERVAL_MS) this.#showStats(now);
    return true;
  }

  /** All that the picture and the controls depend on. A still scene is not painted again. */
  #state(): unknown[] {
    const { simulation, camera, canvas, input } = this;
    return [
      [simulation, simulation.timeline.revision, this.tool, this.paused, this.showPatches],
      [camera.centre, camera.zoom, canvas.clientWidth, canvas.clientHeight, devicePixelRatio],
      [input.cursor, input.stroke, input.byKeyboard],
    ].flat();
  }

  #showStats(now: number): void {
    this.#lastStats = now;
    const { bodyCount, timeline } = this.simulation;
    const bodies = counted(bodyCount, 'body', 'bodies');
    const time = `${this.paused ? 'paused at' : 'step'} ${timeline.position}`;
    setText(this.#stats, `${bodies} · ${timeline.stepMs.toFixed(2)} ms/step · ${time}`);
  }

  #advance(elapsed: number): void {
    const { dt } = this.simulation.timeline;
    const deadline = performance.now() + STEPPING_MS_PER_FRAME;
    this.#behind = Math.min(this.#behind + elapsed, Math.max(MOST_SECONDS_BEHIND, dt));
    // Rounding to the nearest step keeps one step to a frame when the two rates agree.
    for (; this.#behind > dt / 2 && performance.now() < deadline; this.#behind -= dt) this.step();
  }

  step(): void {
    steer(this.simulation, this.#pad.takeWish());
    this.simulation.step();
  }

  /** Paints the bodies alone, until the next frame. */
  paintScene(): void {
    this.#renderer.clear(this.simulation.background);
    this.#renderer.figures(this.simulation.figures());
    this.#painted = [];
  }

  #paint(): void {
    const { simulation, camera, input } = this;
    const renderer = this.#renderer;
    const figures = simulation.figures();
    this.#lensFrame.hidden = !this.showPatches;
    this.#pad.frame.hidden = !simulation.walker;
    renderer.clear(simulation.background);
    renderer.grid();
    renderer.figures(figures, this.showPatches);
    for (const [from, to] of simulation.jointAnchors()) {
      renderer.line([from, to], INK, 1.5);
      renderer.ring(to, 3, 'white');
    }
    const cursor = input.cursor && camera.toWorld(input.cursor);
    if (this.showPatches) {
      const patches = simulation.patches(camera.visible);
      renderer.patches(patches);
      this.#lens.show(renderer, cursor ?? camera.centre, figures, patches, simulation.background);
    }
    if (input.stroke?.trail) renderer.line(input.stroke.trail, INK, 2.5);
    if (cursor && this.tool === 'crater') renderer.ring(cursor, CRATER_PIXELS);
    if (cursor && input.byKeyboard) renderer.ring(cursor, 7, input.stroke ? INK : 'white');
  }
}
