// What the tests need from the system: a scratch folder, and the native program.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder web/, from build/tests/. */
export const web = fileURLToPath(new URL('../../', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'lamina-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const native = (...words: string[]) =>
  spawnSync(process.env.LAMINA_PROGRAM ?? join(web, '../build/lamina'), words, { encoding: 'utf8' });

/** The hash after some steps, or the program's complaint. */
export function nativeHash(scene: string, steps: number, ...options: string[]): string {
  const { stdout, stderr, status } = native('run', scene, '--steps', String(steps), '--json', ...options);
  return status === 0 ? (JSON.parse(stdout) as { hash: string }).hash : stderr;
}
