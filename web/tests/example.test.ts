// The PixiJS example, by what it puts on the screen.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import * as vite from 'vite';
import { launch } from './browser.js';
import { web } from './native.js';

test('sprites come to rest in the valley, and a click digs a hole', async (context) => {
  const config: vite.InlineConfig = {
    configFile: join(web, 'example/vite.config.js'),
    logLevel: 'warn',
    preview: { host: '127.0.0.1', port: 0 },
  };
  await vite.build(config);
  const [server, browser] = await Promise.all([vite.preview(config), launch()]);
  context.after(() => Promise.all([server.close(), browser.close()]));
  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  const canvas = page.locator('canvas');

  /** Waits until a square of the canvas has the colours that are wanted. */
  async function until(x: number, y: number, size: number, holds: (colors: number[]) => boolean): Promise<void> {
    for (let tries = 0; ; tries++) {
      const colors = await page.evaluate(
        async ([png, x, y, size]) => {
          const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
          const paper = new OffscreenCanvas(size, size).getContext('2d');
          paper?.drawImage(picture, -x, -y);
          return [...new Set(new Uint32Array(paper?.getImageData(0, 0, size, size).data.buffer ?? new ArrayBuffer(0)))];
        },
        [(await canvas.screenshot()).toString('base64'), x, y, size] as const,
      );
      if (holds(colors)) return;
      assert.ok(tries < 200, `at ${x}, ${y} there are ${colors.length} colours; errors: ${errors.join()}`);
    }
  }
  const only = (color: number) => (colors: number[]) => colors.length === 1 && colors[0] === color;
  const [earth, sky] = [0xff5c4a3d, 0xffeff7fb];
  await until(90, 490, 20, only(earth));
  await until(410, 380, 70, (colors) => colors.length > 20);
  await canvas.click({ position: { x: 100, y: 500 } });
  await until(90, 490, 20, only(sky));
  assert.deepEqual(errors, []);
});
