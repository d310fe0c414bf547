// A value in a scene's JSON, which knows its place so that errors can name it.
import { isRecord } from '../codec.js';
import { LaminaError } from '../error.js';
import type { Bounds, Pose, Vec2 } from '../geometry.js';

const ranges = {
  'a number': () => true,
  'a number above 0': (value: number) => value > 0,
  'a number that is not negative': (value: number) => value >= 0,
  'a number from 0 to 1': (value: number) => value >= 0 && value <= 1,
  'a 32-bit integer': (value: number) => value === (value | 0),
  'a whole number': (value: number) => value >= 0 && value === (value | 0),
  'a layer from 0 to 63': (value: number) => value === (value & 63),
};
type Range = keyof typeof ranges;
export const notNegative = 'a number that is not negative';

/** Each reader gives `undefined` if the key is absent. */
export class Entry {
  constructor(
    readonly value: unknown,
    readonly place = '',
  ) {}

  get given(): boolean {
    return this.value !== undefined;
  }

  fail(cause: string): never {
    throw new LaminaError('format', this.place ? `${this.place}: ${cause}` : cause);
  }

  expected(what: string): never {
    return this.fail(`expected ${what}, found ${this.given ? JSON.stringify(this.value).slice(0, 40) : 'nothing'}`);
  }

  /** Runs a call to the engine, and names this place if it fails. */
  blame<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof LaminaError && !error.message.startsWith(this.place))
        throw new LaminaError(error.code, `${this.place}: ${error.message}`);
      throw error;
    }
  }

  at(key: string): Entry {
    const value = isRecord(this.value) && Object.hasOwn(this.value, key) ? this.value[key] : undefined;
    return new Entry(value, this.place ? `${this.place}.${key}` : key);
  }

  /** Checks that it is an object with no keys but the `known`, and returns those that it has. */
  keys(known?: readonly string[]): string[] {
    if (!this.given) return [];
    const keys = isRecord(this.value) ? Object.keys(this.value) : this.expected('an object');
    const unknown = known && keys.find((key) => !known.includes(key));
    return unknown === undefined ? keys : this.fail(`unknown key "${unknown}"`);
  }

  list(): Entry[] | undefined {
    if (!this.given) return undefined;
    if (!Array.isArray(this.value)) this.expected('a list');
    return this.value.map((item, i) => new Entry(item, `${this.place}[${i}]`));
  }

  number(range: Range = 'a number'): number | undefined {
    const { value } = this;
    if (value === undefined) return undefined;
    return typeof value === 'number' && Math.abs(value) <= 1e30 && ranges[range](value) ? value : this.expected(range);
  }

  numbers(count: number, range?: Range): number[] | undefined {
    const items = this.list();
    if (items && items.length !== count) this.expected(`a list of ${count} numbers`);
    return items?.map((item) => item.number(range) ?? 0);
  }

  vector(): Vec2 | undefined {
    const pair = this.numbers(2);
    return pair && { x: pair[0], y: pair[1] };
  }

  pose(): Pose | undefined {
    const pose = this.numbers(3);
    return pose && { position: { x: pose[0], y: pose[1] }, angle: pose[2] };
  }

  bounds(): Bounds | undefined {
    const sides = this.numbers(4);
    return sides && { lower: { x: sides[0], y: sides[1] }, upper: { x: sides[2], y: sides[3] } };
  }

  flag(): boolean | undefined {
    return this.value === undefined || typeof this.value === 'boolean' ? this.value : this.expected('true or false');
  }

  text(): string | undefined {
    if (this.value === '') this.expected('at least one character');
    return this.value === undefined || typeof this.value === 'string' ? this.value : this.expected('a string');
  }

  choice<T extends string>(...words: T[]): T | undefined {
    return this.given
      ? (words.find((word) => word === this.value) ?? this.expected(`one of ${words.join(', ')}`))
      : undefined;
  }

  colour(): string | undefined {
    const text = this.text();
    return text === undefined || /^#([\da-f]{3}){1,2}$/i.test(text) ? text : this.expected('"#rrggbb" or "#rgb"');
  }
}
