// What happened in the last step. A body, part or joint in an event may have been destroyed since.
import type { Body } from './body.js';
import { getAll } from './codec.js';
import { core } from './core.js';
import type * as abi from './generated/abi.js';
import type { Vec2 } from './geometry.js';
import { endsOf, type Joint } from './joint.js';
import type { Part } from './part.js';
import type { World } from './world.js';

/** Where two parts touch. */
export interface Touch {
  part: Part;
  otherPart: Part;
  body: Body;
  otherBody: Body;
  /** The middle of the overlap patch. */
  point: Vec2;
  /** The unit vector along which `part` is pushed. */
  normal: Vec2;
  /** Along the normal, over the step. */
  impulse: number;
}

export interface ContactEvent extends Touch {
  /** Along the normal, at the start of the step. */
  approachSpeed: number;
}

/** Parts that came to touch, that no longer do, and that met faster than the world's `hitThreshold`. */
export interface ContactEvents {
  begin: ContactEvent[];
  end: ContactEvent[];
  hit: ContactEvent[];
}

export interface SensorOverlap {
  sensor: Part;
  visitor: Part;
  sensorBody: Body;
  visitorBody: Body;
  area: number;
  centroid: Vec2;
}

/** Overlaps that are new, that are over, and all that the step ended with. */
export interface SensorEvents {
  begin: SensorOverlap[];
  end: SensorOverlap[];
  current: SensorOverlap[];
}

/** Every body that was awake in the step. */
export interface BodyEvents {
  moved: { body: Body; fellAsleep: boolean }[];
}

export interface BreakEvent {
  joint: Joint;
  bodies: [Body | null, Body];
  point: Vec2;
  force: Vec2;
  torque: number;
}

export interface JointEvents {
  broken: BreakEvent[];
}

/** @internal */
export function touchOf({ bodyRoster, partRoster }: World, touch: abi.Touch): Touch {
  return {
    ...touch,
    part: partRoster.get(touch.part),
    otherPart: partRoster.get(touch.otherPart),
    body: bodyRoster.get(touch.body),
    otherBody: bodyRoster.get(touch.otherBody),
  };
}

/** @internal */
export function contactEvents(world: World): ContactEvents {
  const events = core.worldContactEvents(world.address);
  const list = (address: number, count: number) =>
    getAll('ContactEvent', address, count).map(({ touch, approachSpeed }) => ({
      ...touchOf(world, touch),
      approachSpeed,
    }));
  return {
    begin: list(events.begin, events.beginCount),
    end: list(events.end, events.endCount),
    hit: list(events.hit, events.hitCount),
  };
}

/** @internal */
export function sensorEvents({ address, bodyRoster, partRoster }: World): SensorEvents {
  const events = core.worldSensorEvents(address);
  const list = (start: number, count: number) =>
    getAll('SensorOverlap', start, count).map((event) => ({
      ...event,
      sensor: partRoster.get(event.sensor),
      visitor: partRoster.get(event.visitor),
      sensorBody: bodyRoster.get(event.sensorBody),
      visitorBody: bodyRoster.get(event.visitorBody),
    }));
  return {
    begin: list(events.begin, events.beginCount),
    end: list(events.end, events.endCount),
    current: list(events.current, events.currentCount),
  };
}

/** @internal */
export function bodyEvents(world: World): BodyEvents {
  const { moved, movedCount } = core.worldBodyEvents(world.address);
  return {
    moved: getAll('BodyEvent', moved, movedCount).map((event) => ({
      ...event,
      body: world.bodyRoster.get(event.body),
    })),
  };
}

/** @internal */
export function jointEvents(world: World, { broken, brokenCount } = core.worldJointEvents(world.address)): JointEvents {
  return {
    broken: getAll('BreakEvent', broken, brokenCount).map((event) => ({
      ...event,
      joint: world.jointRoster.get(event.joint),
      bodies: endsOf(world, event.bodies),
    })),
  };
}
