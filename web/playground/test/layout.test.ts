// Separating and nesting, which run in a worker. The program checks what they give.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './saved.js';
import { lamina, temporary, visit } from './site.js';

const app = await visit();
const { page } = app;

for (const [title, ...options] of [['Word cloud'], ['Parts', '--container=sheet']])
  test(`Separate clears "${title}", as the program agrees`, async () => {
    await app.pick(title);
    await app.press('Separate');
    await app.says(/^Moved \d+ bodies, and none overlaps/);
    const file = temporary('apart.json', (await app.save()).text);
    assert.equal(lamina('separate', file, '-o', file, ...options).overlap_before, 0);
  });

test('Separate leaves alone what only touches or is hooked', async () => {
  for (const title of ['Chain', 'Gears', 'Downpour']) {
    await app.pick(title);
    await app.step(120);
    const before = await app.save();
    await app.press('Separate');
    await app.says('Nothing overlaps');
    assert.equal((await app.save()).text, before.text, title);
  }
});

test('a long separation shows its progress, leaves the page alive, and is cancelled', async () => {
  const sheet = { name: 'sheet', type: 'static', sensor: true, shape: { box: [10, 10] } };
  const bodies = Array.from({ length: 175 }, (_, i) => ({
    shape: { path: 'M0 0h1v0.3h-0.7v0.8h-0.3z' },
    position: [4 * Math.sin(i), 4 * Math.cos(1.3 * i)],
  }));
  await app.choose('Open scene', { 'tight.json': JSON.stringify({ gravity: [0, 0], bodies: [sheet, ...bodies] }) });
  const before = await app.save();
  await app.press('Separate');
  await page.waitForFunction(() => (document.querySelector<HTMLProgressElement>('#busy-bar')?.value ?? 0) > 0);
  await app.press('Cancel');
  await app.says('Cancelled');
  assert.equal((await app.save()).text, before.text);
});

const drawing = (content: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 200 200">
    <g id="Cut" fill="none" stroke="red" stroke-width="0.02">${content}</g></svg>`;

async function enter(field: string, text: string): Promise<void> {
  await page.getByLabel(field).press('Control+a');
  await page.keyboard.type(text);
  await page.keyboard.press('Tab');
}

/** Gives the dialog a drawing, and waits for its answer. */
async function offer(name: string, content: string, answer: RegExp): Promise<void> {
  await page.locator('#nest-file').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
  await page.locator('#nest-status', { hasText: name }).filter({ hasText: answer }).waitFor();
}

/** How many groups the curves of a sheet make, if those nearer than 1.99 mm are one. Those too near the edge count for none. */
function clusters(text: string): Promise<number> {
  return page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    const host = document.body.appendChild(document.createElement('div'));
    host.attachShadow({ mode: 'open' }).append(root);
    const { left, top, right, bottom } = root.getBoundingClientRect();
    const gap = (1.99 * 96) / 25.4;
    const drawn = Array.from(root.querySelectorAll<SVGGeometryElement>('circle, line, path, polyline, rect'));
    let groups: DOMPoint[][] = [];
    for (const curve of drawn.filter((each) => !each.closest('symbol'))) {
      const [length, matrix] = [curve.getTotalLength(), curve.getScreenCTM() ?? undefined];
      const points = Array.from({ length: 400 }, (_, i) =>
        curve.getPointAtLength((length * i) / 399).matrixTransform(matrix),
      );
      if (points.some(({ x, y }) => Math.min(x - left, right - x, y - top, bottom - y) < gap - 0.05)) continue;
      const near = groups.filter((group) =>
        group.some((a) => points.some((b) => Math.hypot(a.x - b.x, a.y - b.y) < gap)),
      );
      groups = [...groups.filter((group) => !near.includes(group)), [...points, ...near.flat()]];
    }
    host.remove();
    return groups.length;
  }, text);
}

/** The sheet that the dialog gives, in which the program must find so many parts. */
async function downloadSheet(parts: number): Promise<string> {
  const text = (await app.download('Download sheet')).content.toString();
  const file = temporary('sheet.svg', text);
  assert.equal(lamina('nest', file, '-o', file, '--strip=1m', '--seconds=0.01').parts, parts);
  return text;
}

test('a dropped drawing is nested, and its sheet has the same curves and layers at true size', async () => {
  await app.openBlock();
  const curve = 'M0 0c60 0 60 80 0 80z';
  const parts = `<circle cx="90" cy="90" r="60"/><circle cx="90" cy="90" r="48"/>
    <g transform="translate(-300 20) rotate(30)"><path d="${curve}"/><path d="M5 20l20 20" stroke="blue"/></g>`;
  await app.drop('parts.svg', drawing(parts), [4, 5], 'press Nest an SVG');
  await app.press('Nest an SVG');
  await enter('Copies', '3');
  await enter('Height', '66');
  // The rings fill the sheet's height, so it is this short only with the other parts in their holes.
  await page.locator('#nest-status', { hasText: /: 6 parts on 1 sheet, .* 18[89] mm/ }).waitFor();
  const text = await downloadSheet(6);
  assert.equal(await clusters(text), 12);
  assert.equal(text.split(curve).length, 4);
  assert.match(text, /id="Cut"/);
  assertNear(parseFloat(/ width="([\d.]+)mm"/.exec(text)?.[1] ?? ''), 300, 1e-9);
});

test('lines that meet are one outline, and clones come apart', async () => {
  await enter('Copies', '1');
  const lines = `<line x2="60"/><path d="M60 60A30 30 0 0 0 60 0"/><polyline points="60 60 0 60"/>
    <path transform="translate(0 60)" d="M0 0q20 -30 0 -60"/><circle cx="50" cy="30" r="9"/>`;
  const clones = `<path id="a" d="M100 100h50v20z"/><use href="#a" y="40"/>
    <symbol id="b" viewBox="0 0 10 10"><rect x="1" y="1" width="8" height="8"/></symbol>
    <use href="#b" y="150" width="40" height="40"/>`;
  await offer('cad.svg', drawing(lines + clones), /: 4 parts on 1 sheet/);
  assert.equal(await clusters(await downloadSheet(4)), 5);
});

test('what cannot be nested is named, and gives no sheet', async () => {
  await offer('long.svg', drawing('<rect id="beam" width="900" height="9"/>'), /beam fits on no sheet/);
  await offer('open.svg', drawing('<path id="hook" d="M0 0v50h50"/>'), /"hook" is neither closed/);
  await offer('empty.svg', '', /the file is empty/);
  assert.ok(await page.getByRole('button', { name: 'Download sheet' }).isDisabled());
  await app.press('Close');
});
