// The callbacks by which a world asks its user about pairs of parts.
import { codecOf, get, refuse } from './codec.js';
import { core, reserveCallback, withCallback } from './core.js';
import { LaminaError } from './error.js';
import { touchOf, type Touch } from './events.js';
import { data } from './heap.js';
import type { Part } from './part.js';
import type { World } from './world.js';

/** Whether two parts that their filters let meet really may. It may read the world, but not change it. */
export type FilterCallback = (first: Part, second: Part) => boolean;

/** How two parts act on each other where they touch. */
export interface Surface {
  friction: number;
  restitution: number;
  /** The sum of their surface speeds. */
  speed: number;
}

/** It may change `surface` for this step, or return false to let the parts pass. It may read the world too. */
export type PreSolveCallback = (touch: Touch, surface: Surface) => unknown;

function check(name: string, callback: unknown): void {
  if (callback !== null && typeof callback !== 'function') refuse(name, 'a function or null', callback);
}

/** @internal */
export class Callbacks {
  filter: FilterCallback | null = null;
  preSolve: PreSolveCallback | null = null;
  readonly #users = [reserveCallback(), reserveCallback()];
  #depth = 0;

  constructor(private readonly world: World) {}

  setFilter(callback: FilterCallback | null): void {
    check('filterCallback', callback);
    core.webSetFilterCallback(this.world.address, callback ? this.#users[0] : 0);
    this.filter = callback;
  }

  setPreSolve(callback: PreSolveCallback | null): void {
    check('preSolveCallback', callback);
    core.webSetPreSolveCallback(this.world.address, callback ? this.#users[1] : 0);
    this.preSolve = callback;
  }

  checkIdle(): void {
    if (this.#depth) throw new LaminaError('busy', 'the world is in the middle of a step or a query');
  }

  /** Runs a call that may lead to the callbacks. */
  during<T>(work: () => T): T {
    this.#depth++;
    try {
      return withCallback(this.#users[0], this.#mayMeet, () => withCallback(this.#users[1], this.#mayTouch, work));
    } finally {
      this.#depth--;
    }
  }

  readonly #mayMeet = (a: number, b: number, c: number, d: number) => {
    const part = (index: number, generation: number) => this.world.partRoster.get({ index, generation });
    return this.filter?.(part(a, b), part(c, d)) ?? true;
  };

  readonly #mayTouch = (touch: number, place: number) => {
    const surface = get('Surface', place);
    const answer = this.preSolve?.(touchOf(this.world, get('Touch', touch)), surface);
    codecOf('Surface').write(data(), place, surface, 'surface');
    return answer !== false;
  };
}
