// The package as a user gets it: packed, installed in an empty project, and run in Node and in a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import * as vite from 'vite';
import { nativeHash, scratch, web } from './support.js';

const command = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: scratch, encoding: 'utf8' }).trim();
const write = (name: string, text: string) => writeFileSync(join(scratch, name), text);

write('package.json', '{"type": "module"}');
const tarball = command('npm', 'pack', '--silent', join(web, 'package'));
command('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);

const scene = join(web, 'tests/workshop.json');
const expected = nativeHash(scene, 100);
write(
  'main.js',
  `import { init, loadScene } from 'lamina';
await init();
const { world } = loadScene(${readFileSync(scene, 'utf8')});
for (let i = 0; i < 100; i++) world.step();
console.log(world.hash());`,
);
const script = '<script type="module" src="./main.js"></script>';
write('index.html', script);
write(
  'plain.html',
  `<script type="importmap">{"imports": {"lamina": "./node_modules/lamina/dist/index.js"}}</script>${script}`,
);

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    (process.env.PATH ?? '')
      .split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});
after(() => browser.close());

async function hashInBrowser(address: string | undefined): Promise<string> {
  const page = await browser.newPage();
  const logged = page.waitForEvent('console', (message) => message.type() === 'log');
  const failed = new Promise<never>((_, reject) => page.on('pageerror', reject));
  const [message] = await Promise.all([Promise.race([logged, failed]), page.goto(address ?? '')]);
  await page.close();
  return message.text();
}

test('what a page downloads is under 150 KB gzipped, with no minifier', (context) => {
  const dist = join(scratch, 'node_modules/lamina/dist');
  const files = readdirSync(dist, { recursive: true, encoding: 'utf8' });
  const size = (extension: string) =>
    gzipSync(
      Buffer.concat(files.filter((file) => extname(file) === extension).map((file) => readFileSync(join(dist, file)))),
      { level: 9 },
    ).length;
  context.diagnostic(`${size('.wasm')} bytes of WebAssembly and ${size('.js')} of JavaScript`);
  assert.ok(size('.wasm') + size('.js') < 150_000);
});

test('the module needs no system calls', () => {
  const module = new WebAssembly.Module(readFileSync(join(web, 'package/dist/lamina.wasm')));
  assert.deepEqual(
    WebAssembly.Module.imports(module).map(({ name }) => name),
    ['format', 'call'],
  );
});

test('its types stand alone', () => {
  write('typed.ts', "import { World } from 'lamina';\nexport const y: number = new World().createBody().position.y;");
  command(
    join(web, 'node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--lib',
    'es2022,dom',
    'typed.ts',
  );
});

test('in Node', () => assert.equal(command(process.execPath, 'main.js'), expected));

test('in a plain module script', async (context) => {
  const server = createServer(({ url = '' }, response) => {
    const file = join(scratch, url);
    if (!existsSync(file)) response.writeHead(404).end();
    else
      response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html').end(readFileSync(file));
  });
  context.after(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  assert.equal(await hashInBrowser(`http://127.0.0.1:${(server.address() as AddressInfo).port}/plain.html`), expected);
});

const local = { host: '127.0.0.1', port: 0 };
const config: vite.InlineConfig = { root: scratch, logLevel: 'warn', server: local, preview: local };

test("under Vite's development server", async (context) => {
  const server = await (await vite.createServer(config)).listen();
  context.after(() => server.close());
  assert.equal(await hashInBrowser(server.resolvedUrls?.local[0]), expected);
});

test('built by Vite', async (context) => {
  await vite.build(config);
  const server = await vite.preview(config);
  context.after(() => server.close());
  assert.equal(await hashInBrowser(server.resolvedUrls?.local[0]), expected);
});
