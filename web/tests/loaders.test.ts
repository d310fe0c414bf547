// The C loader and this one give the same answer to a scene, or refuse it at the same place.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LaminaError, advanceScene, loadScene, saveScene } from 'lamina';
import { nativeHash, scratch, web } from './native.js';
import './support.js';

const STEPS = 3;
const file = join(scratch, 'scene.json');
const samples = ['tests/workshop.json', '../scenes/arcade.json'].map((name) => readFileSync(join(web, name), 'utf8'));

/** A hash as it is, and of a refusal the body, joint or shape that it names. */
const gist = (answer: string) =>
  /^[\da-f]{16}$/.test(answer)
    ? answer
    : `refused ${/^(bodies\[\d+]|joints\[\d+]|shapes\.\w+)/.exec(answer)?.[0] ?? ''}`;

function ownAnswer(text: string): string {
  try {
    const scene = loadScene(text);
    using world = scene.world;
    for (let i = 0; i < STEPS; i++) {
      world.step(scene.dt);
      advanceScene(scene);
    }
    return world.hash();
  } catch (error) {
    if (error instanceof LaminaError) return error.message;
    throw error;
  }
}

function disagreements(texts: string[]): string[] {
  return texts.flatMap((text) => {
    writeFileSync(file, text);
    const answers = [nativeHash(file, STEPS).replace(`lamina: ${file}: `, ''), ownAnswer(text)];
    return gist(answers[0]) === gist(answers[1]) ? [] : [answers.join(' | ')];
  });
}

test('on the text itself', () => {
  const body = (keys: string) => `{"bodies": [{"shape": {"circle": 1}, ${keys}}]}`;
  const keys = ['"angle": -0', '"angle": 1, "angle": 2', '"angle": 1e31', '"name": "a\\u0000"'];
  keys.push('"name": "\\ud800"', '"name": "\\ud83d\\ude00 \\" {"', '"__proto__": 1', '"\\u0061ngle": 1, "angle": 1');
  const texts = [...keys.map(body), `\uFEFF${body('"spin": 1')}`, body(`"parts": ${'['.repeat(40)}${']'.repeat(40)}`)];
  texts.push('', '[]', '{}', '{"bodies": []}', '{"bodies": []} x', '{"bodies": [{"shape": "constructor"}]}');
  assert.deepEqual(disagreements(texts), []);
});

test('on bodies that are hidden or enter later, also once saved', () => {
  const staged = (keys: object) => JSON.stringify({ bodies: [{ shape: { circle: 1 }, spin: 2, ...keys }] });
  const cases = [
    { enter: 0 },
    { enter: 1 / 60 },
    { enter: 0.02 },
    { enter: 1e30 },
    { enter: -1 },
    { hidden: 1 },
    { enter: 1, enabled: false },
  ];
  assert.deepEqual(disagreements(cases.map(staged)), []);
  const scene = loadScene(staged({ enter: 0.03, hidden: true }));
  const saved = saveScene(scene);
  scene.world.destroy();
  assert.match(saved, /"hidden":true/);
  assert.equal(ownAnswer(saved), ownAnswer(staged({ enter: 0.03 })));
  assert.notEqual(ownAnswer(saved), ownAnswer(staged({})));
});

test('on seeded changes to the samples', () => {
  let state = 1;
  const pick = <T>(items: T[]) => items[(state = (state * 48271) % 2147483647) % items.length];
  type Holder = Record<string, unknown>;
  const places = (holder: Holder): [Holder, string][] =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value instanceof Object ? places(value as Holder) : []),
    ]);
  const known = samples
    .flatMap((text) => places(JSON.parse(text) as Holder))
    .filter(([holder]) => !Array.isArray(holder));
  const odd = [
    undefined,
    null,
    true,
    false,
    0,
    -1,
    0.5,
    2,
    64,
    1e16,
    '',
    'b0',
    [],
    {},
    [0, 0],
    [1, 2, 3],
    [[0, 0, 1, 1]],
  ];
  const extra = 'lamina dt steps sleep view background gravity poses elements inertia sensor velocity length'.split(
    ' ',
  );
  const texts = Array.from({ length: 1500 * Number(process.env.LAMINA_EFFORT ?? 1) }, (_, i) => {
    const scene = JSON.parse(pick(samples)) as Holder;
    const [holder, key] = pick(places(scene));
    const [source, sourceKey] = pick(known);
    if (i % 3 === 0 || Array.isArray(holder)) holder[key] = pick(odd);
    else if (i % 3 === 1) holder[sourceKey] = source[sourceKey];
    else holder[pick([sourceKey, pick(extra)])] = pick(odd);
    return JSON.stringify(scene);
  });
  const refused = texts.slice(0, 200).filter((text) => gist(ownAnswer(text)).startsWith('refused')).length;
  assert.ok(refused > 20 && refused < 180, `${refused} of 200 are refused`);
  assert.deepEqual(disagreements(texts), []);
});

test('on looks, also once saved', () => {
  const image = `data:image/png;base64,${readFileSync(join(web, '../scenes/art/sprite.png'), 'base64')}`;
  const dressed = (keys: object, look: unknown = 'cat') =>
    JSON.stringify({
      looks: { cat: { image, bounds: [-1, -1, 1, 1], ...keys } },
      bodies: [{ shape: { circle: 1 }, look }],
    });
  const faults = [
    { image: 'cat.png' },
    { image: undefined },
    { bounds: [1, 0, 0, 1] },
    { bounds: undefined },
    { crisp: 1 },
    { size: 1 },
  ];
  const saved = saveScene(loadScene(dressed({ crisp: true })));
  const texts = [
    saved,
    ...faults.map((keys) => dressed(keys)),
    ...['dog', '', 'constructor', 1].map((name) => dressed({}, name)),
  ];
  assert.deepEqual(disagreements(texts), []);
  assert.deepEqual([...loadScene(saved).labels.values()][0].look, {
    image,
    bounds: { lower: { x: -1, y: -1 }, upper: { x: 1, y: 1 } },
    crisp: true,
  });
});
