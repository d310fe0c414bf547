// Numbers each function's locals so that like code has like bytes, which gzip then finds. A fifth of the code is
// indices of locals, and their choice means nothing to an engine's optimising compiler.
import { number, type Body } from './binary.js';

/** A place among the declared locals. One with no `index` is padding. */
interface Slot {
  type: number;
  index?: number;
}

const I32 = 0x7f;
// Integers start at the same index in every function, after the other types. This one is the opcode of local.get,
// the commonest byte, which has a short code already.
const FIRST_INTEGER = 32;
const FIRST_OTHER = 6;
/** The length of the strings of bytes that are counted. */
const GRAM = 5;
const ROUNDS = 6;
/** How far apart two slots may be for an exchange to be tried. */
const REACH = 12;

/** Groups the locals by type, with the busiest first. */
function layOut(body: Body, uses: number[][]): Slot[] {
  const locals = body.locals
    .map((type, i) => ({ type, index: body.parameters + i }))
    .sort((a, b) => uses[b.index].length - uses[a.index].length);
  const count = (type: number) => locals.filter((local) => local.type === type).length;
  const others = locals
    .filter(({ type }) => type !== I32)
    .sort((a, b) => count(b.type) - count(a.type) || a.type - b.type);
  const slots: Slot[] = [];
  const append = (first: number, group: Slot[]) => {
    while (group.length > 0 && body.parameters + slots.length < first)
      slots.push({ type: (slots.at(-1) ?? group[0]).type });
    slots.push(...group);
  };
  append(FIRST_OTHER, others);
  append(
    FIRST_INTEGER,
    locals.filter(({ type }) => type === I32),
  );
  return slots;
}

/** How often each string of GRAM bytes occurs in the module, by its hash. */
class Tally {
  private readonly counts = new Int32Array(1 << 22);

  /** Counts the strings at `starts` in or out, and returns the change in a score that grows with repetition. */
  change(bytes: Uint8Array, starts: Iterable<number>, by: 1 | -1): number {
    let score = 0;
    for (const start of starts) {
      let hash = 0;
      for (let i = 0; i < GRAM; i++) hash = Math.imul(hash + bytes[start + i] + 1, 0x9e3779b1);
      const count = by > 0 ? this.counts[hash >>> 10]++ : --this.counts[hash >>> 10];
      // Whole numbers, so that the sum does not depend on how a platform rounds.
      score += by * Math.round(256 * Math.log(count + 0.1));
    }
    return score;
  }
}

/** A function's code with one byte for each use of a local, and the present places of its locals. */
class Draft {
  private readonly bytes: Uint8Array;
  private readonly slots: Slot[];
  /** For each local, where it is in `bytes`. */
  private readonly uses: number[][];

  constructor(
    private readonly body: Body,
    private readonly tally: Tally,
  ) {
    const bytes: number[] = [];
    this.uses = Array.from({ length: body.parameters + body.locals.length }, () => []);
    for (const piece of body.code) {
      if (!('kind' in piece)) bytes.push(...piece);
      else if (piece.kind === 'function') bytes.push(...number(piece.index));
      else this.uses[piece.index].push(bytes.push(piece.index) - 1);
    }
    this.bytes = Uint8Array.from(bytes);
    this.slots = layOut(body, this.uses);
    for (const place of this.slots.keys()) this.write(place);
    tally.change(this.bytes, bytes.slice(GRAM - 1).keys(), 1);
  }

  private usesAt(place: number): number[] {
    const { index } = this.slots[place];
    return index === undefined ? [] : this.uses[index];
  }

  private write(place: number): void {
    for (const at of this.usesAt(place)) this.bytes[at] = this.body.parameters + place;
  }

  /** Returns the gain. */
  private exchange(a: number, b: number, starts: Set<number>): number {
    const loss = this.tally.change(this.bytes, starts, -1);
    [this.slots[a], this.slots[b]] = [this.slots[b], this.slots[a]];
    this.write(a);
    this.write(b);
    return loss + this.tally.change(this.bytes, starts, 1);
  }

  /** Tries exchanges of two slots of one type, and keeps those that gain. */
  improve(): void {
    const { slots, bytes } = this;
    for (let a = 0; a < slots.length; a++)
      for (let b = a + 1; b < Math.min(slots.length, a + REACH); b++) {
        if (slots[a].type !== slots[b].type) continue;
        const starts = new Set<number>();
        for (const at of [...this.usesAt(a), ...this.usesAt(b)])
          for (let start = Math.max(0, at - GRAM + 1); start <= Math.min(at, bytes.length - GRAM); start++)
            starts.add(start);
        if (this.exchange(a, b, starts) <= 0) this.exchange(a, b, starts);
      }
  }

  finish(): void {
    const { body, slots } = this;
    const moved = new Map(slots.map(({ index }, place) => [index, body.parameters + place]));
    for (const piece of body.code)
      if ('kind' in piece && piece.kind === 'local') piece.index = moved.get(piece.index) ?? piece.index;
    body.locals = slots.map(({ type }) => type);
  }
}

export function renumberLocals(bodies: Body[]): void {
  const tally = new Tally();
  const drafts = bodies.map((body) => new Draft(body, tally));
  for (let round = 0; round < ROUNDS; round++) for (const draft of drafts) draft.improve();
  for (const draft of drafts) draft.finish();
}
