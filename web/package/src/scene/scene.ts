import type { Body } from '../body.js';
import type { Bounds } from '../geometry.js';
import type { World } from '../world.js';

/** A picture that a scene file holds. */
export interface Look {
  /** A `data:` address in base64. */
  image: string;
  /** Where it lies on the body's shapes. */
  bounds: Bounds;
  /** Whether it is enlarged as squares. */
  crisp?: boolean;
}

/** What a scene file says of a body, beside its physics. */
export interface Label {
  name?: string;
  /** `#rrggbb` or `#rgb`. */
  colour?: string;
  /** Painted over the colour. Bodies may share one. */
  look?: Look;
  /** Whether pictures leave it out. */
  hidden?: boolean;
  /** Steps until it enters. It is disabled meanwhile: see `advanceScene`. */
  wait?: number;
}

/** A world, with the rest of what a scene file holds. Destroy the world when done with it. */
export interface Scene {
  world: World;
  /** Seconds in a step. */
  dt: number;
  /** How many steps `lamina run` takes. */
  steps: number;
  /** In the order of the file. */
  labels: Map<Body, Label>;
  /** What pictures show. */
  view?: Bounds;
  /** `#rrggbb` or `#rgb`. */
  background?: string;
}

/** Counts down a step for the bodies that `enter` later, and enables those whose time has come. Call it after each step. */
export function advanceScene({ labels }: Pick<Scene, 'labels'>): void {
  for (const [body, label] of labels) if (label.wait && --label.wait === 0 && body.exists) body.enabled = true;
}
