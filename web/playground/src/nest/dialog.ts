// The dialog that nests a drawing's parts on sheets, and gives the result to download.
import { type Nesting, toWorld } from 'lamina';
import partsSvg from '../../../../scenes/art/parts.svg?inline';
import { readDrawing } from '../art/picture.js';
import { Camera } from '../camera.js';
import { counted, element, onClick } from '../dom.js';
import { checkSize, download, onPick } from '../files.js';
import { bundledFile } from '../gallery/bundled.js';
import { grow } from '../geometry.js';
import { runJob } from '../jobs/job.js';
import { MAX_NEST_PARTS } from '../limits.js';
import { causeOf } from '../messages.js';
import { PAPER, bodyColour } from '../palette.js';
import { type Figure, Renderer, pathThrough } from '../renderer.js';
import { Drawing, type Sheet } from './drawing.js';

const numberIn = (id: string) => element(`nest-${id}`, HTMLInputElement).valueAsNumber;
const isBetter = (a: Nesting, b?: Nesting) =>
  !b || a.sheets < b.sheets || (a.sheets === b.sheets && a.length < b.length);

function paint({ parts }: Drawing, { placings, sheets }: Nesting, copies: number, { width, height }: Sheet): void {
  const pitch = 1.04 * width;
  const plain = { angle: 0, look: undefined, seamed: false };
  const board = new Path2D(`M0 0h${width}v${height}H0z`);
  const figures = Array.from({ length: sheets }, (_, i): Figure => ({
    ...plain,
    path: board,
    position: { x: i * pitch, y: 0 },
    colour: '#e2dcd0',
    layer: 'moving',
  }));
  for (const [index, { sheet, pose }] of placings.entries()) {
    const part = Math.floor(index / copies);
    const path = new Path2D();
    for (const ring of [parts[part].outline].flat())
      if (typeof ring !== 'number')
        pathThrough(
          ring.map((point) => toWorld(pose, point)),
          path,
        ).closePath();
    figures.push({ ...plain, path, position: { x: sheet * pitch, y: 0 }, colour: bodyColour(part), layer: 'moving' });
  }
  const renderer = new Renderer(element('nest-canvas', HTMLCanvasElement), new Camera());
  renderer.camera.fit(grow([0, 0, width + (sheets - 1) * pitch, height], 0.02 * height), -1);
  renderer.clear(PAPER);
  renderer.figures(figures);
}

export class NestDialog {
  readonly #dialog = element('nest-dialog', HTMLDialogElement);
  readonly #form = element('nest-form', HTMLFormElement);
  readonly #status = element('nest-status', HTMLElement);
  readonly #bar = element('nest-bar', HTMLProgressElement);
  readonly #stop = element('nest-stop', HTMLButtonElement);
  readonly #download = element('nest-download', HTMLButtonElement);
  #file = bundledFile('parts.svg', partsSvg);
  #running: AbortController | undefined;
  #write: (() => string) | undefined;

  constructor() {
    onClick('nest', () => {
      this.#dialog.showModal();
      void this.#run();
    });
    onPick('nest-pick', 'nest-file', (files) => files.slice(0, 1).forEach((file) => this.offer(file)));
    onClick('nest-stop', () => this.#running?.abort());
    onClick('nest-close', () => this.#dialog.close());
    onClick('nest-download', () =>
      download(
        this.#file.name.replace(/(\.svgz?)?$/i, '-nested.svg'),
        new Blob([this.#write?.() ?? ''], { type: 'image/svg+xml' }),
      ),
    );
    this.#dialog.addEventListener('close', () => this.#running?.abort());
    this.#form.addEventListener('change', () => void this.#run());
    this.#form.addEventListener('submit', (event) => event.preventDefault());
  }

  get isOpen(): boolean {
    return this.#dialog.open;
  }

  /** The drawing to nest, now or when the dialog next opens. */
  offer(file: File): void {
    this.#file = file;
    if (this.isOpen) void this.#run();
  }

  async #run(): Promise<void> {
    this.#running?.abort();
    const own = (this.#running = new AbortController());
    this.#download.disabled = true;
    this.#stop.disabled = false;
    this.#status.textContent = `Nesting ${this.#file.name}`;
    try {
      if (!this.#form.reportValidity()) throw new Error('check the numbers');
      await this.#nest(own.signal);
    } catch (error) {
      if (this.#running === own) this.#status.textContent = `${this.#file.name}: ${causeOf(error)}`;
    }
    if (this.#running !== own) return;
    this.#stop.disabled = true;
    this.#bar.value = Number(this.#download.matches(':enabled'));
  }

  async #nest(signal: AbortSignal): Promise<void> {
    checkSize(this.#file);
    const text = await readDrawing(this.#file);
    if (text === undefined) throw new Error('only an SVG drawing can be nested');
    const drawing = new Drawing(text);
    const [width, height, gap, margin] = ['width', 'height', 'gap', 'margin'].map(
      (id) => numberIn(id) * drawing.millimetre,
    );
    const copies = numberIn('copies');
    if (copies * drawing.parts.length > MAX_NEST_PARTS) throw new Error(`the page nests up to ${MAX_NEST_PARTS} parts`);
    const turns = Number(element('nest-turns', HTMLSelectElement).value);
    const angles = Array.from({ length: turns }, (_, i) => (2 * Math.PI * i) / turns);
    const sheet = { width, height, pitch: width + Math.max(0, gap - 2 * margin) };
    const parts = drawing.parts.map(({ outline, padding }) => ({ outline, padding }));
    let best: Nesting | undefined;
    await runJob(
      'nest',
      { parts, copies, options: { width, height, gap, margin, angles } },
      this.#bar,
      signal,
      (found) => {
        if (!isBetter(found, best)) return;
        best = found;
        paint(drawing, found, copies, sheet);
        this.#write = () => drawing.write(found, copies, sheet);
        this.#download.disabled = false;
        const used = `${counted(found.sheets, 'sheet')}, ${(100 * found.fill).toFixed(1)}% full, using ${(found.length / drawing.millimetre).toFixed(0)} mm of ${found.sheets > 1 ? 'the last' : 'it'}`;
        this.#status.textContent = `${this.#file.name}: ${counted(found.placings.length, 'part')} on ${used}`;
      },
    ).catch((cause: unknown) => {
      const index = /^items\[(\d+)] fits/.exec(causeOf(cause))?.[1];
      if (!index) throw cause;
      const part = Math.floor(Number(index) / copies);
      throw new Error(`${drawing.parts[part].leaves[0].element.id || `part ${part + 1}, by size,`} fits on no sheet`, {
        cause,
      });
    });
  }
}
