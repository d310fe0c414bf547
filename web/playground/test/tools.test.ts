// Making and changing bodies, and moving the view, with a mouse and a keyboard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BLOCK, GROUND, PATCH } from './page.js';
import { type Pair, areaOf, assertNear, bodyOf, positionOf, ringsOf } from './saved.js';
import { lamina, temporary, visit } from './site.js';

const app = await visit();
const { page } = app;

test('a word falls as letters with their holes, and stays text', async () => {
  await app.openBlock();
  await app.word('<b>8');
  const dropped = await app.save();
  const letters = dropped.bodies.slice(2);
  assert.deepEqual(
    letters.map((letter) => ringsOf(dropped, letter).length),
    [1, 2, 1, 3],
  );
  assert.equal(await page.locator('b').count(), 0);
  await app.step(30);
  const fallen = await app.save();
  for (const { name } of letters) assert.ok(positionOf(fallen, name)[1] < positionOf(dropped, name)[1] - 1);
  await app.press('Drop');
  await app.says('Type a word first');
});

test('a concave outline is drawn, and falls', async () => {
  await app.openBlock();
  await page.getByLabel('Draw').check();
  await app.stroke([3, 3], [6, 3], [6, 6], [4.5, 4], [3, 6]);
  await app.step(30);
  const saved = await app.save();
  assertNear(areaOf(saved, saved.bodies[2]), 6, 0.2);
  assert.ok(positionOf(saved, saved.bodies[2].name)[1] < -1);
});

test('a body is pulled while time runs, and placed while it stands', async () => {
  await app.openBlock();
  await page.getByLabel('Drag').check();
  await app.stroke([0, 1], [-3, 2]);
  assertNear(positionOf(await app.save(), 'block')[0], -3, 0.05);
  await app.hold([-3, 2]);
  await page.keyboard.press('Space');
  await page.mouse.move(...(await app.locate([4, 5]))[0]);
  await app.run(40);
  await page.keyboard.press('Space');
  await page.mouse.up();
  const [x, y] = positionOf(await app.save(), 'block');
  assertNear(Math.hypot(x - 4, y - 5), 0, 0.3);
});

test('a slice halves a body, a crater digs the ground, and a rewind undoes both', async () => {
  await app.openBlock();
  const whole = await app.save();
  await app.step(1);
  await page.getByLabel('Slice').check();
  await app.stroke([-2, 0.5], [2, 1.5]);
  await page.getByLabel('Crater').check();
  await app.stroke([-5, 0], [-4, -2]);
  const cut = await app.save();
  assert.equal(cut.bodies.length, 3);
  assertNear(areaOf(cut, bodyOf(cut, 'block')), 2, 0.1);
  assertNear(areaOf(cut, bodyOf(cut, 'ground')), 60, 1.5);
  assert.equal(lamina('run', temporary('cut.json', cut.text), '--steps=5').steps, 5);
  await app.press('Step back');
  assert.equal((await app.save()).text, whole.text);
});

test('the switch shows a patch with its gradient, and magnifies it', async () => {
  await app.openBlock();
  await app.step(5);
  const ARROW = '#232a36';
  assert.deepEqual([await app.count(PATCH), await app.count(ARROW)], [0, 0]);
  await page.getByRole('switch', { name: 'Patches' }).check();
  assert.ok((await app.count(PATCH)) > 100);
  assert.ok((await app.count(ARROW, await app.locate([-0.3, 1.8], [0.3, 0.6]))) > 0);
  assert.equal(await app.count(ARROW, await app.locate([-0.3, -0.6], [0.3, -1.8])), 0);
  assert.ok((await app.count(PATCH, undefined, '#lens-canvas')) > 100);
  assert.match(await page.locator('#lens').innerText(), /×\d+ · 1 patch$/);
  const [lens, canvas] = await Promise.all(['#lens', '#canvas'].map((id) => page.locator(id).boundingBox()));
  assert.ok(lens && canvas && lens.x >= canvas.x + canvas.width);
  await page.keyboard.press('p');
  assert.equal(await app.count(PATCH), 0);
});

test('water floats a body half under, and drains away', async () => {
  await app.openBlock();
  await page.getByRole('switch', { name: 'Water' }).check();
  await app.step(400);
  const surface = -4 + 0.45 * 12;
  assertNear(positionOf(await app.save(), 'block')[1], surface, 0.1);
  await page.getByRole('switch', { name: 'Water' }).uncheck();
  assert.equal((await app.save()).bodies.length, 2);
});

