import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closest, overlap, nest, separate, Shape } from 'lamina';
import { at, fails, near } from './support.js';

test('each source gives the area that it should', () => {
  near(Shape.circle(1).area, Math.PI);
  near(Shape.capsule(3, 1).area, 2 + Math.PI / 4, 0.01);
  near(Shape.polygon([[0, 0], [2, 0], at(0, 2)]).area, 2);
  near(Shape.fromPath('M0 0h4v3z', { transform: [2, 0, 0, 1, 0, 0] }).area, 12);
  near(Shape.fromTiles([1, 0, 1, 256], 2, { tileWidth: 2 }).area, 6);
  near(
    Shape.fromMask({ data: [0, 0, 0, 255, 255, 255, 255, 0], width: 2, height: 1 }, { tracing: 'pixels' }).centroid.x,
    0.5,
  );
});

test('booleans, pieces and rings', () => {
  using slab = Shape.box(4, 2);
  using square = Shape.box(1, 1);
  assert.deepEqual(
    slab
      .difference(square)
      .rings()
      .map((ring) => ring.length),
    [4, 4],
  );
  assert.equal(slab.union(square, { position: at(9, 0) }).split().length, 2);
  near(slab.intersection(square, { position: at(2, 0) }).area, 0.5);
  near(overlap(slab, {}, square, { position: at(2, 0) }).gradient[3], -1);
  near(closest(slab, {}, square, { position: at(4, 0) }).distance, 1.5);
  fails('empty', () => square.difference(slab));
});

test('bad input throws', () => {
  fails('argument', () => Shape.circle(NaN), /NaN/);
  fails('argument', () => Shape.box(1, -2.5), /-2\.5/);
  fails('argument', () => Shape.box('1' as never, 1), /width/);
  fails('format', () => Shape.fromPath('M0 0 L'));
  fails('argument', () => Shape.fromMask({ data: [1, 2, 3], width: 9, height: 9 }));
  fails('argument', () => Shape.fromTiles([1, 1, 1], 2));
});

test('separate moves what is not pinned, and says when it cannot', () => {
  using shape = Shape.box(1, 1);
  const items = [
    { shape, pinned: true },
    { shape, pose: { position: at(0.7, 0) } },
  ];
  const { outcome, poses } = separate(items, { gap: 0.1, rotate: false });
  assert.equal(outcome, 'solved');
  assert.deepEqual(poses[0].position, at(0, 0));
  near(poses[1].position.x, 1.1, 0.05);
  const cramped = separate(items, { container: Shape.box(1.2, 1.2), progress: () => false });
  assert.equal(cramped.outcome, 'cancelled');
  assert.ok(cramped.conflicts.length > 0);
});

test('nest fills sheets, and names what fits on none', () => {
  using shape = Shape.box(2, 2);
  const shapes = Array.from({ length: 5 }, () => shape);
  const { placings, fill } = nest(shapes, { width: 4.3, height: 4.3, gap: 0.1, angles: [0], effort: 0.01 });
  assert.deepEqual(placings.map(({ sheet }) => sheet).sort(), [0, 0, 0, 0, 1]);
  near(fill, 20 / (2 * 4.3 ** 2));
  const turned = { shape, pose: { angle: 0.5 }, lockRotation: true };
  near(nest([turned], { height: 9, progress: () => false }).placings[0].pose.angle, 0.5);
  fails('unsolved', () => nest([shape], { height: 1 }), /items\[0]/);
});
