// What the page keeps with each body, and how a body is shown.
import type { Body, Label, Shape } from 'lamina';
import type { Raster } from './art/raster.js';
import { type Figure, type Layer, pathThrough } from './renderer.js';
import type { Gait } from './walker.js';

/** Kept in each body's `userData`, which comes back with a rewind. So it is replaced, and never changed. */
export interface Costume extends Omit<Label, 'look'> {
  colour: string;
  look?: Raster;
  gait?: Gait;
}

/** A body that was cut from another needs a seam to be seen apart. Its name says so, also in a saved scene. */
export const PIECE = 'piece';
export const isPiece = ({ name = '' }: Costume): boolean => /^piece\d*$/.test(name);

export const costumeOf = (body: Body) => body.userData as Costume;
export const isSolid = (body: Body): boolean => body.enabled && body.parts().some((part) => !part.sensor);
export const isFluid = (body: Body): boolean => body.parts().some((part) => part.fluid.density > 0);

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

/** A costume's `wait` counts from step 0, so that it holds after a rewind. */
export const waitOf = (body: Body, step: number): number => Math.max(0, (costumeOf(body).wait ?? 0) - step);

export function figureOf(body: Body, step: number): Omit<Figure, 'position' | 'angle'> {
  const { colour, look, hidden } = costumeOf(body);
  const path = hidden || waitOf(body, step) ? new Path2D() : pathOf(body);
  return { path, colour, look, seamed: isPiece(costumeOf(body)), layer: layerOf(body) };
}
