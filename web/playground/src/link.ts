// A scene in the fragment of an address, which no server ever sees.
import { inflate } from './encoding.js';
import { bundledFile } from './gallery/bundled.js';
import { MAX_LINK_LENGTH } from './limits.js';

const PREFIX = '#scene=';
const DIGITS = 6;

/** Outlines are most of a scene, and need few digits. */
function shortened(json: string): string {
  const rounded = (rings: number[][][]) =>
    rings.map((ring) => ring.map((point) => point.map((x) => Number(x.toPrecision(DIGITS)))));
  return JSON.stringify(JSON.parse(json), (key, value: unknown) =>
    key === 'rings' ? rounded(value as number[][][]) : value,
  );
}

export async function linkTo(json: string): Promise<string> {
  const packed = new Blob([shortened(json)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  if (digits.length > MAX_LINK_LENGTH)
    throw new Error('This scene is too large for a link. Save it, and send the file.');
  return (
    location.href.replace(/#.*/, '') + PREFIX + digits.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
  );
}

export const isLinked = (): boolean => location.hash.startsWith(PREFIX);

export async function linkedScene(): Promise<string> {
  const digits = (/^[\w-]*/.exec(location.hash.slice(PREFIX.length))?.[0] ?? '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  if (digits.length % 4 === 1) throw new Error('it is cut off or damaged');
  return (await inflate(bundledFile('', `;base64,${digits}`), 'deflate')).text();
}
