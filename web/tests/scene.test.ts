import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadScene, saveScene, World } from 'lamina';
import { nativeHash, scratch, web } from './native.js';
import { fails, near, run, yard } from './support.js';

const workshop = readFileSync(join(web, 'tests/workshop.json'), 'utf8');

function assertNativeBits(text: string, steps: number): void {
  const file = join(scratch, 'scene.json');
  writeFileSync(file, text);
  const scene = loadScene(text);
  using world = scene.world;
  assert.equal(run(world, steps, scene.dt), nativeHash(file, steps));
}

test('joints, fluids and every kind of shape have the native bits', () => assertNativeBits(workshop, 600));

test('a game with y down has the native bits, and keeps them when it is saved', () => {
  const text = readFileSync(join(web, '../scenes/arcade.json'), 'utf8');
  assertNativeBits(text, 300);
  const saved = saveScene(loadScene(text));
  assertNativeBits(saved, 300);
  assert.equal(saveScene(loadScene(saved)), saved);
  for (const key of ['y_down', 'accuracy', 'lock_x', 'anchors', 'ratio', 'angular_spring'])
    assert.ok(saved.includes(key), key);
});

test('a pile has the native bits', () => {
  const scene = JSON.parse(workshop) as { bodies: object[] };
  for (let i = 0; i < 200; i++)
    scene.bodies.push({ shape: i % 3 ? 'ell' : { circle: 0.5 }, position: [3 * (i % 6) - 8, 15 + i / 2], angle: i });
  assertNativeBits(JSON.stringify(scene), 400);
});

test('the pieces of a split body take their poses', () => {
  const pair = { shape: { path: 'M0 0h1v1h-1zM2 0h2v1h-2z' }, split: true };
  assertNativeBits(
    JSON.stringify({
      bodies: [
        {
          ...pair,
          poses: [
            [1, 2, 3],
            [4, 5, 6],
          ],
        },
      ],
    }),
    5,
  );
  assert.throws(
    () => loadScene({ bodies: [{ ...pair, poses: [[1, 2, 3]] }] }),
    /bodies\[0\]\.poses: expected a list of 2/,
  );
});

test('a saved scene keeps its state, and the program reads it', () => {
  const scene = loadScene(workshop);
  run(scene.world, 20);
  const text = saveScene(scene);
  assertNativeBits(text, 200);
  const copy = loadScene(text);
  assert.deepEqual([...copy.labels.values()], [...scene.labels.values()]);
  for (const { world } of [scene, copy]) run(world, 10);
  const poses = scene.world.poses();
  copy.world.poses().forEach((value, i) => near(value, poses[i], 0.05));
});

test('a saved scene keeps a body with no parts, and its joint', () => {
  using scene = yard();
  const { world, crate } = scene;
  world.createJoint({ type: 'distance', bodies: [world.createBody({ type: 'static' }), crate] });
  const text = saveScene({ world });
  assertNativeBits(text, 30);
  const copy = loadScene(text).world;
  assert.deepEqual([copy.bodies().length, copy.joints().length], [3, 1]);
});

test('saved worlds come from the program, and resume exactly', () => {
  const [scene, saved] = [join(web, 'tests/workshop.json'), join(scratch, 'half.lam')];
  nativeHash(scene, 100, '--save', saved);
  using world = World.fromBytes(readFileSync(saved));
  assert.equal(run(world, 200), nativeHash(scene, 300));
});

test('errors name the place and the cause', () => {
  const withBody = (body: object) => () => loadScene({ bodies: [{ shape: { circle: 1 }, ...body }] });
  fails('format', () => loadScene('{"bodies": [,]}'), /not JSON/);
  fails('format', () => loadScene('null'), /expected an object/);
  fails('format', () => loadScene({ lamina: 2 }), /version/);
  fails('format', withBody({ frction: 1 }), /^bodies\[0\]: unknown key "frction"/);
  fails('format', withBody({ shape: { box: [1, -1] } }), /^bodies\[0\]\.shape\.box\[1\]: expected a number above 0/);
  fails('format', withBody({ shape: { text: 'g' } }), /needs a font/);
  fails('format', withBody({ shape: { file: 'leaf.svg' } }), /lamina shape/);
  fails('format', withBody({ density: -1 }), /^bodies\[0\]\.density: /);
});
