// The package as a user gets it: packed, installed in an empty project, and run in Node and in a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as vite from 'vite';
import { launch } from './browser.js';
import { nativeHash, scratch, web } from './native.js';

const command = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: scratch, encoding: 'utf8' }).trim();
const write = (name: string, text: string) => writeFileSync(join(scratch, name), text);

write('package.json', '{"type": "module"}');
// The root is lamina2d, and web/package the same under its first name.
for (const folder of ['..', 'package']) {
  const tarball = command('npm', 'pack', '--silent', join(web, folder));
  command('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
}

const scene = join(web, 'tests/workshop.json');
const expected = nativeHash(scene, 100);
write(
  'main.js',
  `import { init, loadScene } from 'lamina2d';
await init();
const { world } = loadScene(${readFileSync(scene, 'utf8')});
for (let i = 0; i < 100; i++) world.step();
console.log(world.hash());`,
);
const script = '<script type="module" src="./main.js"></script>';
write('index.html', script);
write(
  'plain.html',
  `<script type="importmap">{"imports": {"lamina2d": "./node_modules/lamina2d/web/package/dist/index.js"}}</script>${script}`,
);

const browser = await launch();
after(() => browser.close());

async function hashInBrowser(address: string | undefined, host = browser): Promise<string> {
  const page = await host.newPage();
  const logged = page.waitForEvent('console', (message) => message.type() === 'log');
  const failed = new Promise<never>((_, reject) => page.on('pageerror', reject));
  const [message] = await Promise.all([Promise.race([logged, failed]), page.goto(address ?? '')]);
  await page.close();
  return message.text();
}

test('gzipped, the module and a bundle of the whole API are under 200 KB together', async (context) => {
  write('whole.js', "import * as lamina from 'lamina2d';\nglobalThis.lamina = lamina;");
  const build = { outDir: 'whole', assetsDir: '', rolldownOptions: { input: join(scratch, 'whole.js') } };
  await vite.build({ root: scratch, logLevel: 'warn', build });
  const files = readdirSync(join(scratch, 'whole'));
  const size = (extension: string) => {
    const [file, ...others] = files.filter((name) => extname(name) === extension);
    assert.deepEqual(others, []);
    return gzipSync(readFileSync(join(scratch, 'whole', file)), { level: 9 }).length;
  };
  context.diagnostic(`${size('.wasm')} bytes of WebAssembly and ${size('.js')} of JavaScript`);
  assert.ok(size('.wasm') + size('.js') < 200_000);
});

test('the module needs no system calls', () => {
  const module = new WebAssembly.Module(readFileSync(join(web, 'package/dist/lamina.wasm')));
  assert.deepEqual(
    WebAssembly.Module.imports(module)
      .map(({ name }) => name)
      .sort(),
    ['call', 'format'],
  );
});

// A page's examples are one program, and each comment "Prints ..." is a line of its output.
const examples = ['package/README.md', '../docs/javascript.md'].map((page, i) => {
  const blocks = readFileSync(join(web, page), 'utf8').matchAll(/^```js\n(.*?)^```/gms);
  const code = Array.from(blocks, (match) => match[1]).join('');
  const file = `example${i}.js`;
  write(file, code);
  return { page, file, output: Array.from(code.matchAll(/\/\/ Prints (.*)/g), (match) => match[1]) };
});

for (const { page, file, output } of examples)
  test(`the examples of ${page} print what they say`, () =>
    assert.deepEqual(command(process.execPath, file).split('\n'), output));

test('the examples pass a strict check against the installed types', () => {
  const flags = '--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext --lib es2022,dom'.split(' ');
  assert.equal(command(join(web, 'node_modules/.bin/tsc'), ...flags, ...examples.map(({ file }) => file)), '');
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

test('built by Vite, in Chromium and Firefox', async (context) => {
  await vite.build(config);
  const [server, firefox] = await Promise.all([vite.preview(config), launch('firefox')]);
  context.after(() => Promise.all([server.close(), firefox.close()]));
  for (const host of [browser, firefox])
    assert.equal(await hashInBrowser(server.resolvedUrls?.local[0], host), expected);
});
