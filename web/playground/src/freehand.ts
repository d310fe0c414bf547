// The shape that a freehand line means.
import { LaminaError, Shape } from 'lamina';
import { type Point, distance } from './geometry.js';

/** In pixels: the mean width below which an outline is a line, and the width of the rod that a line makes. */
const [THINNEST, ROD] = [4, 9];
/** The least share of the area that makes an inner loop a hole, and that must stay in one piece round it. */
const [LEAST_HOLE, LEAST_RING] = [0.02, 0.75];

/** Rounds the corners of a closed outline, which takes out the shake of a hand. */
function smoothed(points: readonly Point[], radius: number): Point[] {
  return points.flatMap((from, index) => {
    const to = points[(index + 1) % points.length] ?? from;
    const share = Math.min(0.25, radius / distance(from, to));
    return [share, 1 - share].map((t) => ({ x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y) }));
  });
}

function widthOf(shape: Shape): number {
  const sides = shape.rings().flatMap((ring) => ring.map((point, i) => distance(point, ring[(i + 1) % ring.length])));
  return (2 * shape.area) / sides.reduce((a, b) => a + b);
}

/** `keep` is given every shape that is made, to destroy later. */
function enclosed(outline: Point[], pixel: number, keep: (shape: Shape) => Shape): Shape | undefined {
  let best: Shape | undefined;
  const offer = (shape: Shape) => (best = widthOf(shape) >= THINNEST * pixel ? shape : best);
  try {
    const solid = keep(Shape.fromRings([outline], { fill: 'nonzero' }));
    offer(solid);
    // What the line goes round twice is a hole, unless it is where the ends overlap, or the middle of a star.
    const twice = keep(solid.difference(keep(Shape.fromRings([outline], { fill: 'evenodd' }))));
    const holes = twice
      .split()
      .map(keep)
      .filter(({ area }) => area > LEAST_HOLE * solid.area);
    const ring = holes.reduce((rest, hole) => keep(rest.difference(hole)), solid);
    if (
      ring
        .split()
        .map(keep)
        .some(({ area }) => area > LEAST_RING * ring.area)
    )
      offer(ring);
  } catch (error) {
    if (!(error instanceof LaminaError && error.code === 'empty')) throw error;
  }
  return best;
}

/** A loop gives what it encloses, and a line that encloses next to nothing gives a rod. */
export function shapeOfLine(line: readonly Point[], pixel: number): Shape {
  const made: Shape[] = [];
  const keep = (shape: Shape) => made[made.push(shape) - 1];
  let result: Shape | undefined;
  try {
    result = line.length > 2 ? enclosed(smoothed(line, 3 * pixel), pixel, keep) : undefined;
    return result ?? Shape.fromPolyline(line, { thickness: ROD * pixel });
  } finally {
    for (const shape of made) if (shape !== result) shape.destroy();
  }
}
