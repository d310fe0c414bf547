// New bodies: words, pictures and drawn outlines. Their sizes follow the view, so a scene may be in any units.
import { Shape } from 'lamina';
import type { Raster } from './art/raster.js';
import { rasteriseText } from './art/text.js';
import { type Traced, boxOfAll, mirrored, scaled, trace } from './art/trace.js';
import { type Box, type Point, centreOf, heightOf, widthOf } from './geometry.js';
import { MAX_BODIES } from './limits.js';
import type { Costume, Simulation } from './simulation.js';

/** Light enough to float in water of density 1. */
const DENSITY = 0.6;
const PLACES_TRIED = 12;

const upright = ({ up }: Simulation, art: Traced[]) => (up < 0 ? mirrored(art) : art);

/** Takes over the shapes. */
function add(simulation: Simulation, elements: readonly Traced[], position: Point): void {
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

/** Where art's origin goes so that it starts clear, in the upper part of what can be seen if there is room. */
function clearPlace({ world, view, up }: Simulation, art: Box, visible: Box): Point {
  const middle = centreOf(visible).x - centreOf(art).x;
  const slack = Math.max(0, 0.6 * Math.min(widthOf(view), widthOf(visible)) - widthOf(art)) / 2;
  const place = {
    x: middle,
    y: centreOf(visible).y - centreOf(art).y + up * (0.4 * heightOf(visible) - heightOf(art) / 2),
  };
  for (let tries = 0; tries < PLACES_TRIED; tries++) {
    place.x = middle + [0, -slack, slack][tries % 3];
    const lower = { x: place.x + art[0], y: place.y + art[1] };
    if (world.queryBox({ lower, upper: { x: place.x + art[2], y: place.y + art[3] } }).length === 0) break;
    if (tries % 3 === 2) place.y += 1.1 * up * heightOf(art);
  }
  return place;
}

export function addWord(simulation: Simulation, word: string, visible: Box): void {
  const rasters = rasteriseText(word, 'bold');
  if (rasters.length === 0) throw new Error('Type a word first.');
  const letters = upright(simulation, trace(rasters, false));
  const { view } = simulation;
  const sized = scaled(letters, Math.min(heightOf(view) / 5.5, (0.65 * widthOf(view)) / widthOf(boxOfAll(letters))));
  add(simulation, sized, clearPlace(simulation, boxOfAll(sized), visible));
}

export function addPicture(simulation: Simulation, rasters: readonly Raster[], visible: Box, at?: Point): void {
  const picture = upright(simulation, trace(rasters, true));
  const { view } = simulation;
  const drawn = boxOfAll(picture);
  const side = Math.min(widthOf(view), heightOf(view)) / 4;
  const sized = scaled(picture, side / Math.max(widthOf(drawn), heightOf(drawn)));
  const box = boxOfAll(sized);
  const centre = centreOf(box);
  add(simulation, sized, at ? { x: at.x - centre.x, y: at.y - centre.y } : clearPlace(simulation, box, visible));
}

export function addOutline(simulation: Simulation, points: readonly Point[]): void {
  add(simulation, [{ name: '', shape: Shape.fromRings([points], { fill: 'nonzero' }) }], { x: 0, y: 0 });
}
