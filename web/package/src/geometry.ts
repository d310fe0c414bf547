// Plain values. Angles are radians from x toward y, and units are any that are consistent.
import { isRecord, refuse } from './codec.js';
import { core } from './core.js';

export interface Vec2 {
  x: number;
  y: number;
}

/** Where a shape's own origin is, and how far the shape is turned about it. */
export interface Pose {
  position: Vec2;
  angle: number;
}

/** A rectangle along the axes. */
export interface Bounds {
  lower: Vec2;
  upper: Vec2;
}

/** The numbers of SVG's `matrix(a b c d e f)`: (x, y) goes to (ax + cy + e, bx + dy + f). */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** @internal */
export function fullPose(pose: Partial<Pose> = {}): Pose {
  // A point in place of a pose would otherwise stand for the origin.
  if (!isRecord(pose) || 'x' in pose) refuse('pose', '{position, angle}', pose);
  const { position = { x: 0, y: 0 }, angle = 0 } = pose;
  return { position, angle };
}

/** A point given in a shape's own coordinates, in the world's. */
export function toWorld(pose: Partial<Pose>, point: Vec2): Vec2 {
  return core.poseToWorld(fullPose(pose), point);
}

/** A point given in the world's coordinates, in a shape's own. */
export function toLocal(pose: Partial<Pose>, point: Vec2): Vec2 {
  return core.poseToLocal(fullPose(pose), point);
}

/** (cos angle, sin angle), with the same bits everywhere, which `Math.cos` and `Math.sin` do not promise. */
export function direction(angle: number): Vec2 {
  return core.direction(angle);
}

/** The angle of a vector, from -π to π, with the same bits everywhere. */
export function angleOf(vector: Vec2): number {
  return core.angleOf(vector);
}
