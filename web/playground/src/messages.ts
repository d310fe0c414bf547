// The one line in which the page answers.
import { element } from './dom.js';

const LONGEST = 300;
const line = element('message', HTMLElement);
let timer = 0;

export function say(text: string, error = false): void {
  line.textContent = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  line.classList.toggle('error', error);
  line.classList.remove('faded');
  clearTimeout(timer);
  timer = window.setTimeout(() => line.classList.add('faded'), error ? 10_000 : 3500);
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function complain(error: unknown, subject = ''): void {
  const cause = causeOf(error);
  say(subject ? `${subject}: ${cause}` : cause, true);
}

/** Runs what the user asked for, shows why if it fails, and tells whether it went well. */
export async function attempt(action: () => void | Promise<void>, subject = ''): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    complain(error, subject);
    return false;
  }
}
