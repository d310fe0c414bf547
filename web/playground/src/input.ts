// Turns the mouse, fingers and the keyboard's cursor into strokes of a tool and moves of the camera.
import type { Camera } from './camera.js';
import { type Point, clamp, distance, midpoint } from './geometry.js';

/** One use of a tool, from press to release. Points are in the world. */
export interface Stroke {
  move(point: Point): void;
  finish?(): void;
  cancel?(): void;
  /** A line to show meanwhile. */
  readonly trail?: readonly Point[];
}

const CURSOR_STRIDE = 16;
const PAN_STRIDE = 48;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A slow frame merges moves into one event, which would cut the corners of a stroke. */
function stepsOf(event: PointerEvent): PointerEvent[] {
  // Browsers offer these only to secure pages.
  const steps = 'getCoalescedEvents' in PointerEvent.prototype ? event.getCoalescedEvents() : [];
  return steps.length > 0 ? steps : [event];
}

export class Input {
  /** The pixel last pointed at. */
  cursor: Point | undefined;
  /** Whether the keyboard has the cursor, which must then be drawn. */
  byKeyboard = false;
  stroke: Stroke | undefined;
  readonly #pointers = new Map<number, Point>();

  /** `begin` starts a stroke at a point of the world. If it gives none, the pointer pans. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly begin: (point: Point) => Stroke | undefined,
  ) {
    canvas.addEventListener('pointerdown', this.#down);
    canvas.addEventListener('pointermove', this.#move);
    canvas.addEventListener('pointerup', this.#up);
    canvas.addEventListener('pointercancel', this.#up);
    canvas.addEventListener('pointerleave', ({ pointerType }) => {
      if (pointerType === 'mouse' && !this.byKeyboard) this.cursor = undefined;
    });
    canvas.addEventListener('wheel', this.#wheel, { passive: false });
    canvas.addEventListener('keydown', this.#key);
    canvas.addEventListener('blur', () => {
      if (this.byKeyboard) this.cancel();
      this.byKeyboard = false;
    });
  }

  cancel(): void {
    this.#takeStroke()?.cancel?.();
  }

  #takeStroke(): Stroke | undefined {
    const { stroke } = this;
    this.stroke = undefined;
    return stroke;
  }

  #pixel(event: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  readonly #down = (event: PointerEvent): void => {
    if (event.button > 1) return;
    this.cancel(); // A second finger turns a stroke into a pinch.
    this.canvas.setPointerCapture(event.pointerId);
    this.cursor = this.#pixel(event);
    this.byKeyboard = false;
    this.#pointers.set(event.pointerId, this.cursor);
    if (this.#pointers.size === 1 && event.button === 0) this.stroke = this.begin(this.camera.toWorld(this.cursor));
  };

  readonly #move = (event: PointerEvent): void => {
    const before = this.#pointers.get(event.pointerId);
    if (!before && this.stroke) return;
    const now = this.#pixel(event);
    this.cursor = now;
    this.byKeyboard = false;
    if (!before) return;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      this.camera.pan((now.x - before.x) / 2, (now.y - before.y) / 2);
      this.camera.zoomBy(
        Math.max(1, distance(now, other)) / Math.max(1, distance(before, other)),
        midpoint(now, other),
      );
    } else if (this.stroke) {
      for (const step of stepsOf(event)) this.stroke.move(this.camera.toWorld(this.#pixel(step)));
    } else this.camera.pan(now.x - before.x, now.y - before.y);
  };

  readonly #up = (event: PointerEvent): void => {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === 'pointerup') this.#takeStroke()?.finish?.();
    else this.cancel();
  };

  readonly #wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    this.camera.zoomBy(Math.exp(-clamp(pixels, -300, 300) / 400), this.#pixel(event));
  };

  readonly #key = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { camera } = this;
    const arrow = ARROWS[event.key];
    const from = (this.byKeyboard ? this.cursor : undefined) ?? { x: camera.width / 2, y: camera.height / 2 };
    if (event.key === 'Escape') this.cancel();
    else if (arrow && event.shiftKey) camera.pan(-arrow.x * PAN_STRIDE, -arrow.y * PAN_STRIDE);
    else if (arrow) {
      this.byKeyboard = true;
      this.cursor = {
        x: clamp(from.x + arrow.x * CURSOR_STRIDE, 0, camera.width),
        y: clamp(from.y + arrow.y * CURSOR_STRIDE, 0, camera.height),
      };
      this.stroke?.move(camera.toWorld(this.cursor));
    } else if (event.key === 'Enter' && !event.repeat) {
      this.byKeyboard = true;
      this.cursor = from;
      if (this.stroke) this.#takeStroke()?.finish?.();
      else this.stroke = this.begin(camera.toWorld(from));
    } else return;
    event.preventDefault();
  };
}
