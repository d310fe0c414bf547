import type { Body } from '../body.js';
import type { Bounds } from '../geometry.js';
import { World } from '../world.js';
import { readBodies, readWait } from './bodies.js';
import { Entry } from './entry.js';
import { readJoint } from './joints.js';
import { parse } from './parse.js';
import type { Label, Look, Scene } from './scene.js';
import { ShapeTable } from './shapes.js';

const keys =
  'lamina gravity dt steps sleep bounce_threshold hit_threshold shapes bodies joints view background y_down accuracy friction_mixing restitution_mixing looks'.split(
    ' ',
  );

function readView(entry: Entry): Bounds | undefined {
  const view = entry.bounds();
  if (view && (view.lower.x >= view.upper.x || view.lower.y >= view.upper.y))
    entry.expected('[least x, least y, most x, most y]');
  return view;
}

function readLooks(table: Entry): Map<string, Look> {
  return new Map(
    table.keys().map((name) => {
      const entry = table.at(name);
      entry.keys(['image', 'bounds', 'crisp']);
      const image = entry.at('image').text() ?? '';
      if (!/^data:image\/[^,]*;base64,/.test(image)) entry.fail('expected an "image" as a data: address in base64');
      const bounds = readView(entry.at('bounds')) ?? entry.fail('a look needs "bounds"');
      return [name, { image, bounds, crisp: entry.at('crisp').flag() }];
    }),
  );
}

function populate(world: World, shapes: ShapeTable, root: Entry, dt: number): Map<Body, Label> {
  const labels = new Map<Body, Label>();
  const named = new Map<string, Body>();
  shapes.define(root.at('shapes'));
  const looks = readLooks(root.at('looks'));
  for (const [i, entry] of (root.at('bodies').list() ?? root.fail('a scene needs "bodies"')).entries()) {
    const wait = readWait(entry, dt);
    const lookName = entry.at('look').text();
    const look =
      lookName !== undefined && (looks.get(lookName) ?? entry.at('look').fail(`no look is named "${lookName}"`));
    const hidden = entry.at('hidden').flag();
    for (const [name, body] of readBodies(world, shapes, entry, `b${i}`, wait > 0)) {
      if (named.has(name)) entry.fail(`"${name}" is already the name of a body`);
      named.set(name, body);
      labels.set(body, {
        name,
        colour: entry.at('colour').colour(),
        ...(look && { look }),
        ...(hidden && { hidden }),
        ...(wait && { wait }),
      });
    }
  }
  for (const entry of root.at('joints').list() ?? []) readJoint(world, named, entry);
  return labels;
}

/**
 * Builds a new world from a scene file's text, its UTF-8 bytes or its parsed JSON. It runs with the same bits as `lamina run` gives.
 * Shapes from files and fonts are refused. An error names its place, such as `bodies[3].shape`, and leaves nothing behind.
 */
export function loadScene(source: string | object): Scene {
  const root = new Entry(typeof source === 'string' || source instanceof Uint8Array ? parse(source) : source);
  if ((root.at('lamina').number() ?? 1) !== 1)
    root.at('lamina').expected('the format version that this Lamina reads, 1');
  root.keys(keys);
  const rest = {
    dt: root.at('dt').number('a number above 0') ?? 1 / 60,
    steps: root.at('steps').number('a whole number') ?? 600,
    view: readView(root.at('view')),
    background: root.at('background').colour(),
  };
  if (rest.dt < 1e-9 || rest.dt > 1e9) root.at('dt').expected('from 1e-9 to 1e9 seconds');
  const yDown = root.at('y_down').flag() ?? false;
  const mixing = (key: string) => root.at(key).choice('usual', 'geometric', 'mean', 'product', 'least', 'greatest');
  const world = new World({
    yDown,
    accuracy: root.at('accuracy').number('a number above 0'),
    frictionMixing: mixing('friction_mixing'),
    restitutionMixing: mixing('restitution_mixing'),
    gravity: root.at('gravity').vector(),
    sleep: root.at('sleep').flag(),
    bounceThreshold: root.at('bounce_threshold').number('a number that is not negative'),
    hitThreshold: root.at('hit_threshold').number('a number that is not negative'),
  });
  const shapes = new ShapeTable(yDown);
  try {
    return { world, labels: populate(world, shapes, root, rest.dt), ...rest };
  } catch (error) {
    world.destroy();
    throw error;
  } finally {
    shapes.destroy();
  }
}
