// The buttons, switches and keys for tools, time and the view.
import { element, onClick, setText } from './dom.js';
import { separateBodies, setWater } from './edits.js';
import { attempt, say } from './messages.js';
import { addWord } from './spawn.js';
import type { Stage } from './stage.js';
import { TOOLS, isTool } from './tools.js';

const ZOOM_STRIDE = 1.6;
const PATCH_HINT = 'Pink is overlap, and each arrow is its gradient. Point at one to magnify it.';

/** Wires the controls up, and returns a function that makes them show the stage's state. */
export function connectControls(stage: Stage, restart: () => void): () => void {
  const radios = [...document.querySelectorAll<HTMLInputElement>('input[name=tool]')];
  const play = element('play', HTMLButtonElement);
  const timeline = element('timeline', HTMLInputElement);
  const patches = element('patches', HTMLInputElement);
  const water = element('water', HTMLInputElement);
  const word = element('word', HTMLInputElement);
  const hint = element('hint', HTMLElement);

  const whilePaused = (action: () => void) => {
    stage.paused = true;
    stage.input.cancel();
    void attempt(action);
  };
  const seek = (step: number) => {
    whilePaused(() => stage.simulation.seek(step));
  };

  const actions = {
    restart,
    play: () => (stage.paused = !stage.paused),
    back: () => {
      seek(stage.simulation.timeline.position - 1);
    },
    step: () => {
      stage.paused = true;
      void attempt(() => stage.simulation.step());
    },
    separate: () => {
      whilePaused(() => say(separateBodies(stage.simulation)));
    },
    'zoom-in': () => {
      stage.camera.zoomBy(ZOOM_STRIDE, stage.input.byKeyboard ? stage.input.cursor : undefined);
    },
    'zoom-out': () => {
      stage.camera.zoomBy(1 / ZOOM_STRIDE, stage.input.byKeyboard ? stage.input.cursor : undefined);
    },
    'zoom-fit': () => {
      stage.camera.fit();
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
    const action = keys[event.key.toLowerCase()];
    if (!action || event.target === word || event.ctrlKey || event.metaKey || event.altKey) return;
    // Space belongs to the control that has the focus.
    if (event.key === ' ' && event.target !== stage.canvas && event.target !== document.body) return;
    event.preventDefault();
    action();
    refresh();
  });

  timeline.addEventListener('input', () => seek(timeline.valueAsNumber));
  patches.addEventListener('change', () => (stage.showPatches = patches.checked));
  water.addEventListener('change', () => {
    void attempt(() => setWater(stage.simulation, water.checked));
  });
  element('word-form', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
    void attempt(() => {
      addWord(stage.simulation, word.value, stage.camera.visible);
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
    patches.checked = stage.showPatches;
    water.checked = stage.simulation.hasFluid;
  }
  return refresh;
}
