// The text of a file, in any of the encodings that `lamina run` reads, and compressed or not.
import { MAX_FILE_MIB } from './limits.js';

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer);
  let text = '';
  for (let at = 0; at < bytes.length; at += 4) text += String.fromCodePoint(view.getUint32(at, littleEndian));
  return text.replace(/^\uFEFF/, '');
}

/** JSON and XML start with an ASCII character, so without a byte-order mark the zeros round it tell the encoding. */
function encodingOf(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  if (a === 0 && b === 0) return 'utf-32be';
  if (c === 0 && d === 0) return 'utf-32le';
  if (a === 0 || (a === 0xfe && b === 0xff)) return 'utf-16be';
  if (b === 0 || (a === 0xff && b === 0xfe)) return 'utf-16le';
  const declared = /^<\?xml[^>]*encoding=["']((?!utf)[\w-]+)/i.exec(String.fromCharCode(...bytes.subarray(0, 100)));
  return declared?.[1] ?? 'utf-8';
}

export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = encodingOf(bytes);
  try {
    if (encoding.startsWith('utf-32')) return decodeUtf32(bytes, encoding === 'utf-32le');
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`it is not valid ${encoding.toUpperCase()} text`, { cause });
  }
}

export async function inflate(file: Blob, format: CompressionFormat): Promise<Blob> {
  const reader = file.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_FILE_MIB * 2 ** 20;) {
    const { value } = await reader.read().catch((cause: unknown) => {
      throw new Error('it is cut off or damaged', { cause });
    });
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  throw new Error(`it unpacks to over ${MAX_FILE_MIB} MiB`);
}
