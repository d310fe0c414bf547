// The gallery's buttons, each with a picture that is simulated here.
import { Camera } from '../camera.js';
import { element } from '../dom.js';
import { Renderer } from '../renderer.js';
import { Simulation } from '../simulation.js';
import { ART, type Exhibit } from './gallery.js';

const STEPS_AT_A_TIME = 30;

const breathe = () => new Promise((resume) => setTimeout(resume));

async function paintThumbnail({ json, thumbnailStep }: Exhibit, canvas: HTMLCanvasElement): Promise<void> {
  const simulation = await Simulation.load(json, ART);
  for (let step = 0; step <= thumbnailStep; step++) {
    if (step % STEPS_AT_A_TIME === 0) await breathe();
    if (step > 0) simulation.step();
  }
  const renderer = new Renderer(canvas, new Camera());
  renderer.camera.fit(simulation.view, simulation.up);
  renderer.clear(simulation.background);
  renderer.figures(simulation.figures());
  simulation.dispose();
}

export class Shelf {
  readonly #frame = element('gallery', HTMLElement);
  /** By title, or for a scene that was kept by its key. */
  readonly #buttons = new Map<string, HTMLButtonElement>();
  #painting: Promise<unknown> = Promise.resolve();

  constructor(private readonly pick: (exhibit: Exhibit) => void) {}

  /** Buttons that are there already stay, and new ones go before them. */
  offer(exhibits: readonly Exhibit[]): void {
    const wanted = new Map(exhibits.map((exhibit) => [exhibit.keptAs ?? exhibit.title, exhibit]));
    for (const [name, button] of this.#buttons) if (!wanted.delete(name) && this.#buttons.delete(name)) button.remove();
    this.#frame.prepend(...[...wanted].map(([name, exhibit]) => this.#makeButton(name, exhibit)));
    this.#painting = this.#painting.then(() => this.#frame.removeAttribute('aria-busy'));
  }

  mark(current?: Exhibit): void {
    for (const [name, button] of this.#buttons) button.ariaCurrent = String(name === current?.title);
  }

  #makeButton(name: string, exhibit: Exhibit): HTMLButtonElement {
    const button = document.createElement('button');
    const canvas = document.createElement('canvas');
    canvas.setAttribute('aria-hidden', 'true');
    button.append(canvas, exhibit.title);
    button.addEventListener('click', () => this.pick(exhibit));
    this.#buttons.set(name, button);
    // A scene that cannot be read has no picture, and says why when it is picked.
    this.#painting = this.#painting.then(() => paintThumbnail(exhibit, canvas)).catch(() => undefined);
    return button;
  }
}
