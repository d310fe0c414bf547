// Changes to the bodies that are there: dragging, cutting, flooding and separating.
import { type Body, type Cut, Shape, separate } from 'lamina';
import { counted } from './dom.js';
import { type Box, type Point, boxAround, distance, grow, heightOf, midpoint, widthOf } from './geometry.js';
import type { Stroke } from './input.js';
import { WATER } from './palette.js';
import { type Costume, HAND, type Simulation, costumeOf, isFluid, isSolid } from './simulation.js';

/** Crumbs smaller than this share of the view's area vanish. */
const CRUMB = 2e-5;
/** The share of the view's height that a flood covers. */
const FLOOD = 0.45;
/** The hand's greatest acceleration of what it holds, in view heights a second squared. */
const PULL = 60;
/** What separating leaves between bodies, in view heights. */
const GAP = 0.006;
const SEPARATING_MS = 5000;

/** Separating keeps bodies within a sensor of one of these names. */
const CONTAINERS = ['sheet', 'container'];

/** Takes hold of the nearest dynamic body within reach. While time stands still, the body is simply moved. */
export function grab(simulation: Simulation, point: Point, reach: number, paused: () => boolean): Stroke | undefined {
  const { world, timeline } = simulation;
  const near = Shape.circle(reach);
  const shares = world.queryShape(near, { position: point }).filter(({ body }) => body.type === 'dynamic');
  near.destroy();
  const body = shares.sort((a, b) => b.area - a.area).at(0)?.body;
  if (!body) return undefined;
  timeline.noteEdit();
  const loose = body.joints().length === 0;
  const maxForce = PULL * body.mass * heightOf(simulation.view);
  const joint = world.createJoint({ type: 'target', bodies: [body], anchor: point, maxForce, userData: HAND });
  simulation.hand = joint;
  let last = point;
  const release = () => {
    simulation.hand = undefined;
    timeline.noteEdit();
    if (joint.exists) joint.destroy();
  };
  return {
    move(to) {
      if (!joint.exists) return;
      timeline.noteEdit();
      if (loose && paused()) body.position = { x: body.position.x + to.x - last.x, y: body.position.y + to.y - last.y };
      joint.target = last = to;
    },
    finish: release,
    cancel: release,
  };
}

function cutWithin(simulation: Simulation, box: Box, cut: (body: Body, options: { leastArea: number }) => Cut): void {
  const leastArea = CRUMB * widthOf(simulation.view) * heightOf(simulation.view);
  const parts = simulation.world.queryBox({ lower: { x: box[0], y: box[1] }, upper: { x: box[2], y: box[3] } });
  for (const body of new Set(parts.map((part) => part.body))) {
    simulation.edit();
    for (const piece of cut(body, { leastArea }).bodies) piece.userData = { ...costumeOf(body), name: undefined };
    if (body.parts().length === 0) body.destroy();
  }
}

/** Takes away all that a disc sweeps. */
export function dig(simulation: Simulation, from: Point, to: Point, radius: number): void {
  const hole = Shape.capsule(distance(from, to) + 2 * radius, 2 * radius);
  const pose = { position: midpoint(from, to), angle: Math.atan2(to.y - from.y, to.x - from.x) };
  cutWithin(simulation, grow(boxAround([from, to]), radius), (body, options) => body.subtract(hole, pose, options));
  hole.destroy();
}

export function slice(simulation: Simulation, from: Point, to: Point): void {
  cutWithin(simulation, boxAround([from, to]), (body, options) => body.slice(from, to, options));
}

/** Floods the lower part of the view, with water in which a typical body floats, or drains every fluid. */
export function setWater(simulation: Simulation, on: boolean): void {
  const world = simulation.edit();
  for (const body of world.bodies().filter(isFluid)) body.destroy();
  if (!on) return;
  const densities = world
    .bodies()
    .flatMap((body) => (body.type === 'dynamic' ? body.parts().map((part) => part.material.density) : []))
    .sort((a, b) => a - b);
  const { view } = simulation;
  const shape = Shape.box(8 * widthOf(view), 4 * heightOf(view));
  world.createBody({
    type: 'static',
    shape,
    position: {
      x: (view[0] + view[2]) / 2,
      y: (view[1] + view[3]) / 2 + simulation.up * (FLOOD - 2.5) * heightOf(view),
    },
    fluid: { density: Math.max(1, 2 * (densities.at(densities.length >> 1) ?? 0)) },
    userData: { name: 'water', colour: WATER } satisfies Costume,
  });
  shape.destroy();
}

/** Moves dynamic bodies until none overlaps, and says how that went. Those with joints stay, like the scenery. */
export function separateBodies(simulation: Simulation): string {
  const bodies = simulation.world.bodies().filter(isSolid);
  const items = bodies.map((body) => ({
    shape: body.toShape(),
    pose: body.pose,
    pinned: body.type !== 'dynamic' || body.joints().length > 0,
    lockRotation: body.lockRotation,
  }));
  const sheet = simulation.world
    .bodies()
    .find((body) => !isSolid(body) && CONTAINERS.includes(costumeOf(body).name ?? ''));
  const container = sheet?.toShape();
  try {
    const deadline = performance.now() + SEPARATING_MS;
    const gap = GAP * heightOf(simulation.view);
    const { outcome, poses, moved, conflictCount } = separate(items, {
      gap,
      container,
      containerPose: sheet?.pose,
      progress: () => performance.now() < deadline,
    });
    if (moved > 0) simulation.edit();
    for (const [i, body] of bodies.entries()) if (moved > 0 && !items[i].pinned) body.pose = poses[i];
    if (moved === 0 && outcome === 'solved') return 'Nothing overlaps.';
    const left = outcome === 'solved' ? 'none overlaps' : `${counted(conflictCount, 'pair')} could not be parted`;
    return `Moved ${counted(moved, 'body', 'bodies')}, and ${left}.`;
  } finally {
    container?.destroy();
    for (const { shape } of items) shape.destroy();
  }
}
