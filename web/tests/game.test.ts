// What games need: y down, characters with a mass, destruction, callbacks and settings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Shape, World, type Character, type Mesh } from 'lamina';
import { at, fails, near, run, yard } from './support.js';

function areaOf({ positions: p, indices }: Mesh): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = Array.from(indices.subarray(i, i + 3), (index) => 2 * index);
    sum += (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]);
  }
  return sum / 2;
}

test('one setting turns y down for worlds, art and characters', async (context) => {
  await init({ yDown: true });
  context.after(() => init({ yDown: false }));
  using world = new World();
  const level = Shape.fromTiles([0, 0, 0, 0, 0, 0, 1, 1, 1], 3);
  world.createBody({ shape: level, type: 'static' });
  const ball = world.createBody({ shape: Shape.circle(0.25), position: at(1, 0) });
  run(world, 120);
  near(ball.position.y, 1.75, 0.01);
  const hero = world.moveCharacter(
    { pose: { position: at(2, 1), angle: 0 }, velocity: at(0, 60) },
    { shape: Shape.circle(0.25) },
  );
  near(hero.ground?.normal.y, -1, 1e-6);
  near(Shape.fromPath('M0 0h2v2h-2z').centroid.y, 1);
  fails('argument', () => world.createBody({ shape: Shape.fromTiles([1], 1, { yDown: false }) }), /upside down/);
  assert.equal(new World({ gravity: at(0, -10) }).gravity.y, -10);
  await assert.rejects(init(JSON.parse('{"ydown": true}') as object), /unknown option "ydown"/);
});

test('a character with a mass pushes a light crate, and is stopped by a heavy one', () => {
  for (const density of [1, 1000]) {
    using scene = yard();
    const { world, crate } = scene;
    crate.parts()[0].material = { density };
    const options = { shape: Shape.capsule(0.5, 1), mass: 70 };
    let hero: Partial<Character> = { pose: { position: at(-3, 0.51), angle: 0 } };
    for (let i = 0; i < 180; i++) {
      world.step();
      hero = world.moveCharacter({ ...hero, velocity: at(2, -1) }, options);
    }
    near(crate.position.x, density === 1 ? 3.75 : 0, 0.3);
    assert.equal(hero.body, world.bodies()[2]);
    assert.equal(world.bodies().length, 3);
  }
});

test('a cut says what to draw again, and its triangles have the area that is left', () => {
  using scene = yard();
  const { world, floor, crate } = scene;
  floor.anchors = [{ lower: at(-10, -1), upper: at(-9, 1) }];
  const pin = world.createJoint({ type: 'revolute', bodies: [crate] });
  const hub = world.subtract(Shape.box(0.5, 0.5), { position: at(0, 2) });
  assert.deepEqual(hub.changed, crate.parts());
  assert.equal(hub.broken[0].joint, pin);
  near(areaOf(hub.changed[0].shape.triangles()), 0.75, 1e-6);
  const { bodies, parents } = world.slice(at(-8, 1), at(-8, -2));
  assert.deepEqual(parents, [floor]);
  near(bodies[0].mass, 18, 1e-5);
  const shards = crate.shatter(at(0.4, 2), { pieces: 8, seed: 1 }).bodies;
  assert.ok(shards.length >= 4);
  near(
    shards.reduce((sum, shard) => sum + shard.mass, crate.mass),
    0.75,
    1e-6,
  );
  assert.equal(world.subtract(Shape.circle(1), { position: at(0, 2) }).emptied.length, shards.length + 1);
  fails('argument', () => crate.shatter(at(0, 0), { pieces: -1 }), /pieces/);
});

test('the pre-solve callback changes a surface, or lets parts pass', () => {
  using scene = yard();
  const { world, crate } = scene;
  run(world, 60);
  crate.parts()[0].preSolve = true;
  world.preSolveCallback = (touch, surface) => {
    assert.equal(touch.body, crate);
    surface.speed = 1;
  };
  crate.wake();
  run(world, 30);
  near(Math.abs(crate.velocity.x), 1, 1e-3);
  world.preSolveCallback = () => false;
  run(world, 60);
  assert.ok(crate.position.y < -3);
});

test('a query may ask the filter callback', () => {
  using scene = yard();
  const { world, floor, crate } = scene;
  const [part] = crate.parts();
  assert.equal(world.castRay(at(0, 5), at(0, -9), { part })?.body, floor);
  world.filterCallback = () => false;
  assert.equal(world.castRay(at(0, 5), at(0, -9), { part, callback: true }), null);
  world.filterCallback = () => (world.destroy(), true);
  fails('busy', () => world.queryPoint(at(0, -0.5), { part, callback: true }));
});

test('a player who joins late gets the same bits, and finds the same bodies', () => {
  using scene = yard();
  const { world, crate } = scene;
  crate.shatter(at(0, 2));
  run(world, 40);
  const saved = world.toBytes();
  using late = World.fromBytes(saved.buffer);
  assert.deepEqual(late.findBody(crate.handle)?.position, crate.position);
  assert.equal(late.findJoint(crate.handle), undefined);
  fails('format', () => late.load(saved.subarray(0, 99)), /cut short/);
  assert.equal(run(late, 120), run(world, 120));
});

test('numbers serve as bits, flat arrays as rings, and -1 as no tile', () => {
  using world = new World();
  const body = world.createBody({ shape: Shape.polygon([0, 0, 3, 0, 0, 3]), filter: { category: 2, mask: ~4 } });
  assert.deepEqual(body.parts()[0].filter, { category: 2n, mask: 2n ** 64n - 5n, group: 0 });
  assert.equal(world.queryPoint(body.center, { mask: 1 }).length, 0);
  near(Shape.fromRings([new Float32Array([0, 0, 2, 0, 2, 2, 0, 2])]).area, 4);
  near(Shape.fromTiles([-1, 7, 0, 1], 2).area, 2);
  fails('argument', () => Shape.polygon([0, 0, 3, 0, 0]), /pairs/);
  fails('argument', () => world.createBody({ filter: { category: 1.5 } }), /category/);
});

test('settings, locks, gears and the poses that moved', () => {
  using world = new World({ gravity: at(0, 0) });
  world.settings = { accuracy: 2, frictionMixing: 'least' };
  assert.deepEqual([world.settings.accuracy, world.settings.frictionMixing, world.gravity.y], [2, 'least', 0]);
  fails('argument', () => (world.settings = { accuracy: 9 }), /accuracy/);
  const shape = Shape.circle(0.5);
  const wheels = [0, 3].map((x) => world.createBody({ shape, position: at(x, 0), lockX: true, lockY: true }));
  world.createBody({ shape, position: at(9, 0), asleep: true });
  world.createJoint({ type: 'gear', bodies: [wheels[0], wheels[1]], ratio: 2 });
  wheels[0].applyAngularImpulse(1);
  run(world, 60);
  near(wheels[1].spin / wheels[0].spin, -2, 0.01);
  const { bodies, poses } = world.movedPoses();
  assert.deepEqual(bodies, wheels);
  assert.equal(poses[3], 3);
});
