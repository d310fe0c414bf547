// JSON, with the refusals that the C loader adds to the language's.
import { LaminaError } from '../error.js';

const MOST_DEPTH = 32;
const tokens = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]/g;

function survey(text: string): void {
  const keys: Set<string>[] = [];
  for (const { 0: token, 1: quoted, 2: colon, index } of text.matchAll(tokens)) {
    const fail = (cause: string, code: 'format' | 'limit' = 'format') => {
      throw new LaminaError(code, `line ${text.slice(0, index).split(/\r\n?|\n/).length}: ${cause}`);
    };
    if ('[{'.includes(token) && keys.push(new Set()) > MOST_DEPTH)
      fail(`over the limit of ${MOST_DEPTH} levels of nesting`, 'limit');
    if (']}'.includes(token)) keys.pop();
    if (!quoted) continue;
    const string = JSON.parse(quoted) as string;
    if (/[\0\p{Surrogate}]/u.test(string)) fail('text cannot hold \\u0000, or half of a surrogate pair');
    if (colon && keys[keys.length - 1].has(string)) fail(`the key ${quoted} is repeated`);
    if (colon) keys[keys.length - 1].add(string);
  }
}

export function parse(source: string | Uint8Array): unknown {
  try {
    const text =
      typeof source === 'string'
        ? source.replace(/^\uFEFF/, '')
        : new TextDecoder('utf-8', { fatal: true }).decode(source);
    const value: unknown = JSON.parse(text);
    survey(text);
    return value;
  } catch (cause) {
    throw cause instanceof LaminaError
      ? cause
      : new LaminaError('format', `not JSON: ${(cause as Error).message}`, { cause });
  }
}
