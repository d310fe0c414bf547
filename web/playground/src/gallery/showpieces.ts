// Scenes that are easier to compute than to write out. Each is in the format of docs/scenes.md.
import { bodyColour } from '../palette.js';
import { type Ring, circle, gear, holes, horseshoe, land, link, star, times } from './outlines.js';

const text = (characters: string, size: number) => ({ text: characters, font: 'DejaVuSans-Bold.ttf', size });
const rings = (...all: Ring[]) => ({ rings: all });
const ground = (colour: string, ...all: Ring[]) => ({ name: 'ground', type: 'static', colour, shape: rings(...all) });
const bump = (x: number, centre: number, width: number) => Math.exp(-(((x - centre) / width) ** 2));
const cat = { file: 'art/sprite.png', height: 1.7 };
const rocket = { file: 'art/logo.svg', height: 3.2 };

export const blankScene = () => ({
  view: [-11, -1.5, 11, 13],
  bodies: [{ name: 'bin', type: 'static', shape: { path: 'M-10 -6h0.5V0h19V-6h0.5V0.5h-20z' } }],
});

export function gears() {
  const module = 0.25;
  const wheel = (name: string, teeth: number, position: number[], angle: number, colour: number, cutouts: Ring[]) => ({
    name,
    position,
    angle,
    colour: bodyColour(colour),
    friction: 0.05,
    shape: rings(gear(teeth, module), ...cutouts),
  });
  const planets = times(4, (i) => {
    const turn = (i * Math.PI) / 2;
    const position = [-5 + 3 * Math.cos(turn), 3 * Math.sin(turn)];
    return wheel(`planet${i}`, 12, position, Math.PI / 12, 1, [star(0.85)]);
  });
  return {
    view: [-11, -7, 12.5, 7],
    sleep: false,
    bodies: [
      {
        name: 'ring',
        type: 'static',
        position: [-5, 0],
        angle: Math.PI / 36,
        friction: 0.05,
        shape: rings(circle(5.3), gear(36, module, -0.05)),
      },
      wheel('sun', 12, [-5, 0], 0, 2, holes(3, 0.65, 0.3)),
      ...planets,
      wheel('driver', 24, [4.5, -2], 0, 0, holes(6, 1.7, 0.62)),
      wheel('side', 16, [9.5, -2], Math.PI / 16, 3, holes(4, 1, 0.45)),
      wheel('top', 16, [4.5, 3], Math.PI / 16, 4, holes(5, 1.05, 0.4)),
      wheel('last', 12, [8, 3], 0, 5, holes(3, 0.65, 0.3)),
    ],
    joints: [
      { type: 'revolute', bodies: ['sun'], anchor: [-5, 0], motor: { speed: 1.5, strength: 600 } },
      { type: 'revolute', bodies: ['driver'], anchor: [4.5, -2], motor: { speed: -0.6, strength: 600 } },
      ...['side', 'top', 'last'].map((name) => ({ type: 'revolute', bodies: [name] })),
    ],
  };
}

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

export function wordCloud() {
  const words = (
    'outline overlap area gradient concave holes patch body shape spin mass skin contact pieces rings curve ' +
    'friction bounce float slice torque sleep joint glyph edge wheel stack pile rest'
  ).split(' ');
  return {
    view: [-10, -6, 10, 7.5],
    gravity: [0, 0],
    bodies: words.map((word, i) => {
      const size = 0.6 + 1.7 / (1 + i / 2.5);
      const [radius, turn] = [0.72 * Math.sqrt(i), 2.4 * i];
      const position = [1.5 * radius * Math.cos(turn) - 0.3 * size * word.length, radius * Math.sin(turn) - 0.3 * size];
      return { name: word, shape: text(word, size), position, lock_rotation: true, linear_damping: 4 };
    }),
  };
}

export function chain() {
  const length = 1.2;
  let [x, y] = [0, 3];
  const links = times(8, (i) => {
    const angle = -Math.PI / 2 - Math.min(1.9, 0.42 * i);
    const position = [x, y];
    [x, y] = [x + length * Math.cos(angle), y + length * Math.sin(angle)];
    return { shape: 'link', position, angle, friction: 0.02, type: i === 0 ? 'static' : 'dynamic' };
  });
  return {
    view: [-10, -8.5, 10, 4],
    shapes: { link: { rings: link(length), fill: 'nonzero' } },
    bodies: [
      { name: 'floor', type: 'static', shape: { box: [60, 12] }, position: [0, -13.3] },
      { name: 'post', type: 'static', shape: { box: [1, 12] }, position: [0, 8.8] },
      ...links,
      { name: 'word', shape: text('no joints', 1.8), split: true, position: [-1.2, -6.9], density: 0.15 },
    ],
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

export function bridge() {
  const planks = 14;
  const name = (i: number) => `plank${i}`;
  const sag = (i: number) => [i - 7, -0.9 * (1 - ((i - 7) / 7) ** 2)] as const;
  return {
    view: [-11, -7, 11, 7],
    bodies: [
      {
        name: 'gorge',
        type: 'static',
        shape: { path: 'M-20 -0.6L-7.2 -0.1L-7.6 2L-6.6 3.6L-6 6H6L7.2 4L6.9 2.2L7.2 -0.1L20 -0.6V14H-20z' },
      },
      ...times(planks, (i) => {
        const [[x0, y0], [x1, y1]] = [sag(i), sag(i + 1)];
        const pose = { position: [(x0 + x1) / 2, (y0 + y1) / 2], angle: Math.atan2(y1 - y0, x1 - x0) };
        return {
          name: name(i),
          shape: { capsule: [1.05, 0.3] },
          ...pose,
          density: 6,
          colour: i % 2 ? '#8a5a44' : '#a9744f',
        };
      }),
      { name: 'word', shape: text('BRIDGE', 2.3), split: true, position: [-4.9, 2], density: 0.6 },
      { name: 'cat', shape: cat, position: [-0.8, 7], density: 0.5 },
    ],
    joints: times(planks + 1, (i) => ({
      type: 'revolute',
      bodies: [i - 1, i].filter((plank) => plank >= 0 && plank < planks).map(name),
      anchor: sag(i),
    })),
  };
}
