import { get, getAll, merge, put, putAll, room } from './codec.js';
import { core, reserveCallback, withCallback } from './core.js';
import { LaminaError } from './error.js';
import type { Pose } from './geometry.js';
import { scope } from './heap.js';
import { holding, shapeAddress, type Shape } from './shape.js';

export interface Item {
  shape: Shape;
  pose?: Partial<Pose>;
  /** An item gives way in inverse proportion to this times its area. Default 1. */
  weight?: number;
  /** Never moves. */
  pinned?: boolean;
  lockRotation?: boolean;
}

export interface SeparateOptions {
  /** Items end within its material. */
  container?: Shape;
  containerPose?: Partial<Pose>;
  /** The least distance between items. Default 0. */
  gap?: number;
  /** Whether items may turn. Default true. */
  rotate?: boolean;
  /** Scales how long it tries. Default 1, which is some seconds. */
  effort?: number;
  /** Called after each round, with the share of the first overlap that is left. Returning false cancels. */
  progress?: (overlap: number) => unknown;
}

export interface Separation {
  /** Unless it is `solved`, the poses are the best that were found. */
  outcome: 'solved' | 'unsolved' | 'cancelled';
  /** One for each item. */
  poses: Pose[];
  /** Items that still overlap, by index; the second is -1 for the container. At most eight for each item are listed. */
  conflicts: { items: [number, number]; area: number }[];
  conflictCount: number;
  overlapBefore: number;
  overlapAfter: number;
  /** How many items. */
  moved: number;
  meanMove: number;
  mostMove: number;
}

/** Finds poses, as near to the items' own as it can, at which none overlaps. The items are not changed. */
export function separate(
  items: readonly Item[],
  { container, progress, ...options }: SeparateOptions = {},
): Separation {
  const defaults = core.itemDefaults();
  const list = items.map(({ shape, pose, weight, pinned, lockRotation }) =>
    merge(defaults, { shape: shapeAddress(shape), pose, weight, pinned, lockRotation }),
  );
  const def = merge(core.webSeparateDefaults(), {
    ...options,
    container: container && shapeAddress(container),
    user: reserveCallback(),
    conflictCapacity: 8 * items.length,
  });
  return holding([def.container, ...list.map((item) => item.shape)], () =>
    scope(() => {
      const address = putAll('Item', list, 'item');
      const place = room('Separation');
      def.conflicts = room('Conflict', def.conflictCapacity);
      const outcome = outcomeOf(() =>
        withCallback(
          def.user,
          (overlap) => progress?.(overlap) !== false,
          () => core.separate(put('SeparateDef', def), address, list.length, place),
        ),
      );
      const result = get('Separation', place);
      const conflicts = getAll('Conflict', def.conflicts, Math.min(result.conflictCount, def.conflictCapacity));
      return { ...result, outcome, conflicts, poses: getAll('Item', address, list.length).map((item) => item.pose) };
    }),
  );
}

function outcomeOf(search: () => unknown): Separation['outcome'] {
  try {
    search();
    return 'solved';
  } catch (error) {
    if (error instanceof LaminaError && (error.code === 'unsolved' || error.code === 'cancelled')) return error.code;
    throw error;
  }
}
