// A world's settings.
import { merge, put } from './codec.js';
import { core } from './core.js';
import type { Vec2 } from './geometry.js';
import { scope } from './heap.js';
import { usual } from './init.js';

/** How a pair of parts gets one value from two. `usual` is geometric for friction, and greatest for restitution. */
export type Mixing = 'usual' | 'geometric' | 'mean' | 'product' | 'least' | 'greatest';

export interface WorldOptions {
  /** Default 10, downward. */
  gravity?: Vec2;
  /** Whether groups of bodies at rest stop costing time. Default true. */
  sleep?: boolean;
  /** The approach speed below which nothing bounces. The default, -1, follows size: about 1 for shapes 1 across. */
  bounceThreshold?: number;
  /** The approach speed above which a contact makes a hit event. The default is as above. */
  hitThreshold?: number;
  /** Whether y points down, as on a screen. Default as in `init`. */
  yDown?: boolean;
  frictionMixing?: Mixing;
  restitutionMixing?: Mixing;
  /** Scales the number of sub-steps, from 0.25 to 4. Default 1. */
  accuracy?: number;
}

/** @internal */
export function createWorld(options: WorldOptions): number {
  return scope(() => {
    const def = put('WorldDef', merge({ ...core.worldDefaults(), ...usual }, options));
    core.worldDefCheck(def);
    const address = core.worldCreate(def);
    // C turns over a gravity that equals its default.
    if (address && options.gravity) core.worldSetGravity(address, options.gravity);
    return address;
  });
}

/** @internal */
export function settingsOf(address: number): Required<WorldOptions> {
  const { gravity, sleep, bounceThreshold, hitThreshold, yDown, frictionMixing, restitutionMixing, accuracy } =
    core.worldSettings(address);
  return { gravity, sleep, bounceThreshold, hitThreshold, yDown, frictionMixing, restitutionMixing, accuracy };
}

/** @internal */
export function changeSettings(address: number, changes: WorldOptions): void {
  scope(() => core.worldSetSettings(address, put('WorldDef', merge(core.worldSettings(address), changes))));
}
