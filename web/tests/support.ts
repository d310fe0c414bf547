import assert from 'node:assert/strict';
import { init, LaminaError, Shape, World, type ErrorCode } from 'lamina';

await init();

export function fails(code: ErrorCode, work: () => unknown, message = /./): void {
  assert.throws(work, (error) => error instanceof LaminaError && error.code === code && message.test(error.message));
}

export function near(actual: number | undefined, expected: number, tolerance = 1e-9): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual ?? 'nothing'} is not near ${expected}`);
}

export const at = (x: number, y: number) => ({ x, y });

export function run(world: World, steps: number, dt?: number): string {
  for (let i = 0; i < steps; i++) world.step(dt);
  return world.hash();
}

/** A floor whose top is at y = 0, and a unit crate above it. */
export function yard() {
  const world = new World();
  using slab = Shape.box(20, 1);
  using square = Shape.box(1, 1);
  const floor = world.createBody({ shape: slab, type: 'static', position: at(0, -0.5) });
  const crate = world.createBody({ shape: square, position: at(0, 2), contactEvents: true, userData: 'crate' });
  return { world, floor, crate, [Symbol.dispose]: () => world.destroy() };
}
