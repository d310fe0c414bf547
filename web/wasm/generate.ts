// Usage: node generate.js OUT CLANG FLAG...
//
// Reads the C headers through clang, and writes the layouts, signatures and TypeScript types of the calls that the
// package makes, and the lists of exports for the later tools. clang checks every size and offset with static assertions.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';

/** The little that is read of a node of clang's syntax tree. */
interface Declaration {
  kind: string;
  name: string;
  type: { qualType: string };
  completeDefinition?: boolean;
  inner?: Declaration[];
}

/** A C type: its codec's name, its layout, and its spelling in TypeScript. */
interface Type {
  code: string;
  size: number;
  align: number;
  script: string;
  /** Whether it has fields that JavaScript does not see. */
  partial?: boolean;
}

type Field = [name: string, offset: number, code: string];

const [out, compiler, ...flags] = process.argv.slice(2);
const clang = (args: string[], input?: string) =>
  execFileSync(compiler, [...flags, '-fsyntax-only', ...args], { input, encoding: 'utf8', maxBuffer: 1e9 });
const unit = JSON.parse(clang(['-Xclang', '-ast-dump=json', 'wasm/glue.h'])) as Declaration;
const children = (node: Declaration, kind: string) => (node.inner ?? []).filter((child) => child.kind === kind);
const declared = (kind: string) =>
  children(unit, kind).filter((node) => 'name' in node && node.name.startsWith('lam_'));

const camel = (name: string) => name.replace(/^lam_/, '').replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const pascal = (name: string) => camel(name).replace(/^./, (letter) => letter.toUpperCase());

const scalar = (code: string, size: number, script: string): Type => ({ code, size, align: size, script });
const pointer = scalar('u32', 4, 'number');
const types = new Map([
  ['void', scalar('void', 0, 'void')],
  ['bool', scalar('bool', 1, 'boolean')],
  ['_Bool', scalar('bool', 1, 'boolean')],
  ['char', scalar('u8', 1, 'number')],
  ['int', scalar('i32', 4, 'number')],
  ['int32_t', scalar('i32', 4, 'number')],
  ['uint32_t', pointer],
  ['size_t', pointer],
  ['uint64_t', scalar('u64', 8, 'bigint')],
  ['double', scalar('f64', 8, 'number')],
]);

function typeOf(spelling: string): Type {
  if (spelling.includes('*')) return pointer;
  const [, name, digits] = /^(?:const )?(\w+) ?(?:\[(\d+)\])?$/.exec(spelling) ?? ['', '', ''];
  const type = types.get(name);
  if (!type) throw new Error(`no rule for the C type ${spelling}`);
  if (!digits) return type;
  const count = Number(digits);
  const script = count > 8 ? `${type.script}[]` : `[${Array(count).fill(type.script).join(', ')}]`;
  return { ...type, code: `${type.code}*${count}`, size: type.size * count, script };
}

const enums: Record<string, string[]> = {};
const structs: Record<string, [size: number, fields: Field[]]> = {};
const calls: Record<string, string[]> = {};
const script: string[] = [];
const assertions = ['#include "wasm/glue.h"'];
const roundUp = (offset: number, align: number) => Math.ceil(offset / align) * align;

for (const node of declared('EnumDecl')) {
  const name = pascal(node.name);
  enums[name] = children(node, 'EnumConstantDecl').map((constant, value) => {
    assertions.push(`_Static_assert(${constant.name} == ${value}, "");`);
    return camel(
      constant.name
        .toLowerCase()
        .replace(/^lam_(error_|fill_|draw_|trace_|mix_)?/, '')
        .replace('even_', 'even'),
    );
  });
  types.set(node.name, scalar(name, 4, name));
  script.push(`export type ${name} = ${enums[name].map((word) => `'${word}'`).join(' | ')};`);
}

// These stay zero: memory comes from malloc, and user data is kept in JavaScript.
const hiddenFields = ['allocator', 'user_data'];
for (const node of declared('RecordDecl').filter((record) => record.completeDefinition)) {
  const name = pascal(node.name);
  const fields: Field[] = [];
  const members: string[] = [];
  let [offset, align, partial] = [0, 1, false];
  for (const field of children(node, 'FieldDecl')) {
    const type = typeOf(field.type.qualType);
    offset = roundUp(offset, type.align);
    assertions.push(`_Static_assert(offsetof(${node.name}, ${field.name}) == ${offset}, "");`);
    if (!hiddenFields.includes(field.name)) {
      fields.push([camel(field.name), offset, type.code]);
      members.push(`${camel(field.name)}: ${type.script};`);
    }
    if (type.partial || hiddenFields.includes(field.name)) partial = true;
    offset += type.size;
    align = Math.max(align, type.align);
  }
  const size = roundUp(offset, align);
  assertions.push(`_Static_assert(sizeof(${node.name}) == ${size}, "");`);
  structs[name] = [size, fields];
  types.set(node.name, { code: name, size, align, script: name, partial });
  script.push(`export interface ${name} { ${members.join(' ')} }`);
}

const sources = readdirSync('package/src', { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.ts'),
);
const text = sources.map((file) => readFileSync(`package/src/${file}`, 'utf8')).join('\n');
const used = new Set([...text.matchAll(/\bcore\.(\w+)/g)].map((match) => match[1]));
const signatures: string[] = [];
const called: string[] = [];
for (const node of declared('FunctionDecl').filter((call) => used.has(camel(call.name)))) {
  const parameters = children(node, 'ParmVarDecl').map(({ name, type }) => ({ name, spelling: type.qualType }));
  const result = typeOf(node.type.qualType.split('(')[0].trim());
  if (parameters.some(({ spelling }) => typeOf(spelling).partial))
    throw new Error(`${node.name} takes a struct with hidden fields by value`);
  let failure = '';
  if (parameters.at(-1)?.spelling === 'lam_error *') {
    failure = 'error';
    parameters.pop();
  } else if (parameters[0]?.spelling === 'lam_world *' && node.name !== 'lam_world_destroy') failure = 'world';
  calls[camel(node.name)] = [failure, result.code, ...parameters.map(({ spelling }) => typeOf(spelling).code)];
  const list = parameters.map(({ name, spelling }) => `${camel(name)}: ${typeOf(spelling).script}`);
  signatures.push(`  ${camel(node.name)}: (${list.join(', ')}) => ${result.script};`);
  called.push(node.name);
}

clang(['-I.', '-xc', '-'], assertions.join('\n'));
mkdirSync('package/src/generated', { recursive: true });
writeFileSync(
  'package/src/generated/abi.ts',
  `// Made from the C headers by wasm/generate.ts.
${script.join('\n')}
export interface Structs { ${Object.keys(structs)
    .map((name) => `${name}: ${name};`)
    .join(' ')} u32: number; i32: number; f64: number; }
export interface Calls {\n${signatures.join('\n')}\n}
export const enums: Record<string, string[]> = ${JSON.stringify(enums)};
export const structs: Record<string, [number, [string, number, string][]]> = ${JSON.stringify(structs)};
export const calls: Record<string, [string, string, ...string[]]> = ${JSON.stringify(calls)};
`,
);
writeFileSync(`${out}/calls`, called.join('\n'));
const exported = ['malloc', 'free', 'lam_world_error', 'lam_world_clear_error', ...called];
writeFileSync(`${out}/exports`, exported.map((name) => `-Wl,--export=${name}\n`).join(''));
writeFileSync(`${out}/symbols`, exported.join('\n'));
