// vsnprintf for the core's error messages. The C library's is large, and would bring imports for files with it.
import { bytes, data, getText } from './heap.js';

const conversion = /%(0\d+)?(?:\.(\d+))?(ll|z)?([%dgsuX])/g;

/** `next` is a `va_list`: the address of the arguments, each aligned to its size. */
export function format(buffer: number, capacity: number, template: number, next: number): number {
  const take = (size: number) => (next = (Math.ceil(next / size) + 1) * size) - size;
  const convert = (kind: string, long: boolean, precision?: number): string => {
    if (kind === '%') return kind;
    if (kind === 's') return getText(data().getUint32(take(4), true)).slice(0, precision);
    if (kind === 'g')
      return String(
        Number(
          data()
            .getFloat64(take(8), true)
            .toPrecision(precision ?? 6),
        ),
      );
    const word = long ? data().getBigInt64(take(8), true) : BigInt(data().getInt32(take(4), true));
    const value = kind === 'd' ? word : BigInt.asUintN(long ? 64 : 32, word);
    return value.toString(kind === 'X' ? 16 : 10).toUpperCase();
  };
  const text = getText(template).replace(conversion, (_, width?: string, digits?: string, length?: string, kind = '') =>
    convert(kind as string, length === 'll', digits ? Number(digits) : undefined).padStart(Number(width ?? 0), '0'),
  );
  const { written } = new TextEncoder().encodeInto(text, bytes().subarray(buffer, buffer + capacity - 1));
  bytes()[buffer + written] = 0;
  return written;
}
