// From pixels to shapes that keep their looks.
import { LaminaError, type MaskOptions, Shape } from 'lamina';
import { type Box, boxFrom, union } from '../geometry.js';
import { MAX_OUTLINE_PIXELS } from '../limits.js';
import { type Raster, commonestColour, pixelsOf } from './raster.js';

/** One element of some art. Elements share the art's coordinates. A letter has no colour or look. */
export interface Traced {
  name: string;
  shape: Shape;
  colour?: string;
  look?: Raster;
}

export const boxOf = (thing: Pick<Shape, 'bounds'>): Box => boxFrom(thing.bounds());

export const boxOfAll = (elements: readonly Traced[]): Box => union(elements.map(({ shape }) => boxOf(shape)));

/** Noise and halftones would give outlines that take seconds to build and to step. */
function checkOutlineLength({ data, width }: ImageData, threshold = 128): void {
  const solid = (at: number) => data[at] >= threshold;
  let length = 0;
  for (let at = 4 * width + 3; at < data.length; at += 4)
    length += Number(solid(at) !== solid(at - 4)) + Number(solid(at) !== solid(at - 4 * width));
  if (length > MAX_OUTLINE_PIXELS)
    throw new Error(`too intricate: an outline may be ${MAX_OUTLINE_PIXELS} pixels long`);
}

const mainColour = ({ data }: ImageData) => `#${commonestColour(data).toString(16).padStart(6, '0')}`;

/** Leaves out rasters that have nothing solid, and fails if all are so. */
export function trace(rasters: readonly Raster[], options?: MaskOptions): Traced[] {
  const elements = rasters.flatMap((raster): Traced[] => {
    const { name, canvas, pixel, left, bottom, blocky, plain } = raster;
    const pixels = pixelsOf(canvas);
    checkOutlineLength(pixels, options?.threshold);
    let inPixels: Shape;
    try {
      const defaults: MaskOptions = blocky ? { tracing: 'pixels' } : { speckArea: 6, tolerance: 0.25 };
      inPixels = Shape.fromMask(pixels, { ...defaults, ...options });
    } catch (error) {
      if (error instanceof LaminaError && error.code === 'empty') return [];
      throw error;
    }
    const shape = inPixels.transform([pixel, 0, 0, pixel, left, bottom]);
    inPixels.destroy();
    return [!plain ? { name, shape, colour: mainColour(pixels), look: raster } : { name, shape }];
  });
  if (elements.length === 0) throw new Error('there is nothing solid in it');
  return elements;
}

/** Scales about the origin, and destroys the shapes that it is given. */
export function scaled(elements: readonly Traced[], factor: number): Traced[] {
  return elements.map((element) => {
    const { look } = element;
    const shape = element.shape.transform([factor, 0, 0, factor, 0, 0]);
    element.shape.destroy();
    if (!look) return { ...element, shape };
    const { left, bottom, pixel } = look;
    return {
      ...element,
      shape,
      look: { ...look, left: left * factor, bottom: bottom * factor, pixel: pixel * factor },
    };
  });
}

/** For a world with y down: takes each y to `top - y`, and destroys the shapes that it is given. */
export function mirrored(elements: readonly Traced[], top = 0): Traced[] {
  return elements.map(({ shape, look, ...rest }) => {
    const turned = shape.transform([1, 0, 0, -1, 0, top]);
    shape.destroy();
    return { ...rest, shape: turned, look: look && { ...look, bottom: top - look.bottom, mirrored: true } };
  });
}
