// The tests of the API that need no files, bundled and run in Firefox.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as vite from 'vite';
import { launch } from './browser.js';
import type { Result } from './in_page.js';
import { scratch, web } from './native.js';

test('in Firefox', async (context) => {
  const built = (name: string) => join(web, 'build/tests', `${name}.js`);
  const imports = ['world', 'shape', 'game'].map((name) => `import ${JSON.stringify(built(`${name}.test`))};`);
  const script = `${imports.join('')} import { runAll } from 'node:test'; await runAll();`;
  writeFileSync(join(scratch, 'index.html'), `<script type="module">${script}</script>`);
  writeFileSync(
    join(scratch, 'assert.js'),
    `import assert from ${JSON.stringify(join(web, 'node_modules/assert'))}; export default assert.strict;`,
  );
  const config: vite.InlineConfig = {
    root: scratch,
    logLevel: 'warn',
    resolve: { alias: { 'node:test': built('in_page'), 'node:assert/strict': join(scratch, 'assert.js') } },
    define: { process: '{ "env": {} }' },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await vite.build(config);
  const [server, browser] = await Promise.all([vite.preview(config), launch('firefox')]);
  context.after(() => Promise.all([server.close(), browser.close()]));
  const page = await browser.newPage();
  const logged = page.waitForEvent('console', { predicate: (line) => line.type() === 'log', timeout: 120_000 });
  const failed = new Promise<never>((_, reject) => page.on('pageerror', reject));
  const [line] = await Promise.all([Promise.race([logged, failed]), page.goto(server.resolvedUrls?.local[0] ?? '')]);
  const results = JSON.parse(line.text()) as Result[];
  assert.ok(results.length > 20);
  for (const { name, error } of results) await context.test(name, () => assert.equal(error, undefined));
});
