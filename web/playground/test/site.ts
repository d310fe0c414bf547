// What a file of tests runs against: the built page under a sub-path of a local server, and the native program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, afterEach } from 'node:test';
import type { BrowserContextOptions } from 'playwright-core';
import { launch } from '../../tests/browser.js';
import { Playground, inFirefox } from './page.js';

// Tests are run from web/.
export const dist = resolve('playground/dist');
export const scenes = resolve('../scenes');
const program = process.env.LAMINA_PROGRAM ?? resolve('../build/lamina');
const scratch = mkdtempSync(join(tmpdir(), 'lamina-playground-'));

const TYPES: Record<string, string> = { html: 'text/html', css: 'text/css', js: 'text/javascript' };
const strayRequests: string[] = [];
const server = createServer(({ url = '' }, response) => {
  const match = /^\/some\/folder\/(\w+\.(html|css|js))$/.exec(url);
  if (match) response.writeHead(200, { 'content-type': TYPES[match[2]] }).end(readFileSync(join(dist, match[1])));
  else {
    strayRequests.push(url);
    response.writeHead(404).end();
  }
});
await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
server.unref();

export const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

export const address = `${origin}/some/folder/index.html`;

/** Opens the page for the rest of this file's tests, each of which fails on an error or a stray request. */
export async function visit(options: BrowserContextOptions = {}, url = address) {
  const browser = await launch(inFirefox ? 'firefox' : 'chromium', {
    'ui.prefersReducedMotion': Number(!options.reducedMotion),
  });
  const app = await Playground.open(browser, url, options).catch(async (error: unknown) => {
    await browser.close();
    throw error;
  });
  afterEach(() => assert.deepEqual([...app.errors.splice(0), ...strayRequests.splice(0)], []));
  after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
  });
  return app;
}

export const art = (name: string) => readFileSync(join(scenes, 'art', name));

/** The path of a temporary file. */
export function temporary(name: string, content: string | Buffer = ''): string {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export function lamina(...words: string[]): Record<string, number> {
  const output = execFileSync(program, [...words, '--json'], { encoding: 'utf8', stdio: 'pipe' });
  return JSON.parse(output) as Record<string, number>;
}

/** Where `lamina run` has each body that is not static after so many steps, by name. */
export function nativePoses(file: string, steps: number): Map<string, number[]> {
  const trace = temporary('trace.csv');
  lamina('run', file, `--steps=${steps}`, '--every=1000', '--trace', trace);
  const rows = readFileSync(trace, 'utf8').trim().split(/\r?\n/).slice(1);
  return new Map(rows.map((row) => row.split(',')).map((row) => [row[2], row.slice(3, 6).map(Number)]));
}