test('the keyboard alone draws, drags and reaches every control', async () => {
  await app.openBlock();
  const type = async (keys: string) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key.replace(/^(Up|Down|Left|Right)$/, 'Arrow$1'));
  };
  await page.getByRole('button', { name: 'Add picture' }).focus();
  await type('Tab 1 Down Down Enter Left Left Left Left Enter 2 Up Up Up Enter Up Up Right Right Down Enter . . ,');
  assert.equal(await app.stepNumber(), 1);
  const reached = new Set<string>();
  const controls = await page
    .locator('button, summary, canvas[tabindex], input:not([type=radio])')
    .filter({ visible: true })
    .count();
  await page.getByLabel('Draw').focus();
  for (let stop = 0; stop < controls; stop++) {
    await page.keyboard.press('Tab');
    const [name, ring] = await page.evaluate(() => {
      const focused = document.activeElement ?? document.body;
      return [
        `${Array.from(document.querySelectorAll('*')).indexOf(focused)} ${focused.id || focused.textContent}`,
        getComputedStyle(focused).outlineStyle,
      ];
    });
    assert.equal(ring, 'solid', name);
    reached.add(name);
  }
  assert.equal(reached.size, controls);
  assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|slider|switch|radio|textbox)(?! ")\b/);
  const saved = await app.save();
  assert.equal(saved.bodies.length, 3);
  assert.ok(positionOf(saved, 'block')[0] < -1);
});

test('the wheel zooms, the background pans, and a button fits the scene again', async () => {
  await app.openBlock();
  await page.getByLabel('Drag').check();
  const [block, ground] = [await app.count(BLOCK), await app.count(GROUND)];
  await app.stroke([4, 6], [4, 3]);
  assert.ok((await app.count(GROUND)) < 0.6 * ground);
  await app.press('Fit the scene');
  assert.equal(await app.count(GROUND), ground);
  await page.mouse.move(...(await app.locate([0, 1]))[0]);
  await page.mouse.wheel(0, -280);
  assertNear((await app.count(BLOCK)) / block, 4, 0.4);
});

test('two loops make a ring whichever way they run, a star is solid, and a straight stroke is a rod', async () => {
  const loop = (radius: number, way = 1, count = 16, skip = 1) =>
    Array.from({ length: count + 1 }, (_, i) => (way * skip * 2 * Math.PI * i) / count).map((angle): Pair => [
      4 + radius * Math.cos(angle),
      4.5 + radius * Math.sin(angle),
    ]);
  const drawn = async (...line: Pair[]) => {
    await app.openBlock();
    await page.getByLabel('Draw').check();
    await app.stroke(...line);
    const saved = await app.save();
    return { area: areaOf(saved, saved.bodies[2]), colour: saved.bodies[2].colour ?? '' };
  };
  const polygon = (radius: number) => 8 * radius ** 2 * Math.sin(Math.PI / 8);
  for (const way of [1, -1]) assertNear((await drawn(...loop(3), ...loop(2, way))).area, polygon(3) - polygon(2), 0.5);
  assertNear((await drawn(...loop(3, 1, 5, 2))).area, 1.1226 * 3 ** 2, 0.4);
  const rod = await drawn(...Array.from({ length: 30 }, (_, i): Pair => [2 + 0.137 * i, 3 + 0.091 * i]));
  assertNear(rod.area / 4.8, 0.25, 0.1);
  assert.ok((await app.count(rod.colour)) > 800);
});

test('a slice through a resting body shows, and one that stops short says so', async () => {
  await app.openBlock();
  await app.step(90);
  await page.getByLabel('Slice').check();
  const middle = await app.locate([-0.2, 1.8], [0.2, 0.2]);
  const [before, pixels] = [await app.save(), await app.count(BLOCK, middle)];
  await app.stroke([0, 3], [0, 1]);
  await app.says('A slice must go right through');
  assert.equal((await app.save()).text, before.text);
  await app.stroke([0, 3], [0, -0.5]);
  await app.step(90);
  assert.ok((await app.count(BLOCK, middle)) < 0.95 * pixels);
  await app.choose('Open scene', { 'sliced.json': (await app.save()).text });
  assert.ok((await app.count(BLOCK, middle)) < 0.95 * pixels);
});

test('shattering keeps the area of a body, and breaks the ground only nearby', async () => {
  await app.openBlock();
  await page.getByLabel('Shatter').check();
  await app.stroke([0, 1]);
  await app.stroke([-5, -0.3]);
  const saved = await app.save();
  const areas = (colour: string) =>
    saved.bodies.filter((body) => body.colour === colour).map((body) => areaOf(saved, body));
  assert.ok(saved.bodies.slice(2).every(({ name }) => name.startsWith('piece')));
  assert.ok(areas(BLOCK).length > 8 && areas(GROUND).length > 5);
  assertNear(
    areas(BLOCK).reduce((a, b) => a + b),
    4,
    0.02,
  );
  assertNear(areaOf(saved, bodyOf(saved, 'ground')), 60, 3);
});

test('Fit shows a body far from the opening view, and one that falls out of the world goes', async () => {
  const FAR = '#00aa55';
  await app.openBlock({ shape: { box: [3, 3] }, position: [40, 10], colour: FAR });
  assert.equal(await app.count(FAR), 0);
  await app.press('Fit the scene');
  assert.ok((await app.count(FAR)) > 500);
  assert.equal(await app.bodyCount(), 3);
  await app.step(240);
  assert.equal(await app.bodyCount(), 2);
  await page.getByRole('slider').fill('30');
  assert.equal(await app.bodyCount(), 3);
});
