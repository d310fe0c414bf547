import type { Body } from '../body.js';
import type { Bounds, Pose, Vec2 } from '../geometry.js';
import type { Joint, Spring } from '../joint.js';
import type { Part } from '../part.js';
import type { Shape } from '../shape.js';
import type { World } from '../world.js';
import { Entry } from './entry.js';
import { ownKeys } from './joints.js';
import type { Label, Look, Scene } from './scene.js';

// JSON.stringify leaves out what is undefined.
const unless = <T>(value: T, usual: T) => (value === usual ? undefined : value);
const pair = ({ x, y }: Vec2) => [x, y];
const nonzero = (vector: Vec2) => (vector.x || vector.y ? pair(vector) : undefined);
const sides = ({ lower, upper }: Bounds) => [...pair(lower), ...pair(upper)];
const springKeys = ({ hertz, dampingRatio, rest }: Spring, zero: number) => ({
  hertz,
  damping_ratio: dampingRatio,
  rest: unless(rest - zero, 0),
});
const threshold = (speed: number) => (speed < 0 ? undefined : speed);
const layers = (bits: bigint) => Array.from({ length: 64 }, (_, i) => i).filter((i) => (bits >> BigInt(i)) & 1n);
const poseKeys = ({ position, angle }: Pose) => ({ position: nonzero(position), angle: unless(angle, 0) });

function partKeys(part: Part, shapes: Map<Shape, string>): object {
  const { shape, material, filter, fluid } = part;
  if (!shapes.has(shape)) shapes.set(shape, `s${shapes.size}`);
  const usualFilter = filter.category === 1n && filter.mask === 2n ** 64n - 1n && filter.group === 0;
  return {
    shape: shapes.get(shape),
    density: unless(material.density, 1),
    friction: unless(material.friction, 0.6),
    restitution: unless(material.restitution, 0),
    surface_speed: unless(material.surfaceSpeed, 0),
    rolling_resistance: unless(material.rollingResistance, 0),
    filter: usualFilter
      ? undefined
      : { category: layers(filter.category), mask: layers(filter.mask), group: filter.group },
    fluid: fluid.density ? { density: fluid.density, drag: fluid.drag, current: nonzero(fluid.current) } : undefined,
    sensor: unless(part.sensor, false),
    one_way: nonzero(part.oneWay),
    contact_events: unless(part.contactEvents, false),
    hit_events: unless(part.hitEvents, false),
    pre_solve: unless(part.preSolve, false),
  };
}

function bodyKeys(body: Body, shapes: Map<Shape, string>): object {
  const parts = body.parts();
  const own = body.massOverride;
  const plain = parts.length === 1 && !Object.values(poseKeys(parts[0].pose)).some(Boolean);
  return {
    type: unless(body.type, 'dynamic'),
    ...(plain
      ? partKeys(parts[0], shapes)
      : { parts: parts.map((part) => ({ ...partKeys(part, shapes), ...poseKeys(part.pose) })) }),
    ...poseKeys(body.pose),
    velocity: nonzero(body.velocity),
    spin: unless(body.spin, 0),
    linear_damping: unless(body.linearDamping, 0),
    angular_damping: unless(body.angularDamping, 0),
    gravity_scale: unless(body.gravityScale, 1),
    lock_rotation: unless(body.lockRotation, false),
    lock_x: unless(body.lockX, false),
    lock_y: unless(body.lockY, false),
    anchors: body.anchors.length ? body.anchors.map(sides) : undefined,
    enabled: unless(body.enabled, true),
    can_sleep: unless(body.canSleep, true),
    ...(own && { ...own, centre: pair(own.centre) }),
  };
}

