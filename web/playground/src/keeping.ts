// Keeps the scenes that hold the user's work in this browser, so that they are there after a reload.
//
// A scene gets a new key each time that it is kept. So keys sort by age, and no tab overwrites the work of another.
import { SCENES_KEPT } from './limits.js';
import { say } from './messages.js';
import { type Showing, type Stage, holdsWork } from './stage.js';

const PREFIX = 'lamina-playground-scene-';
const DELAY_MS = 1000;

export interface Kept {
  key: string;
  json: string;
  time: Date;
}

/** The newest is first. */
export function keptScenes(): Kept[] {
  try {
    return Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, json]) => ({ key, json, time: new Date(Number(key.slice(PREFIX.length))) }))
      .sort((a, b) => b.time.getTime() - a.time.getTime());
  } catch {
    return []; // The browser may forbid storage.
  }
}

function put(key: string, json: string): boolean {
  try {
    localStorage.setItem(key, json);
    return true;
  } catch {
    return false;
  }
}

/** The oldest scenes make room. If that does not help, nothing changes. Returns the key. */
function store(json: string, replaces?: string): string | undefined {
  const all = keptScenes();
  const others = all.filter(({ key }) => key !== replaces);
  const key = `${PREFIX}${Math.max(Date.now(), (all.at(0)?.time.getTime() ?? 0) + 1)}`;
  for (let room = SCENES_KEPT - 1; room >= 0; room--) {
    const staying = others.slice(0, room);
    for (const old of all) if (!staying.includes(old)) localStorage.removeItem(old.key);
    if (put(key, json)) return key;
  }
  for (const old of all) put(old.key, old.json);
  return undefined;
}

/** Returns a function to call after each frame. `onLeave` is called when a scene has gone, and has been kept. */
export function keepWork(stage: Stage, onLeave: () => void): () => void {
  const lost = new WeakSet<Showing>();
  let seen: unknown[] = [];
  let timer = 0;
  const keep = (showing: Showing) => {
    const { simulation, keptAs } = showing;
    // One that came from the store and has only been watched is there already.
    if (!holdsWork(showing) || (keptAs && simulation.edits === 0)) return;
    const key = store(simulation.save(), keptAs);
    if (!key) {
      if (!lost.has(showing)) say('This browser cannot keep this scene. Press Save scene before you leave.', true);
      lost.add(showing);
      return;
    }
    lost.delete(showing);
    showing.keptAs = key;
    // A link would open in place of this.
    if (showing === stage.showing && location.hash) history.replaceState(null, '', location.href.replace(/#.*/, ''));
  };
  stage.onLeave = (old) => {
    keep(old);
    onLeave();
  };
  document.addEventListener('visibilitychange', () => keep(stage.showing));
  addEventListener('beforeunload', (event) => {
    keep(stage.showing);
    if (lost.has(stage.showing)) event.preventDefault();
  });
  return () => {
    const now = [stage.simulation, stage.simulation.edits];
    if (now.every((value, i) => value === seen[i])) return;
    seen = now;
    clearTimeout(timer);
    timer = window.setTimeout(() => keep(stage.showing), DELAY_MS);
  };
}
