// Pictures for the page to take in, and what is in those that it gives out. ffmpeg does the coding.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { temporary } from './site.js';

type Colour = [number, number, number];

export const svg = (content: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">${content}</svg>`;

const ffmpeg = (words: string[], input?: Buffer) =>
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...words], { input, maxBuffer: 2 ** 30 });

/** An opaque square, in the format of the extension. `paint` takes shares of the side. */
export function picture(extension: string, side: number, paint: (x: number, y: number) => Colour): Buffer {
  const pixels = Array.from({ length: side * side }, (_, i) => paint((i % side) / side, Math.floor(i / side) / side));
  const file = temporary(`picture.${extension}`);
  ffmpeg([...`-f rawvideo -pix_fmt rgb24 -s ${side}x${side} -i -`.split(' '), file], Buffer.from(pixels.flat()));
  return readFileSync(file);
}

/** Blue on white, from 0.2 to 0.4 of the side. */
export const washer = (x: number, y: number): Colour =>
  Math.abs(Math.hypot(x - 0.5, y - 0.5) - 0.3) < 0.1 ? [0, 85, 170] : [255, 255, 255];

/** For each frame of a picture or clip, the mean height of a colour's pixels, in shares of the whole from the top. */
export function heightsOf(colour: string, { name, content }: { name: string; content: Buffer }): number[] {
  const SIDE = 96;
  const wanted = [...Buffer.from(colour.slice(1), 'hex')];
  const pixels = ffmpeg([
    '-i',
    temporary(name, content),
    ...`-s ${SIDE}x${SIDE} -vsync 0 -f rawvideo -pix_fmt rgb24 -`.split(' '),
  ]);
  return Array.from({ length: pixels.length / (3 * SIDE * SIDE) }, (_, frame) => {
    const rows: number[] = [];
    for (let i = 0; i < SIDE * SIDE; i++)
      if (wanted.every((value, k) => Math.abs(pixels[3 * (frame * SIDE * SIDE + i) + k] - value) < 30))
        rows.push((Math.floor(i / SIDE) + 0.5) / SIDE);
    return rows.reduce((a, b) => a + b, 0) / rows.length;
  });
}
