// New bodies: words, pictures and drawn outlines. Their sizes follow the view, so a scene may be in any units.
import type { Raster } from './art/raster.js';
import { rasteriseText } from './art/text.js';
import { type Traced, boxOfAll, mirrored, scaled, trace } from './art/trace.js';
import type { Camera } from './camera.js';
import type { Costume } from './costume.js';
import {
  type Box,
  type Point,
  boundsOf,
  centreOf,
  clamp,
  grow,
  heightOf,
  shifted,
  union,
  widthOf,
} from './geometry.js';
import { MAX_BODIES } from './limits.js';
import type { Simulation } from './simulation.js';

/** Light enough to float in water of density 1. */
const DENSITY = 0.6;
/** Places across, from the middle outward, in shares of the room on either side. */
const COLUMNS = [0, -0.33, 0.33, -0.66, 0.66, -1, 1];
const MOST_ROWS = 200;

const upright = ({ up }: Simulation, art: Traced[]) => (up < 0 ? mirrored(art) : art);

/** Takes over the shapes. */
export function add(simulation: Simulation, elements: readonly Traced[], position: Point): void {
  try {
    if (simulation.bodyCount + elements.length > MAX_BODIES) throw new Error(`a scene may have ${MAX_BODIES} bodies`);
    for (const { shape, colour, look } of elements) {
      const userData: Costume = { colour: colour ?? simulation.nextColour(), look };
      simulation.edit().createBody({ shape, position, material: { density: DENSITY }, userData });
    }
  } finally {
    for (const { shape } of elements) shape.destroy();
  }
}

/** Where art's origin goes so that it starts clear: as high in `room` as it can, and failing that above it. */
function clearPlace({ world, view, up }: Simulation, art: Box, room: Box): Point {
  const slack = Math.max(0, Math.min(0.8 * widthOf(view), widthOf(room)) - widthOf(art)) / 2;
  const top = centreOf(room).y - centreOf(art).y + (up * (heightOf(room) - heightOf(art))) / 2;
  const stride = heightOf(art) / 2;
  const within = Math.min(MOST_ROWS / 2, Math.floor((0.6 * heightOf(room) - heightOf(art)) / stride));
  const places = Array.from(
    { length: MOST_ROWS },
    (_, row) => top + up * stride * (row <= within ? -row : row - within),
  ).flatMap((y) => COLUMNS.map((share) => ({ x: centreOf(room).x - centreOf(art).x + share * slack, y })));
  return (
    places.find((place) => world.queryBox(boundsOf(shifted(art, place))).every((part) => part.sensor)) ?? places[0]
  );
}

/** Adds art so that all of it is in view, at a point or wherever there is room. The view widens if there is none. */
function place(simulation: Simulation, art: Traced[], camera: Camera, at?: Point): void {
  const box = boxOfAll(art);
  const { visible } = camera;
  const room = grow(visible, -0.04 * Math.min(widthOf(visible), heightOf(visible)));
  const position = at
    ? {
        x: clamp(at.x - centreOf(box).x, room[0] - box[0], room[2] - box[2]),
        y: clamp(at.y - centreOf(box).y, room[1] - box[1], room[3] - box[3]),
      }
    : clearPlace(simulation, box, room);
  add(simulation, art, position);
  const both = union([visible, shifted(box, position)]);
  if (both.some((side, i) => side !== visible[i])) camera.fit(grow(both, 0.03 * heightOf(both)));
}

/** The scene's view, or as much of it as can be seen. */
const sizeFor = ({ view }: Simulation, { visible }: Camera) => ({
  width: Math.min(widthOf(view), widthOf(visible)),
  height: Math.min(heightOf(view), heightOf(visible)),
});

export function addWord(simulation: Simulation, word: string, camera: Camera): void {
  const rasters = rasteriseText(word, 'bold');
  if (rasters.length === 0) throw new Error('Type a word first.');
  const letters = upright(simulation, trace(rasters));
  const { width, height } = sizeFor(simulation, camera);
  place(simulation, scaled(letters, Math.min(height / 5.5, (0.65 * width) / widthOf(boxOfAll(letters)))), camera);
}

export function addPicture(simulation: Simulation, rasters: readonly Raster[], camera: Camera, at?: Point): void {
  const picture = upright(simulation, trace(rasters));
  const drawn = boxOfAll(picture);
  const { width, height } = sizeFor(simulation, camera);
  place(
    simulation,
    scaled(picture, Math.min(width, height) / 4 / Math.max(widthOf(drawn), heightOf(drawn))),
    camera,
    at,
  );
}
