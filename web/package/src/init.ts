import { instantiate } from './core.js';
import { LaminaError } from './error.js';

/** The file `lamina.wasm`: its address, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

interface NodeGlobals {
  process?: { getBuiltinModule?(name: 'node:fs'): { readFileSync(file: URL): BufferSource } };
}

async function download(address: string | URL): Promise<BufferSource> {
  // An import of node:fs, even one that never runs, would upset bundlers.
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.('node:fs');
  if (files && String(address).startsWith('file:')) return files.readFileSync(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status} from ${String(address)}`);
  return response.arrayBuffer();
}

async function load(source: WasmSource): Promise<void> {
  const content = typeof source === 'string' || source instanceof URL ? await download(source) : source;
  await instantiate(content instanceof WebAssembly.Module ? content : await WebAssembly.compile(content));
}

let loading: Promise<void> | undefined;

/** Loads the engine, by default from beside this script. Await it before anything else. Further calls do nothing. */
export function init(source: WasmSource = new URL('./lamina.wasm', import.meta.url)): Promise<void> {
  return (loading ??= load(source).catch((cause: unknown) => {
    loading = undefined;
    throw new LaminaError('file', `cannot load lamina.wasm: ${String(cause)}`, { cause });
  }));
}
