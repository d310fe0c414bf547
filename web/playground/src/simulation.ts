// A scene that is open: its world, how its bodies look, and its past.
import { type Body, type Joint, type Look, type Scene, type World, loadScene, saveScene } from 'lamina';
import { type ImageFormat, lookOf, rastersOf } from './art/look.js';
import type { Raster } from './art/raster.js';
import { resolveArt } from './art/resolve.js';
import { boxOf } from './art/trace.js';
import { type Costume, PIECE, costumeOf, figureOf, isFluid, isPiece, waitOf } from './costume.js';
import { type Box, type Point, boundsOf, boxFrom, grow, heightOf, union, widthOf } from './geometry.js';
import { PAPER, SLATE, WATER, bodyColour } from './palette.js';
import type { Figure, Patches, Segment } from './renderer.js';
import { Timeline } from './timeline.js';
import { adoptWalker, walk } from './walker.js';

/** The `userData` of the joint by which a body is dragged. */
export const HAND = Symbol('hand');

/** Every so many steps, bodies go that have fallen so many views below everything. One on a joint may swing back. */
const [SWEEP_INTERVAL, FALL, JOINTED_FALL] = [30, 1.5, 20];

export class Simulation {
  readonly world: World;
  readonly timeline: Timeline;
  readonly view: Box;
  readonly background: string;
  /** Which way along y is up: 1 or -1. */
  readonly up: number;
  /** The joint that is being pulled on now. */
  hand: Joint | undefined;
  /** Goes up with each change that the user makes or takes back. */
  edits = 0;
  #shown: { figures: Omit<Figure, 'position' | 'angle'>[]; hasFluid: boolean; walker?: Body } | undefined;
  #colours = 0;
  #editsBeforeGesture: number | undefined;
  readonly #entrances: Set<number | undefined>;

  /** `files` are those that the scene may name. */
  static async load(json: string, files: readonly File[]): Promise<Simulation> {
    const { scene: resolved, looks } = await resolveArt(json, files);
    const scene = loadScene(resolved);
    try {
      return new Simulation(scene, looks, await rastersOf(scene));
    } catch (error) {
      scene.world.destroy();
      throw error;
    }
  }

