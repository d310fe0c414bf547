import { Body } from './body.js';
import { merge, put, refuse } from './codec.js';
import { core } from './core.js';
import type * as abi from './generated/abi.js';
import { fullPose, type Pose, type Vec2 } from './geometry.js';
import { live } from './live.js';
import { scope } from './heap.js';
import { idIn, Member, NO_ID } from './member.js';
import type { World } from './world.js';

export type JointType =
  'revolute' | 'prismatic' | 'distance' | 'weld' | 'wheel' | 'motor' | 'target' | 'filter' | 'gear' | 'rack';

/** On the angle, translation or length, according to the joint's type. */
export interface Limit {
  lower: number;
  upper: number;
}

export interface Motor {
  /** Radians or lengths a second. At 0 the motor is a brake. */
  speed: number;
  /** The most torque or force. 0 is off. */
  strength: number;
}

export interface Spring {
  /** 0 is off. */
  hertz: number;
  /** 0 swings for ever, and 1 just does not overshoot. */
  dampingRatio: number;
  /** The angle or translation at which it is slack. A distance joint uses its length instead. */
  rest: number;
}

/** What may change once a joint is made. */
export interface JointSettings {
  /** Of a distance joint. By default, the distance between the anchors. */
  length: number;
  /** A distance joint with a limit alone is a rope. */
  limit: Limit | null;
  motor: Motor;
  /** By default off, but for a wheel (4 Hz) and a target (5 Hz). */
  spring: Spring;
  /** Of a motor joint. */
  velocity: Vec2;
  /** Of a motor or target joint. Default `Infinity`, like the next two. */
  maxForce: number;
  /** The reaction above which it breaks. */
  breakForce: number;
  breakTorque: number;
  /** Whether the two bodies still meet. Default false, but for a target. */
  collide: boolean;
  /** Of a gear: the second wheel's turns for each of the first's, the other way. Negative for a belt. Default 1. */
  ratio: number;
  /** A weld's or motor joint's own spring for the angle. `spring` is then for the anchor alone. Default `null`. */
  angularSpring: Spring | null;
}

export interface JointChanges extends Partial<Omit<JointSettings, 'motor' | 'spring' | 'angularSpring'>> {
  motor?: Partial<Motor>;
  spring?: Partial<Spring>;
  angularSpring?: Partial<Spring> | null;
}

/** Points and directions are in world coordinates, with the bodies as they stand. */
export interface JointOptions extends JointChanges {
  type: JointType;
  /** One body alone, or `null` for the first, is joined to the fixed world. */
  bodies: readonly [Body] | readonly [Body | null, Body];
  /** By default the second body's centre. For a distance, gear or rack joint it is on the first, and defaults to that one's. */
  anchor?: Vec2;
  /** Of those three, on the second body. By default its centre. */
  secondAnchor?: Vec2;
  /** By default (1, 0), and for a wheel (0, 1). */
  axis?: Vec2;
  /** In place of the anchors: a frame in each body's coordinates. The axis is then in the first frame's. */
  frames?: readonly [Partial<Pose>, Partial<Pose>];
  userData?: unknown;
}

/** A joint at present. Angle and translation are the second body's as the first sees it, and start at 0. */
export interface JointReading {
  type: JointType;
  /** The first is `null` for the fixed world. */
  bodies: [Body | null, Body];
  /** On each body. The first is the target of a motor or target joint. */
  anchors: [Vec2, Vec2];
  axis: Vec2;
  angle: number;
  spin: number;
  translation: number;
  speed: number;
  /** The reaction on the second body, as a mean over the last step. */
  force: Vec2;
  torque: number;
}

/** @internal */
export function endsOf(world: World, [first, second]: [abi.Body, abi.Body]): [Body | null, Body] {
  return [first.generation ? world.bodyRoster.get(first) : null, world.bodyRoster.get(second)];
}

