// The gallery's landscapes, heaps and layouts. Each is in the format of docs/scenes.md.
import { type Ring, cat, circle, gear, horseshoe, land, rings, rocket, star, text, times } from './outlines.js';

const ground = (colour: string, ...all: Ring[]) => ({ name: 'ground', type: 'static', colour, shape: rings(...all) });
const bump = (x: number, centre: number, width: number) => Math.exp(-(((x - centre) / width) ** 2));

export const blankScene = () => ({
  view: [-11, -1.5, 11, 13],
  bodies: [{ name: 'bin', type: 'static', shape: { path: 'M-10 -6h0.5V0h19V-6h0.5V0.5h-20z' } }],
});

export function pond() {
  const bed = (x: number) => 1 - 5.5 * Math.exp(-((x / 8.3) ** 6)) + 0.25 * Math.sin(x * 1.1);
  return {
    view: [-12, -6, 12, 8],
    bodies: [
      ground('#b99a6b', land(-20, 20, -14, bed)),
      { name: 'water', type: 'static', shape: { box: [20, 6] }, position: [0, -3], fluid: { density: 1, drag: 2 } },
      {
        name: 'boat',
        shape: {
          path: 'M-2.6 -1.1h0.35Q-1.8 0.2 -1 0.2h2Q1.8 0.2 2.25 -1.1h0.35Q2.2 0.6 1 0.6h-2Q-2.2 0.6 -2.6 -1.1z',
        },
        position: [-4.4, 0.6],
        density: 0.25,
        colour: '#8a5a44',
      },
      { name: 'cat', shape: { ...cat, height: 1.2 }, position: [-5, 1], density: 0.15 },
      { name: 'word', shape: text('float', 2.6), split: true, position: [-0.6, 4], density: 0.35 },
      { name: 'anchor', shape: text('&', 2.6), position: [1, 8], density: 3, colour: '#3d4a5c' },
      ...times(3, (i) => ({ shape: rings(star(0.6)), position: [-1.2 + 3.4 * i, 11 + i], density: 0.6 + 0.5 * i })),
    ],
  };
}

export function terrain() {
  const hills = (x: number) => 4 * bump(x, -7, 3) + 2.4 * bump(x, 7.5, 3.5) + 0.3 * Math.sin(x * 1.3);
  const cave = (x: number, y: number, width: number): Ring =>
    circle(1).map(([dx, dy]) => [x + width * dx, y + dy + 0.35 * Math.sin(3 * dx + x)]);
  return {
    view: [-13, -8, 13, 8],
    bodies: [
      ground('#6f9a55', land(-22, 22, -16, hills), cave(-5, -2.6, 3), cave(4.5, -4.2, 4)),
      { name: 'word', shape: text('dig', 3), split: true, position: [-2.4, 2] },
      { name: 'rocket', shape: rocket, position: [5.6, 6.2] },
      { name: 'cat', shape: cat, position: [-7.9, 4.2] },
      ...times(4, (i) => ({ shape: rings(star(0.5)), position: [2.4 + 1.3 * i, -4.2], colour: '#f3a712' })),
    ],
  };
}

export function walker() {
  const ridge = (x: number) => 6 * Math.exp(-(((x - 3) / 2.6) ** 8));
  const floor = (x: number) => ridge(x) + 0.7 * bump(x, -3, 1.6) + 14 * Math.max(0, Math.abs(x) - 12.3);
  return {
    view: [-13, -5, 13, 10],
    bodies: [
      ground(
        '#a9744f',
        land(-20, 20, -14, (x) => Math.min(floor(x), 8)),
      ),
      { name: 'player', shape: { ...cat, height: 1.4 }, position: [-11, 0.1], density: 3 },
      ...times(3, (i) => ({ shape: { box: [1, 1] }, position: [-7 + 0.1 * i, 0.55 + 1.05 * i], density: 0.5 })),
      { name: 'word', shape: text('DIG', 1.6), split: true, position: [1.4, 6.2] },
      { name: 'rocket', shape: rocket, position: [7.6, 3.3] },
    ],
  };
}

export function wordCloud() {
  const words = (
    'outline overlap area gradient concave holes patch body shape spin mass skin contact pieces rings curve ' +
    'friction bounce float slice torque sleep joint glyph edge wheel stack pile rest'
  ).split(' ');
  return {
    view: [-11, -7, 12, 8],
    gravity: [0, 0],
    bodies: words.map((word, i) => {
      const size = 0.6 + 1.7 / (1 + i / 2.5);
      const [radius, turn] = [0.72 * Math.sqrt(i), 2.4 * i];
      const position = [1.5 * radius * Math.cos(turn) - 0.3 * size * word.length, radius * Math.sin(turn) - 0.3 * size];
      return { name: word, shape: text(word, size), position, lock_rotation: true, linear_damping: 4 };
    }),
  };
}

export function downpour() {
  const shapes = { star: rings(star(0.42)), shoe: rings(horseshoe(0.38)), cog: rings(gear(7, 0.09), circle(0.13)) };
  const kinds = Object.keys(shapes);
  return {
    ...blankScene(),
    shapes,
    bodies: [
      ...blankScene().bodies,
      ...times(3, (i) => ({ type: 'static', shape: { circle: 0.6 }, position: [5 * (i - 1), 6 + 1.5 * (i % 2)] })),
      ...times(300, (i) => ({
        shape: kinds[(i + Math.floor(i / 15)) % kinds.length],
        position: [
          (i % 15) - 7 + 0.3 * Math.sin(Math.floor(i / 15)),
          11 + 1.6 * Math.floor(i / 15) + 0.3 * Math.sin(7 * i),
        ],
        angle: i,
        linear_damping: 0.8,
      })),
    ],
  };
}

export function overhang() {
  const cliff =
    'M-22 -5L-11.6 -9L-11.2 0H5.5L8 -1.5L8.4 -4L6.5 -6.3L4.2 -6.6L3 -6L0.8 -6.2L0 -7.4L1.2 -8.6L4 -8.3L9 -8.8L22 -8V9H-22z';
  return {
    view: [-12.5, -2, 12.5, 13],
    bodies: [
      { name: 'ground', type: 'static', colour: '#b99a6b', shape: { path: cliff } },
      { name: 'stand', type: 'static', shape: { path: 'M-0.7 0L0 -1.1L0.7 0z' }, position: [-2, 0] },
      {
        name: 'seesaw',
        shape: { path: 'M-5 -0.5h0.2v0.35H5v0.3H-5z' },
        position: [-2, 1.3],
        angle: 0.22,
        colour: '#8a5a44',
      },
      { name: 'word', shape: text('whee', 1.3), split: true, position: [-6.6, 0.5], angle: 0.22, density: 0.4 },
      { name: 'cat', shape: cat, position: [8, 8.9] },
    ],
    joints: [{ type: 'revolute', bodies: ['seesaw'], anchor: [-2, 1.3] }],
  };
}

/** A layout with no gravity, whose bodies come to rest when it is played. */
export function stilled(json: string) {
  const { bodies, ...rest } = JSON.parse(json) as { bodies: object[] };
  const damped = bodies.map((body) => ({ ...body, linear_damping: 4, angular_damping: 4 }));
  return { ...rest, view: [-5.2, -4, 5.2, 4], bodies: damped };
}
