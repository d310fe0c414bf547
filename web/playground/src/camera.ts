// The mapping between the world and a canvas's CSS pixels.
import { type Box, type Point, boxAround, centreOf, clamp, heightOf, widthOf } from './geometry.js';

const LEAST_ZOOM = 0.1;
const MOST_ZOOM = 500;

export class Camera {
  width = 1;
  height = 1;
  centre: Point = { x: 0, y: 0 };
  /** 1 just fits the box that was last given to `fit`. */
  zoom = 1;
  /** Which way along y is up the screen: 1, or -1 in a world with y down. */
  up = 1;
  #home: Box = [-1, -1, 1, 1];

  fit(box: Box, up = this.up): void {
    this.up = up;
    this.#home = box;
    this.centre = centreOf(box);
    this.zoom = 1;
  }

  /** Pixels in a unit of length. */
  get scale(): number {
    return this.zoom * Math.min(this.width / widthOf(this.#home), this.height / heightOf(this.#home));
  }

  get visible(): Box {
    return boxAround([this.toWorld({ x: 0, y: this.height }), this.toWorld({ x: this.width, y: 0 })]);
  }

  toWorld(pixel: Point): Point {
    return {
      x: this.centre.x + (pixel.x - this.width / 2) / this.scale,
      y: this.centre.y - (this.up * (pixel.y - this.height / 2)) / this.scale,
    };
  }

  toScreen(point: Point): Point {
    return {
      x: this.width / 2 + (point.x - this.centre.x) * this.scale,
      y: this.height / 2 - this.up * (point.y - this.centre.y) * this.scale,
    };
  }

  /** Moves the picture by so many pixels. */
  pan(dx: number, dy: number): void {
    this.centre = { x: this.centre.x - dx / this.scale, y: this.centre.y + (this.up * dy) / this.scale };
  }

  /** Zooms so that what is under a pixel stays there. */
  zoomBy(factor: number, pixel: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const held = this.toWorld(pixel);
    this.zoom = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const moved = this.toScreen(held);
    this.pan(pixel.x - moved.x, pixel.y - moved.y);
  }
}
