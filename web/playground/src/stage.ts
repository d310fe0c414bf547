// The scene on the page: its clock, its picture and the tool in hand.
import { Camera } from './camera.js';
import { counted, element, setText } from './dom.js';
import { Input } from './input.js';
import { Lens } from './lens.js';
import { complain } from './messages.js';
import { INK } from './palette.js';
import { Renderer } from './renderer.js';
import type { Simulation } from './simulation.js';
import { CRATER_PIXELS, TOOLS, type ToolName } from './tools.js';

/** A scene that cannot keep up runs slowly, and leaves the page responsive. */
const STEPPING_MS_PER_FRAME = 12;
const MOST_SECONDS_BEHIND = 0.1;
const STATS_INTERVAL_MS = 250;

export class Stage {
  readonly canvas = element('canvas', HTMLCanvasElement);
  readonly camera = new Camera();
  readonly input = new Input(this.canvas, this.camera, (point) =>
    TOOLS[this.tool].begin(this.simulation, point, 1 / this.camera.scale, () => this.paused),
  );
  tool: ToolName = 'drag';
  paused = false;
  showPatches = false;

  readonly #renderer = new Renderer(this.canvas, this.camera);
  readonly #lens = new Lens(element('lens-canvas', HTMLCanvasElement), element('lens-caption', HTMLElement));
  readonly #lensFrame = element('lens', HTMLElement);
  readonly #stats = element('stats', HTMLElement);
  #lastFrame = 0;
  #lastStats = 0;
  #behind = 0;
  #painted: unknown[] = [];

  constructor(public simulation: Simulation) {
    this.camera.fit(simulation.view, simulation.up);
  }

  replace(simulation: Simulation): void {
    this.input.cancel();
    this.simulation.dispose();
    this.simulation = simulation;
    this.camera.fit(simulation.view, simulation.up);
    this.#lastStats = 0;
  }

  /** `now` is in milliseconds. Returns whether anything has changed. */
  frame(now: number): boolean {
    const elapsed = (now - this.#lastFrame) / 1000;
    this.#lastFrame = now;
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
    const { simulation } = this;
    const { dt } = simulation.timeline;
    const deadline = performance.now() + STEPPING_MS_PER_FRAME;
    this.#behind = Math.min(this.#behind + elapsed, Math.max(MOST_SECONDS_BEHIND, dt));
    // Rounding to the nearest step keeps one step to a frame when the two rates agree.
    for (; this.#behind > dt / 2 && performance.now() < deadline; this.#behind -= dt) simulation.step();
  }

  #paint(): void {
    const { simulation, camera, input } = this;
    const renderer = this.#renderer;
    const figures = simulation.figures();
    renderer.clear(simulation.background);
    renderer.grid();
    renderer.figures(figures, this.showPatches);
    for (const [from, to] of simulation.jointAnchors()) {
      renderer.line([from, to], INK, 1.5);
      renderer.ring(to, 3, 'white');
    }
    const cursor = input.cursor && camera.toWorld(input.cursor);
    this.#lensFrame.hidden = !this.showPatches;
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
