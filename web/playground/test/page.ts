// The built page in headless Chromium. Tests see only what a user can: the page, its pixels and the scenes it saves.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Pair, Saved } from './saved.js';

export const [GROUND, BLOCK, PATCH] = ['#445566', '#aa5500', '#ff1f6b'];
const VIEW = [-8, -4, 8, 8];

export class Playground {
  /** Exceptions and errors in the console. */
  readonly errors: string[] = [];
  #opened = 0;
  #lastSave = 0;

  private constructor(readonly page: Page) {
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (line) => {
      if (line.type() === 'error') this.errors.push(line.text());
    });
  }

  /** Asking for reduced motion makes scenes open paused, so that tests decide how many steps are taken. */
  static async open(browser: Browser, url: string, options: BrowserContextOptions): Promise<Playground> {
    const playground = new Playground(await browser.newPage({ reducedMotion: 'reduce', ...options }));
    await playground.page.goto(url);
    await playground.page.locator('#gallery [aria-current=true]').waitFor();
    return playground;
  }

  press(name: string): Promise<void> {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async pick(scene: string): Promise<void> {
    await this.press(scene);
    await this.page.locator('#gallery [aria-current=true]', { hasText: scene }).waitFor();
  }

  /** Gives files, by name, to a button's picker, and waits for the answer. */
  async choose(
    button: string,
    files: Record<string, string | Buffer>,
    answer = `Opened ${Object.keys(files)[0]}`,
  ): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
    );
    await this.says(answer);
  }

  /** Opens the scene to which `locate` refers: a block at rest on thick ground. */
  async openBlock(): Promise<void> {
    const bodies = [
      { name: 'ground', type: 'static', shape: { box: [16, 4] }, position: [0, -2], colour: GROUND },
      { name: 'block', shape: { box: [2, 2] }, position: [0, 1], colour: BLOCK },
    ];
    await this.choose('Open scene', { [`block${++this.#opened}.json`]: JSON.stringify({ view: VIEW, bodies }) });
  }

  async drop(name: string, content: string | Buffer, at: Pair): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(content)]] as const,
    );
    const [[clientX, clientY]] = await this.locate(at);
    await this.page.dispatchEvent('#canvas', 'drop', { dataTransfer, clientX, clientY });
    await this.says(`Added ${name}`);
  }

  says(text: string | RegExp): Promise<void> {
    return this.page.getByRole('status').filter({ hasText: text }).waitFor();
  }

  /** Waits until the page shows all that has been done. */
  async #settle(): Promise<void> {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async step(count: number): Promise<void> {
    await this.page.getByRole('button', { name: 'Step forward' }).evaluate((button: HTMLElement, count) => {
      for (let i = 0; i < count; i++) button.click();
    }, count);
    await this.#settle();
  }

  async stepNumber(): Promise<number> {
    await this.#settle();
    return Number(await this.page.getByRole('slider', { name: 'Rewind' }).inputValue());
  }

  /** Waits while the running scene takes so many more steps. */
  async run(steps: number): Promise<void> {
    await this.page.waitForFunction(
      (last) => Number(document.querySelector<HTMLInputElement>('#timeline')?.value) >= last,
      (await this.stepNumber()) + steps,
    );
  }

  async save(): Promise<Saved> {
    // Chromium ignores downloads that come faster than ten a second.
    await this.page.waitForTimeout(Math.max(0, this.#lastSave + 110 - performance.now()));
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press('Save scene')]);
    this.#lastSave = performance.now();
    const text = await readFile(await download.path(), 'utf8');
    return { ...(JSON.parse(text) as Saved), text };
  }

  /** Where points of the block's scene are on the page, before any pan or zoom. */
  async locate(...points: Pair[]): Promise<Pair[]> {
    const [left, bottom, right, top] = VIEW;
    await this.page.evaluate(() => scrollTo(0, 0));
    const box = await this.page.getByRole('application').boundingBox();
    assert.ok(box);
    const scale = Math.min(box.width / (right - left), box.height / (top - bottom));
    return points.map(([x, y]) => [
      box.x + box.width / 2 + (x - (left + right) / 2) * scale,
      box.y + box.height / 2 - (y - (bottom + top) / 2) * scale,
    ]);
  }

  /** Presses the mouse at the first point and moves it through the rest, without letting go. */
  async hold(...points: Pair[]): Promise<void> {
    for (const [index, pixel] of (await this.locate(...points)).entries()) {
      await this.page.mouse.move(...pixel);
      if (index === 0) await this.page.mouse.down();
    }
  }

  async stroke(...points: Pair[]): Promise<void> {
    await this.hold(...points);
    await this.page.mouse.up();
  }

  /** Each frame lists where the fingers are. */
  async touch(...frames: Pair[][]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of frames.entries()) {
      const touchPoints = (await this.locate(...fingers)).map(([x, y], id) => ({ x, y, id }));
      await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints });
      await this.#settle();
    }
    // Fingers that leave while moving start a fling, and the next tap would only stop it.
    await this.page.waitForTimeout(150);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  /** How many pixels of a canvas have a colour, between the `corners` at top left and bottom right if they are given. */
  async count(colour: string, corners?: Pair[], selector = '#canvas'): Promise<number> {
    await this.#settle();
    return this.page.locator(selector).evaluate(
      (canvas: HTMLCanvasElement, [rgb, corners]) => {
        const { left, top, right, bottom } = canvas.getBoundingClientRect();
        const [[x0, y0], [x1, y1]] = corners ?? [
          [left, top],
          [right, bottom],
        ];
        const pixels = canvas.getContext('2d')?.getImageData(x0 - left, y0 - top, x1 - x0, y1 - y0);
        const view = new DataView(pixels?.data.buffer ?? new ArrayBuffer(0));
        let count = 0;
        for (let at = 0; at < view.byteLength; at += 4) if (view.getUint32(at) >>> 8 === rgb) count++;
        return count;
      },
      [parseInt(colour.slice(1), 16), corners] as const,
    );
  }
}