function jointKeys(joint: Joint, names: Map<Body, string>): object {
  const { type, bodies, anchors, axis, angle, translation } = joint.read();
  const { length, limit, motor, spring, velocity, maxForce, breakForce, breakTorque, collide, ratio, angularSpring } =
    joint.settings;
  const ends = bodies.flatMap((body) => (body ? (names.get(body) ?? []) : []));
  // The loaded joint will count its angle and translation from where the bodies now stand.
  const zero = {
    revolute: angle,
    motor: angle,
    prismatic: translation,
    wheel: translation,
    distance: 0,
    weld: 0,
    target: 0,
    filter: 0,
    gear: 0,
    rack: 0,
  }[type];
  const own: Record<string, unknown> = {
    axis: pair(axis),
    second_anchor: pair(anchors[1]),
    length,
    ratio,
    angular_spring: angularSpring ? springKeys(angularSpring, angle) : undefined,
    target: pair(anchors[0]),
    max_force: unless(maxForce, Infinity),
  };
  return {
    type,
    bodies: ends,
    anchor: pair(anchors[ownKeys[type].includes('second_anchor') ? 0 : 1]),
    ...Object.fromEntries(ownKeys[type].map((key) => [key, own[key]])),
    limit: limit ? [limit.lower, limit.upper].map((end) => bounded(end - zero)) : undefined,
    motor: motor.strength ? { speed: motor.speed, strength: bounded(motor.strength) } : undefined,
    spring: spring.hertz || type === 'wheel' ? springKeys(spring, zero) : undefined,
    velocity: nonzero(velocity),
    break_force: unless(breakForce, Infinity),
    break_torque: unless(breakTorque, Infinity),
    collide,
  };
}

/** JSON has no infinity. */
const bounded = (value: number) => Math.max(-1e30, Math.min(1e30, value));

/** Bodies keep their names where they can. Those with none, or with one that is taken, get a new one. */
function nameAll(bodies: Body[], labels?: Map<Body, Label>): Map<Body, string> {
  const owners = new Map<string, Body>();
  for (const body of bodies) {
    const name = labels?.get(body)?.name;
    if (name !== undefined && !owners.has(name)) owners.set(name, body);
  }
  const names = new Map([...owners].map(([name, body]) => [body, name]));
  let next = 0;
  for (const body of bodies.filter((other) => !names.has(other))) {
    while (owners.has(`b${next}`)) next++;
    names.set(body, `b${next++}`);
  }
  return names;
}

/**
 * A world as it stands, as the text of a scene file that `loadScene` and `lamina run` read. Contacts start afresh in
 * the loaded world, so it drifts from this one. To resume bit for bit, use `world.toBytes()`.
 * `onlyJoints` leaves the other joints out.
 */
export function saveScene({
  world,
  dt,
  steps,
  labels,
  view,
  background,
  onlyJoints = world.joints(),
}: Partial<Scene> & { world: World; onlyJoints?: Joint[] }): string {
  const shapes = new Map<Shape, string>();
  const names = nameAll(world.bodies(), labels);
  const colour = (text: string | undefined) => new Entry(text, 'colour').colour();
  const looks = new Map<Look, string>();
  const nameOf = (look: Look) => looks.get(look) ?? looks.set(look, `l${looks.size}`).get(look);
  const labelKeys = (label: Label = {}) => ({
    colour: colour(label.colour),
    look: label.look && nameOf(label.look),
    hidden: label.hidden,
    ...(label.wait && { enabled: undefined, enter: label.wait * (dt ?? 1 / 60) }),
  });
  const bodies = world
    .bodies()
    .map((body) =>
      JSON.stringify({ name: names.get(body), ...bodyKeys(body, shapes), ...labelKeys(labels?.get(body)) }),
    );
  const joints = onlyJoints.map((joint) => JSON.stringify(jointKeys(joint, names)));
  const outlines = [...shapes].map(
    ([shape, name]) =>
      `"${name}":${JSON.stringify(shape.circleRadius ? { circle: shape.circleRadius } : { rings: shape.rings().map((ring) => ring.map(pair)) })}`,
  );
  const { sleep, bounceThreshold, hitThreshold, yDown, accuracy, frictionMixing, restitutionMixing } = world.settings;
  const head = JSON.stringify({
    lamina: 1,
    gravity: pair(world.gravity),
    dt,
    steps,
    sleep: unless(sleep, true),
    y_down: unless(yDown, false),
    accuracy: unless(accuracy, 1),
    friction_mixing: unless(frictionMixing, 'usual'),
    restitution_mixing: unless(restitutionMixing, 'usual'),
    bounce_threshold: threshold(bounceThreshold),
    hit_threshold: threshold(hitThreshold),
    view: view && sides(view),
    background: colour(background),
  });
  const lines = (items: string[]) => items.map((item) => `\n  ${item}`).join(',');
  const images = [...looks].map(
    ([look, name]) => `"${name}":${JSON.stringify({ ...look, bounds: sides(look.bounds) })}`,
  );
  const tail = looks.size ? `,\n "looks":{${lines(images)}}` : '';
  return `${head.slice(0, -1)},\n "shapes":{${lines(outlines)}},\n "bodies":[${lines(bodies)}],\n "joints":[${lines(joints)}]${tail}}\n`;
}
