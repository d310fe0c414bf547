// A scene that is open: its world, how its bodies look, and its past.
import { type Body, type Joint, type Label, type Scene, type Shape, type World, loadScene, saveScene } from 'lamina';
import type { Raster } from './art/raster.js';
import { resolveArt } from './art/resolve.js';
import { boxOf } from './art/trace.js';
import { type Box, type Point, grow, heightOf, union, widthOf } from './geometry.js';
import { PAPER, SLATE, WATER, bodyColour } from './palette.js';
import { type Figure, type Layer, type Patches, type Segment, pathThrough } from './renderer.js';
import { Timeline } from './timeline.js';

/** Kept in each body's `userData`, which comes back with a rewind. */
export interface Costume extends Label {
  colour: string;
  look?: Raster;
}

export const costumeOf = (body: Body) => body.userData as Costume;
export const isSolid = (body: Body): boolean => body.enabled && body.parts().some((part) => !part.sensor);
export const isFluid = (body: Body): boolean => body.parts().some((part) => part.fluid.density > 0);

/** The `userData` of the joint by which a body is dragged. */
export const HAND = Symbol('hand');

function layerOf(body: Body): Layer {
  if (!isSolid(body)) return isFluid(body) ? 'fluid' : 'sensor';
  return body.type === 'static' ? 'scenery' : 'moving';
}

function outlineOf(shape: Shape): Path2D {
  const path = new Path2D();
  if (shape.circleRadius) path.arc(0, 0, shape.circleRadius, 0, 2 * Math.PI);
  else for (const ring of shape.rings()) pathThrough(ring, path).closePath();
  return path;
}

/** Shapes never change, and most outlast an edit or a rewind. */
const outlines = new WeakMap<Shape, Path2D>();

function pathOf(body: Body): Path2D {
  const whole = new Path2D();
  for (const { shape, pose } of body.parts()) {
    const path = outlines.get(shape) ?? outlineOf(shape);
    outlines.set(shape, path);
    const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
    whole.addPath(path, { a: cos, b: sin, c: -sin, d: cos, e: pose.position.x, f: pose.position.y });
  }
  return whole;
}

export class Simulation {
  readonly world: World;
  readonly timeline: Timeline;
  readonly view: Box;
  readonly background: string;
  /** Which way along y is up: 1 or -1. */
  readonly up: number;
  /** The joint that is being pulled on now. */
  hand: Joint | undefined;
  #shown: { figures: Omit<Figure, 'position' | 'angle'>[]; hasFluid: boolean } | undefined;
  #colours = 0;
  readonly #entrances: Set<number | undefined>;

  /** `files` are those that the scene may name. */
  static async load(json: string, files: readonly File[]): Promise<Simulation> {
    const { scene, looks } = await resolveArt(json, files);
    return new Simulation(loadScene(scene), looks);
  }

  private constructor(
    private readonly scene: Scene,
    looks: Map<string, Raster>,
  ) {
    this.world = scene.world;
    this.timeline = new Timeline(scene.world, scene.dt, (step) => this.#bringOn(step));
    this.#entrances = new Set([...scene.labels.values()].map(({ wait }) => wait));
    this.up = scene.world.settings.yDown ? -1 : 1;
    this.background = scene.background ?? PAPER;
    for (const [body, { name, colour, ...staging }] of scene.labels) {
      const usual = isFluid(body) ? WATER : body.type === 'static' ? SLATE : this.nextColour();
      body.userData = { ...staging, name, colour: colour ?? usual, look: looks.get(name ?? '') } satisfies Costume;
    }
    const { view } = scene;
    const all: Box = scene.labels.size > 0 ? union(this.world.bodies().map(boxOf)) : [-10, -10, 10, 10];
    this.view = view
      ? [view.lower.x, view.lower.y, view.upper.x, view.upper.y]
      : grow(all, 0.05 * Math.max(widthOf(all), heightOf(all)));
  }

  dispose(): void {
    this.timeline.dispose();
    this.world.destroy();
  }

  nextColour(): string {
    return bodyColour(this.#colours++);
  }

  /** Call this before bodies come, go, change shape or are put somewhere. */
  edit(): World {
    this.timeline.noteEdit();
    this.#shown = undefined;
    return this.world;
  }

  step(): void {
    this.#letGoOfThePast();
    this.timeline.step();
  }

  seek(step: number): void {
    this.#shown = undefined;
    this.timeline.seek(step);
  }

  /** A costume's `wait` counts from step 0, so that it holds after a rewind. */
  #bringOn(step: number): void {
    if (!this.#entrances.has(step)) return;
    this.#shown = undefined;
    for (const body of this.world.bodies()) if (costumeOf(body).wait === step) body.enabled = true;
  }

  #waitOf(body: Body): number {
    return Math.max(0, (costumeOf(body).wait ?? 0) - this.timeline.position);
  }

  /** A rewind to the middle of a drag brings its joint back, with nobody holding it. */
  #letGoOfThePast(): void {
    for (const joint of this.world.joints()) {
      if (joint.userData !== HAND || joint === this.hand) continue;
      this.timeline.noteEdit();
      joint.destroy();
    }
  }

  save(): string {
    this.hand = undefined;
    this.#letGoOfThePast();
    const [left, bottom, right, top] = this.view;
    const labels = new Map(this.world.bodies().map((body) => [body, { ...costumeOf(body), wait: this.#waitOf(body) }]));
    return saveScene({ ...this.scene, labels, view: { lower: { x: left, y: bottom }, upper: { x: right, y: top } } });
  }

  get #present() {
    if (this.#shown) return this.#shown;
    const bodies = this.world.bodies();
    const figures = bodies.map((body) => {
      const { colour, look, hidden } = costumeOf(body);
      return { path: hidden || this.#waitOf(body) ? new Path2D() : pathOf(body), colour, look, layer: layerOf(body) };
    });
    return (this.#shown = { figures, hasFluid: bodies.some(isFluid) });
  }

  get bodyCount(): number {
    return this.#present.figures.length;
  }

  get hasFluid(): boolean {
    return this.#present.hasFluid;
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

  patches([left, bottom, right, top]: Box): Patches {
    const rings: Point[][] = [];
    const gradients: Segment[] = [];
    this.world.draw({
      view: { lower: { x: left, y: bottom }, upper: { x: right, y: top } },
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
