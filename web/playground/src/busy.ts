// The bar that shows long work on the scene, with a button that ends it.
import { element, onClick } from './dom.js';

const frame = element('busy', HTMLElement);
const label = element('busy-label', HTMLElement);
const bar = element('busy-bar', HTMLProgressElement);
const button = element('busy-stop', HTMLButtonElement);
let current: AbortController | undefined;

export const stopWork = (): void => current?.abort();
onClick('busy-stop', stopWork);

/** Work that is still going on is stopped first. `verb` is the button's. */
export async function whileBusy<T>(
  doing: string,
  verb: string,
  work: (bar: HTMLProgressElement, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  stopWork();
  const own = (current = new AbortController());
  label.textContent = doing;
  button.textContent = verb;
  frame.hidden = false;
  try {
    return await work(bar, own.signal);
  } finally {
    frame.hidden = current === own || frame.hidden;
  }
}
