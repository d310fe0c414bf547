// A narrow touch screen, with the page opened as a file.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { BLOCK, inFirefox } from './page.js';
import { areaOf, assertNear, positionOf } from './saved.js';
import { dist, visit } from './site.js';

const WIDTH = 340;
const screen = { viewport: { width: WIDTH, height: 700 }, hasTouch: true, isMobile: !inFirefox };
const app = await visit({ ...screen, reducedMotion: 'no-preference' }, pathToFileURL(join(dist, 'index.html')).href);
const { page } = app;

test('the first scene starts by itself, and a tap pauses it', async () => {
  await app.run(3);
  await page.getByRole('button', { name: 'Pause' })[inFirefox ? 'click' : 'tap']();
  await page.getByRole('button', { name: 'Play' }).waitFor();
  const step = await app.stepNumber();
  assert.equal(await app.stepNumber(), step);
});

test('every control fits the screen, and is large enough for a finger', async () => {
  await app.pick('Walker');
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= WIDTH);
  const controls = page.locator('main :is(button, label, #word, #timeline), .files button').filter({ visible: true });
  const boxes = await controls.evaluateAll((all) =>
    all.map((each) => each.getBoundingClientRect().toJSON() as DOMRect),
  );
  assert.ok(boxes.length > 15);
  for (const { left, right, width, height } of boxes)
    assert.ok(left >= 0 && right <= WIDTH && Math.min(width, height) >= 34);
});

async function choose(tool: string): Promise<void> {
  await page.getByLabel(tool).tap();
  await page.getByRole('radio', { name: tool, checked: true }).waitFor({ state: 'attached' });
}

const fingers = { skip: inFirefox && 'Playwright has fingers only in Chromium' };

test('one finger drags and draws, and two zoom', fingers, async () => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await app.openBlock();
  await choose('Drag');
  await app.touch([[0, 1]], [[-2, 2]], [[-4, 2]]);
  await choose('Draw');
  await app.touch([[2, 3]], [[6, 3]], [[6, 6]], [[2, 6]]);
  const before = await app.count(BLOCK);
  await app.touch(
    [
      [-5, 2],
      [-3, 2],
    ],
    [
      [-6, 2],
      [-2, 2],
    ],
  );
  assertNear((await app.count(BLOCK)) / before, 4, 0.5);
  const saved = await app.save();
  assert.equal(saved.bodies.length, 3);
  assertNear(positionOf(saved, 'block')[0], -4, 0.1);
  assertNear(areaOf(saved, saved.bodies[2]), 12, 0.5);
});

test('a pinch changes nothing, whatever the tool and even if one finger lands first', fingers, async () => {
  for (const tool of ['Drag', 'Draw', 'Crater', 'Slice', 'Shatter']) {
    await app.openBlock();
    await choose(tool);
    const [before, pixels] = [await app.save(), await app.count(BLOCK)];
    await app.touch(
      [[0, 0.5]],
      [[-1.2, 0.5]],
      [
        [-1.2, 0.5],
        [2, 0.5],
      ],
      [
        [-2, 0.5],
        [3, 0.5],
      ],
    );
    assert.ok((await app.count(BLOCK)) > 1.5 * pixels, tool);
    assert.equal((await app.save()).text, before.text, tool);
  }
});
