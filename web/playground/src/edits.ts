// Changes to the bodies that are there: dragging, cutting and flooding.
import { type Body, type Cut, type Joint, Shape, toLocal, toWorld } from 'lamina';
import { type Costume, PIECE, costumeOf, isFluid } from './costume.js';
import { type Box, type Point, boundsOf, boxAround, distance, grow, heightOf, midpoint, widthOf } from './geometry.js';
import type { Stroke } from './input.js';
import { MAX_BODIES } from './limits.js';
import { WATER } from './palette.js';
import { HAND, type Simulation } from './simulation.js';

/** Crumbs smaller than this share of the view's area vanish. */
const CRUMB = 2e-5;
/** The share of the view's height that a flood covers. */
const FLOOD = 0.45;
/** The hand's greatest acceleration of what it holds, in view heights a second squared. */
const PULL = 60;
/** How fast shards fly, in view heights a second. */
const BURST = 0.45;
const SHARDS = 14;

/** Takes hold of the nearest dynamic body within reach. While time stands still, the body is simply moved. */
export function grab(simulation: Simulation, point: Point, reach: number, paused: () => boolean): Stroke | undefined {
  const { world, timeline } = simulation;
  const near = Shape.circle(reach);
  const shares = world
    .queryShape(near, { position: point })
    .filter(({ body }) => body.type === 'dynamic' && !costumeOf(body).gait);
  near.destroy();
  const body = shares.sort((a, b) => b.area - a.area).at(0)?.body;
  if (!body) return undefined;
  const loose = body.joints().length === 0;
  const anchor = toLocal(body.pose, point);
  let joint: Joint | undefined;
  let last = point;
  const step = timeline.position;
  const hold = () => {
    const maxForce = PULL * body.mass * heightOf(simulation.view);
    const options = { bodies: [body] as [Body], anchor: toWorld(body.pose, anchor), maxForce, userData: HAND };
    joint = simulation.hand = simulation.edit(false).createJoint({ type: 'target', ...options });
  };
  // In the past or in a pause, a click is no edit: it takes a drag to replace what lay ahead.
  if (!paused() && timeline.position === timeline.last) hold();
  const release = () => {
    simulation.hand = undefined;
    if (!joint?.exists) return;
    simulation.edit(false);
    joint.destroy();
  };
  return {
    move(to) {
      if (!joint && body.exists && distance(to, point) > reach / 3) hold();
      if (!joint?.exists) return;
      simulation.edit(paused());
      if (loose && paused()) body.position = { x: body.position.x + to.x - last.x, y: body.position.y + to.y - last.y };
      joint.target = last = to;
    },
    finish: release,
    cancel() {
      release();
      if (timeline.position === step) simulation.abandonGesture();
    },
  };
}

/** Returns the new pieces. */
function cutWithin(simulation: Simulation, box: Box, cut: (body: Body, options: { leastArea: number }) => Cut): Body[] {
  const leastArea = CRUMB * widthOf(simulation.view) * heightOf(simulation.view);
  const parts = simulation.world.queryBox(boundsOf(box)).filter((part) => !part.sensor && !costumeOf(part.body).gait);
  const pieces = [...new Set(parts.map((part) => part.body))].flatMap((body) => {
    simulation.edit();
    const { bodies } = cut(body, { leastArea });
    for (const piece of bodies) piece.userData = { ...costumeOf(body), name: PIECE } satisfies Costume;
    if (body.parts().length === 0) body.destroy();
    return bodies;
  });
  if (pieces.length === 0 || simulation.bodyCount <= MAX_BODIES) return pieces;
  simulation.abandonGesture();
  throw new Error(`a scene may have ${MAX_BODIES} bodies`);
}

/** Takes away all that a disc sweeps. */
export function dig(simulation: Simulation, from: Point, to: Point, radius: number): void {
  const hole = Shape.capsule(distance(from, to) + 2 * radius, 2 * radius);
  const pose = { position: midpoint(from, to), angle: Math.atan2(to.y - from.y, to.x - from.x) };
  cutWithin(simulation, grow(boxAround([from, to]), radius), (body, options) => body.subtract(hole, pose, options));
  hole.destroy();
}

/** Returns whether anything came apart. If not, nothing has changed. */
export function slice(simulation: Simulation, from: Point, to: Point): boolean {
  const pieces = cutWithin(simulation, boxAround([from, to]), (body, options) => body.slice(from, to, options));
  if (pieces.length === 0) simulation.abandonGesture();
  return pieces.length > 0;
}

/** Likewise. Scenery breaks only within the radius. */
export function shatter(simulation: Simulation, point: Point, radius: number): boolean {
  const seed = simulation.timeline.position;
  const pieces = cutWithin(simulation, grow(boxAround([point]), radius / 5), (body, options) =>
    body.shatter(point, { ...options, pieces: SHARDS, seed, radius: body.type === 'dynamic' ? 0 : radius }),
  );
  // They fly upward too, since those of the ground have no other way out.
  const speed = BURST * heightOf(simulation.view);
  for (const piece of pieces) {
    const { centre, velocity } = piece;
    const outward = (0.6 * speed) / Math.max(distance(centre, point), radius / 2);
    piece.velocity = {
      x: velocity.x + outward * (centre.x - point.x),
      y: velocity.y + outward * (centre.y - point.y) + simulation.up * speed,
    };
  }
  if (pieces.length === 0) simulation.abandonGesture();
  return pieces.length > 0;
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
