// Files that come in by picking or dropping, and go out as downloads.
import { kindOf } from './art/kind.js';
import { element, onClick } from './dom.js';
import { readText } from './encoding.js';
import type { Point } from './geometry.js';
import { MAX_FILE_MIB } from './limits.js';

const MAX_FILE_BYTES = MAX_FILE_MIB * 2 ** 20;

export const isJson = (file: File): boolean => /\.json$/i.test(file.name);

export function checkSize(file: Blob): void {
  if (file.size > MAX_FILE_BYTES) throw new Error(`a file may have ${MAX_FILE_MIB} MiB`);
}

/** The scene among some files. Other JSON files may be shapes that it names, or strays among pictures. */
export async function findScene(files: readonly File[]): Promise<File | undefined> {
  const kinds = await Promise.all(files.map((file) => kindOf(file).catch(() => undefined)));
  const candidates = files.filter((_, i) => kinds[i] === 'JSON');
  if (files.length < 2) return candidates.at(0);
  for (const file of candidates) {
    const text = file.size > MAX_FILE_BYTES ? '' : await readText(file).catch(() => '');
    if (text.includes('"bodies"')) return file;
  }
  return undefined;
}

export function onPick(buttonId: string, inputId: string, receive: (files: File[]) => void): void {
  const input = element(inputId, HTMLInputElement);
  onClick(buttonId, () => input.click());
  input.addEventListener('change', () => {
    receive([...(input.files ?? [])]);
    input.value = ''; // So that the same file can be picked again.
  });
}

/** Takes files dropped anywhere on the page. Those dropped on `target` come with their pixel in it. */
export function onDrop(target: HTMLElement, receive: (files: File[], pixel?: Point) => void): void {
  const highlight = (on: boolean) => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener('dragleave', () => highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    receive(files, event.target === target ? { x: event.offsetX, y: event.offsetY } : undefined);
  });
}

export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
