// Stepping a world so that it can be rewound. The engine repeats itself exactly, so a snapshot is kept only now and
// then and after each edit, and the steps in between are taken again.
import type { Snapshot, World } from 'lamina';
import { HISTORY_BYTES, HISTORY_STEPS } from './limits.js';

const KEY_INTERVAL = 20;

interface Key {
  step: number;
  snapshot: Snapshot;
  bytes: number;
}

export class Timeline {
  position = 0;
  last = 0;
  /** A running mean of the time inside the engine's step. */
  stepMs = 0;
  /** Goes up whenever the world may have changed. */
  revision = 0;
  readonly #keys: Key[] = [];
  #bytes = 0;
  #edited = true;

  /** `after` is called with the number of each step that is taken, or taken again. */
  constructor(
    private readonly world: World,
    readonly dt: number,
    private readonly after: (step: number) => void,
  ) {}

  get first(): number {
    return this.#keys[0]?.step ?? 0;
  }

  /** Call this for any change to the world. What lay ahead is forgotten. */
  noteEdit(): void {
    this.#edited = true;
    this.revision++;
    this.last = this.position;
  }

  /** Forgets what lay ahead, too. */
  step(): void {
    this.#forgetFrom(this.position + 1);
    if (this.#edited || this.position % KEY_INTERVAL === 0) this.#record();
    const start = performance.now();
    this.world.step(this.dt);
    this.stepMs += (performance.now() - start - this.stepMs) / Math.min(30, this.position + 1);
    this.last = ++this.position;
    this.after(this.position);
    this.revision++;
  }

  seek(wanted: number): void {
    if (this.#edited) this.#record();
    const step = Math.min(this.last, Math.max(this.first, wanted));
    const key = this.#keys.filter((candidate) => candidate.step <= step).at(-1);
    if (!key) return;
    this.revision++;
    this.world.restore(key.snapshot);
    for (this.position = key.step; this.position < step;) {
      this.world.step(this.dt);
      this.after(++this.position);
    }
  }

  dispose(): void {
    this.#forgetFrom(0);
  }

  #forgetFrom(step: number): void {
    while ((this.#keys.at(-1)?.step ?? -1) >= step) this.#free(this.#keys.pop());
  }

  #record(): void {
    const keys = this.#keys;
    this.#forgetFrom(this.position);
    const { bytes } = this.world.stats();
    keys.push({ step: this.position, snapshot: this.world.snapshot(), bytes });
    this.#bytes += bytes;
    this.#edited = false;
    while (keys.length > 1 && (this.#bytes > HISTORY_BYTES || this.position - this.first > HISTORY_STEPS))
      this.#free(keys.shift());
  }

  #free(key: Key | undefined): void {
    key?.snapshot.destroy();
    this.#bytes -= key?.bytes ?? 0;
  }
}
