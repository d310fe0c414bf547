// The C functions, as typed calls that throw, and the way back from C to JavaScript.
import { codecOf, type Word } from './codec.js';
import { LaminaError, type ErrorCode } from './error.js';
import { format } from './format.js';
import { calls, structs, type Calls } from './generated/abi.js';
import { attach, data, getText, scope, scratch, temporary } from './heap.js';

type Export = (...words: Word[]) => Word;
type Callback = (...numbers: number[]) => boolean;

/** Pointers are addresses, structs are objects and enums are strings. A `lam_error *` argument is left out. */
export const core = {} as Calls;

let exports: Record<string, Export>;
const callbacks = new Map<number, Callback>();
let lastCallback = 0;
// An exception must not unwind C, which would leave its work half done. It waits here for the call to return.
let thrown: { error: unknown } | undefined;
const [errorSize, [, [, messageOffset]]] = structs.Error;

function errorAt(address: number): LaminaError | undefined {
  if (!data().getInt32(address, true)) return undefined;
  return new LaminaError(codecOf('Status').read(data(), address) as ErrorCode, getText(address + messageOffset));
}

function takeWorldError(world: Word): LaminaError | undefined {
  const error = errorAt(Number(exports.lam_world_error(world)));
  if (error) exports.lam_world_clear_error(world);
  return error;
}

// In the module's convention a struct is passed field by field, and returned through a first, hidden argument.
function bind(index: number, [failure, resultType, ...types]: [string, string, ...string[]]) {
  const result = codecOf(resultType);
  const parameters = types.map(codecOf);
  return (...values: unknown[]) =>
    scope(() => {
      const words: Word[] = [];
      for (const [i, codec] of parameters.entries()) codec.pass(words, values[i], 'argument');
      const report = failure === 'error' ? temporary(errorSize) : 0;
      if (report) words.push(report);
      const place = result.decode ? 0 : temporary(result.size);
      const word = place ? exports[index](place, ...words) : exports[index](...words);
      const error = report ? errorAt(report) : failure ? takeWorldError(words[0]) : undefined;
      const first = thrown;
      thrown = undefined;
      if (first) throw first.error;
      if (error) throw error;
      return result.decode ? result.decode(word) : result.read(data(), place);
    });
}

// An export's name is its place in the table.
for (const [i, [key, signature]] of Object.entries(calls).entries()) Object.assign(core, { [key]: bind(i, signature) });

/** One of `core`'s getters of a world and an id, with no codec. It returns where its result is, until the next call. */
export function quickGetter(bound: unknown): (world: number, id: { index: number; generation: number }) => number {
  let getter: Export | undefined;
  let [lastWorld, report] = [0, 0];
  return (world, { index, generation }) => {
    const place = scratch();
    (getter ??= exports[Object.values(core).indexOf(bound)])(place, world, index, generation);
    // The error is a field of the world.
    if (world !== lastWorld) [lastWorld, report] = [world, Number(exports.lam_world_error(world))];
    const error = data().getInt32(report, true) && takeWorldError(world);
    if (error) throw error;
    return place;
  };
}

function call(user: number, ...numbers: number[]): boolean {
  if (thrown) return false;
  try {
    return callbacks.get(user)?.(...numbers) ?? true;
  } catch (error) {
    thrown = { error };
    return false;
  }
}

/** A number to give to C as a callback's `user`. */
export function reserveCallback(): number {
  return (lastCallback = (lastCallback % 0x7fffffff) + 1);
}

/** Runs `work`, during which the callbacks of `user` lead to `callback`. */
export function withCallback<T>(user: number, callback: Callback, work: () => T): T {
  const outer = callbacks.get(user);
  callbacks.set(user, callback);
  try {
    return work();
  } finally {
    if (outer) callbacks.set(user, outer);
    else callbacks.delete(user);
  }
}

export async function instantiate(module: WebAssembly.Module): Promise<void> {
  const instance = await WebAssembly.instantiate(module, { host: { call, format } });
  exports = instance.exports as Record<string, Export>;
  attach(instance.exports);
}
