// Pictures and words that become bodies.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { picture, svg, washer } from './pictures.js';
import { areaOf, assertNear, bodyOf, boxOf, ringsOf } from './saved.js';
import { art, origin, visit } from './site.js';

// The page's content security policy is off here, to show that files are harmless without it.
const app = await visit({ bypassCSP: true });
const { page } = app;
const WASHER_AREA = Math.PI * (1.5 ** 2 - 0.75 ** 2);

/** The area of the body that a file makes. */
async function areaFrom(name: string, content: Buffer): Promise<number> {
  await app.openBlock();
  await app.drop(name, content, [4, 5]);
  const saved = await app.save();
  return areaOf(saved, saved.bodies[2]);
}

test('an SVG and a PNG fall with their outlines and colours', async () => {
  await app.openBlock();
  await app.drop('logo.svg', art('logo.svg'), [-4, 5]);
  for (const colour of ['#2f6db5', '#e4572e', '#f3a712'])
    assert.ok((await app.count(colour, await app.locate([-6, 7], [-2, 3]))) > 20, colour);
  await app.drop('sprite.png', art('sprite.png'), [4, 5]);
  await app.choose('Add picture', { 'washer.png': picture('png', 200, washer) }, 'Added washer.png');
  await app.choose('Add picture', { 'bare.svg': '<svg viewBox="0 0 4 4"><path d="M0 0h4v4z"/></svg>' }, 'Added bare');
  const added = await app.save();
  const [rocket, sprite, ring] = added.bodies.slice(2);
  assert.equal(ringsOf(added, rocket).length, 2);
  assert.ok((await app.count(sprite.colour ?? '', await app.locate([2, 7], [6, 3]))) > 100);
  assertNear(areaOf(added, ring), Math.PI * (1.5 ** 2 - 0.75 ** 2), 0.1);
  await app.step(20);
  const fallen = await app.save();
  for (const { name, position = [0, 0] } of added.bodies.slice(2))
    assert.ok((bodyOf(fallen, name).position?.[1] ?? 0) < position[1] - 0.4);
});

test('an SVG runs no script and fetches nothing', async () => {
  const content = `<script>console.error("ran")</script><style>@import url(${origin}/style);</style>
    <image href="${origin}/image" width="1" height="1" onerror="console.error('ran')"/><use href="${origin}/use#a"/>
    <foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="${origin}/img"/></foreignObject>
    <circle cx="5" cy="5" r="4"/>`;
  await app.openBlock();
  await app.drop('active.svg', svg(content), [4, 5]);
  const saved = await app.save();
  assertNear(areaOf(saved, saved.bodies[2]), Math.PI * 1.5 ** 2, 0.1);
});

test('a picture is read by its content, whatever its name', async () => {
  for (const kind of ['jpg', 'webp', 'gif'])
    assertNear(await areaFrom(`${kind}.png`, picture(kind, 200, washer)), WASHER_AREA, 0.25, kind);
  assertNear(await areaFrom('packed.png', gzipSync(svg('<path d="M0 0h10v10z"/>'))), 4.5, 0.05);
});

test('a small drawing on a large page keeps its detail, and blank lines before it do no harm', async () => {
  const comb = svg('<path d="M5 5h0.3v0.3h-0.145v-0.2h-0.01v0.2H5z"/>');
  assertNear(await areaFrom('comb.svg', Buffer.from('\r\n'.repeat(200) + comb)), 8.8, 0.06);
});

test('a photograph keeps all its pixels, and so does any picture with the switch off', async () => {
  const photograph = picture('jpg', 200, (x, y) => [
    128 + 120 * Math.sin(9 * x),
    255 * y,
    128 + 120 * Math.cos(7 * x * y),
  ]);
  assertNear(await areaFrom('photograph.jpg', photograph), 9, 0.02);
  await page.getByRole('switch', { name: 'Cut out' }).uncheck();
  assertNear(await areaFrom('tile.png', picture('png', 200, washer)), 9, 0.02);
  await page.getByRole('switch', { name: 'Cut out' }).check();
});

test('a bad file in a batch is named, and the rest are added', async () => {
  await app.openBlock();
  const files = { 'a.svg': art('logo.svg'), 'b.png': '', 'c.json': '{', 'd.png': art('sprite.png') };
  await app.choose('Add picture', files, /Added a\.svg, d\.png.* b\.png: the file is empty\. c\.json: /);
  assert.equal(await app.bodyCount(), 4);
});

/** The bodies of a word, from left to right, each with its box and its number of rings. */
async function lettersOf(word: string) {
  await app.openBlock();
  await app.word(word);
  const saved = await app.save();
  return saved.bodies
    .slice(2)
    .map((body) => ({ ...body, box: boxOf(saved, body), rings: ringsOf(saved, body).length }))
    .sort((a, b) => a.box[0] - b.box[0]);
}

test('Hebrew runs from the right, and Arabic is joined', async () => {
  // Only the last letter, a final mem, has a hole.
  assert.deepEqual(
    (await lettersOf('שלום')).map(({ rings }) => rings),
    [2, 1, 1, 1],
  );
  // Seen and meem join. The alef before them joins nothing, and is a thin stroke on the right.
  const [joined, alef, ...rest] = await lettersOf('اسم');
  assert.equal(rest.length, 0);
  assert.ok(joined.box[2] - joined.box[0] > 4 * (alef.box[2] - alef.box[0]));
  assert.ok(joined.rings <= 2);
});

test('an accent stays with its letter, and an emoji is one body in its own colours', async () => {
  const [accented, flag, ...rest] = await lettersOf('e\u0301🇩🇪');
  assert.deepEqual([accented.rings, accented.look, rest.length], [3, undefined, 0]);
  assert.ok(flag.look);
  const colours = await page.locator('#canvas').evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height / 2).data ?? [];
    const counts = new Map<string, number>();
    for (let at = 0; at < data.length; at += 4) {
      const key = [0, 1, 2].map((k) => (data[at + k] > 180 ? 1 : data[at + k] < 50 ? 0 : '?')).join('');
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return ['000', '100', '110'].map((key) => counts.get(key) ?? 0);
  });
  assert.ok(Math.min(...colours) > 200, `black, red and gold: ${colours.join()}`);
});

test('new art is all in view, wherever the view is and however full, and no message lies over it', async () => {
  const ORANGE = '#ff8800';
  const square = svg(`<rect width="10" height="10" fill="${ORANGE}"/>`);
  const isWhole = async () => {
    const pixels = await app.count(ORANGE);
    await app.press('Zoom out');
    await app.press('Zoom out');
    assertNear(pixels / (await app.count(ORANGE)) / 1.6 ** 4, 1, 0.14);
  };
  await app.openBlock();
  await app.drop('corner.svg', square, [8, 7.9]);
  const [message, canvas] = await Promise.all(['#message', '#canvas'].map((id) => page.locator(id).boundingBox()));
  assert.ok(message && canvas && message.y + message.height <= canvas.y);
  await isWhole();

  await app.openBlock();
  await page.getByLabel('Drag').check();
  await app.stroke([7, 7], [-7, -3]);
  await app.stroke([7, 7], [-7, -3]);
  await app.choose('Add picture', { 'away.svg': square }, 'Added away.svg');
  assert.ok((await app.count(ORANGE)) > 5000);
  await isWhole();

  await app.openBlock({ type: 'static', shape: { box: [40, 6] }, position: [0, 5.1] });
  await app.choose('Add picture', { 'full.svg': square }, 'Added full.svg');
  assert.ok((await app.count(ORANGE)) > 2000);
  await isWhole();
});
