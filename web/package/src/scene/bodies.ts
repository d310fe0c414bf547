// A scene's bodies. The calls are those of io/body_reader.c, in the same order, so that the bits are the same.
import type { Body } from '../body.js';
import { core } from '../core.js';
import type { Pose } from '../geometry.js';
import type { SurfaceOptions } from '../part.js';
import type { Shape } from '../shape.js';
import type { World } from '../world.js';
import { notNegative, type Entry } from './entry.js';
import type { ShapeTable } from './shapes.js';

const partKeys =
  'shape position angle density friction restitution surface_speed rolling_resistance filter sensor one_way fluid contact_events hit_events pre_solve'.split(
    ' ',
  );
const bodyKeys = partKeys.concat(
  'parts split poses name type velocity spin linear_damping angular_damping gravity_scale lock_rotation'.split(' '),
  'enabled can_sleep mass centre inertia colour lock_x lock_y asleep anchors hidden enter look'.split(' '),
);

function layers(entry: Entry): bigint | undefined {
  return entry.list()?.reduce((bits, layer) => bits | (1n << BigInt(layer.number('a layer from 0 to 63') ?? 0)), 0n);
}

/** What `entry` leaves out is taken from `owner`. */
function surface(entry: Entry, owner = entry): SurfaceOptions {
  const at = (key: string) => (entry.at(key).given ? entry : owner).at(key);
  const within = (key: string, inner: string) => (entry.at(key).at(inner).given ? entry : owner).at(key).at(inner);
  entry.at('filter').keys(['category', 'mask', 'group']);
  entry.at('fluid').keys(['density', 'drag', 'current']);
  return {
    material: {
      density: at('density').number(notNegative),
      friction: at('friction').number(notNegative),
      restitution: at('restitution').number('a number from 0 to 1'),
      surfaceSpeed: at('surface_speed').number(),
      rollingResistance: at('rolling_resistance').number(notNegative),
    },
    filter: {
      category: layers(within('filter', 'category')),
      mask: layers(within('filter', 'mask')),
      group: within('filter', 'group').number('a 32-bit integer'),
    },
    fluid: {
      density: at('fluid').given ? (at('fluid').at('density').number('a number above 0') ?? 1) : 0,
      drag: within('fluid', 'drag').number(notNegative),
      current: within('fluid', 'current').vector(),
    },
    sensor: at('sensor').flag(),
    contactEvents: at('contact_events').flag(),
    hitEvents: at('hit_events').flag(),
    preSolve: at('pre_solve').flag(),
    oneWay: at('one_way').vector(),
  };
}

const pose = (entry: Entry) => ({ position: entry.at('position').vector(), angle: entry.at('angle').number() });

/** What the file leaves out follows from the parts, with the inertia in proportion to the mass. */
function readMass(body: Body, entry: Entry): void {
  if (!['mass', 'centre', 'inertia'].some((key) => entry.at(key).given)) return;
  const natural = core.bodyMass(body.world.address, body.id);
  if (!natural.mass && !(entry.at('mass').given && entry.at('inertia').given))
    entry.fail('a body with no density needs both "mass" and "inertia"');
  const mass = entry.at('mass').number('a number above 0') ?? natural.mass;
  body.massOverride = {
    mass,
    centre: entry.at('centre').vector() ?? natural.centre,
    inertia: entry.at('inertia').number('a number above 0') ?? natural.inertia * (mass / natural.mass),
  };
}

/** In steps. A time that rounding has put just past a step counts as that step. */
export function readWait(entry: Entry, dt: number): number {
  const enter = entry.at('enter');
  if (enter.given && entry.at('enabled').flag() === false) enter.fail('a body that is not enabled cannot enter');
  return Math.max(0, Math.min(Math.ceil((enter.number(notNegative) ?? 0) / dt - 1e-6), 2 ** 31 - 1));
}

function create(world: World, shapes: ShapeTable, entry: Entry, waits: boolean, shape?: Shape, ownPose?: Pose): Body {
  const type = entry.at('type').choice('dynamic', 'kinematic', 'static');
  const velocity = entry.at('velocity').vector() ?? { x: 0, y: 0 };
  const spin = entry.at('spin').number();
  if (type === 'static' && (velocity.x || velocity.y || spin))
    entry.at(spin ? 'spin' : 'velocity').fail('a static body cannot move; make its type "kinematic"');
  const asleep = entry.at('asleep').flag();
  if (asleep && ((type ?? 'dynamic') !== 'dynamic' || velocity.x || velocity.y || spin))
    entry.at('asleep').fail('only a dynamic body with no velocity or spin can start asleep');
  const body = world.createBody({
    ...surface(entry),
    ...(ownPose ?? pose(entry)),
    shape,
    type,
    velocity,
    spin,
    linearDamping: entry.at('linear_damping').number(notNegative),
    angularDamping: entry.at('angular_damping').number(notNegative),
    gravityScale: entry.at('gravity_scale').number(),
    lockRotation: entry.at('lock_rotation').flag(),
    lockX: entry.at('lock_x').flag(),
    lockY: entry.at('lock_y').flag(),
    asleep,
    enabled: !waits && entry.at('enabled').flag(),
    canSleep: entry.at('can_sleep').flag(),
  });
  const parts = entry.at('parts').list();
  for (const part of parts ?? []) {
    part.keys(partKeys);
    part.blame(() =>
      body.createPart({ ...surface(part, entry), shape: shapes.get(part.at('shape')), pose: pose(part) }),
    );
  }
  readMass(body, entry);
  const anchors = entry.at('anchors').list();
  if (anchors) body.anchors = anchors.flatMap((box) => box.bounds() ?? []);
  // The file gives the velocity of the final centre of mass, which its parts and mass may have moved.
  if (type !== 'static' && !asleep) body.velocity = velocity;
  return body;
}

/** Makes the bodies of one entry, and returns them with their names. */
export function readBodies(
  world: World,
  shapes: ShapeTable,
  entry: Entry,
  defaultName: string,
  waits: boolean,
): [string, Body][] {
  const name = entry.at('name').text() ?? defaultName;
  const split = entry.at('split').flag();
  const shape = entry.at('shape');
  const own = shape.given || !entry.at('parts').given ? shapes.get(shape) : undefined;
  entry.keys(bodyKeys);
  if (split && entry.at('parts').given) entry.fail('a body that is split cannot have "parts"');
  const poses = entry.at('poses').list();
  if (poses && !split) entry.fail('"poses" needs "split": true');
  return entry.blame(() => {
    if (!split) return [[name, create(world, shapes, entry, waits, own)]];
    const pieces = shapes.pieces(shape);
    if (poses && poses.length !== pieces.length) entry.at('poses').expected(`a list of ${pieces.length} poses`);
    return pieces.map((piece, i) => [`${name}.${i}`, create(world, shapes, entry, waits, piece, poses?.[i].pose())]);
  });
}
