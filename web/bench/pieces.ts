// Simplifies an outline, triangulates it, and removes diagonals, longest first, while the pieces stay convex.
// This is the method of bench/driver/pieces.c.
import triangulate from 'cdt2d';
import type { Vec2 } from 'lamina';
import simplify from 'simplify-js';

const TOLERANCE = 0.005;
const STRAIGHT = 1e-12;
// Planck's limit. The others have none.
const MAX_CORNERS = 12;

function turnAt(cell: Vec2[], i: number): number {
  const [a, b, c] = [cell[(i || cell.length) - 1], cell[i], cell[(i + 1) % cell.length]];
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

const corners = (cell: Vec2[]) => cell.filter((_, i) => turnAt(cell, i) > STRAIGHT);
const startingAt = (cell: Vec2[], i: number) => [...cell.slice(i), ...cell.slice(0, i)];

/** The union of two cells and the length of the edge that they share, if there is one and the union is allowed. */
function join(a: Vec2[], b: Vec2[]) {
  for (const [i, from] of a.entries()) {
    const to = a[(i + 1) % a.length];
    const k = b.indexOf(from);
    if (k < 0 || b.at(k - 1) !== to) continue;
    const cell = [...startingAt(a, i + 1), ...startingAt(b, k).slice(1, -1)];
    if (cell.some((_, n) => turnAt(cell, n) < -STRAIGHT) || corners(cell).length > MAX_CORNERS) break;
    return [{ a, b, cell, length: Math.hypot(to.x - from.x, to.y - from.y) }];
  }
  return [];
}

export function convexPieces(rings: Vec2[][]): Vec2[][] {
  const points: Vec2[] = [];
  const edges: number[][] = [];
  for (const ring of rings) {
    const simple = simplify([...ring, ring[0]], TOLERANCE, true).slice(1);
    edges.push(...simple.map((_, i) => [points.length + i, points.length + ((i + 1) % simple.length)]));
    points.push(...simple);
  }
  let cells = triangulate(
    points.map(({ x, y }) => [x, y]),
    edges,
    { exterior: false },
  )
    .map((triangle) => triangle.map((i) => points[i]))
    .map((cell) => (turnAt(cell, 0) < 0 ? cell.reverse() : cell));
  for (;;) {
    const best = cells
      .flatMap((a, i) => cells.slice(0, i).flatMap((b) => join(a, b)))
      .sort((p, q) => q.length - p.length)
      .at(0);
    if (!best) return cells.map(corners).filter((cell) => cell.length >= 3);
    cells = [...cells.filter((cell) => cell !== best.a && cell !== best.b), best.cell];
  }
}