  /** `looks` are those of art, by the body's name, and `held` those that the file holds. */
  private constructor(
    private readonly scene: Scene,
    looks: Map<string, Raster>,
    held: Map<Look | undefined, Raster>,
  ) {
    this.world = scene.world;
    this.timeline = new Timeline(
      scene.world,
      scene.dt,
      (step) => this.#afterStep(step),
      () => (this.#shown = undefined),
    );
    this.#entrances = new Set([...scene.labels.values()].map(({ wait }) => wait));
    this.up = scene.world.settings.yDown ? -1 : 1;
    this.background = scene.background ?? PAPER;
    for (const [body, label] of scene.labels) {
      const usual = isFluid(body) ? WATER : body.type === 'static' ? SLATE : this.nextColour();
      const look = held.get(label.look) ?? looks.get(label.name ?? '');
      body.userData = { ...label, colour: label.colour ?? usual, look } satisfies Costume;
    }
    const all: Box = scene.labels.size > 0 ? union(this.world.bodies().map(boxOf)) : [-10, -10, 10, 10];
    this.view = scene.view ? boxFrom(scene.view) : grow(all, 0.05 * Math.max(widthOf(all), heightOf(all)));
    adoptWalker(this.world, scene.dt);
  }

  dispose(): void {
    this.timeline.dispose();
    this.world.destroy();
  }

  nextColour(): string {
    return bodyColour(this.#colours++);
  }

  /**
   * Call this before the user changes the world. All the changes of one gesture are undone together. A push or a throw
   * is no work to keep.
   */
  edit(isWork = true): World {
    if (this.#editsBeforeGesture === undefined) this.timeline.mark();
    else this.timeline.noteEdit();
    this.#editsBeforeGesture ??= this.edits;
    if (isWork) this.edits++;
    this.#shown = undefined;
    return this.world;
  }

  endGesture(): void {
    this.#editsBeforeGesture = undefined;
  }

  /** Takes back the gesture that is going on, if it has changed anything. */
  abandonGesture(): void {
    if (this.#editsBeforeGesture === undefined) return;
    this.edits = this.#editsBeforeGesture;
    this.endGesture();
    this.timeline.undo();
    this.timeline.forgetUndone();
  }

  retrace(way: 'undo' | 'redo'): void {
    this.endGesture();
    if (this.edits > 0) this.edits++;
    this.timeline[way]();
  }

  step(): void {
    this.#letGoOfThePast();
    this.timeline.step();
  }

  #afterStep(step: number): void {
    if (this.#entrances.has(step)) {
      this.#shown = undefined;
      for (const body of this.world.bodies()) if (costumeOf(body).wait === step) body.enabled = true;
    }
    if (this.walker) walk(this.walker, this.timeline.dt);
    if (step % SWEEP_INTERVAL === 0) this.#removeFallen();
  }

  #removeFallen(): void {
    const { x, y } = this.world.gravity;
    const depth = (box: Box) => Math.max(x * box[0], x * box[2]) + Math.max(y * box[1], y * box[3]);
    const height = Math.hypot(x, y) * heightOf(this.view);
    const bodies = this.world.bodies();
    const floor = Math.max(
      depth(this.view),
      ...bodies.filter((body) => body.type !== 'dynamic' && !isFluid(body)).map((body) => depth(boxOf(body))),
    );
    for (const body of bodies) {
      const fall = (depth(boxOf(body)) - floor) / height;
      if (!(fall > FALL) || body.type !== 'dynamic' || (fall < JOINTED_FALL && body.joints().length > 0)) continue;
      this.#shown = undefined;
      if (costumeOf(body).gait) walk(body, this.timeline.dt, true);
      else body.destroy();
    }
  }

  /** A drag that was cut short by a rewind leaves its joint at the end of the past, with nobody holding it. */
  #letGoOfThePast(): void {
    if (this.timeline.position < this.timeline.last) return;
    for (const joint of this.world.joints()) {
      if (joint.userData !== HAND || joint === this.hand) continue;
      this.timeline.noteEdit();
      joint.destroy();
    }
  }

  /** The scene as it stands, as a file. */
  save(format: ImageFormat = 'png'): string {
    const { position } = this.timeline;
    const labels = new Map(
      this.world.bodies().map((body, i) => {
        const { look, ...costume } = costumeOf(body);
        const name = isPiece(costume) ? `${PIECE}${i}` : costume.name;
        return [body, { ...costume, name, look: look && lookOf(look, format), wait: waitOf(body, position) }];
      }),
    );
    const onlyJoints = this.world.joints().filter((joint) => joint.userData !== HAND);
    return saveScene({ ...this.scene, labels, view: boundsOf(this.view), onlyJoints });
  }

  get #present() {
    if (this.#shown) return this.#shown;
    const bodies = this.world.bodies();
    const figures = bodies.map((body) => figureOf(body, this.timeline.position));
    return (this.#shown = {
      figures,
      hasFluid: bodies.some(isFluid),
      walker: bodies.find((body) => costumeOf(body).gait),
    });
  }

  get bodyCount(): number {
    return this.#present.figures.length;
  }

  get hasFluid(): boolean {
    return this.#present.hasFluid;
  }

  get walker(): Body | undefined {
    return this.#present.walker;
  }

  /** The view, with every body that can move. */
  get extent(): Box {
    const moving = this.world
      .bodies()
      .filter((body) => body.type !== 'static')
      .map(boxOf);
    const all = union([this.view, ...moving]);
    return all.every((side, i) => side === this.view[i]) ? all : grow(all, 0.03 * heightOf(all));
  }

  figures(): Figure[] {
    const poses = this.world.poses();
    return this.#present.figures.map((figure, i) => ({
      ...figure,
      position: { x: poses[3 * i], y: poses[3 * i + 1] },
      angle: poses[3 * i + 2],
    }));
  }

  jointAnchors(): Segment[] {
    return this.world.joints().map((joint) => joint.read().anchors);
  }

  patches(box: Box): Patches {
    const rings: Point[][] = [];
    const gradients: Segment[] = [];
    this.world.draw({
      view: boundsOf(box),
      outlines: false,
      joints: false,
      patches: true,
      gradients: true,
      polygon: (points) => rings.push(points),
      line: (from, to) => gradients.push([from, to]),
    });
    return { rings, gradients };
  }
}
