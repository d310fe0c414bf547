// The scenes on offer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, boxOf, posesOf, positionOf } from './saved.js';
import { nativePoses, temporary, visit } from './site.js';

const app = await visit();
const { page } = app;

test('the program runs what each scene saves, and no body leaves the view in half a minute', async (context) => {
  const titles = await page.locator('#gallery button').allTextContents();
  assert.ok(titles.length > 10);
  for (const title of titles)
    await context.test(title, async () => {
      await app.pick(title);
      const start = await app.save();
      assert.deepEqual(nativePoses(temporary('scene.json', start.text), 0), posesOf(start));
      for (const steps of [500, 1300]) {
        await app.step(steps);
        const saved = await app.save();
        assert.equal(saved.bodies.length, start.bodies.length);
        for (const body of saved.bodies.filter(({ type }) => type !== 'static')) {
          const [box, view] = [boxOf(saved, body), saved.view];
          assert.ok(
            [0, 1].every((k) => box[k] >= view[k] && box[k + 2] <= view[k + 2]),
            `${body.name} is at ${box.join()}`,
          );
        }
      }
    });
});

test('the walker pushes, jumps, is stopped by the ridge, and walks the same way after a rewind', async () => {
  await app.pick('Walker');
  const start = await app.save();
  await page.keyboard.down('d');
  await app.step(0);
  await app.press('Play');
  await app.run(200);
  await page.keyboard.up('d');
  await app.run(60);
  await app.press('Pause');
  const [walked, steps] = [await app.save(), await app.stepNumber()];
  assertNear(positionOf(walked, 'player')[0], -2.5, 2.5);
  assert.ok(positionOf(walked, 'b2')[0] > positionOf(start, 'b2')[0] + 3);
  await page.getByRole('slider').fill('7');
  await app.step(steps - 7);
  assert.equal((await app.save()).text, walked.text);

  await app.press('Restart');
  await app.says('Restarted');
  await app.step(30);
  await app.press('Jump');
  await app.step(47);
  assertNear(positionOf(await app.save(), 'player')[1], 2.2 * 1.4, 0.3);
});
