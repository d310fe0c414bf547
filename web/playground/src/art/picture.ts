// A file of any kind of picture as pixels.
import { inflate, readText } from '../encoding.js';
import { type Background, rasteriseBitmap } from './bitmap.js';
import { kindOf } from './kind.js';
import type { Raster } from './raster.js';
import { rasteriseSvg } from './svg.js';

/** The text of a drawing, or nothing for any other kind of file. */
export async function readDrawing(file: Blob): Promise<string | undefined> {
  const kind = await kindOf(file);
  if (kind !== 'SVG' && kind !== 'gzip') return undefined;
  return (await readText(kind === 'gzip' ? await inflate(file, 'gzip') : file)).trimStart();
}

/** One raster, or with `split` one for each top-level element of an SVG. */
export async function rasterisePicture(file: Blob, split: boolean, background: Background): Promise<Raster[]> {
  const drawing = await readDrawing(file);
  if (drawing !== undefined) return rasteriseSvg(drawing, split);
  const kind = await kindOf(file);
  if (kind === 'JSON') throw new Error('this is JSON, and no picture');
  if (!kind) throw new Error('this is not a scene, nor an SVG, PNG, JPEG, WebP or GIF picture');
  return [await rasteriseBitmap(file, background)];
}
