// Work that outlasts a reload, and that goes to other people as a file, a link, a picture or a clip.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { BLOCK } from './page.js';
import { heightsOf } from './pictures.js';
import { assertNear, bodyOf, posesOf } from './saved.js';
import { address, art, lamina, temporary, visit } from './site.js';

const app = await visit();
const { page } = app;
const ROCKET = ['#2f6db5', '#e4572e', '#f3a712'];

/** Returns a function that checks that the pictures still look as they do now. */
async function addPictures(): Promise<(tolerance: number) => Promise<void>> {
  await app.forget();
  await app.openBlock();
  await app.drop('logo.svg', art('logo.svg'), [-4, 5]);
  await app.drop('sprite.png', art('sprite.png'), [4, 5]);
  const look = async () => {
    await app.step(0);
    return page.locator('#canvas').evaluate((canvas: HTMLCanvasElement) => [
      ...(canvas
        .getContext('2d')
        ?.getImageData(0, 0, canvas.width, canvas.height / 2)
        .data.filter((_, i) => i % 29 === 0) ?? []),
    ]);
  };
  const before = await look();
  return async (tolerance) => {
    const now = await look();
    assert.ok(now.length > 1000);
    assertNear(now.filter((value, i) => Math.abs(value - before[i]) > 24).length, 0, tolerance, 'changed values');
  };
}

test('pictures come back from a saved file as they were, in the page and in the program', async () => {
  const checkLooks = await addPictures();
  const { text } = await app.save();
  await app.forget();
  await app.load();
  await app.choose('Open scene', { 'mine.json': text });
  await checkLooks(0);
  const name = temporary('mine.png');
  lamina('run', temporary('mine.json', text), '--steps=0', '--render', name);
  for (const colour of ROCKET)
    assertNear(heightsOf(colour, { name: 'mine.png', content: readFileSync(name) })[0], 0.25, 0.13, colour);
});

test('a reload brings the scene back', async () => {
  const checkLooks = await addPictures();
  await app.load();
  await app.says('Your scene is back');
  await checkLooks(0);
});

test('work in one scene does not replace work in another, and a throw is no work', async () => {
  await app.forget();
  await app.word('one');
  await app.pick('Gears');
  await app.word('z');
  await app.pick('Tumbler');
  await app.press('Play');
  await app.stroke([5.5, 2], [5, 2], [0, 2]);
  await app.load();
  assert.equal(await app.bodyCount(), 11);
  await page.getByRole('button', { name: /^Yours/ }).click();
  await page.locator('#stats', { hasText: /^4 bodies/ }).waitFor();
});

test('a scene that the browser cannot keep is announced, and costs no other', async () => {
  await app.forget();
  await app.word('one');
  await app.pick('Gears');
  await page.evaluate(() => {
    let filler = '';
    for (let size = 2 ** 23; size > 64; size /= 2)
      try {
        localStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {
        // It is full.
      }
  });
  await app.word('two');
  await app.says('This browser cannot keep this scene');
  await app.pick('Empty bin');
  await app.load();
  assert.equal(await app.bodyCount(), 4);
});

test('a link opens the scene for a new visitor, and one that is cut short says so', async () => {
  const checkLooks = await addPictures();
  const poses = posesOf(await app.save());
  await app.press('Copy link');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await app.press('Close');
  await app.forget();
  await app.load(link);
  await checkLooks(20);
  assert.deepEqual(posesOf(await app.save()), poses);
  for (const lost of [100, 101, 102, 103]) {
    await app.load(link.slice(0, -lost));
    await app.says('The link: it is cut off');
  }
});

test('a link of 0.2 opens', async () => {
  await app.load(
    `${address}#scene=eJwNyjEKwCAQBdG7_LQWWth4lZBiowYXdDcoqcS7x254zESlxkIIzuDWxHkgnBNCLSPg6ZwlwWAUejdMRO6x7nLLIGrVr-_tIPLeWqxr_TTOGco`,
  );
  assert.equal(bodyOf(await app.save(), 'friend').colour, BLOCK);
});

test('a picture shows the scene, and a clip shows it move', async () => {
  await app.openBlock();
  assertNear(heightsOf(BLOCK, await app.download('Save picture'))[0], 7 / 12, 0.03);
  await page.getByLabel('Drag').check();
  await app.stroke([0, 1], [0, 7]);
  const clip = await app.download('Record clip', async () => {
    await app.run(100);
    if (await page.locator('#busy').isVisible()) await page.locator('#busy-stop').dispatchEvent('click');
  });
  const heights = heightsOf(BLOCK, clip);
  assert.ok(heights.length > 5 && heights[0] < 0.4, heights.join());
  assertNear(heights.at(-1) ?? 0, 7 / 12, 0.03);
});
