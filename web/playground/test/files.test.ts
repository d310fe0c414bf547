// Scenes and pictures that come in and go out, checked against the native program.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { type Saved, areaOf, assertNear, bodyOf, posesOf, ringsOf } from './saved.js';
import { lamina, nativePoses, origin, scenes, temporary, visit } from './site.js';

// The page's content security policy is off here, to show that files are harmless without it.
const app = await visit({ bypassCSP: true, viewport: { width: 900, height: 600 } });
const { page } = app;
const art = (name: string) => readFileSync(join(scenes, 'art', name));
const svg = (content: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">${content}</svg>`;

/** A PNG with no transparency: a blue washer on white, or with `noise` a fine chequer. */
async function opaquePng(side: number, noise = false): Promise<Buffer> {
  const url = await page.evaluate(
    ([side, noise]) => {
      const pixels = new ImageData(side, side);
      for (let i = 0; i < side * side; i++) {
        const [x, y] = [i % side, Math.floor(i / side)];
        const radius = Math.hypot(x / side - 0.5, y / side - 0.5);
        const inked = noise ? (x + y) % 3 === 0 : radius > 0.2 && radius < 0.4;
        pixels.data.set(inked ? [0, 80, 200, 255] : [255, 255, 255, 255], 4 * i);
      }
      const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
      canvas.getContext('2d')?.putImageData(pixels, 0, 0);
      return canvas.toDataURL();
    },
    [side, noise] as const,
  );
  return Buffer.from(url.split(',')[1], 'base64');
}

test("the gallery has each of the project's scenes, and the program runs all that it saves", async () => {
  await page.locator('#gallery:not([aria-busy])').waitFor();
  const offered: Saved[] = [];
  for (const title of await page.locator('#gallery button').allTextContents()) {
    await app.pick(title);
    const saved = await app.save();
    assert.deepEqual(nativePoses(temporary('scene.json', saved.text), 0), posesOf(saved), title);
    offered.push(saved);
  }
  const names = (poses: Map<string, unknown>) => [...poses.keys()].sort().join();
  for (const file of readdirSync(scenes).filter((name) => name.endsWith('.json'))) {
    const wanted = names(nativePoses(join(scenes, file), 0));
    assert.ok(
      offered.some((saved) => names(posesOf(saved)) === wanted),
      file,
    );
  }
});

test('a saved scene moves with the same bits in the page and in the program', async () => {
  await app.pick('Bridge');
  await app.step(20);
  const { text } = await app.save();
  await app.choose('Open scene', { 'bridge.json': text });
  await app.step(60);
  assert.deepEqual(posesOf(await app.save()), nativePoses(temporary('bridge.json', text), 60));
});

test('a scene that the program wrote opens with the files that it names', async () => {
  const beside = { 'ell.json': readFileSync(join(scenes, 'shapes/ell.json')), 'logo.svg': art('logo.svg') };
  const [, logo] = Object.entries(beside).map(([name, content]) => temporary(name, content));
  const bodies = [
    { name: 'ell', shape: { file: 'ell.json' } },
    { name: 'rocket', shape: { file: 'logo.svg', height: 4 }, position: [-1, 3] },
    { name: 'word', shape: { text: 'ooh', size: 2 }, split: true },
    { name: 'pair', shape: { path: 'M0 0h1v1h-1zM2 0h2v1h-2z' }, split: true, position: [0, 1] },
  ];
  const file = temporary('apart.json');
  lamina('separate', temporary('heap.json', JSON.stringify({ bodies })), '-o', file);
  await app.choose('Open scene', { ...beside, 'apart.json': readFileSync(file) }, 'Opened apart.json');
  const saved = await app.save();
  // The page traces art itself, and a pose is read back through the outline's centroid, so its last digit may differ.
  const [poses, wanted] = [posesOf(saved), nativePoses(file, 0)];
  assert.deepEqual([...poses.keys()].sort(), [...wanted.keys()].sort());
  for (const [name, pose] of poses) pose.forEach((value, i) => assertNear(value, wanted.get(name)?.[i] ?? NaN, 1e-14));
  assertNear(areaOf(saved, bodyOf(saved, 'rocket')) / (lamina('shape', logo).area * 0.04 ** 2), 1, 0.01);
});

test('scenes open with a byte-order mark, as UTF-16 or UTF-32, and with CRLF', async () => {
  const text = JSON.stringify({ bodies: [{ name: 'é🙂', shape: { circle: 1 } }] }, null, 1).replaceAll('\n', '\r\n');
  const utf16 = (source: string) => Buffer.from(source, 'utf16le');
  const utf32 = Buffer.from(Uint32Array.from(`\uFEFF${text}`, (letter) => letter.codePointAt(0) ?? 0).buffer);
  const forms = [`\uFEFF${text}`, utf16(`\uFEFF${text}`), utf16(`\uFEFF${text}`).swap16(), utf16(text), utf32];
  for (const [i, content] of forms.entries()) {
    await app.choose('Open scene', { [`form${i}.json`]: content }, `Opened form${i}.json`);
    assert.equal((await app.save()).bodies[0].name, 'é🙂');
  }
});

test('an SVG and a PNG fall with their outlines and colours', async () => {
  await app.openBlock();
  await app.drop('logo.svg', art('logo.svg'), [-4, 5]);
  for (const colour of ['#2f6db5', '#e4572e', '#f3a712'])
    assert.ok((await app.count(colour, await app.locate([-6, 7], [-2, 3]))) > 20, colour);
  await app.drop('sprite.png', art('sprite.png'), [4, 5]);
  await app.choose('Add SVG or PNG', { 'washer.png': await opaquePng(200) }, 'Added washer.png');
  await app.choose(
    'Add SVG or PNG',
    { 'bare.svg': '<svg viewBox="0 0 4 4"><path d="M0 0h4v4z"/></svg>' },
    'Added bare',
  );
  const added = await app.save();
  const [rocket, sprite, washer] = added.bodies.slice(2);
  assert.equal(ringsOf(added, rocket).length, 2);
  assert.ok((await app.count(sprite.colour ?? '', await app.locate([2, 7], [6, 3]))) > 100);
  assertNear(areaOf(added, washer), Math.PI * (1.5 ** 2 - 0.75 ** 2), 0.1);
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

test('a bad file is explained, in plain text, and leaves the scene alone', async () => {
  await app.openBlock();
  await app.step(3);
  const before = await app.save();
  const vast = Buffer.from(art('sprite.png'));
  vast.writeUInt32BE(50_000, 16);
  const run = temporary('run.lam');
  lamina('run', join(scenes, 'cutting.json'), '--steps=1', '--save', run);
  const doubling = Array.from({ length: 40 }, (_, i) => `<g id="g${i}">${`<use href="#g${i + 1}"/>`.repeat(2)}</g>`);
  const scene = (...bodies: object[]) => JSON.stringify({ bodies });
  const cases: [string, string | Buffer, RegExp][] = [
    ['<img src=x>.json', '{', /^<img src=x>\.json: not JSON/],
    ['empty.json', '', /not JSON/],
    ['latin.json', Buffer.from('{"é": 1}', 'latin1'), /not valid UTF-8/],
    ['key.json', scene({ shape: { circle: 1 }, '<i>frction': 1 }), /bodies\[0\]: unknown key "<i>frction"/],
    ['needs.json', scene({ shape: { file: 'leaf.svg' } }), /needs leaf\.svg/],
    ['stray.json', scene({ shape: { text: 'a' }, split: true, elements: { b: {} } }), /no element "b"/],
    ['crowd.json', scene(...Array<object>(2001).fill({ shape: { circle: 1 } })), /2000 bodies/],
    [
      'split.json',
      scene(...Array<object>(1001).fill({ shape: { path: 'M0 0h1v1zM2 0h1v1z' }, split: true })),
      /2000 bodies/,
    ],
    ['essay.json', scene({ shape: { text: 'a'.repeat(1001) } }), /1000 characters/],
    ['run.lam', readFileSync(run), /saved run/],
    ['open.svg', '<svg', /well-formed/],
    ['clear.svg', svg(''), /nothing solid/],
    ['doubling.svg', svg(doubling.join('')), /20000 elements/],
    ['short.png', art('sprite.png').subarray(0, 30), /damaged/],
    ['vast.png', vast, /4096 pixels/],
    ['noise.png', await opaquePng(300, true), /too intricate/],
  ];
  const refuses = async (name: string, cause: RegExp) => {
    await app.says(name);
    assert.match(await page.locator('#message.error').innerText(), cause);
  };
  for (const [name, content, cause] of cases) {
    await page.locator('#scene-file').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
    await refuses(name, cause);
  }
  await page.locator('#picture-file').setInputFiles(temporary('heavy.png', Buffer.alloc(8 * 2 ** 20 + 1)));
  await refuses('heavy.png', /8 MiB/);
  assert.equal(await app.stepNumber(), 3);
  assert.equal((await app.save()).text, before.text);
});
