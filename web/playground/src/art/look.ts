// Between the page's pixels and the looks that a scene file holds.
import type { Look, Scene } from 'lamina';
import { boundsOf } from '../geometry.js';
import { bundledFile } from '../gallery/bundled.js';
import { MAX_LOOK_PIXELS } from '../limits.js';
import { drawBitmap } from './bitmap.js';
import type { Raster } from './raster.js';

/** WebP loses a little, and is for links. */
export type ImageFormat = 'png' | 'webp';

const SMALL_IMAGE = 4000;
const made = { png: new WeakMap<Raster, Look>(), webp: new WeakMap<Raster, Look>() };

export function lookOf(raster: Raster, format: ImageFormat): Look {
  const known = made[format].get(raster);
  if (known) return known;
  const { canvas, left, bottom, pixel, blocky, mirrored } = raster;
  const exact = format === 'png' ? canvas.toDataURL() : lookOf(raster, 'png').image;
  const image = format === 'png' || blocky || exact.length < SMALL_IMAGE ? exact : canvas.toDataURL('image/webp', 0.8);
  const least = mirrored ? bottom - canvas.height * pixel : bottom;
  const look = {
    image,
    bounds: boundsOf([left, least, left + canvas.width * pixel, least + canvas.height * pixel]),
    crisp: blocky,
  };
  made[format].set(raster, look);
  return look;
}

export async function rastersOf({ labels, world }: Scene): Promise<Map<Look | undefined, Raster>> {
  const rasters = new Map<Look | undefined, Raster>();
  const mirrored = world.settings.yDown;
  let pixels = 0;
  for (const { look } of labels.values()) {
    if (!look || rasters.has(look)) continue;
    const { lower, upper } = look.bounds;
    const { canvas } = (await drawBitmap(bundledFile('', look.image), (upper.y - lower.y) / (upper.x - lower.x)))
      .context;
    if ((pixels += canvas.width * canvas.height) > MAX_LOOK_PIXELS)
      throw new Error(`a scene's looks may have ${MAX_LOOK_PIXELS} pixels`);
    const pixel = (upper.x - lower.x) / canvas.width;
    rasters.set(look, {
      name: '',
      canvas,
      left: lower.x,
      bottom: mirrored ? upper.y : lower.y,
      pixel,
      blocky: look.crisp ?? false,
      mirrored,
    });
  }
  return rasters;
}
