/// <reference lib="esnext.disposable" preserve="true" />
import { LaminaError } from './error.js';

// Compilers that lower `using` look for this symbol where the language has none.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for('Symbol.dispose');

const forgotten = new FinalizationRegistry<() => void>((free) => {
  free();
});

/**
 * Something that holds WebAssembly memory. Free it with `destroy()` or a `using` declaration; any later use throws.
 * The garbage collector frees what is forgotten, but late, since it cannot see how large that is.
 */
export abstract class Resource {
  #address: number;
  readonly #kind: string;
  readonly #free: () => void;

  /** @internal `free` must not refer to the object, or it would never be collected. */
  protected constructor(kind: string, address: number, free: (address: number) => void) {
    if (!address) throw new LaminaError('memory', `no room for a ${kind}`);
    this.#kind = kind;
    this.#address = address;
    this.#free = free.bind(undefined, address);
    forgotten.register(this, this.#free, this);
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw new LaminaError('stale', `the ${this.#kind} has been destroyed`);
    return this.#address;
  }

  /** Whether it has not been destroyed. */
  get exists(): boolean {
    return this.#address !== 0;
  }

  /** Frees its memory. Doing so again does nothing. */
  destroy(): void {
    if (!this.#address) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#free();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }
}
