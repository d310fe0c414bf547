// Pixels that know where they lie in the plane. Text, drawings and images all become these before they are traced.

export interface Raster {
  /** An SVG id or a character; may be empty. */
  name: string;
  canvas: HTMLCanvasElement;
  /** Where the bottom left corner lies, and the size of a pixel, in the art's units with y upward. */
  left: number;
  bottom: number;
  pixel: number;
  /** Whether it is pixel art, whose outline follows the pixels' edges. */
  blocky: boolean;
  /** Whether it is only an outline, as a letter is, with no colours of its own. */
  plain?: boolean;
  /** Whether its rows run the other way along y, for a world with y down. */
  mirrored?: boolean;
}

export function contextOf(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings) {
  const context = canvas.getContext('2d', settings);
  if (!context) throw new Error('The browser gave no canvas to draw on');
  return context;
}

/** A blank canvas whose pixels will be read. */
export function blank(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return contextOf(canvas, { willReadFrequently: true });
}

export async function decode(blob: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    // Loading gives the size, and leaves the pixels until they are drawn.
    await new Promise((loaded, failed) => Object.assign(image, { onload: loaded, onerror: failed }));
    return image;
  } catch {
    throw new Error('the picture is damaged');
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export const pixelsOf = (canvas: HTMLCanvasElement): ImageData =>
  contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);

/** The commonest solid colour among RGBA bytes, as 0xrrggbb. */
export function commonestColour(data: Uint8ClampedArray): number {
  const view = new DataView(data.buffer);
  const counts = new Uint32Array(1 << 12);
  let best = 0;
  let most = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (view.getUint8(at + 3) < 128) continue;
    const rgb = view.getUint32(at) >>> 8;
    const bin = ((rgb >> 12) & 0xf00) | ((rgb >> 8) & 0xf0) | ((rgb >> 4) & 0xf);
    if (++counts[bin] > most) [most, best] = [counts[bin], rgb];
  }
  return best;
}
