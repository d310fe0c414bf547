import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memorySize, Shape, World, type Character } from 'lamina';
import { at, fails, near, run, yard } from './support.js';

test('a crate lands, with events and poses', () => {
  using scene = yard();
  const { world, crate, floor } = scene;
  const begun = Array.from({ length: 90 }, () => (world.step(), world.contactEvents().begin)).flat();
  assert.equal(begun[0].body.userData, 'crate');
  assert.equal(begun[0].otherBody, floor);
  assert.equal(crate.contacts()[0].otherBody, floor);
  near(crate.position.y, 0.5, 0.02);
  const poses = world.poses();
  assert.deepEqual(
    [...poses],
    world.bodies().flatMap(({ position, angle }) => [position.x, position.y, angle]),
  );
  assert.equal(world.poses(poses), poses);
});

test('queries', () => {
  using scene = yard();
  const { world, crate, floor } = scene;
  const probe = Shape.box(1, 1);
  assert.equal(world.queryPoint(at(0, 2))[0].body, crate);
  assert.equal(world.castRay(at(0, 5), at(0, -10), { ignore: crate })?.body, floor);
  assert.equal(world.castRay(at(0, 5), at(0, -10), { mask: 2n }), null);
  assert.equal(world.castRayAll(at(0, 5), at(0, -10)).length, 2);
  near(world.castShape(probe, { position: at(0, 5) }, at(0, -4))?.fraction, 0.5, 1e-3);
  near(world.queryShape(probe, { position: at(0.5, 2) })[0].area, 0.5);
  near(world.queryNearest(null, { position: at(0, 5) })?.closest.distance, 2.5);
  for (let i = 0; i < 100; i++) world.createBody({ shape: probe, position: at(2 * i, 9) });
  assert.equal(world.queryBox({ lower: at(-1, 8), upper: at(999, 10) }).length, 100);
});

test('a joint drives, and breaks', () => {
  using scene = yard();
  const { world, crate } = scene;
  const joint = world.createJoint({ type: 'revolute', bodies: [crate], motor: { speed: 2, strength: 100 } });
  run(world, 10);
  near(joint.read().spin, 2, 1e-3);
  joint.settings = { breakForce: 1 };
  world.step();
  assert.equal(world.jointEvents().broken[0].joint, joint);
  fails('stale', () => joint.read());
});

test('a fluid floats, and reports', () => {
  using scene = yard();
  const { world, crate } = scene;
  world.createBody({ type: 'static', shape: Shape.box(9, 3), position: at(0, 1.5), fluid: { density: 2 } });
  run(world, 600);
  near(crate.position.y, 3, 0.05);
  assert.ok(world.sensorEvents().current.some((event) => event.visitorBody === crate));
});

test('cutting', () => {
  using scene = yard();
  const { crate, floor } = scene;
  near(crate.slice(at(0.25, 0), at(0.25, 5)).bodies[0].mass, 0.25, 1e-6);
  near(floor.subtract(Shape.box(1, 1), { position: at(5, 0) }).area, 0.5);
  near(floor.toShape().area, 19.5);
});

test('a character walks on the floor', () => {
  using scene = yard();
  const options = { shape: Shape.capsule(0.5, 1) };
  let hero: Partial<Character> = { pose: { position: at(3, 1), angle: 0 } };
  for (let i = 0; i < 60; i++) hero = scene.world.moveCharacter({ ...hero, velocity: at(1, -5) }, options);
  assert.equal(hero.ground?.body, scene.floor);
  near(hero.pose?.position.x, 4, 0.05);
});

test('drawing gives patches and gradients', () => {
  using scene = yard();
  run(scene.world, 45);
  const kinds = new Set<string>();
  scene.world.draw({
    patches: true,
    gradients: true,
    polygon: (_, kind) => kinds.add(kind),
    line: (_, __, kind) => kinds.add(kind),
  });
  assert.deepEqual([...kinds].sort(), ['dynamic', 'gradient', 'patch', 'static']);
});

test('a drawing callback may change the world', () => {
  using scene = yard();
  let polygons = 0;
  scene.world.draw({
    polygon: () => {
      polygons++;
      scene.world.destroy();
    },
  });
  assert.equal(polygons, 2);
});

test('a body may be disabled, kept awake or given a mass', () => {
  using scene = yard();
  const { world, crate } = scene;
  crate.enabled = false;
  run(world, 30);
  assert.equal(crate.position.y, 2);
  crate.enabled = true;
  crate.canSleep = false;
  run(world, 300);
  assert.ok(crate.awake);
  crate.massOverride = { mass: 5, centre: at(0, 0), inertia: 2 };
  assert.deepEqual([crate.mass, crate.inertia], [5, 2]);
  crate.massOverride = null;
  near(crate.mass, 1);
});

test('a snapshot resumes exactly, in its own world or another', () => {
  using scene = yard();
  const { world, crate } = scene;
  run(world, 30);
  using snapshot = world.snapshot();
  const hash = run(world, 30);
  crate.destroy();
  for (let i = 0; i < 500; i++) {
    world.createBody().destroy();
    world.step();
  }
  world.restore(snapshot);
  assert.ok(world.bodies().includes(crate));
  assert.equal(run(world, 30), hash);
  using other = new World();
  other.restore(snapshot);
  assert.equal(run(other, 30), hash);
});

test('misuse throws, and leaves the world working', () => {
  using scene = yard();
  const { world, crate } = scene;
  fails('argument', () => world.createBody({ position: at(NaN, 0) }));
  fails('argument', () => world.createBody({ position: [1, 2] as never }), /position/);
  fails('argument', () => world.createBody({ material: { frction: 1 } as never }), /frction/);
  fails('argument', () => world.createJoint({ type: 'weld', bodies: [crate, new World().createBody()] }));
  fails('argument', () => world.createBody({ position: { x: 1 } as never }), /position.y/);
  fails('argument', () => world.createJoint({ type: 'weld' } as never), /bodies/);
  fails('argument', () => world.queryNearest(null, at(1, 2) as never), /pose/);
  fails('argument', () => (crate.parts()[0].material = 5 as never));
  fails('argument', () => (crate.spin = NaN));
  fails('argument', () => (world.filterCallback = 1 as never));
  fails('argument', () => world.restore('text' as never));
  fails('argument', () => world.step(NaN));
  world.filterCallback = () => (crate.destroy(), true);
  fails('busy', () => run(world, 60));
  world.filterCallback = () => false;
  run(world, 90);
  assert.ok(crate.position.y < -2);
});

test('use after destroy throws', () => {
  const { world, crate, floor } = yard();
  const { shape } = crate.parts()[0];
  crate.destroy();
  crate.destroy();
  fails('stale', () => crate.position);
  near(shape.area, 1);
  shape.destroy();
  shape.destroy();
  fails('stale', () => world.createBody({ shape }));
  world.destroy();
  assert.equal(floor.exists, false);
  fails('stale', () => floor.position);
});

test('freed memory is used again', () => {
  const cycle = () => {
    using scene = yard();
    using snapshot = scene.world.snapshot();
    scene.crate.slice(at(0, 0), at(0, 5));
    scene.world.restore(snapshot);
    scene.world.step();
  };
  cycle();
  const size = memorySize();
  for (let i = 0; i < 1000; i++) cycle();
  assert.ok(memorySize() <= size + 2 ** 20);
});
