import { core } from './core.js';
import { Resource } from './resource.js';
import type { World } from './world.js';

const free = (address: number) => {
  core.snapshotDestroy(address);
};

/** A state of a world, for rollback: see `world.snapshot()`. It may outlive the world. */
export class Snapshot extends Resource {
  /** @internal The world that it was taken of, and what brings back that world's objects. */
  origin?: { world: World; revivals: (() => void)[] };

  /** An empty snapshot. */
  constructor() {
    super('snapshot', core.snapshotCreate(0), free);
  }

  override destroy(): void {
    this.origin = undefined;
    super.destroy();
  }
}
