import type { Body } from './body.js';
import { get, getAll, merge, put } from './codec.js';
import { core } from './core.js';
import { jointEvents, type BreakEvent } from './events.js';
import { scope } from './heap.js';
import type { Part } from './part.js';
import type { QueryFilter } from './query.js';
import type { World } from './world.js';

/**
 * What to do with the pieces that a cut leaves loose. Of those that were one, all that touch an anchor stay with the
 * body; or if none does, the largest.
 */
export interface CutOptions {
  /** Whether the others become dynamic bodies, moving as they did. Default true. */
  release?: boolean;
  /** Loose pieces smaller than this vanish. Default 0. */
  leastArea?: number;
}

export interface WorldCutOptions extends CutOptions {
  /** Which parts to cut. By default, all but sensors. */
  filter?: QueryFilter;
}

export interface ShatterOptions extends CutOptions {
  /** About how far the cracks reach. By default, through the whole body. */
  radius?: number;
  /** About how many to make, up to 1,024. Default 12. */
  pieces?: number;
  /** Chooses the pattern. */
  seed?: number;
}

/** What to draw again. */
export interface CutReport {
  /** Parts that are new, or have a new shape. */
  changed: Part[];
  /** Parts that no longer exist. */
  removed: Part[];
}

export interface Cut extends CutReport {
  /** The new bodies. */
  bodies: Body[];
  /** The body that each of those came from. */
  parents: Body[];
  /** How many were made. */
  count: number;
  /** How much the bodies that were cut, and their new ones, have lost. */
  area: number;
  /** Bodies that are left with no parts. They fall through everything until you destroy them. */
  emptied: Body[];
  /** Joints whose hold was cut away. */
  broken: BreakEvent[];
}

/** @internal */
export function cutReport(world: World, report = core.worldCutReport(world.address)): CutReport {
  const parts = (address: number, count: number) =>
    getAll('Part', address, count).map((id) => world.partRoster.get(id));
  return { changed: parts(report.changed, report.changedCount), removed: parts(report.removed, report.removedCount) };
}

/** @internal */
export function cutWith(world: World, options: CutOptions | undefined, call: (cut: number) => unknown): Cut {
  return scope(() => {
    const cut = put('Cut', { ...merge(core.cutDefaults(), options), bodies: 0, capacity: 0 });
    call(cut);
    const report = core.worldCutReport(world.address);
    const pieces = getAll('Piece', report.pieces, report.pieceCount);
    return {
      ...cutReport(world, report),
      ...jointEvents(world, report),
      bodies: pieces.map(({ body }) => world.bodyRoster.get(body)),
      parents: pieces.map(({ parent }) => world.bodyRoster.get(parent)),
      emptied: getAll('Body', report.emptied, report.emptiedCount).map((id) => world.bodyRoster.get(id)),
      count: pieces.length,
      area: get('Cut', cut).area,
    };
  });
}
