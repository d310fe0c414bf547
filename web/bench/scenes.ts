// The scenes of bench/driver/scenes.c, as plain data: shapes that are lists of rings, and bodies.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { direction, type Vec2 } from 'lamina';

export interface Scene {
  shapes: Vec2[][][];
  bodies: { shape: number; fixed?: boolean; x: number; y: number; angle: number }[];
}

type Pair = [number, number];

const program = process.env.LAMINA_PROGRAM ?? fileURLToPath(new URL('../../../build/lamina', import.meta.url));
const box = (width: number, height: number) => [
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => ({ x: (x * width) / 2, y: (y * height) / 2 })),
];

function pile(shapes: Vec2[][][], columns: number, rows: number, pitch: number): Scene {
  let state = 1n;
  const random = (low: number, high: number) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return low + (high - low) * Number(state >> 11n) * 2 ** -53;
  };
  const [inner, top] = [(columns * pitch) / 2 + 0.5, (rows + 4) * pitch];
  const right = [
    { x: inner + 2, y: -2 },
    { x: inner + 2, y: top },
    { x: inner, y: top },
    { x: inner, y: 0 },
  ];
  const bin = [[...right, ...right.map(({ x, y }) => ({ x: -x, y })).reverse()]];
  const bodies: Scene['bodies'] = [{ shape: shapes.length, fixed: true, x: 0, y: 0, angle: 0 }];
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) {
      const x = (column - (columns - 1) / 2) * pitch + random(-0.01, 0.01);
      const shape = Math.floor(random(0, shapes.length));
      bodies.push({ shape, x, y: (row + 0.6) * pitch, angle: random(-Math.PI, Math.PI) });
    }
  return { shapes: [...shapes, bin], bodies };
}

function centred(rings: Pair[][]): Vec2[][] {
  const middle = (axis: number) => {
    const values = rings.flat().map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  const [left, bottom] = [middle(0), middle(1)];
  return rings.map((ring) => ring.map(([x, y]) => ({ x: x - left, y: y - bottom })));
}

function letters() {
  const folder = mkdtempSync(join(tmpdir(), 'lamina-'));
  const [input, output] = [join(folder, 'text.json'), join(folder, 'rings.json')];
  try {
    const glyphs = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&@').map((text) => {
      writeFileSync(input, JSON.stringify({ text, font: 'DejaVuSerif-Bold.ttf', height: 1 }));
      execFileSync(program, ['shape', input, '-o', output], { stdio: 'pipe' });
      return centred((JSON.parse(readFileSync(output, 'utf8')) as { rings: Pair[][] }).rings);
    });
    return pile(glyphs, 25, 25, 1.9);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function stars() {
  const star = (tips: number) =>
    Array.from({ length: 2 * tips }, (_, i) => {
      const [radius, { x, y }] = [i % 2 ? 0.3 : 0.7, direction(2 * Math.PI * (i / (2 * tips)))];
      return { x: radius * x, y: radius * y };
    });
  return pile(
    [5, 6, 7].map((tips) => [star(tips)]),
    30,
    30,
    1.45,
  );
}

function pyramid(base = 100) {
  const bodies: Scene['bodies'] = [{ shape: 0, fixed: true, x: 0, y: -1, angle: 0 }];
  for (let row = 0; row < base; row++)
    for (let i = 0; i < base - row; i++) bodies.push({ shape: 1, x: i + (row - base) / 2, y: row + 0.5, angle: 0 });
  return { shapes: [box(4 * base, 2), box(1, 1)], bodies };
}

export const scenes = { letters, stars, pyramid };
