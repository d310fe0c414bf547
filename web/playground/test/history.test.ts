// Moving through time, and taking things back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { positionOf } from './saved.js';
import { visit } from './site.js';

const app = await visit();
const { page } = app;
const rewind = (step: number) => page.getByRole('slider').fill(String(step));
const lastStep = async () => Number(await page.getByRole('slider').getAttribute('max'));

async function sliceBlock(): Promise<void> {
  await page.getByLabel('Slice').check();
  await app.stroke([-2, 0.2], [2, 1.8]);
  assert.equal(await app.bodyCount(), 3);
}

test('it plays, pauses, steps, shows step time, and replays exactly after a rewind', async () => {
  await app.pick('Downpour');
  await app.press('Play');
  await app.run(5);
  await app.press('Pause');
  const pausedAt = await app.stepNumber();
  await app.step(45);
  assert.equal(await app.stepNumber(), pausedAt + 45);
  const stats = /^304 bodies · (\d+\.\d\d) ms\/step · paused at (\d+)$/.exec(await page.locator('#stats').innerText());
  assert.ok(stats && Number(stats[1]) > 0);
  assert.equal(Number(stats[2]), pausedAt + 45);
  const ahead = await app.save();
  await page.getByRole('slider').fill(String(pausedAt + 12));
  assert.notEqual((await app.save()).text, ahead.text);
  await app.step(33);
  assert.equal((await app.save()).text, ahead.text);
});

test('after a rewind, a step or a click leaves what lay ahead, edits included', async () => {
  await app.openBlock();
  await app.step(30);
  await sliceBlock();
  await app.step(30);
  const ahead = await app.save();
  await rewind(10);
  await app.step(1);
  await page.getByLabel('Drag').check();
  await app.stroke([0, 1]);
  assert.deepEqual([await app.stepNumber(), await lastStep(), await app.bodyCount()], [11, 60, 2]);
  await app.step(49);
  assert.equal((await app.save()).text, ahead.text);
});

test('an edit in the past replaces what lay ahead, until it is undone', async () => {
  await app.openBlock();
  await app.step(40);
  const ahead = await app.save();
  await rewind(10);
  await page.getByLabel('Drag').check();
  await app.stroke([0, 1], [3, 4]);
  await app.step(1);
  assert.equal(await lastStep(), 11);
  await app.press('Undo');
  await app.step(30);
  assert.equal((await app.save()).text, ahead.text);
  await app.press('Redo');
  assert.ok(positionOf(await app.save(), 'block')[0] > 2.9);
});

test('a cut at step 0 is undone, at once or after minutes', async () => {
  await app.openBlock();
  const whole = await app.save();
  await sliceBlock();
  await app.press('Step back');
  assert.equal((await app.save()).text, whole.text);
  await page.keyboard.press('Control+y');
  assert.equal(await app.bodyCount(), 3);
  await app.step(8000);
  await page.keyboard.press('Control+z');
  assert.equal((await app.save()).text, whole.text);
});

test('letters that are typed after Drop go to the next word, and a restart is undone', async () => {
  await app.openBlock();
  await page.getByRole('textbox', { name: 'Word' }).fill('hello');
  await app.press('Drop');
  await page.keyboard.type('world');
  await page.keyboard.press('Enter');
  assert.equal(await app.bodyCount(), 12);
  await app.press('Restart');
  await app.says('Restarted');
  assert.equal(await app.bodyCount(), 2);
  await app.press('Undo');
  assert.equal(await app.bodyCount(), 12);
  await app.press('Redo');
  assert.equal(await app.bodyCount(), 2);
});

test('Space plays and pauses after a scene is picked or a button is clicked', async () => {
  await app.pick('Gears');
  await page.keyboard.press('Space');
  await app.run(5);
  await app.press('Zoom in');
  await app.run(2);
  await page.keyboard.press('Space');
  const step = await app.stepNumber();
  assert.ok(step >= 7);
  assert.equal(await app.stepNumber(), step);
});
