// The package reads scenes made of geometry alone. This turns a scene's text and file shapes into rings first.
import { loadScene } from 'lamina';
import { MAX_BODIES } from '../limits.js';
import { type Json, isList, isObject, parse, words } from './json.js';
import type { Raster } from './raster.js';
import { type Piece, Studio } from './studio.js';

const isArt = (shape: unknown): shape is Json => isObject(shape) && ('text' in shape || 'file' in shape);
const TOO_MANY = `a scene may have ${MAX_BODIES} bodies here`;

/** How many bodies a split entry makes of a shape that is not art. A bad one is left for `loadScene` to explain. */
function countPieces(shape: unknown): number {
  try {
    const { world, labels } = loadScene({ bodies: [{ shape, split: true }] });
    world.destroy();
    return labels.size;
  } catch {
    return 1;
  }
}

/** The keys that `elements` and `poses` give to each piece of a split entry. */
function ownKeys(elements: unknown, poses: unknown, pieces: readonly Piece[], place: string): Json[] {
  if (!isObject(elements) || !Object.values(elements).every(isObject))
    throw new Error(`${place}.elements: expected an object for each element`);
  const stray = Object.keys(elements).find((id) => !pieces.some(({ name }) => name === id));
  if (stray !== undefined) throw new Error(`${place}.elements: the shape has no element "${stray}"`);
  return pieces.map(({ name }, i) => {
    const own = Object.hasOwn(elements, name) ? (elements[name] as Json) : {};
    if (poses === undefined) return own;
    const pose = isList(poses) && poses.length === pieces.length ? poses[i] : undefined;
    if (!isList(pose) || pose.length !== 3)
      throw new Error(`${place}.poses: expected [x, y, angle] for each of ${pieces.length} elements`);
    return { ...own, position: pose.slice(0, 2), angle: pose[2] };
  });
}

/**
 * Returns a scene for `loadScene`, and the looks of its bodies by name. Files are found by their names alone. Whatever
 * is not art is passed on as it is, in its place, for `loadScene` to judge.
 */
export async function resolveArt(
  json: string,
  files: readonly File[],
): Promise<{ scene: object; looks: Map<string, Raster> }> {
  const scene = parse(json);
  if (!isObject(scene) || !isList(scene.bodies)) throw new Error('a scene needs a list of "bodies"');
  if (scene.bodies.length > MAX_BODIES) throw new Error(TOO_MANY);
  const { shapes: named = {} } = scene;
  if (!isObject(named)) throw new Error('"shapes" must be an object');
  const looks = new Map<string, Raster>();
  const studio = new Studio(files, scene.y_down === true);

  const shapes = Object.fromEntries(Object.entries(named).filter(([, shape]) => !isArt(shape)));
  const shapeNames = new Map<Piece | readonly Piece[], string>();
  const taken = new Set(Object.keys(named));
  const lookUp = (given: unknown) => (typeof given === 'string' ? named[given] : given);

  /** Art goes among the named shapes, so that it is read once however many bodies have it. */
  function nameOf(art: Piece | readonly Piece[]): string {
    const known = shapeNames.get(art);
    if (known) return known;
    let name = `art${shapeNames.size}`;
    while (taken.has(name)) name += '_';
    shapeNames.set(art, name);
    shapes[name] = { rings: [art].flat().flatMap(({ rings }) => rings), fill: 'nonzero' };
    return name;
  }

  async function piecesOf(given: unknown, split: boolean, place: string): Promise<Piece[] | undefined> {
    const shape = lookUp(given);
    if (!isArt(shape)) return undefined;
    try {
      return await studio.pieces(shape, split);
    } catch (cause) {
      throw new Error(`${place}.shape: ${(cause as Error).message}`, { cause });
    }
  }

  function dressed(entry: Json, name: string, art: Piece | readonly Piece[]): Json {
    const pieces = [art].flat();
    const [{ colour }] = pieces;
    const look = pieces.find((piece) => piece.look)?.look;
    if (look && !entry.colour) looks.set(name, look);
    return { colour, ...entry, name, shape: nameOf(art) };
  }

  async function expand(entry: Json, index: number): Promise<Json[]> {
    for (const [i, part] of (isList(entry.parts) ? entry.parts : []).entries()) {
      if (!isObject(part)) continue;
      const pieces = await piecesOf(part.shape, false, `bodies[${index}].parts[${i}]`);
      if (pieces) part.shape = nameOf(pieces);
    }
    const pieces = await piecesOf(entry.shape, entry.split === true, `bodies[${index}]`);
    if (!pieces) return [entry];
    const name = words(entry, 'name') || `b${index}`;
    const { split, elements = {}, poses, ...shared } = entry;
    if (split !== true) return [dressed(entry, name, pieces)];
    const own = ownKeys(elements, poses, pieces, `bodies[${index}]`);
    return pieces.map((piece, i) => {
      const repeated = pieces.findIndex((other) => other.name === piece.name) < i;
      const suffix = !piece.name ? i : repeated ? `${piece.name}.${i}` : piece.name;
      return dressed({ ...shared, ...own[i] }, `${name}.${suffix}`, piece);
    });
  }

  // Further elements go at the end, so that errors name each entry by its index in the file.
  const bodies = [...scene.bodies];
  let count = bodies.length;
  for (const [index, entry] of scene.bodies.entries()) {
    if (!isObject(entry)) continue;
    const [first, ...further] = await expand(entry, index);
    bodies[index] = first;
    bodies.push(...further);
    const shape = lookUp(entry.shape);
    count += entry.split === true && !isArt(shape) ? countPieces(shape) - 1 : further.length;
    if (count > MAX_BODIES) throw new Error(TOO_MANY);
  }
  return { scene: { ...scene, bodies, shapes }, looks };
}
