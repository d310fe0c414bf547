// PNG, JPEG, WebP and GIF files as pixels, by the rules of docs/art.md.
import { MAX_IMAGE_SIDE, TRACE_SIDE } from '../limits.js';
import { isWhole, kindOf, passesChecksums } from './kind.js';
import { type Raster, blank, commonestColour, decode, pixelsOf } from './raster.js';

const MAX_PIXEL_ART_SIDE = 128;
/** Distances in RGB from the background, up to which a pixel is clear and from which it is solid. */
const [CLEAR, SOLID] = [20, 60];

/** The share of the border that must have one colour, for it to be a backdrop. */
const BACKDROP = 0.9;

/** What to do with the background of an image that has no transparency. */
export type Background = 'keep' | 'remove' | 'remove if plain';

const distanceTo = (rgb: number, data: Uint8ClampedArray, at: number) =>
  Math.sqrt(
    (data[at] - (rgb >> 16)) ** 2 + (data[at + 1] - ((rgb >> 8) & 255)) ** 2 + (data[at + 2] - (rgb & 255)) ** 2,
  );

function borderOf({ data, width, height }: ImageData): Uint8ClampedArray {
  const pixel = (x: number, y: number) => data.subarray(4 * (y * width + x), 4 * (y * width + x + 1));
  const border: number[] = [];
  for (let x = 0; x < width; x++) border.push(...pixel(x, 0), ...pixel(x, height - 1));
  for (let y = 0; y < height; y++) border.push(...pixel(0, y), ...pixel(width - 1, y));
  return Uint8ClampedArray.from(border);
}

/** Clears the border's commonest colour wherever it is, unless there is no other. */
function removeBackground(context: CanvasRenderingContext2D, pixels: ImageData, blocky: boolean): void {
  const { data } = pixels;
  const rgb = commonestColour(borderOf(pixels));
  let anySolid = false;
  for (let at = 0; at < data.length; at += 4) {
    const distance = distanceTo(rgb, data, at);
    data[at + 3] = 255 * (blocky ? Number(distance > CLEAR) : (distance - CLEAR) / (SOLID - CLEAR));
    anySolid ||= data[at + 3] >= 128;
  }
  if (anySolid) context.putImageData(pixels, 0, 0);
}

function hasBackdrop(pixels: ImageData): boolean {
  const border = borderOf(pixels);
  const rgb = commonestColour(border);
  let alike = 0;
  for (let at = 0; at < border.length; at += 4) if (distanceTo(rgb, border, at) <= CLEAR) alike += 4;
  return alike >= BACKDROP * border.length;
}

function everyAlpha({ data }: ImageData, holds: (alpha: number) => boolean): boolean {
  for (let at = 3; at < data.length; at += 4) if (!holds(data[at])) return false;
  return true;
}

/** Draws an image no larger than is traced. `pixel` is how many of its own make one. `aspect` overrules its shape. */
export async function drawBitmap(
  file: Blob,
  aspect?: number,
): Promise<{ context: CanvasRenderingContext2D; pixel: number }> {
  const kind = await kindOf(file);
  if (kind !== 'PNG' && kind !== 'JPEG' && kind !== 'GIF' && kind !== 'WebP')
    throw new Error('expected a PNG, JPEG, WebP or GIF image');
  const view = new DataView(await file.arrayBuffer());
  if (!isWhole(kind, view)) throw new Error(`this ${kind} file is cut off; copy or download it again`);
  if (kind === 'PNG' && !passesChecksums(view)) throw new Error('this PNG file is damaged');
  const tooLarge = new Error(`an image may be ${MAX_IMAGE_SIDE} pixels a side`);
  if (kind === 'PNG' && Math.max(view.getUint32(16), view.getUint32(20)) > MAX_IMAGE_SIDE) throw tooLarge;
  const image = await decode(file);
  if (Math.max(image.naturalWidth, image.naturalHeight) > MAX_IMAGE_SIDE) throw tooLarge;
  const [width, height] = [image.naturalWidth, aspect ? Math.round(aspect * image.naturalWidth) : image.naturalHeight];
  const pixel = Math.max(1, Math.max(width, height) / TRACE_SIDE);
  const context = blank(Math.round(width / pixel), Math.round(height / pixel));
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return { context, pixel };
}

export async function rasteriseBitmap(file: Blob, background: Background): Promise<Raster> {
  const { context, pixel } = await drawBitmap(file);
  const { canvas } = context;
  const pixels = pixelsOf(canvas);
  const blocky =
    Math.max(canvas.width, canvas.height) <= MAX_PIXEL_ART_SIDE && everyAlpha(pixels, (alpha) => alpha % 255 === 0);
  const unwanted = background === 'remove' || (background === 'remove if plain' && hasBackdrop(pixels));
  if (unwanted && everyAlpha(pixels, (alpha) => alpha === 255)) removeBackground(context, pixels, blocky);
  return { name: '', canvas, left: 0, bottom: 0, pixel, blocky };
}
