import { getAll, merge, put } from './codec.js';
import { core, reserveCallback, withCallback } from './core.js';
import { enums } from './generated/abi.js';
import type * as abi from './generated/abi.js';
import type { Bounds, Vec2 } from './geometry.js';
import { scope } from './heap.js';

/** What a figure shows, from which to pick a colour. */
export type DrawKind = abi.DrawKind;

/** Without `polygon` or `circle`, those figures go to `line` edge by edge. */
export interface DrawOptions {
  /** One closed ring, which may be concave. That of a hole runs clockwise. */
  polygon?: (points: Vec2[], kind: DrawKind) => void;
  circle?: (centre: Vec2, radius: number, kind: DrawKind) => void;
  line?: (from: Vec2, to: Vec2, kind: DrawKind) => void;
  /** What is wholly outside may be left out. */
  view?: Bounds;
  /** Default true. */
  outlines?: boolean;
  /** Default true. */
  joints?: boolean;
  /** The overlap of each touching pair, skin included. Default false, like the rest. */
  patches?: boolean;
  /** A line from each patch, the way that it pushes the smaller shape. */
  gradients?: boolean;
  /** Those of the broad phase. */
  boxes?: boolean;
}

// As in wasm/glue.c.
const [POLYGON, CIRCLE] = [0, 1];

/** @internal */
export function draw(world: number, { polygon, circle, line, ...options }: DrawOptions): void {
  const user = reserveCallback();
  const def = merge(core.webDrawDefaults(), { ...options, user });
  if (!polygon) def.polygon = 0;
  if (!circle) def.circle = 0;
  if (!line) def.line = 0;
  // The callbacks run once C has finished, so they are free to change the world.
  const figures: (() => void)[] = [];
  const record = (figure: number, kindIndex: number, a: number, b: number, c: number, d: number) => {
    const kind = enums.DrawKind[kindIndex] as DrawKind;
    if (figure === POLYGON) {
      const points = getAll('Vec2', a, b);
      figures.push(() => polygon?.(points, kind));
    } else if (figure === CIRCLE) {
      figures.push(() => circle?.({ x: a, y: b }, c, kind));
    } else {
      figures.push(() => line?.({ x: a, y: b }, { x: c, y: d }, kind));
    }
    return true;
  };
  withCallback(user, record, () => scope(() => core.worldDraw(world, put('DrawDef', def))));
  for (const paint of figures) paint();
}
