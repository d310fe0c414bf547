// JavaScript values to C's and back, by the generated layouts.
import { LaminaError } from './error.js';
import { enums, structs, type Structs } from './generated/abi.js';
import { data, scope, temporary } from './heap.js';

export type Word = number | bigint;

export interface Codec {
  size: number;
  read(view: DataView, address: number): unknown;
  write(view: DataView, address: number, value: unknown, name: string): void;
  /** Appends the value to a call's arguments, a word for each scalar in it. */
  pass(words: Word[], value: unknown, name: string): void;
  /** For the types that calls return directly, and not by address. */
  decode?: (word: Word) => unknown;
}

export function refuse(name: string, expected: string, value: unknown): never {
  const found =
    typeof value === 'string'
      ? `"${value}"`
      : Array.isArray(value)
        ? 'an array'
        : isRecord(value)
          ? 'another object'
          : String(value);
  throw new LaminaError('argument', `${name}: expected ${expected}, found ${found}`);
}

type Access = [
  size: number,
  get: (view: DataView, at: number) => Word,
  set: (view: DataView, at: number, word: Word) => void,
];
const byte: Access = [
  1,
  (view, at) => view.getUint8(at),
  (view, at, word) => {
    view.setUint8(at, word as number);
  },
];
const int: Access = [
  4,
  (view, at) => view.getInt32(at, true),
  (view, at, word) => {
    view.setInt32(at, word as number, true);
  },
];
const long: Access = [
  8,
  (view, at) => view.getBigUint64(at, true),
  (view, at, word) => {
    view.setBigUint64(at, word as bigint, true);
  },
];
const double: Access = [
  8,
  (view, at) => view.getFloat64(at, true),
  (view, at, word) => {
    view.setFloat64(at, word as number, true);
  },
];

function scalar(
  [size, get, set]: Access,
  expected: string,
  convert: (value: unknown) => Word | false,
  decode: (word: Word) => unknown = (word) => word,
): Codec {
  const encode = (value: unknown, name: string) => {
    const word = convert(value);
    return word === false ? refuse(name, expected, value) : word;
  };
  return {
    size,
    read: (view, address) => decode(get(view, address)),
    write: (view, address, value, name) => {
      set(view, address, encode(value, name));
    },
    pass: (words, value, name) => words.push(encode(value, name)),
    decode,
  };
}

const codecs = new Map<string, Codec>([
  ['void', scalar(int, 'nothing', () => 0)],
  ['bool', scalar(byte, 'true or false', (value) => typeof value === 'boolean' && Number(value), Boolean)],
  ['i32', scalar(int, 'a 32-bit integer', (value) => typeof value === 'number' && value === (value | 0) && value)],
  [
    'u32',
    scalar(
      int,
      'a whole number',
      (value) => typeof value === 'number' && value === value >>> 0 && value,
      (word) => Number(word) >>> 0,
    ),
  ],
  [
    'u64',
    scalar(
      long,
      'bits, as a whole number or a bigint',
      (value) => (typeof value === 'bigint' || Number.isSafeInteger(value)) && BigInt(value as Word),
      (word) => BigInt.asUintN(64, BigInt(word)),
    ),
  ],
  ['f64', scalar(double, 'a number', (value) => typeof value === 'number' && value)],
]);

function enumeration(words: unknown[]): Codec {
  return scalar(
    int,
    `one of ${words.join(', ')}`,
    (value) => words.includes(value) && words.indexOf(value),
    (word) => words[Number(word)],
  );
}

function record(size: number, fields: { key: string | number; offset: number; codec: Codec }[], list: boolean): Codec {
  const checked = (value: unknown, name: string) => {
    if (typeof value !== 'object' || !value || Array.isArray(value) !== list)
      refuse(name, `{${fields.map((field) => field.key).join(', ')}}`, value);
    return value as Record<string, unknown>;
  };
  return {
    size,
    read(view, address) {
      const result = (list ? [] : {}) as Record<string, unknown>;
      for (const { key, offset, codec } of fields) result[key] = codec.read(view, address + offset);
      return result;
    },
    write(view, address, value, name) {
      const source = checked(value, name);
      for (const { key, offset, codec } of fields) codec.write(view, address + offset, source[key], `${name}.${key}`);
    },
    pass(words, value, name) {
      const source = checked(value, name);
      for (const { key, codec } of fields) codec.pass(words, source[key], `${name}.${key}`);
    },
  };
}

function build(type: string): Codec {
  if (type in enums) return enumeration(enums[type]);
  if (type in structs) {
    const [size, fields] = structs[type];
    return record(
      size,
      fields.map(([key, offset, field]) => ({ key, offset, codec: codecOf(field) })),
      false,
    );
  }
  const [element, count] = type.split('*');
  const codec = codecOf(element);
  const fields = Array.from({ length: Number(count) }, (_, key) => ({ key, offset: key * codec.size, codec }));
  return record(codec.size * fields.length, fields, true);
}

export function codecOf(type: string): Codec {
  let codec = codecs.get(type);
  if (!codec) codecs.set(type, (codec = build(type)));
  return codec;
}

/** Temporary room for `count` values. */
export function room(type: keyof Structs, count = 1): number {
  return temporary(codecOf(type).size * count);
}

export function putAll<K extends keyof Structs>(type: K, values: readonly Structs[K][], name: string = type): number {
  const codec = codecOf(type);
  const address = room(type, values.length);
  for (let i = 0; i < values.length; i++) codec.write(data(), address + i * codec.size, values[i], name);
  return address;
}

export function put<K extends keyof Structs>(type: K, value: Structs[K]): number {
  return putAll(type, [value], 'options');
}

export function get<K extends keyof Structs>(type: K, address: number): Structs[K] {
  return codecOf(type).read(data(), address) as Structs[K];
}

export function getAll<K extends keyof Structs>(type: K, address: number, count: number): Structs[K][] {
  const { size } = codecOf(type);
  return Array.from({ length: count }, (_, i) => get(type, address + i * size));
}

/** The results of a call that writes up to `capacity` of them, and returns how many there are. */
export function collect<K extends keyof Structs>(
  type: K,
  call: (address: number, capacity: number) => number,
): Structs[K][] {
  return scope(() => {
    for (let capacity = 16; ;) {
      const address = room(type, capacity);
      const count = call(address, capacity);
      if (count <= capacity) return getAll(type, address, count);
      capacity = count;
    }
  });
}

export type Changes<T> = { [K in keyof T]?: T[K] extends bigint ? Word : T[K] extends object ? Changes<T[K]> : T[K] };

/** The defaults with some changes, at any depth. An unknown key is an error, since it is likely a misspelling. */
export function merge<T extends object>(defaults: T, changes: NoInfer<Changes<T>> = {}): T {
  if (!isRecord(changes)) refuse('options', 'an object', changes);
  const result = { ...defaults } as Record<string, unknown>;
  for (const [key, value] of Object.entries<unknown>(changes)) {
    if (!(key in defaults)) throw new LaminaError('argument', `unknown option "${key}"`);
    const old = result[key];
    // A vector is given whole, and may be another library's, with keys of its own.
    if (isRecord(old) && isRecord(value) && !('x' in old)) result[key] = merge(old, value);
    else if (value !== undefined) result[key] = value;
  }
  return result as T;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
