// Scenes as the page saves them.
import assert from 'node:assert/strict';

export type Pair = [number, number];

export interface SavedBody {
  name: string;
  shape?: string;
  parts?: { shape?: string }[];
  type?: string;
  position?: Pair;
  angle?: number;
  colour?: string;
  look?: string;
}

export interface Saved {
  text: string;
  view: [number, number, number, number];
  shapes: Record<string, { rings?: Pair[][] }>;
  bodies: SavedBody[];
}

export function bodyOf({ bodies }: Saved, name: string): SavedBody {
  const body = bodies.find((candidate) => candidate.name === name);
  assert.ok(body, `no body is called ${name}`);
  return body;
}

export const positionOf = (saved: Saved, name: string): Pair => bodyOf(saved, name).position ?? [0, 0];

export const ringsOf = (saved: Saved, body: SavedBody): Pair[][] =>
  (body.parts ?? [body]).flatMap(({ shape = '' }) => saved.shapes[shape].rings ?? []);

export function areaOf(saved: Saved, body: SavedBody): number {
  let area = 0;
  for (const ring of ringsOf(saved, body))
    for (const [i, [x, y]] of ring.entries()) {
      const [nextX, nextY] = ring[(i + 1) % ring.length];
      area += (x * nextY - y * nextX) / 2;
    }
  return area;
}

/** The least and most x and y of a body in the world. */
export function boxOf(saved: Saved, body: SavedBody): number[] {
  const { position: [x, y] = [0, 0], angle = 0 } = body;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const points = ringsOf(saved, body).flat();
  const xs = [...points.map(([u, v]) => x + cos * u - sin * v), ...(points.length ? [] : [x])];
  const ys = [...points.map(([u, v]) => y + sin * u + cos * v), ...(points.length ? [] : [y])];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** Of the bodies that are not static, by name. */
export function posesOf({ bodies }: Saved): Map<string, number[]> {
  const moving = bodies.filter(({ type }) => type !== 'static');
  return new Map(moving.map(({ name, position = [0, 0], angle = 0 }) => [name, [...position, angle]]));
}

export function assertNear(actual: number, expected: number, tolerance: number, what = ''): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} ${actual} is not within ${tolerance} of ${expected}`);
}