function changeJoint(def: abi.JointDef, { limit, angularSpring, ...changes }: JointChanges): abi.JointDef {
  return merge(def, {
    ...changes,
    limit: limit === undefined ? undefined : { ...limit, enabled: limit !== null },
    separateSprings: angularSpring === undefined ? undefined : angularSpring !== null,
    angularSpring: angularSpring === null ? { hertz: 0 } : angularSpring,
  });
}

const lengthOf = (list: unknown) => (list as ArrayLike<unknown> | undefined)?.length ?? 0;

function fullFrames(frames: readonly [Partial<Pose>, Partial<Pose>]): [Pose, Pose] {
  return lengthOf(frames) === 2 ? [fullPose(frames[0]), fullPose(frames[1])] : refuse('frames', 'two poses', frames);
}

/** @internal */
export function jointDef(
  world: World,
  { type, bodies, anchor, secondAnchor, axis, frames, ...changes }: Omit<JointOptions, 'userData'>,
): abi.JointDef {
  if (![1, 2].includes(lengthOf(bodies))) refuse('bodies', 'one or two bodies', bodies);
  const [first, second] = bodies.length === 1 ? [null, bodies[0]] : bodies;
  const def = changeJoint(core.jointDefaults(type), changes);
  def.bodies = [first === null ? NO_ID : idIn(world, first, Body), idIn(world, second, Body)];
  def.axis = axis ?? def.axis;
  if (frames && (anchor ?? secondAnchor)) refuse('frames', 'no anchors beside them', anchor ?? secondAnchor);
  if (frames) return { ...def, local: true, frames: fullFrames(frames) };
  const apart = ['distance', 'gear', 'rack'].includes(type);
  def.anchor = anchor ?? (apart ? (first ?? refuse('anchor', 'a point of the world', anchor)) : second).centre;
  def.secondAnchor = secondAnchor ?? second.centre;
  return def;
}

/** A link between two bodies, or a body and the fixed world. Changing it wakes them. */
export class Joint extends Member {
  get exists(): boolean {
    return this.world.exists && core.jointExists(this.world.address, this.id);
  }
  destroy(): void {
    if (this.exists) core.jointDestroy(this.world.address, this.id);
  }

  read(): JointReading {
    const reading = core.jointRead(this.world.address, this.id);
    return { ...reading, bodies: endsOf(this.world, reading.bodies) };
  }

  /** Assigning changes the fields that are given: `joint.settings = { motor: { speed: 2 } }`. */
  get settings(): JointSettings {
    const def = core.jointSettings(this.world.address, this.id);
    const { length, limit, motor, spring, velocity, maxForce, breakForce, breakTorque, collide, ratio } = def;
    const angular = def.separateSprings || def.angularSpring.hertz > 0 ? def.angularSpring : null;
    const range = limit.enabled ? { lower: limit.lower, upper: limit.upper } : null;
    return live(this, 'settings', {
      length,
      limit: range,
      motor,
      spring,
      velocity,
      maxForce,
      breakForce,
      breakTorque,
      collide,
      ratio,
      angularSpring: angular,
    });
  }
  set settings(changes: JointChanges) {
    const def = changeJoint(core.jointSettings(this.world.address, this.id), changes);
    scope(() => core.jointSetSettings(this.world.address, this.id, put('JointDef', def)));
  }

  /** Where it is on each body, in that body's coordinates. */
  get frames(): readonly [Pose, Pose] {
    return live(this, 'frames', core.jointSettings(this.world.address, this.id).frames);
  }
  set frames(frames: readonly [Partial<Pose>, Partial<Pose>]) {
    core.jointSetFrames(this.world.address, this.id, ...fullFrames(frames));
  }

  /** The point that a motor or target joint draws its body to. */
  get target(): Vec2 {
    return live(this, 'target', this.read().anchors[0]);
  }
  set target(point: Readonly<Vec2>) {
    core.jointSetTarget(this.world.address, this.id, point);
  }
}
