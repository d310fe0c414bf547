// Reading JSON whose form is not yet known.

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && !!value && !Array.isArray(value);
export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`not JSON: ${(cause as Error).message}`, { cause });
  }
}

export function amount(shape: Json, key: string): number | undefined {
  const value = shape[key];
  if (value === undefined || (typeof value === 'number' && value > 0)) return value;
  throw new Error(`"${key}" must be a number above 0`);
}

export function words(shape: Json, key: string): string {
  const value = shape[key] ?? '';
  if (typeof value !== 'string') throw new Error(`"${key}" must be a string`);
  return value;
}
