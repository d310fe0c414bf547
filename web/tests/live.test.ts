// Under the name lamina2d, a change to a value that was read reaches the world.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, LaminaError, Shape, World } from '#lamina2d';
import { web } from './native.js';

await init(join(web, 'package/dist/lamina.wasm'));

test('a field of a vector can be set, and the others are left as they are now', () => {
  using world = new World();
  const body = world.createBody({ shape: Shape.circle(1) });
  const early = body.position;
  world.step();
  const { y } = body.position;
  early.x = 99;
  body.velocity.x += 2;
  world.gravity.y = 0;
  assert.deepEqual([body.position.x, body.position.y, body.velocity.x, world.gravity.y], [99, y, 2, 0]);
});

test('so can a field of a field', () => {
  using world = new World();
  const body = world.createBody({ shape: Shape.circle(1) });
  body.pose.position.y = 5;
  body.parts()[0].material.friction = 0.125;
  assert.deepEqual([body.position.y, body.parts()[0].material.friction], [5, 0.125]);
});

test('a bad value is refused, and changes nothing', () => {
  using world = new World();
  const { position } = world.createBody({ shape: Shape.circle(1) });
  assert.throws(() => (position.x = NaN), LaminaError);
  assert.equal(JSON.stringify(position), '{"x":0,"y":0}');
});
