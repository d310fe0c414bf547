// The built page in a headless browser. Tests see only what a user can: the page, its pixels and the scenes it saves.
import assert from 'node:assert/strict';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Pair, Saved } from './saved.js';

export const [GROUND, BLOCK, PATCH] = ['#445566', '#aa5500', '#ff1f6b'];
export const inFirefox = process.env.LAMINA_BROWSER === 'firefox';
const PICKERS = { 'Open scene': '#scene-file', 'Add picture': '#picture-file' };
const VIEW = [-8, -4, 8, 8];

/** Runs in the page. Playwright hears of no download from Firefox, so a download goes to a listener instead. */
function divertDownloads(): void {
  const blobs = new Map<string, unknown>();
  const create = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (blob) => {
    const url = create(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    dispatchEvent(new CustomEvent('download', { detail: new File([blobs.get(this.href) as Blob], this.download) }));
  };
}

export class Playground {
  /** Exceptions and errors in the console. */
  readonly errors: string[] = [];
  #opened = 0;

  private constructor(readonly page: Page) {
    // Firefox reports any XML that it cannot parse.
    page.on('pageerror', ({ message }) => message.includes('Line Number') || this.errors.push(message));
    page.on('console', (line) => {
      if (line.type() === 'error') this.errors.push(line.text());
    });
  }

  /** Asking for reduced motion makes scenes open paused, so that tests decide how many steps are taken. */
  static async open(browser: Browser, url: string, options: BrowserContextOptions): Promise<Playground> {
    const playground = new Playground(
      await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 900, height: 600 }, ...options }),
    );
    playground.page.setDefaultTimeout(60_000);
    await playground.page.addInitScript(divertDownloads);
    await playground.load(url);
    return playground;
  }

  /** Leaves the page, and comes to an address. */
  async load(url = this.page.url()): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.goto(url);
    await this.page.locator('#gallery button').first().waitFor();
  }

  /** Comes back as a new visitor. */
  async forget(): Promise<void> {
    await this.pick('Empty bin');
    await this.page.evaluate(() => localStorage.clear());
  }

  async bodyCount(): Promise<number> {
    await this.#settle();
    return parseInt(await this.page.locator('#stats').innerText());
  }

  async word(text: string): Promise<void> {
    await this.page.getByRole('textbox', { name: 'Word' }).fill(text);
    await this.page.keyboard.press('Enter');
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
    button: keyof typeof PICKERS,
    files: Record<string, string | Buffer>,
    answer: string | RegExp = `Opened ${Object.keys(files)[0]}`,
  ): Promise<void> {
    const given = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: '',
      buffer: Buffer.from(content),
    }));
    // Playwright seldom hears of Firefox's picker.
    if (inFirefox) await this.page.locator(PICKERS[button]).setInputFiles(given);
    else await (await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]))[0].setFiles(given);
    await this.says(answer);
  }

  /** Opens the scene to which `locate` refers: a block at rest on thick ground. */
  async openBlock(...more: object[]): Promise<void> {
    const bodies = [
      { name: 'ground', type: 'static', shape: { box: [16, 4] }, position: [0, -2], colour: GROUND },
      { name: 'block', shape: { box: [2, 2] }, position: [0, 1], colour: BLOCK },
      ...more,
    ];
    await this.choose('Open scene', { [`block${++this.#opened}.json`]: JSON.stringify({ view: VIEW, bodies }) });
  }

  async drop(name: string, content: string | Buffer, at: Pair, answer = `Added ${name}`): Promise<void> {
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
    await this.says(answer);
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

  /** The file that a button gives. `meanwhile` is called after the press. */
  async download(button: string, meanwhile?: () => Promise<void>): Promise<{ name: string; content: Buffer }> {
    const coming = await this.page.evaluateHandle(() => ({
      file: new Promise<File>((done, fail) => {
        addEventListener('download', (event) => done((event as CustomEvent<File>).detail), { once: true });
        setTimeout(fail, 60_000, new Error('no download came'));
      }),
    }));
    await this.press(button);
    await meanwhile?.();
    const [name, url] = await coming.evaluate(async (coming) => {
      const [file, reader] = [await coming.file, new FileReader()];
      await new Promise((done) => Object.assign(reader, { onload: done }).readAsDataURL(file));
      return [file.name, reader.result as string];
    });
    return { name, content: Buffer.from(url.split(',')[1], 'base64') };
  }

  async save(): Promise<Saved> {
    const text = (await this.download('Save scene')).content.toString();
    return { ...(JSON.parse(text) as Saved), text };
  }

  /** Where points of the block's scene are on the page, before any pan or zoom. */
  async locate(...points: Pair[]): Promise<Pair[]> {
    const [left, bottom, right, top] = VIEW;
    await this.page.evaluate(() => scrollTo(0, 0));
    await this.#settle();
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
