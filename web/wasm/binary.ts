// Reads and writes as much of WebAssembly's binary format as is needed to renumber functions and locals.

export const Section = { custom: 0, type: 1, function: 3, export: 7, start: 8, element: 9, code: 10 };

export class Reader {
  at = 0;

  constructor(readonly bytes: Buffer) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.take(1)[0];
  }

  take(count: number): Buffer {
    return this.bytes.subarray(this.at, (this.at += count));
  }

  /** An unsigned LEB128. It also skips a signed one. */
  number(): number {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  sized(): Buffer {
    return this.take(this.number());
  }

  list<T>(item: (index: number) => T): T[] {
    return Array.from({ length: this.number() }, (_, index) => item(index));
  }
}

const digits = (value: number): number[] => (value < 128 ? [value] : [128 | (value & 127), ...digits(value >>> 7)]);

export const number = (value: number) => Buffer.from(digits(value));
export const sized = (bytes: Buffer) => Buffer.concat([number(bytes.length), bytes]);
export const list = (items: Buffer[]) => Buffer.concat([number(items.length), ...items]);

/** Code, cut at the indices that it holds. */
type Piece = Buffer | { kind: 'function' | 'local'; index: number };

const within = (code: number, low: number, high: number) => code >= low && code <= high;

function skipVectorOperands(reader: Reader): void {
  const code = reader.number();
  if (code <= 11 || within(code, 84, 93)) {
    reader.number(); // The alignment and offset of a load or store.
    reader.number();
  }
  if (within(code, 12, 13)) reader.take(16); // v128.const, i8x16.shuffle
  if (within(code, 21, 34) || within(code, 84, 91)) reader.byte(); // A lane.
}

/** How many integers follow an opcode. */
function integersAfter(code: number, reader: Reader): number {
  if (within(code, 0x45, 0xc4) || [0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b].includes(code)) return 0;
  if (within(code, 0x3f, 0x42) || [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x23, 0x24].includes(code)) return 1;
  if (within(code, 0x28, 0x3e) || code === 0x11) return 2; // Loads, stores, call_indirect
  if (code === 0x0e) return reader.number() + 1; // br_table
  if (code === 0xfc) {
    const second = reader.number();
    if (second <= 7) return 0; // Saturating conversions
    if (second === 10) return 2; // memory.copy
    if (second === 11) return 1; // memory.fill
  }
  throw new Error(`no rule for the opcode 0x${code.toString(16)}`);
}

function readCode(reader: Reader): Piece[] {
  const pieces: Piece[] = [];
  let start = reader.at;
  while (!reader.done) {
    const code = reader.byte();
    if (code === 0x10 || within(code, 0x20, 0x22)) {
      pieces.push(reader.bytes.subarray(start, reader.at));
      pieces.push({ kind: code === 0x10 ? 'function' : 'local', index: reader.number() });
      start = reader.at;
    } else if (code === 0x43) reader.take(4);
    else if (code === 0x44) reader.take(8);
    else if (code === 0xfd) skipVectorOperands(reader);
    else for (let count = integersAfter(code, reader); count > 0; count--) reader.number();
  }
  return [...pieces, reader.bytes.subarray(start)];
}

export interface Body {
  parameters: number;
  /** The type of each local that follows the parameters. */
  locals: number[];
  code: Piece[];
}

export function readBody(reader: Reader, parameters: number): Body {
  const runs = reader.list(() => new Array<number>(reader.number()).fill(reader.byte()));
  return { parameters, locals: runs.flat(), code: readCode(reader) };
}

export function writeBody({ locals, code }: Body): Buffer {
  const starts = [...locals.keys()].filter((i) => locals[i] !== locals[i - 1]);
  const runs = starts.map((start, i) =>
    Buffer.of(...digits((starts.at(i + 1) ?? locals.length) - start), locals[start]),
  );
  return sized(Buffer.concat([list(runs), ...code.map((piece) => ('kind' in piece ? number(piece.index) : piece))]));
}
