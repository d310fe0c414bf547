// The Separate button: moves bodies until none overlaps.
import { type Body, type Separation, toWorld } from 'lamina';
import { whileBusy } from './busy.js';
import { costumeOf, isSolid } from './costume.js';
import { counted } from './dom.js';
import { heightOf } from './geometry.js';
import { runJob } from './jobs/job.js';
import { type Outline, outlineOf } from './jobs/messages.js';
import type { Simulation } from './simulation.js';

/** What separating leaves between bodies, in view heights. */
const GAP = 0.006;
/** Bodies that rest on each other share less than this of the smaller one's area. */
const CONTACT = 0.03;
/** Separating keeps bodies within a sensor of one of these names. */
const CONTAINERS = ['sheet', 'container'];

const canMove = (body: Body) => body.type === 'dynamic' && body.joints().length === 0 && !costumeOf(body).gait;

function outlineOfBody(body: Body): Outline {
  const shape = body.toShape();
  const outline = outlineOf(shape);
  shape.destroy();
  return outline;
}

/** Of each two bodies that are sunk into each other, the newer. The rest may be stacked or hooked, and must stay so. */
function intruders(bodies: readonly Body[]): Set<Body> {
  const order = new Map(bodies.map((body, i) => [body, i]));
  return new Set(
    bodies.filter(canMove).filter((body) =>
      body.parts().some(({ shape, pose }) => {
        const placed = { position: toWorld(body.pose, pose.position), angle: body.angle + pose.angle };
        return body.world
          .queryShape(shape, placed)
          .some(
            ({ body: other, part, area }) =>
              other !== body &&
              !part.sensor &&
              area > CONTACT * Math.min(shape.area, part.shape.area) &&
              (!canMove(other) || (order.get(other) ?? 0) < (order.get(body) ?? 0)),
          );
      }),
    ),
  );
}

/** Says how it went. In a layout, which has a container or no gravity, any loose body may move. */
export async function separateBodies(simulation: Simulation): Promise<string> {
  const { world, timeline } = simulation;
  const bodies = world.bodies().filter(isSolid);
  const sheet = world.bodies().find((body) => !isSolid(body) && CONTAINERS.includes(costumeOf(body).name ?? ''));
  const free =
    sheet || (world.gravity.x === 0 && world.gravity.y === 0) ? new Set(bodies.filter(canMove)) : intruders(bodies);
  if (free.size === 0) return 'Nothing overlaps.';
  const poseOf = ({ position, angle }: Body) => ({ position: { ...position }, angle });
  const items = bodies.map((body) => ({
    outline: outlineOfBody(body),
    pose: poseOf(body),
    pinned: !free.has(body),
    lockRotation: body.lockRotation,
  }));
  const task = {
    items,
    gap: GAP * heightOf(simulation.view),
    container: sheet && outlineOfBody(sheet),
    containerPose: sheet && poseOf(sheet),
  };
  const { revision } = timeline;
  const results: Separation[] = [];
  await whileBusy('Separating', 'Cancel', (bar, signal) =>
    runJob('separate', task, bar, signal, (result) => results.push(result)),
  );
  if (results.length === 0) return 'Cancelled. Nothing was moved.';
  if (timeline.revision !== revision) return 'The scene changed meanwhile, so nothing was moved.';
  const [{ outcome, poses, moved, conflictCount }] = results;
  if (moved === 0 && outcome === 'solved') return 'Nothing overlaps.';
  simulation.edit();
  for (const [i, body] of bodies.entries()) if (free.has(body)) body.pose = poses[i];
  const left = outcome === 'solved' ? 'none overlaps' : `${counted(conflictCount, 'pair')} could not be parted`;
  return `Moved ${counted(moved, 'body', 'bodies')}, and ${left}.`;
}
