// What bodies, parts and joints have in common: each is an id in a world, with one object for each id.
import { refuse } from './codec.js';
import type { World } from './world.js';

/** @internal */
export interface Id {
  index: number;
  generation: number;
}

/** @internal */
export const NO_ID: Id = { index: 0, generation: 0 };

const SLOTS = 2 ** 24;
const handleOf = (id: Id) => id.generation * SLOTS + id.index;

/** Something that a world owns and frees. The world always gives the same object for it, so compare with `===`. */
export abstract class Member {
  /** Yours to use. Snapshots keep the objects, and so this; saved worlds do not. */
  userData: unknown;
  /** @internal */
  readonly id: Id;
  readonly world: World;

  /** @internal */
  constructor(world: World, id: Id) {
    this.world = world;
    this.id = id;
  }

  /** A number that names it in every copy of its world, saved ones included: see `world.findBody`. */
  get handle(): number {
    return handleOf(this.id);
  }

  /** False once it or its world is destroyed, when any other use throws `stale`. */
  abstract get exists(): boolean;

  /** Takes it out of its world. Doing so again does nothing. */
  abstract destroy(): void;
}

/** @internal */
export function idIn(world: World, member: unknown, kind: abstract new (...args: never[]) => Member): Id {
  return member instanceof kind && member.world === world
    ? member.id
    : refuse('argument', `a ${kind.name} of this world`, member);
}

/** @internal The objects of one kind of id. */
export class Roster<T extends Member> {
  #members = new Map<number, T>();
  #gone = new Set<T>();
  #sweepAt = 64;

  constructor(
    private readonly world: World,
    private readonly kind: new (world: World, id: Id) => T,
  ) {}

  get(id: Id): T {
    const key = handleOf(id);
    let member = this.#members.get(key);
    if (!member) this.#members.set(key, (member = new this.kind(this.world, id)));
    return member;
  }

  find(handle: number): T | undefined {
    const id = { index: handle % SLOTS, generation: Math.floor(handle / SLOTS) };
    return new this.kind(this.world, id).exists ? this.get(id) : undefined;
  }

  /** Called before each step. It forgets only what was gone last time too, since events may still name the rest. */
  sweep(): void {
    if (this.#members.size < this.#sweepAt) return;
    const gone = new Set<T>();
    for (const [key, member] of this.#members) {
      if (member.exists) continue;
      if (this.#gone.has(member)) this.#members.delete(key);
      else gone.add(member);
    }
    this.#gone = gone;
    this.#sweepAt = 2 * this.#members.size - gone.size + 64;
  }

  /** Returns a function that brings the present objects back, once the world has been restored. */
  remember(): () => void {
    const members = new Map(this.#members);
    return () => {
      const later = this.#members;
      this.clear();
      this.#members = new Map(members);
      for (const [key, member] of later) if (!members.has(key) && member.exists) this.#members.set(key, member);
    };
  }

  clear(): void {
    this.#members = new Map();
    this.#gone.clear();
  }
}
