// The gallery's machines. Each is in the format of docs/scenes.md.
import { bodyColour } from '../palette.js';
import { type Ring, cat, circle, gear, holes, link, rings, star, text, times, wavy } from './outlines.js';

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
      {
        name: 'floor',
        type: 'static',
        shape: { path: 'M-30 2H-9.7V6Q-9.7 7.3 -8.4 7.3H8.4Q9.7 7.3 9.7 6V2H30V20H-30z' },
      },
      { name: 'post', type: 'static', shape: { box: [1, 12] }, position: [0, 8.8] },
      ...links,
      { name: 'word', shape: text('no joints', 1.8), split: true, position: [-1.2, -6.9], density: 0.15 },
    ],
  };
}

export function tumbler() {
  const vanes = wavy((angle) => 6 - 1.7 * Math.max(0, Math.cos(5 * angle)) ** 12);
  return {
    view: [-10, -7, 10, 7],
    bodies: [
      {
        name: 'drum',
        type: 'kinematic',
        shape: rings(
          wavy(() => 6.4),
          vanes,
        ),
        spin: -0.45,
        colour: '#3d4a5c',
      },
      ...['ABCDEF', 'GHIJKLM', 'NOPQRST', 'UVWXYZ'].map((row, i) => ({
        shape: text(row, 1.4),
        split: true,
        position: [-0.48 * row.length, 1.7 - 1.5 * i],
      })),
    ],
  };
}

export function treadwheel() {
  const track = wavy((angle) => 6 + 0.16 * Math.sin(7 * angle) + 0.07 * Math.sin(18 * angle));
  const tyres = ['rear', 'front'];
  return {
    view: [-10, -7.2, 10, 7.2],
    bodies: [
      {
        name: 'wheel',
        shape: rings(
          wavy(() => 6.7),
          track,
        ),
        density: 0.12,
        angular_damping: 0.4,
        friction: 1,
        colour: '#6f9a55',
      },
      {
        name: 'car',
        shape: { path: 'M-1.8 0v-0.9h0.5v0.55h1.6l0.3 -0.7h0.15l0.1 0.45l0.95 0.15V0z' },
        position: [0, -4.2],
        density: 2,
        colour: '#e4572e',
      },
      { name: 'cat', shape: { ...cat, height: 1.3 }, position: [-1.15, -3.83], density: 0.2 },
      ...tyres.map((name, i) => ({
        name,
        shape: rings(circle(0.55), ...holes(3, 0.27, 0.12)),
        position: [2.4 * i - 1.2, -4.9],
        friction: 1,
        colour: '#3d4a5c',
      })),
    ],
    joints: [
      { type: 'revolute', bodies: ['wheel'], anchor: [0, 0] },
      {
        type: 'weld',
        bodies: ['car', 'cat'],
        anchor: [-0.5, -3.8],
        angular_spring: { hertz: 2.5, damping_ratio: 0.2 },
      },
      ...tyres.map((name) => ({ type: 'wheel', bodies: ['car', name], motor: { speed: -7, strength: 3 } })),
    ],
  };
}
