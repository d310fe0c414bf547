// A scene's joints, as io/joint_reader.c reads them.
import type { Body } from '../body.js';
import type { JointType, Spring } from '../joint.js';
import type { World } from '../world.js';
import { notNegative, type Entry } from './entry.js';

const commonKeys = 'type bodies anchor limit motor spring velocity break_force break_torque collide frames'.split(' ');

/** The keys that only some types of joint have. */
export const ownKeys: Record<JointType, string[]> = {
  revolute: [],
  prismatic: ['axis'],
  distance: ['second_anchor', 'length'],
  weld: ['angular_spring'],
  wheel: ['axis'],
  motor: ['target', 'max_force', 'angular_spring'],
  target: ['target', 'max_force'],
  filter: [],
  gear: ['second_anchor', 'ratio'],
  rack: ['second_anchor', 'axis'],
};

function readSpring(spring: Entry, hasDefault = false): Partial<Spring> | undefined {
  if (!spring.given) return undefined;
  spring.keys(['hertz', 'damping_ratio', 'rest']);
  if (!spring.at('hertz').given && !hasDefault) spring.fail('a spring needs "hertz"');
  return {
    hertz: spring.at('hertz').number(notNegative),
    dampingRatio: spring.at('damping_ratio').number(notNegative),
    rest: spring.at('rest').number(),
  };
}

export function readJoint(world: World, named: Map<string, Body>, entry: Entry): void {
  const type =
    entry.at('type').choice(...(Object.keys(ownKeys) as JointType[])) ?? entry.fail('a joint needs a "type"');
  entry.keys([...commonKeys, ...ownKeys[type]]);
  const ends = (entry.at('bodies').list() ?? []).map(
    (end) => named.get(end.text() ?? '') ?? end.fail(`no body is named "${String(end.value)}"`),
  );
  if (ends.length < 1 || ends.length > 2)
    entry.at('bodies').expected('the names of two bodies, or of one that is joined to the world');
  const limit = entry.at('limit').numbers(2);
  const motor = entry.at('motor');
  motor.keys(['speed', 'strength']);
  if (motor.given && !motor.at('strength').given) motor.fail('a motor needs a "strength"');
  const frames = entry
    .at('frames')
    .list()
    ?.flatMap((frame) => frame.pose() ?? []);
  if (frames && frames.length !== 2) entry.at('frames').expected('a frame on each body');
  entry.blame(() => {
    const anchor = entry.at('anchor').vector();
    const joint = world.createJoint({
      type,
      anchor,
      bodies: ends.length === 1 ? [ends[0]] : [ends[0], ends[1]],
      secondAnchor: entry.at('second_anchor').vector(),
      axis: entry.at('axis').vector(),
      length: entry.at('length').number(notNegative),
      limit: limit && { lower: limit[0], upper: limit[1] },
      motor: { speed: motor.at('speed').number(), strength: motor.at('strength').number(notNegative) },
      spring: readSpring(entry.at('spring'), type === 'wheel' || type === 'target'),
      angularSpring: readSpring(entry.at('angular_spring')),
      frames: frames && [frames[0], frames[1]],
      ratio: entry.at('ratio').number(),
      velocity: entry.at('velocity').vector(),
      maxForce: entry.at('max_force').number(notNegative),
      breakForce: entry.at('break_force').number(notNegative),
      breakTorque: entry.at('break_torque').number(notNegative),
      collide: entry.at('collide').flag(),
    });
    if (ownKeys[type].includes('target') && (entry.at('target').given || !frames))
      joint.target = entry.at('target').vector() ?? anchor ?? ends[ends.length - 1].centre;
  });
}
