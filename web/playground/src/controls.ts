// The buttons, switches and keys for tools, time and the view.
import { element, isTyping, onClick, setText } from './dom.js';
import { setWater } from './edits.js';
import { attempt, say } from './messages.js';
import { separateBodies } from './separating.js';
import { addWord } from './spawn.js';
import type { Stage } from './stage.js';
import { TOOLS, isTool } from './tools.js';

const ZOOM_STRIDE = 1.6;
const PATCH_HINT = 'Pink is overlap, and each arrow is its gradient. Point at one to magnify it.';

/** Wires the controls up, and returns a function that makes them show the stage's state. */
export function connectControls(stage: Stage, restart: () => void): () => void {
  const radios = [...document.querySelectorAll<HTMLInputElement>('input[name=tool]')];
  const play = element('play', HTMLButtonElement);
  const undo = element('undo', HTMLButtonElement);
  const redo = element('redo', HTMLButtonElement);
  const timeline = element('timeline', HTMLInputElement);
  const patches = element('patches', HTMLInputElement);
  const water = element('water', HTMLInputElement);
  const word = element('word', HTMLInputElement);
  const hint = element('hint', HTMLElement);

  const whilePaused = (action: () => void | Promise<void>) => {
    stage.paused = true;
    stage.input.cancel();
    void attempt(action);
  };
  const seek = (step: number) => {
    whilePaused(() => stage.simulation.timeline.seek(step));
  };

  const actions = {
    restart,
    play: () => (stage.paused = !stage.paused),
    back: () => {
      const { position, first, canUndo } = stage.simulation.timeline;
      if (position === first && canUndo) actions.undo();
      else seek(position - 1);
    },
    undo: () => void attempt(() => stage.retrace('undo')),
    redo: () => void attempt(() => stage.retrace('redo')),
    step: () => {
      stage.paused = true;
      void attempt(() => stage.step());
    },
    separate: () => {
      whilePaused(async () => say(await separateBodies(stage.simulation)));
    },
    'zoom-in': () => {
      stage.camera.zoomBy(ZOOM_STRIDE, stage.input.byKeyboard ? stage.input.cursor : undefined);
    },
    'zoom-out': () => {
      stage.camera.zoomBy(1 / ZOOM_STRIDE, stage.input.byKeyboard ? stage.input.cursor : undefined);
    },
    'zoom-fit': () => {
      stage.camera.fit(stage.simulation.extent);
    },
  };
  for (const [id, action] of Object.entries(actions)) onClick(id, action);

  const keys: Partial<Record<string, () => void>> = {
    ' ': actions.play,
    k: actions.play,
    ',': actions.back,
    '.': actions.step,
    '+': actions['zoom-in'],
    '=': actions['zoom-in'],
    '-': actions['zoom-out'],
    '0': actions['zoom-fit'],
    r: restart,
    p: () => (stage.showPatches = !stage.showPatches),
  };
  radios.forEach((radio, index) => {
    const choose = () => {
      stage.input.cancel();
      if (isTool(radio.value)) stage.tool = radio.value;
    };
    radio.addEventListener('change', choose);
    keys[String(index + 1)] = choose;
  });
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const commands: typeof keys = { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo };
    const action = event.ctrlKey || event.metaKey ? commands[key] : keys[key];
    if (!action || isTyping(event) || event.altKey) return;
    // Space belongs to the control that has the focus.
    if (event.key === ' ' && event.target !== stage.canvas && event.target !== document.body) return;
    event.preventDefault();
    action();
    refresh();
  });

  // A control that was pointed at would keep the focus, and Space would press it again.
  addEventListener('click', ({ target, detail }) => {
    if (
      detail > 0 &&
      target instanceof Element &&
      target.closest('button, label, #timeline') &&
      !target.closest('form, dialog')
    )
      setTimeout(() => {
        if (!document.activeElement?.closest('#word, dialog')) stage.canvas.focus({ preventScroll: true });
      });
  });

  timeline.addEventListener('input', () => seek(timeline.valueAsNumber));
  patches.addEventListener('change', () => (stage.showPatches = patches.checked));
  water.addEventListener('change', () => {
    void attempt(() => setWater(stage.simulation, water.checked));
  });
  element('word-form', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
    word.focus(); // For the next word, whose letters would otherwise be shortcuts.
    void attempt(() => {
      addWord(stage.simulation, word.value, stage.camera);
      word.value = '';
    });
  });

  function refresh(): void {
    const { first, position, last } = stage.simulation.timeline;
    Object.assign(timeline, { min: first, max: last, value: position });
    const label = stage.paused ? 'Play' : 'Pause';
    if (play.getAttribute('aria-label') !== label) play.setAttribute('aria-label', label);
    for (const radio of radios) radio.checked = radio.value === stage.tool;
    stage.canvas.dataset.tool = stage.tool;
    setText(hint, stage.showPatches && stage.tool === 'drag' ? PATCH_HINT : TOOLS[stage.tool].hint);
    undo.setAttribute('aria-disabled', String(!stage.canUndo));
    redo.setAttribute('aria-disabled', String(!stage.canRedo));
    patches.checked = stage.showPatches;
    water.checked = stage.simulation.hasFluid;
  }
  return refresh;
}
