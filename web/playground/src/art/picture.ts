// Tells what kind of picture a file holds, by its content.
import { readText } from '../encoding.js';
import { rasterisePng } from './png.js';
import type { Raster } from './raster.js';
import { rasteriseSvg } from './svg.js';

const PNG_SIGNATURE = 0x89504e47;
const SAVED_RUN_SIGNATURE = 0x894c414d;

/** One raster, or with `split` one for each top-level element of an SVG. */
export async function rasterisePicture(file: Blob, split: boolean, keepBackground = false): Promise<Raster[]> {
  const header = new DataView(await file.slice(0, 24).arrayBuffer());
  const signature = header.byteLength === 24 ? header.getUint32(0) : 0;
  if (signature === PNG_SIGNATURE) return [await rasterisePng(file, header, keepBackground)];
  if (signature === SAVED_RUN_SIGNATURE) throw new Error('this is a saved run; open the JSON scene that it came from');
  const text = await readText(file).catch((cause: unknown) => {
    throw new Error(`this is neither a PNG nor an SVG: ${(cause as Error).message}`, { cause });
  });
  return rasteriseSvg(text.trimStart(), split);
}
