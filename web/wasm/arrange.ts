// Usage: node arrange.js CALLS INPUT OUTPUT
//
// Rewrites a stripped module to compress better, with the same instructions: it renumbers locals, reorders functions,
// and names each export that the file CALLS lists by its place in that list, as package/src/core.ts expects.
import { readFileSync, writeFileSync } from 'node:fs';
import { list, number, readBody, Reader, Section, sized, writeBody } from './binary.js';
import { renumberLocals } from './locals.js';
import { orderByLikeness } from './order.js';

const [callsFile, input, output] = process.argv.slice(2);
const calls = readFileSync(callsFile, 'utf8').split('\n');
const original = readFileSync(input);
const file = new Reader(original);
const header = file.take(8);
const sections = new Map<number, Buffer>();
while (!file.done) sections.set(file.byte(), file.sized());
// Names and other custom sections would go stale.
sections.delete(Section.custom);
if (sections.has(Section.start)) throw new Error('no rule for a start function');

function readSection<T>(id: number, item: (reader: Reader, index: number) => T): T[] {
  const reader = new Reader(sections.get(id) ?? number(0));
  return reader.list((index) => item(reader, index));
}

const parameterCounts = readSection(Section.type, (reader) => {
  const [, parameters] = [reader.byte(), reader.sized(), reader.sized()];
  return parameters.length;
});
const types = readSection(Section.function, (reader) => reader.number());
const bodies = readSection(Section.code, (reader, i) =>
  readBody(new Reader(reader.sized()), parameterCounts[types[i]]),
);
// Imported functions come first in the numbering.
const imported = WebAssembly.Module.imports(new WebAssembly.Module(original)).filter(
  ({ kind }) => kind === 'function',
).length;

renumberLocals(bodies);

const order = orderByLikeness(bodies.map(writeBody));
const moved = (index: number) => (index < imported ? index : imported + order.indexOf(index - imported));
for (const piece of bodies.flatMap(({ code }) => code))
  if ('kind' in piece && piece.kind === 'function') piece.index = moved(piece.index);

const exported = readSection(Section.export, (reader) => {
  const [name, kind, index] = [reader.sized().toString(), reader.byte(), reader.number()];
  const place = calls.indexOf(name);
  const key = place < 0 ? name : String(place);
  const isFunction = kind === 0;
  return {
    place,
    bytes: Buffer.concat([sized(Buffer.from(key)), number(kind), number(isFunction ? moved(index) : index)]),
  };
}).sort((a, b) => a.place - b.place);

const elements = readSection(Section.element, (reader) => {
  // A segment of function indices for table 0, at `i32.const 1`.
  const start = reader.take(4);
  if (!start.equals(Buffer.of(0, 0x41, 1, 0x0b))) throw new Error('no rule for this element segment');
  return Buffer.concat([start, list(reader.list(() => number(moved(reader.number()))))]);
});

sections.set(Section.function, list(order.map((i) => number(types[i]))));
sections.set(Section.export, list(exported.map(({ bytes }) => bytes)));
sections.set(Section.element, list(elements));
sections.set(Section.code, list(order.map((i) => writeBody(bodies[i]))));
const result = Buffer.concat([header, ...[...sections].flatMap(([id, bytes]) => [number(id), sized(bytes)])]);
// This throws unless it is valid.
new WebAssembly.Module(result);
writeFileSync(output, result);
