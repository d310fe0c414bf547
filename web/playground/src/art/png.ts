// PNG files as pixels, by the rules of docs/art.md.
import { MAX_PNG_SIDE, TRACE_SIDE } from '../limits.js';
import { type Raster, blank, commonestColour, decode, pixelsOf } from './raster.js';

const MAX_PIXEL_ART_SIDE = 128;
/** Distances in RGB from the background, up to which a pixel is clear and from which it is solid. */
const [CLEAR, SOLID] = [20, 60];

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
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  let anySolid = false;
  for (let at = 0; at < data.length; at += 4) {
    const distance = Math.sqrt((data[at] - red) ** 2 + (data[at + 1] - green) ** 2 + (data[at + 2] - blue) ** 2);
    data[at + 3] = 255 * (blocky ? Number(distance > CLEAR) : (distance - CLEAR) / (SOLID - CLEAR));
    anySolid ||= data[at + 3] >= 128;
  }
  if (anySolid) context.putImageData(pixels, 0, 0);
}

function everyAlpha({ data }: ImageData, holds: (alpha: number) => boolean): boolean {
  for (let at = 3; at < data.length; at += 4) if (!holds(data[at])) return false;
  return true;
}

/** `header` is the first 24 bytes. */
export async function rasterisePng(file: Blob, header: DataView, keepBackground: boolean): Promise<Raster> {
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  const side = Math.max(width, height);
  if (side > MAX_PNG_SIDE) throw new Error(`a PNG may be ${MAX_PNG_SIDE} pixels a side`);
  const image = await decode(file);
  const pixel = Math.max(1, side / TRACE_SIDE);
  const context = blank(Math.round(width / pixel), Math.round(height / pixel));
  const { canvas } = context;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const pixels = pixelsOf(canvas);
  const blocky = side <= MAX_PIXEL_ART_SIDE && everyAlpha(pixels, (alpha) => alpha % 255 === 0);
  if (!keepBackground && everyAlpha(pixels, (alpha) => alpha === 255)) removeBackground(context, pixels, blocky);
  return { name: '', canvas, left: 0, bottom: 0, pixel, blocky };
}
