// Tells what a file holds by its content, whatever its name, and whether it is all there.

export type ImageKind = 'PNG' | 'JPEG' | 'GIF' | 'WebP';

const IMAGES: [ImageKind, RegExp][] = [
  ['PNG', /^\x89PNG/],
  ['JPEG', /^\xff\xd8\xff/],
  ['GIF', /^GIF8/],
  ['WebP', /^RIFF....WEBP/s],
];
const FOREIGN: [string, RegExp][] = [
  ['a saved run; open the JSON scene that it came from', /^\x89LAM/],
  ['a PDF or Illustrator file; export it as SVG', /^%(PDF|!PS)/],
  ['a HEIC or AVIF picture, or a video; export it as JPEG or PNG', /^....ftyp/s],
  ['a BMP, TIFF or Photoshop picture; export it as PNG', /^(BM....\0|II\*|MM.\*|8BPS)/s],
  ['a ZIP archive; unpack it first', /^PK..[^ -~]/s],
];

const startOf = async (file: Blob) => String.fromCharCode(...new Uint8Array(await file.slice(0, 4096).arrayBuffer()));

/** Throws for an empty file, and for kinds that are known and not read. */
export async function kindOf(file: Blob): Promise<ImageKind | 'JSON' | 'SVG' | 'gzip' | undefined> {
  const start = await startOf(file);
  if (!start) throw new Error('the file is empty');
  const image = IMAGES.find(([, signature]) => signature.test(start));
  if (image) return image[0];
  const foreign = FOREIGN.find(([, signature]) => signature.test(start));
  if (foreign) throw new Error(`this is ${foreign[0]}`);
  if (start.startsWith('\x1f\x8b')) return 'gzip';
  // Zeros and the bytes of byte-order marks come before an ASCII character in any Unicode encoding.
  const first = /[^\s\0\xef\xbb\xbf\xfe\xff]/.exec(start)?.[0];
  return first === '{' ? 'JSON' : first === '<' ? 'SVG' : undefined;
}

/** Segments are skipped, since a thumbnail has an end of its own. */
function jpegEnds(view: DataView): boolean {
  for (let at = 2; ; at++) {
    const marker = view.getUint8(at) === 0xff ? view.getUint8(at + 1) : 0;
    if (marker === 0xd9) return true;
    if (marker > 1 && marker !== 0xff && (marker < 0xd0 || marker > 0xd9)) at += 1 + view.getUint16(at + 2);
  }
}

const [IDAT, IEND] = [0x49444154, 0x49454e44];

function pngEnds(view: DataView): boolean {
  let at = 8;
  while (view.getUint32(at + 4) !== IEND) at += 12 + view.getUint32(at);
  return true;
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** Browsers also show garbled pixels without a word. Call this only for a whole PNG file. */
export function passesChecksums(view: DataView): boolean {
  for (let at = 8; view.getUint32(at + 4) !== IEND; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) !== IDAT) continue;
    const end = at + 8 + view.getUint32(at);
    let crc = ~0;
    for (let i = at + 4; i < end; i++) crc = CRC_TABLE[(crc ^ view.getUint8(i)) & 255] ^ (crc >>> 8);
    if (~crc !== view.getInt32(end)) return false;
  }
  return true;
}

/** Only the first image counts. */
function gifEnds(view: DataView): boolean {
  const palette = (flags: number) => (flags & 0x80 ? 6 << (flags & 7) : 0);
  for (let at = 13 + palette(view.getUint8(10)); ; at++) {
    const image = view.getUint8(at) === 0x2c;
    at += image ? 11 + palette(view.getUint8(at + 9)) : 2;
    while (view.getUint8(at)) at += 1 + view.getUint8(at);
    if (image) return true;
  }
}

/** Browsers show as much of an image as there is, and do not say that the rest is missing. */
export function isWhole(kind: ImageKind, view: DataView): boolean {
  const webpEnds = () => view.getUint32(4, true) + 8 <= view.byteLength;
  try {
    return { PNG: pngEnds, JPEG: jpegEnds, GIF: gifEnds, WebP: webpEnds }[kind](view);
  } catch {
    return false; // It read past the end.
  }
}
