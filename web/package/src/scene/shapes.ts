// The shapes of a scene, each built once.
import { Shape } from '../shape.js';
import type { Entry } from './entry.js';

const companions: Record<string, string[] | undefined> = {
  rings: ['fill'],
  path: ['fill'],
  polyline: ['thickness', 'depth', 'closed'],
};

const pointsOf = (list: Entry) => (list.list() ?? []).flatMap((point) => point.vector() ?? []);

function build(entry: Entry, yDown: boolean): Shape {
  const keys = entry.keys();
  if (keys.includes('file'))
    entry.fail('a "file" shape needs the lamina program; `lamina shape FILE -o F.json` turns it into rings');
  if (keys.includes('text'))
    entry.fail('a "text" shape needs a font, and so the lamina program; give its rings or path instead');
  const kind =
    keys.find((key) => !Object.values(companions).flat().includes(key)) ??
    entry.expected('a shape, such as {"box": [1, 1]}');
  entry.keys([kind, ...(Object.hasOwn(companions, kind) ? (companions[kind] ?? []) : [])]);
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
      return Shape.fromPath(value.text() ?? '', { fill, yDown });
    case 'polyline':
      return Shape.fromPolyline(pointsOf(value), {
        thickness: entry.at('thickness').number('a number above 0'),
        depth: entry.at('depth').vector(),
        closed: entry.at('closed').flag(),
      });
    case 'rings':
      return Shape.fromRings(
        (value.list() ?? []).map((ring) => {
          const points = pointsOf(ring);
          return points.length < 3 ? ring.expected('a ring of at least 3 points') : points;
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

  constructor(private readonly yDown: boolean) {}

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
    const shape = this.#described.get(description) ?? entry.blame(() => build(entry, this.yDown));
    this.#described.set(description, shape);
    return shape;
  }
}
