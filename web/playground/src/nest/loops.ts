// Joins lines of one colour that meet end to end and close, as CAD programs export an outline.
import { Shape } from 'lamina';
import { type Point, distance } from '../geometry.js';
import type { Leaf } from './measure.js';

/** A way along a line. */
interface Leg {
  leaf: Leaf;
  from: Point;
  to: Point;
}

/** Returns a function that gives the legs that start within `reach` of a point. */
function indexLegs(legs: readonly Leg[], reach: number): (point: Point) => Leg[] {
  const cell = ({ x, y }: Point, dx = 0, dy = 0) => `${Math.floor(x / reach) + dx} ${Math.floor(y / reach) + dy}`;
  const cells = new Map<string, Leg[]>();
  for (const leg of legs) cells.set(cell(leg.from), [...(cells.get(cell(leg.from)) ?? []), leg]);
  return (point) =>
    [-1, 0, 1]
      .flatMap((dx) => [-1, 0, 1].flatMap((dy) => cells.get(cell(point, dx, dy)) ?? []))
      .filter(({ from }) => distance(from, point) <= reach);
}

/** By the even-odd rule, a loop encloses the polygon of its chords, and what each line encloses with its chord. */
function outlineOfLoop(loop: readonly Leg[]): Leaf | undefined {
  const [first, ...rest] = loop.map(({ leaf }) => leaf);
  const bulges = [first, ...rest].flatMap(({ region, encloses }) => (encloses ? region.rings() : []));
  const chords = loop.flatMap(({ from, to }) => [from, to]);
  try {
    const region = Shape.fromRings(loop.length > 2 ? [chords, ...bulges] : bulges, { fill: 'evenodd' });
    for (const { leaf } of loop) leaf.region.destroy();
    return { ...first, region, encloses: true, closed: true, joined: rest };
  } catch {
    return undefined; // A line that is drawn there and back.
  }
}

/** Each loop becomes one leaf, and the regions of its lines are destroyed. */
export function joinLoops(leaves: readonly Leaf[], reach: number): Leaf[] {
  const legs = leaves.flatMap(({ ends }, i): Leg[] =>
    ends ? [0, 1].map((way) => ({ leaf: leaves[i], from: ends[way], to: ends[1 - way] })) : [],
  );
  const startingAt = indexLegs(legs, reach);
  const [walked, result] = [new Set<Leaf>(), new Set(leaves)];
  for (const first of legs) {
    const loop: Leg[] = [];
    for (let leg: Leg | undefined = first; leg && !walked.has(leg.leaf);) {
      loop.push(leg);
      walked.add(leg.leaf);
      const isClosed: boolean = distance(leg.to, first.from) <= reach;
      const outline = isClosed && outlineOfLoop(loop);
      if (outline) {
        for (const { leaf } of loop) result.delete(leaf);
        result.add(outline);
        break;
      }
      leg = startingAt(leg.to).find(({ leaf }) => !walked.has(leaf) && leaf.stroke === first.leaf.stroke);
    }
  }
  return [...result];
}
