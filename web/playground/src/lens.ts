// The inset that magnifies the patch nearest to the cursor.
import { Camera } from './camera.js';
import { counted } from './dom.js';
import { type Point, boxAround, centreOf, distance, heightOf, widthOf } from './geometry.js';
import { type Figure, type Patches, Renderer } from './renderer.js';

const LEAST_POWER = 2;
const MOST_POWER = 128;

export class Lens {
  readonly #renderer: Renderer;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly caption: HTMLElement,
  ) {
    this.#renderer = new Renderer(canvas, new Camera());
  }

  /** Shows the patch nearest to a point, and marks it in the main view. */
  show(main: Renderer, near: Point, figures: readonly Figure[], patches: Patches, background: string): void {
    const renderer = this.#renderer;
    const { camera } = renderer;
    renderer.clear(background);
    const box = patches.rings
      .map(boxAround)
      .sort((a, b) => distance(centreOf(a), near) - distance(centreOf(b), near))
      .at(0);
    if (!box) {
      this.caption.textContent = 'Nothing touches';
      return;
    }
    // Powers of two keep the picture steady while the patch changes.
    const fitting = (0.8 * camera.height) / (Math.max(widthOf(box), heightOf(box)) * main.camera.scale);
    const power = Math.min(MOST_POWER, Math.max(LEAST_POWER, 2 ** Math.floor(Math.log2(fitting))));
    camera.centre = centreOf(box);
    camera.up = main.camera.up;
    camera.zoom *= (power * main.camera.scale) / camera.scale;
    renderer.figures(figures, true);
    renderer.patches(patches);
    main.ring(camera.centre, 13, 'transparent');
    this.caption.textContent = `×${power} · ${counted(patches.rings.length, 'patch', 'patches')}`;
  }
}
