// The keys and buttons that steer a walker.
import { element, isTyping } from './dom.js';
import type { Wish } from './walker.js';

const KEYS: Partial<Record<string, string>> = {
  KeyA: 'left',
  KeyD: 'right',
  KeyW: 'jump',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'jump',
};

export class Pad {
  readonly frame = element('pad', HTMLElement);
  /** Each move that is held, by the key or the button that holds it. */
  readonly #held = new Map<string, string>();
  /** Moves that were pressed since the last look, so that a tap between two steps counts. */
  readonly #tapped = new Set<string>();

  /** `arrowsAreFree` is false while they move the cursor. */
  constructor(arrowsAreFree: () => boolean) {
    const press = (holder: string, move: string) => {
      this.#held.set(holder, move);
      this.#tapped.add(move);
    };
    addEventListener(
      'keydown',
      (event) => {
        const move = KEYS[event.code];
        const taken = event.code.startsWith('Arrow') && (!arrowsAreFree() || event.target instanceof HTMLInputElement);
        if (
          !move ||
          this.frame.hidden ||
          taken ||
          isTyping(event) ||
          event.shiftKey ||
          event.ctrlKey ||
          event.metaKey ||
          event.altKey
        )
          return;
        event.preventDefault();
        event.stopPropagation();
        press(event.code, move);
      },
      { capture: true },
    );
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
    for (const button of this.frame.querySelectorAll('button')) {
      button.addEventListener('pointerdown', () => press(button.value, button.value));
      button.addEventListener('click', () => this.#tapped.add(button.value));
      button.addEventListener('contextmenu', (event) => event.preventDefault());
      for (const type of ['pointerup', 'pointerleave', 'pointercancel'])
        button.addEventListener(type, () => this.#held.delete(button.value));
    }
  }

  takeWish(): Wish {
    const moves = new Set([...this.#held.values(), ...this.#tapped]);
    this.#tapped.clear();
    return { direction: Number(moves.has('right')) - Number(moves.has('left')), jump: moves.has('jump') };
  }
}
