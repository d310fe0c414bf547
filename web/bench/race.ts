// Usage: node build/race.js [--steps N] [--scenes A,B] [--engines A,B] [--budget SECONDS]
//
// The engines take turns of a few steps, so that a change in the machine's load falls on all alike. Times are the
// process's CPU time. An engine that spends its budget on a scene stops there, and is compared over the steps it took.
import { parseArgs } from 'node:util';
import { init } from 'lamina';
import { engines, type Engine } from './engines.js';
import { convexPieces } from './pieces.js';
import { scenes, type Scene } from './scenes.js';

const TURN = 10;
const WARM_UP = 200;

const option = (fallback: number | string[]) => ({ type: 'string' as const, default: String(fallback) });
const { values } = parseArgs({
  options: {
    steps: option(600),
    budget: option(60),
    scenes: option(Object.keys(scenes)),
    engines: option(Object.keys(engines)),
  },
});

function pick<T>(table: Record<string, T>, list: string): [string, T][] {
  const unknown = list.split(',').find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${Object.keys(table).join(', ')}`);
  return list.split(',').map((name) => [name, table[name]]);
}

function cpuMilliseconds(engine: Engine, steps: number): number {
  const start = process.cpuUsage();
  for (let i = 0; i < steps; i++) engine.step();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

function race(sceneName: string, scene: Scene): void {
  const pieces = scene.shapes.map(convexPieces);
  const runners = pick(engines, values.engines).map(([name, load]) => {
    // A few bodies first, so that compiling is not timed.
    const trial = load({ ...scene, bodies: scene.bodies.slice(0, 150) }, pieces);
    cpuMilliseconds(trial, WARM_UP);
    trial.free?.();
    return { name, engine: load(scene, pieces), turns: [] as number[] };
  });
  for (let step = 0; step < Number(values.steps); step += TURN)
    for (const { engine, turns } of runners)
      if (sum(turns) < 1000 * Number(values.budget)) turns.push(cpuMilliseconds(engine, TURN));

  console.log(
    `${sceneName}: ${scene.bodies.length} bodies, ${sum(scene.bodies.map(({ shape }) => pieces[shape].length))} convex pieces`,
  );
  console.table(
    Object.fromEntries(
      runners.map(({ name, engine, turns }) => {
        const heights = engine.heights().filter((_, i) => !scene.bodies[i].fixed);
        const shared = Math.min(turns.length, runners[0].turns.length);
        engine.free?.();
        const figures = {
          steps: TURN * turns.length,
          'ms a step': sum(turns) / (TURN * turns.length),
          [`times ${runners[0].name}'s`]: sum(turns.slice(0, shared)) / sum(runners[0].turns.slice(0, shared)),
          'median height': heights.sort((a, b) => a - b)[heights.length >> 1],
          'fell out': heights.filter((height) => height < -2).length,
        };
        return [
          name,
          Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(2))])),
        ];
      }),
    ),
  );
}

await init();
for (const [name, build] of pick(scenes, values.scenes)) race(name, build());
