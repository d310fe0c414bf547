// Reading JSON whose form is not yet known.

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && !!value && !Array.isArray(value);
export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const message = (cause as Error).message;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = /line (\d+)/.exec(message)?.[1] ?? (position && text.slice(0, Number(position)).split('\n').length);
    const unclosed = text.split(/[{[]/).length > text.split(/[}\]]/).length;
    const fault = unclosed
      ? 'the file is cut off, or lacks a closing bracket'
      : `there is a mistake in its JSON${line ? ` on line ${line}` : ''}`;
    throw new Error(fault, { cause });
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
