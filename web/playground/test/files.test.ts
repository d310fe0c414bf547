// Scenes that come in and go out, checked against the native program, and files that are refused.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { picture, svg, washer } from './pictures.js';
import { areaOf, assertNear, bodyOf, posesOf } from './saved.js';
import { art, lamina, nativePoses, scenes, temporary, visit } from './site.js';

const app = await visit();
const { page } = app;

test("each of the project's scenes opens with the bodies that the program has", async () => {
  const beside = Object.fromEntries(
    ['art', 'shapes'].flatMap((folder) =>
      readdirSync(join(scenes, folder)).map((name) => [name, readFileSync(join(scenes, folder, name))]),
    ),
  );
  for (const name of readdirSync(scenes).filter((name) => name.endsWith('.json'))) {
    await app.choose('Open scene', { [name]: readFileSync(join(scenes, name)), ...beside });
    const names = [posesOf(await app.save()), nativePoses(join(scenes, name), 0)].map((poses) =>
      [...poses.keys()].sort(),
    );
    assert.deepEqual(names[0], names[1], name);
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

test('a bad file is explained, in plain text, and leaves the scene alone', async () => {
  await app.openBlock();
  await app.step(3);
  const before = await app.save();
  const vast = Buffer.from(art('sprite.png'));
  vast.writeUInt32BE(50_000, 16);
  const garbled = picture('png', 200, washer);
  garbled[garbled.length >> 1] ^= 85;
  const run = temporary('run.lam');
  lamina('run', join(scenes, 'cutting.json'), '--steps=1', '--save', run);
  const doubling = Array.from({ length: 40 }, (_, i) => `<g id="g${i}">${`<use href="#g${i + 1}"/>`.repeat(2)}</g>`);
  const scene = (...bodies: object[]) => JSON.stringify({ bodies });
  const cases: [string, string | Buffer, RegExp][] = [
    ['<img src=x>.json', '{', /^<img src=x>\.json: the file is cut off/],
    ['comma.json', '{"bodies": [],\n}', /mistake in its JSON on line 2/],
    ['empty.json', '', /the file is empty/],
    ['empty.png', '', /the file is empty/],
    ['notes.png', 'Some notes', /not a scene, nor an SVG/],
    ['print.svg', '%PDF-1.7', /a PDF or Illustrator file; export it as SVG/],
    ['login.svg', '<!DOCTYPE html><html><svg/></html>', /a web page/],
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
    ['open.svg', '<svg', /cut off/],
    ['clear.svg', svg(''), /nothing solid/],
    ['doubling.svg', svg(doubling.join('')), /20000 elements/],
    ['short.png', art('sprite.png').subarray(0, 30), /cut off/],
    ...['png', 'jpg', 'gif', 'webp'].map((kind): [string, Buffer, RegExp] => {
      const whole = picture(kind, 200, washer);
      return [`half.${kind}`, whole.subarray(0, whole.length / 2), /cut off/];
    }),
    ['garbled.png', garbled, /damaged/],
    ['vast.png', vast, /8192 pixels/],
    [
      'noise.png',
      picture('png', 400, (x, y) =>
        x > 0.05 && x < 0.95 && y > 0.05 && y < 0.95 && Math.round(400 * (x + y)) % 3 === 0
          ? [0, 0, 0]
          : [255, 255, 255],
      ),
      /too intricate/,
    ],
  ];
  const refuses = async (name: string, cause: RegExp) => {
    await app.says(name);
    assert.match(await page.locator('#message.error').innerText(), cause);
  };
  for (const [name, content, cause] of cases) {
    await page.locator('#scene-file').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
    await refuses(name, cause);
  }
  await page.locator('#picture-file').setInputFiles(temporary('heavy.png', Buffer.alloc(32 * 2 ** 20 + 1)));
  await refuses('heavy.png', /32 MiB/);
  assert.equal(await app.stepNumber(), 3);
  assert.equal((await app.save()).text, before.text);
});
