// The shapes of a scene, each built once.
import { Shape } from '../shape.js';
import type { Entry } from './entry.js';

function build(entry: Entry): Shape {
  const keys = entry.keys();
  if (keys.includes('file'))
    entry.fail('a "file" shape needs the lamina program; `lamina shape FILE -o F.json` turns it into rings');
  if (keys.includes('text'))
    entry.fail('a "text" shape needs a font, and so the lamina program; give its rings or path instead');
  const kind = keys.find((key) => key !== 'fill') ?? entry.expected('a shape, such as {"box": [1, 1]}');
  entry.keys(kind === 'rings' || kind === 'path' ? [kind, 'fill'] : [kind]);
  const value = entry.at(kind);
  const fill = entry.at('fill').choice('evenodd', 'nonzero');
  switch (kind) {
    case 'circle':
      return Shape.circle(value.number('a number above 0') ?? 0);
    case 'box':
    case 'capsule':
    case 'ellipse':
      return Shape[kind](...(value.numbers(2, 'a number above 0') as [number, number]));
    case 'rounded_box':
      return Shape.roundedBox(...(value.numbers(3, 'a number that is not negative') as [number, number, number]));
    case 'path':
      return Shape.fromPath(value.text() ?? '', { fill });
    case 'rings':
      return Shape.fromRings(
        (value.list() ?? []).map((ring) => {
          const points = ring.list() ?? [];
          if (points.length < 3) ring.expected('a ring of at least 3 points');
          return points.flatMap((point) => point.vector() ?? []);
        }),
        { fill },
      );
    default:
      return entry.fail(`unknown key "${kind}"`);
  }
}

export class ShapeTable {
  readonly #named = new Map<string, Shape>();
  readonly #described = new Map<string, Shape>();
  readonly #pieces: Shape[] = [];

  define(table: Entry): void {
    for (const name of table.keys()) this.#named.set(name, this.#describe(table.at(name)));
  }

  /** The shape that an entry names or describes. */
  get(entry: Entry): Shape {
    if (!entry.given) entry.expected('a shape or its name');
    if (typeof entry.value !== 'string') return this.#describe(entry);
    return this.#named.get(entry.value) ?? entry.fail(`no shape is named "${entry.value}" in "shapes"`);
  }

  pieces(entry: Entry): Shape[] {
    const pieces = this.get(entry).split();
    for (const piece of pieces) this.#pieces.push(piece);
    return pieces;
  }

  destroy(): void {
    for (const shape of [...this.#described.values(), ...this.#pieces]) shape.destroy();
  }

  #describe(entry: Entry): Shape {
    const description = JSON.stringify(entry.value, entry.keys().sort());
    const shape = this.#described.get(description) ?? entry.blame(() => build(entry));
    this.#described.set(description, shape);
    return shape;
  }
}
