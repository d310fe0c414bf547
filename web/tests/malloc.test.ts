// The module's own malloc and free.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { web } from './native.js';

const module = new WebAssembly.Module(readFileSync(join(web, 'package/dist/lamina.wasm')));

function freshHeap() {
  const { exports } = new WebAssembly.Instance(module, { host: { call: () => 0, format: () => 0 } });
  return exports as { memory: WebAssembly.Memory; malloc: (size: number) => number; free: (address: number) => void };
}

test('blocks of mixed sizes are aligned, keep their contents, and merge when freed', () => {
  const { memory, malloc, free } = freshHeap();
  const start = memory.buffer.byteLength;
  let state = 1;
  const random = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
  const blocks = new Map<number, { address: number; size: number }>();
  const release = (key: number) => {
    const block = blocks.get(key);
    if (!block) return;
    assert.ok(Buffer.from(memory.buffer, block.address, block.size).equals(Buffer.alloc(block.size, key)));
    free(block.address);
  };
  let peak = 0;
  for (let i = 0; i < 50_000; i++) {
    const [key, size] = [random(256), random(2 ** random(18))];
    release(key);
    const address = malloc(size);
    assert.ok(address >= start && address % 16 === 0);
    new Uint8Array(memory.buffer, address, size).fill(key);
    blocks.set(key, { address, size });
    peak = Math.max(
      peak,
      [...blocks.values()].reduce((sum, block) => sum + block.size, 0),
    );
  }
  for (const key of blocks.keys()) release(key);
  const end = memory.buffer.byteLength;
  assert.ok(end - start < 1.5 * peak);
  assert.ok(malloc(end - start - 32));
  assert.equal(memory.buffer.byteLength, end);
});

test('what does not fit is refused, and the heap still works', () => {
  const { malloc, free } = freshHeap();
  for (const size of [2 ** 31 - 2 ** 17, 2 ** 31, 2 ** 32 - 1]) assert.equal(malloc(size), 0);
  const half = malloc(2 ** 30);
  assert.ok(half);
  assert.equal(malloc(2 ** 30), 0);
  free(half);
  free(0);
  assert.equal(malloc(1.5 * 2 ** 30), half);
});
