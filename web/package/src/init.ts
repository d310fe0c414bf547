import { merge } from './codec.js';
import { instantiate } from './core.js';
import { LaminaError } from './error.js';

/** The file `lamina.wasm`: its address or in Node its path, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export interface InitOptions {
  /** By default, the file beside this script. */
  source?: WasmSource;
  /** Whether y points down, as on a screen, in every world and traced shape that does not say. Default false. */
  yDown?: boolean;
}

/** @internal What worlds and traced shapes take when they do not say. */
export const usual = { yDown: false };

interface NodeGlobals {
  process?: { getBuiltinModule?(name: 'node:fs'): { readFileSync(file: URL | string): BufferSource } };
}

async function download(address: string | URL): Promise<BufferSource> {
  // An import of node:fs, even one that never runs, would upset bundlers.
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.('node:fs');
  if (files && String(address).startsWith('file:')) return files.readFileSync(new URL(address));
  if (files && !('location' in globalThis) && !/^\w{2,}:/.test(String(address))) return files.readFileSync(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status} from ${String(address)}`);
  return response.arrayBuffer();
}

async function load(source: WasmSource): Promise<void> {
  const content = typeof source === 'string' || source instanceof URL ? await download(source) : source;
  await instantiate(content instanceof WebAssembly.Module ? content : await WebAssembly.compile(content));
}

let loading: Promise<void> | undefined;

/** Loads the engine, once. Await it before anything else. */
export async function init(options: WasmSource | InitOptions = {}): Promise<void> {
  const plain = Object.getPrototypeOf(options) === Object.prototype;
  const chosen = merge({ ...usual, source: '' }, plain ? { ...(options as InitOptions), source: undefined } : {});
  usual.yDown = chosen.yDown;
  const source = plain ? (options as InitOptions).source : options;
  return (loading ??= load(source ?? new URL('./lamina.wasm', import.meta.url)).catch((cause: unknown) => {
    loading = undefined;
    throw new LaminaError('file', `cannot load lamina.wasm: ${String(cause)}`, { cause });
  }));
}
