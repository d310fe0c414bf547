// Paints figures, and the marks over them, on a canvas.
import { type Raster, contextOf } from './art/raster.js';
import type { Camera } from './camera.js';
import { type Point, clamp, distance } from './geometry.js';
import { INK, PATCH } from './palette.js';

/** From back to front, with their opacities. Water tints what floats in it, and is hidden by its banks. */
const LAYERS = { sensor: 0.6, moving: 1, fluid: 0.4, scenery: 1 };
const FADED = 0.35;

export type Layer = keyof typeof LAYERS;

/** A body as it is shown. The path and the look are in the body's coordinates. */
export interface Figure {
  position: Point;
  angle: number;
  path: Path2D;
  colour: string;
  look: Raster | undefined;
  layer: Layer;
  /** Whether it has a light edge, to be seen apart from what it was cut from. */
  seamed: boolean;
}

export type Segment = readonly [Point, Point];

export interface Patches {
  rings: Point[][];
  gradients: Segment[];
}

export function pathThrough(points: readonly Point[], path = new Path2D()): Path2D {
  points.forEach(({ x, y }, index) => {
    if (index === 0) path.moveTo(x, y);
    else path.lineTo(x, y);
  });
  return path;
}

export class Renderer {
  readonly #context: CanvasRenderingContext2D;
  #background = '';

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly camera: Camera,
  ) {
    this.#context = contextOf(canvas);
  }

  /** Starts a frame, at the size that the page gives the canvas. */
  clear(background: string): void {
    const { canvas, camera } = this;
    camera.width = Math.max(1, canvas.clientWidth);
    camera.height = Math.max(1, canvas.clientHeight);
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = this.#inPixels();
    context.lineJoin = context.lineCap = 'round';
    context.fillStyle = this.#background = background;
    context.fillRect(0, 0, camera.width + 1, camera.height + 1);
  }

  /** Dots that stay with the world, 24 to 48 pixels apart. */
  grid(): void {
    const { camera } = this;
    const context = this.#inPixels();
    const pitch = camera.scale * 2 ** Math.ceil(Math.log2(24 / camera.scale));
    const origin = camera.toScreen({ x: 0, y: 0 });
    context.fillStyle = '#8a7f6838';
    for (let x = origin.x % pitch; x < camera.width; x += pitch)
      for (let y = origin.y % pitch; y < camera.height; y += pitch) context.fillRect(x - 1, y - 1, 2, 2);
  }

  /** `faded` leaves room for patches to be seen. */
  figures(figures: readonly Figure[], faded = false): void {
    for (const [layer, opacity] of Object.entries(LAYERS))
      for (const figure of figures) if (figure.layer === layer) this.#figure(figure, faded ? FADED * opacity : opacity);
  }

  #figure({ position, angle, path, colour, look, seamed }: Figure, opacity: number): void {
    const context = this.#inWorld();
    context.save();
    context.translate(position.x, position.y);
    context.rotate(angle);
    if (opacity < 1) {
      context.lineWidth = 1.2 / this.camera.scale;
      context.strokeStyle = colour;
      context.stroke(path);
    }
    context.globalAlpha = opacity;
    context.fillStyle = colour;
    context.fill(path);
    if (look) {
      context.save();
      context.clip(path);
      context.imageSmoothingEnabled = !look.blocky;
      context.transform(look.pixel, 0, 0, look.mirrored ? look.pixel : -look.pixel, look.left, look.bottom);
      context.drawImage(look.canvas, 0, -look.canvas.height);
      context.restore();
    }
    if (seamed) {
      context.lineWidth = 1.5 / this.camera.scale;
      context.strokeStyle = this.#background;
      context.stroke(path);
    }
    context.restore();
  }

  /** Patches are thinner than a pixel until magnified, so each has an outline, and its arrow a least length. */
  patches({ rings, gradients }: Patches): void {
    const context = this.#inWorld();
    const size = clamp((this.camera.zoom * Math.min(this.camera.width, this.camera.height)) / 520, 0.6, 1);
    context.fillStyle = `${PATCH}b0`;
    context.strokeStyle = PATCH;
    context.lineWidth = clamp(5 * size - Math.log2(this.camera.zoom), 1.5, 5) / this.camera.scale;
    for (const ring of rings) {
      const path = pathThrough(ring);
      path.closePath();
      context.fill(path);
      context.stroke(path);
    }
    this.#inPixels();
    context.strokeStyle = context.fillStyle = INK;
    context.lineWidth = 1.5;
    for (const [start, end] of gradients) {
      const from = this.camera.toScreen(start);
      const length = clamp(distance(start, end) * this.camera.scale, 20, 56);
      context.save();
      context.translate(from.x, from.y);
      context.scale(size, size);
      context.rotate(Math.atan2(this.camera.up * (start.y - end.y), end.x - start.x));
      context.stroke(new Path2D(`M0 0H${length - 6}`));
      context.fill(new Path2D(`M${length} 0l-8 -3.5v7z`));
      context.restore();
    }
  }

  line(points: readonly Point[], colour: string, width = 2): void {
    const context = this.#inWorld();
    context.strokeStyle = colour;
    context.lineWidth = width / this.camera.scale;
    context.stroke(pathThrough(points));
  }

  /** A circle round a point of the world, with its radius in pixels. */
  ring(centre: Point, radius: number, fill = '#ffffff40'): void {
    const context = this.#inPixels();
    const { x, y } = this.camera.toScreen(centre);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
    context.strokeStyle = INK;
    context.lineWidth = 1.5;
    context.stroke();
  }

  #inPixels(): CanvasRenderingContext2D {
    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    return this.#context;
  }

  #inWorld(): CanvasRenderingContext2D {
    const { scale, up } = this.camera;
    const origin = this.camera.toScreen({ x: 0, y: 0 });
    const context = this.#inPixels();
    context.transform(scale, 0, 0, -up * scale, origin.x, origin.y);
    return context;
  }
}
