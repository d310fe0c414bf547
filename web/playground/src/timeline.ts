// Stepping a world so that it can be rewound, and its edits undone. The engine repeats itself exactly, so a snapshot is
// kept only now and then and after each edit, and the steps in between are taken again.
import type { Snapshot, World } from 'lamina';
import { HISTORY_BYTES, UNDO_DEPTH } from './limits.js';

const KEY_INTERVAL = 20;
const MOST_PLAIN_KEYS = 300;

interface Key {
  step: number;
  snapshot: Snapshot;
  bytes: number;
  /** Stepping from the key before would not lead here. */
  edited: boolean;
}

/** What an edit or an undo replaced: the keys from its step on, and where they ended. */
interface Branch {
  step: number;
  keys: Key[];
  last: number;
}

export class Timeline {
  position = 0;
  last = 0;
  /** A running mean of the time inside the engine's step. */
  stepMs = 0;
  /** Goes up whenever the world may have changed. */
  revision = 0;
  readonly #keys: Key[] = [];
  readonly #branches: Branch[] = [];
  readonly #undone: Branch[] = [];
  #bytes = 0;
  #edited = true;

  /** `after` is called with the number of each step that is taken, or taken again. */
  constructor(
    private readonly world: World,
    readonly dt: number,
    private readonly after: (step: number) => void,
    private readonly restored: () => void,
  ) {}

  get first(): number {
    return this.#keys[0]?.step ?? 0;
  }

  get canUndo(): boolean {
    return this.#branches.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Call this before a change that `undo` is to take back, with all that follows. */
  mark(): void {
    this.#record();
    this.#branches.push(this.#prune(this.position));
    this.noteEdit();
  }

  /** Call this for any change to the world. What lay ahead is forgotten. */
  noteEdit(): void {
    this.#free(this.#takeFrom(this.position + 1));
    this.forgetUndone();
    this.#edited = true;
    this.revision++;
    this.last = this.position;
  }

  undo(): void {
    this.#swap(this.#branches, this.#undone);
  }

  redo(): void {
    this.#swap(this.#undone, this.#branches);
  }

  forgetUndone(): void {
    this.#free(this.#undone.splice(0).flatMap(({ keys }) => keys));
  }

  /** After a rewind, this goes through what lay ahead, edits included. */
  step(): void {
    if (this.#edited || (this.position === this.last && this.position % KEY_INTERVAL === 0)) this.#record();
    const start = performance.now();
    this.world.step(this.dt);
    this.stepMs += (performance.now() - start - this.stepMs) / Math.min(30, this.position + 1);
    this.after(++this.position);
    this.last = Math.max(this.last, this.position);
    this.revision++;
    const key = this.#keyAt(this.position);
    if (key?.edited && key.step === this.position) this.#restore(key);
  }

  seek(wanted: number): void {
    if (this.#edited) this.#record();
    const step = Math.min(this.last, Math.max(this.first, wanted));
    const key = this.#keyAt(step);
    if (!key) return;
    this.#restore(key);
    while (this.position < step) {
      this.world.step(this.dt);
      this.after(++this.position);
    }
  }

  dispose(): void {
    this.forgetUndone();
    this.#free([...this.#keys.splice(0), ...this.#branches.splice(0).flatMap(({ keys }) => keys)]);
  }

  #prune(step: number): Branch {
    return { step, keys: this.#takeFrom(step), last: this.last };
  }

  /** Goes onto the newest branch of one list, and leaves what it replaces in the other. */
  #swap(from: Branch[], to: Branch[]): void {
    if (this.#edited) this.#record();
    const branch = from.pop();
    if (!branch) return;
    to.push(this.#prune(branch.step));
    this.#keys.push(...branch.keys);
    this.last = branch.last;
    this.seek(branch.step);
  }

  #keyAt(step: number): Key | undefined {
    return this.#keys.findLast((key) => key.step <= step);
  }

  #restore({ snapshot, step }: Key): void {
    this.world.restore(snapshot);
    this.position = step;
    this.revision++;
    this.restored();
  }

  #takeFrom(step: number): Key[] {
    return this.#keys.splice(this.#keys.findLastIndex((key) => key.step < step) + 1);
  }

  #record(): void {
    const [ahead, old] = [this.#takeFrom(this.position + 1), this.#takeFrom(this.position)];
    const { bytes } = this.world.stats();
    const edited = this.#edited || old.some((key) => key.edited);
    this.#free(old);
    this.#bytes += bytes;
    this.#edited = false;
    this.#trim();
    this.#keys.push({ step: this.position, snapshot: this.world.snapshot(), bytes, edited }, ...ahead);
  }

  /** Older steps keep fewer keys. The start is given up only when edits alone fill the memory. */
  #trim(): void {
    const keys = this.#keys;
    if (this.#branches.length > UNDO_DEPTH) this.#free(this.#branches.shift()?.keys ?? []);
    const loss = (i: number) => (keys[i + 1].step - keys[i - 1].step) / Math.sqrt(this.position - keys[i].step);
    for (;;) {
      const plain = keys.flatMap((key, i) => (key.edited || i === 0 || i === keys.length - 1 ? [] : [i]));
      if (plain.length <= MOST_PLAIN_KEYS && this.#bytes <= HISTORY_BYTES) return;
      if (plain.length > MOST_PLAIN_KEYS / 10)
        this.#free(
          keys.splice(
            plain.reduce((a, b) => (loss(a) <= loss(b) ? a : b)),
            1,
          ),
        );
      else if (keys.length > 0) this.#free(keys.splice(0, 1));
      else if (this.canRedo) this.forgetUndone();
      else if (this.canUndo) this.#free(this.#branches.shift()?.keys ?? []);
      else return;
    }
  }

  #free(keys: readonly Key[]): void {
    for (const { snapshot, bytes } of keys) {
      snapshot.destroy();
      this.#bytes -= bytes;
    }
  }
}
