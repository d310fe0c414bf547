// Points and boxes.
import type { Bounds } from 'lamina';

export interface Point {
  x: number;
  y: number;
}

/** Left, bottom, right and top, as in a scene's `view`. */
export type Box = readonly [number, number, number, number];

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const widthOf = (box: Box): number => box[2] - box[0];
export const heightOf = (box: Box): number => box[3] - box[1];
export const centreOf = (box: Box): Point => ({ x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2 });
export const intersects = (a: Box, b: Box): boolean => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

export const boxFrom = ({ lower, upper }: Bounds): Box => [lower.x, lower.y, upper.x, upper.y];
export const boundsOf = (box: Box): Bounds => ({ lower: { x: box[0], y: box[1] }, upper: { x: box[2], y: box[3] } });
export const shifted = (box: Box, { x, y }: Point): Box => [box[0] + x, box[1] + y, box[2] + x, box[3] + y];

export function union(boxes: Iterable<Box>): Box {
  let all: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes)
    all = [Math.min(all[0], box[0]), Math.min(all[1], box[1]), Math.max(all[2], box[2]), Math.max(all[3], box[3])];
  return all;
}

export const boxAround = (points: readonly Point[]): Box => union(points.map(({ x, y }) => [x, y, x, y]));

export const grow = (box: Box, margin: number): Box => [
  box[0] - margin,
  box[1] - margin,
  box[2] + margin,
  box[3] + margin,
];
