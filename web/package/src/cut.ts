import type { Body } from './body.js';
import { get, getAll, merge, put, room } from './codec.js';
import { core } from './core.js';
import { scope } from './heap.js';
import type { World } from './world.js';

/** What to do with the pieces that a cut leaves loose. Of those that were one, the largest stays with the body. */
export interface CutOptions {
  /** Whether the others become dynamic bodies, moving as they did. Default true. */
  release?: boolean;
  /** Loose pieces smaller than this vanish. Default 0. */
  leastArea?: number;
}

export interface Cut {
  /** The first 65,536 of the new bodies. */
  bodies: Body[];
  /** How many were made. */
  count: number;
  /** How much the body and its new bodies have lost. */
  area: number;
}

// A cut cannot be made again with more room.
const CAPACITY = 65536;

/** @internal */
export function cutWith(world: World, options: CutOptions | undefined, call: (cut: number) => unknown): Cut {
  return scope(() => {
    const cut = put('Cut', {
      ...merge(core.cutDefaults(), options),
      bodies: room('Body', CAPACITY),
      capacity: CAPACITY,
    });
    call(cut);
    const { bodies, count, area } = get('Cut', cut);
    return {
      bodies: getAll('Body', bodies, Math.min(count, CAPACITY)).map((id) => world.bodyRoster.get(id)),
      count,
      area,
    };
  });
}
