import { merge } from './codec.js';
import type { Body } from './body.js';
import { core } from './core.js';
import type { Pose, Vec2 } from './geometry.js';
import { live } from './live.js';
import { Member } from './member.js';
import { Shape, shapeAddress } from './shape.js';

export interface Material {
  /** Mass per area. Default 1. */
  density: number;
  /** A pair mixes its two as the world says. Default 0.6. */
  friction: number;
  /** From 0 (default) to 1. Mixed likewise. */
  restitution: number;
  /** How fast the surface runs clockwise round the shape, as a conveyor's belt does. Default 0. */
  surfaceSpeed: number;
  /** A length: rolling meets a torque of this times the normal force. Default 0. */
  rollingResistance: number;
}

/** Two parts meet if each one's category is in the other's mask. */
export interface Filter {
  /** 64 bits. Default `1n`. */
  category: bigint;
  /** Default all. */
  mask: bigint;
  /** Parts of one positive group always meet, and those of one negative group never do. Default 0. */
  group: number;
}

/** Bits may be given as numbers too: `{ category: 2, mask: ~4 }`. */
export interface FilterOptions {
  category?: bigint | number;
  mask?: bigint | number;
  group?: number;
}

/** What makes a sensor float the dynamic bodies that overlap it. */
export interface Fluid {
  /** 0, the default, is no fluid. */
  density: number;
  /** The rate a second at which it takes the speed of what floats in it. Default 2. */
  drag: number;
  /** Its velocity, along the world's axes, beside that of its own body. */
  current: Vec2;
}

/** What a part is made of, and what it meets. */
export interface SurfaceOptions {
  material?: Partial<Material>;
  filter?: FilterOptions;
  /** Reports overlap and pushes nothing. */
  sensor?: boolean;
  /** Whether its contacts are reported by `world.contactEvents()`. */
  contactEvents?: boolean;
  /** Whether its hits are, even without that. */
  hitEvents?: boolean;
  /** Whether `world.preSolveCallback` is asked about its contacts. */
  preSolve?: boolean;
  /** Solid only for what comes from this side, along the body's axes. */
  oneWay?: Vec2;
  /** With a density, the part is a sensor too. */
  fluid?: Partial<Fluid>;
}

export interface PartOptions extends SurfaceOptions {
  shape: Shape;
  /** Of the shape in the body's coordinates. */
  pose?: Partial<Pose>;
  userData?: unknown;
}

/** One shape on a body, with its material. */
export class Part extends Member {
  get exists(): boolean {
    return this.world.exists && core.partExists(this.world.address, this.id);
  }
  destroy(): void {
    if (this.exists) core.partDestroy(this.world.address, this.id);
  }
  get body(): Body {
    return this.world.bodyRoster.get(core.partBody(this.world.address, this.id));
  }
  /** In the body's coordinates. */
  get pose(): Readonly<Pose> {
    return core.partPose(this.world.address, this.id);
  }

  /** The object that the part was given, or a new one if that has been destroyed. It need not be destroyed. */
  get shape(): Shape {
    return Shape.share(core.partShape(this.world.address, this.id));
  }
  set shape(value: Shape) {
    core.partSetShape(this.world.address, this.id, shapeAddress(value));
  }

  /** Assigning changes the fields that are given. */
  get material(): Material {
    return live(this, 'material', core.partMaterial(this.world.address, this.id));
  }
  set material(value: Partial<Material>) {
    core.partSetMaterial(this.world.address, this.id, merge(this.material, value));
  }

  /** Assigning changes the fields that are given. */
  get filter(): Filter {
    return live(this, 'filter', core.partFilter(this.world.address, this.id));
  }
  set filter(value: FilterOptions) {
    core.partSetFilter(this.world.address, this.id, merge(this.filter, value));
  }

  /** Assigning changes the fields that are given. A density makes the part a sensor. */
  get fluid(): Fluid {
    return live(this, 'fluid', core.partFluid(this.world.address, this.id));
  }
  set fluid(value: Partial<Fluid>) {
    core.partSetFluid(this.world.address, this.id, merge(this.fluid, value));
  }

  get sensor(): boolean {
    return core.partSensor(this.world.address, this.id);
  }
  set sensor(value: boolean) {
    core.partSetSensor(this.world.address, this.id, value);
  }

  /** Zero if it is solid from all sides. */
  get oneWay(): Vec2 {
    return live(this, 'oneWay', core.partOneWay(this.world.address, this.id));
  }
  set oneWay(value: Readonly<Vec2>) {
    core.partSetOneWay(this.world.address, this.id, value);
  }

  get contactEvents(): boolean {
    return core.partContactEvents(this.world.address, this.id);
  }
  set contactEvents(value: boolean) {
    core.partSetContactEvents(this.world.address, this.id, value);
  }
  get hitEvents(): boolean {
    return core.partHitEvents(this.world.address, this.id);
  }
  set hitEvents(value: boolean) {
    core.partSetHitEvents(this.world.address, this.id, value);
  }
  get preSolve(): boolean {
    return core.partPreSolve(this.world.address, this.id);
  }
  set preSolve(value: boolean) {
    core.partSetPreSolve(this.world.address, this.id, value);
  }
}
