import { get, getAll, merge, put, putAll, room } from './codec.js';
import { core, reserveCallback, withCallback } from './core.js';
import type { Pose } from './geometry.js';
import { scope } from './heap.js';
import { Shape, holding, shapeAddress } from './shape.js';

export interface NestItem {
  shape: Shape;
  /** Counts only with `pinned` or `lockRotation`. */
  pose?: Partial<Pose>;
  /** More room all round it. */
  padding?: number;
  /** Stays where it is on the first sheet. */
  pinned?: boolean;
  lockRotation?: boolean;
}

/** Give a `height` for a strip, a `width` too for sheets, or a `sheet` of any outline. */
export interface NestOptions {
  width?: number;
  height?: number;
  sheet?: Shape;
  /** The least distance between items, and from one to the edge. Default 0. */
  gap?: number;
  margin?: number;
  /** Those that an item may have, in radians. Default: any. */
  angles?: readonly number[];
  /** Scales how long it searches. Default 1, which is some seconds. */
  effort?: number;
  /** Called many times a second, with the best fill so far. Returning false ends the search. */
  progress?: (fill: number) => unknown;
}

export interface Nesting {
  /** For each item, its sheet and its pose on that. */
  placings: { sheet: number; pose: Pose }[];
  sheets: number;
  fill: number;
  /** What is used of the strip, or of the last sheet. */
  length: number;
}

/** Lays shapes out on as little material as it can find. An item that fits on no sheet throws `unsolved`. */
export function nest(
  items: readonly (Shape | NestItem)[],
  { sheet, angles = [], progress, ...options }: NestOptions,
): Nesting {
  const blank = { shape: 0, pose: core.itemDefaults().pose, sheet: 0, padding: 0, pinned: false, lockRotation: false };
  const list = items.map((given) => {
    const item = given instanceof Shape ? { shape: given } : given;
    return merge(blank, { ...item, shape: shapeAddress(item.shape) });
  });
  const def = merge(core.webNestDefaults(), {
    ...options,
    sheet: sheet && shapeAddress(sheet),
    user: reserveCallback(),
  });
  return holding([def.sheet, ...list.map((item) => item.shape)], () =>
    scope(() => {
      const address = putAll('NestItem', list, 'item');
      const place = room('Nesting');
      const own = put('NestDef', { ...def, angles: putAll('f64', angles, 'angles'), angleCount: angles.length });
      withCallback(
        def.user,
        (fill) => progress?.(fill) !== false,
        () => core.nest(own, address, list.length, place),
      );
      const { sheets, fill, length } = get('Nesting', place);
      const placings = getAll('NestItem', address, list.length).map((item) => ({ sheet: item.sheet, pose: item.pose }));
      return { placings, sheets, fill, length };
    }),
  );
}
