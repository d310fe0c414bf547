// The module's memory, and temporary room in it.
import { LaminaError } from './error.js';

interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

const STACK_SIZE = 16384;
const SCRATCH_SIZE = 64;
let allocator: Allocator | undefined;
let bytesView = new Uint8Array(0);
let dataView = new DataView(bytesView.buffer);
let top = 0;
let end = 0;
const large: number[] = [];

function loaded(): Allocator {
  if (!allocator) throw new LaminaError('uninitialised', 'call `await init()` before anything else');
  return allocator;
}

export function attach(exports: WebAssembly.Exports): void {
  allocator = exports as unknown as Allocator;
  top = allocator.malloc(STACK_SIZE + SCRATCH_SIZE);
  end = top + STACK_SIZE;
}

/** Growing the memory empties every view of it, so none may be kept across a call or an allocation. */
export function bytes(): Uint8Array<ArrayBuffer> {
  if (bytesView.length === 0) {
    bytesView = new Uint8Array(loaded().memory.buffer);
    dataView = new DataView(bytesView.buffer);
  }
  return bytesView;
}

export function data(): DataView {
  bytes();
  return dataView;
}

/** Runs `work`, and then frees the temporaries that it made. Scopes nest. */
export function scope<T>(work: () => T): T {
  const heap = loaded();
  const mark = top;
  const count = large.length;
  try {
    return work();
  } finally {
    top = mark;
    while (large.length > count) heap.free(large.pop() ?? 0);
  }
}

/** Zeroed room that lasts until the end of the present scope. */
export function temporary(size: number): number {
  let address = top;
  if (size <= end - top) {
    top += (size + 7) & ~7;
  } else {
    address = size < 2 ** 31 ? loaded().malloc(size) : 0;
    if (!address) throw new LaminaError('memory', `no room for ${size} bytes`);
    large.push(address);
  }
  bytes().fill(0, address, address + size);
  return address;
}

/** Room for a small result that is read at once. */
export function scratch(): number {
  return end;
}

export function putBytes(source: ArrayLike<number>): number {
  const address = temporary(source.length);
  bytes().set(source, address);
  return address;
}

export function putText(text: string): number {
  if (text.includes('\0')) throw new LaminaError('format', 'the text holds a zero character');
  return putBytes(new TextEncoder().encode(`${text}\0`));
}

export function getText(address: number): string {
  return new TextDecoder().decode(bytes().subarray(address, bytes().indexOf(0, address)));
}

/** The size of the WebAssembly memory in bytes. What is freed is used again, but the memory never shrinks. */
export function memorySize(): number {
  return bytes().length;
}
