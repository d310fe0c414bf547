// A character that the user steers. A scene has one if a dynamic body of one part is called "player".
import type { Body, Character, CharacterOptions, Pose, World } from 'lamina';
import { type Costume, costumeOf } from './costume.js';
import type { Simulation } from './simulation.js';

/** In its own heights: a second's walk, and a jump. */
const [PACE, JUMP] = [3.5, 2.2];

export interface Wish {
  /** -1, 0 or 1. */
  direction: number;
  jump: boolean;
}

/** All that decides its next move, so that a rewind plays the walk again. */
export interface Gait extends Wish {
  state: Partial<Character>;
  home: Pose;
  mass: number;
}

/** Puts a character in the place of the body called "player". */
export function adoptWalker(world: World, dt: number): void {
  const model = world.bodies().find((body) => costumeOf(body).name === 'player' && body.type === 'dynamic');
  if (model?.parts().length !== 1 || model.joints().length > 0) return;
  const { mass, position, angle } = model;
  const home = { position: { ...position }, angle };
  const options = { shape: model.parts()[0].shape, mass };
  model.enabled = false;
  const state = world.moveCharacter({ pose: home }, options, dt);
  if (state.body)
    state.body.userData = {
      ...costumeOf(model),
      gait: { state, home, mass, direction: 0, jump: false },
    } satisfies Costume;
  model.destroy();
}

/** Call this after each step. */
export function walk(body: Body, dt: number, fromHome = false): void {
  const { gait, ...costume } = costumeOf(body);
  if (!gait) return;
  const { world } = body;
  const [{ shape }] = body.parts();
  const { lower, upper } = shape.bounds();
  const [height, fall] = [upper.y - lower.y, world.gravity.y];
  const { velocity = { x: 0, y: 0 }, ground } = gait.state;
  const rise =
    gait.jump && ground ? -Math.sign(fall) * Math.sqrt(2 * JUMP * height * Math.abs(fall)) : velocity.y + fall * dt;
  const before = fromHome
    ? { ...gait.state, pose: gait.home, velocity: undefined, ground: null }
    : { ...gait.state, velocity: { x: gait.direction * PACE * height, y: rise } };
  const options: CharacterOptions = { shape, mass: gait.mass };
  body.userData = { ...costume, gait: { ...gait, state: world.moveCharacter(before, options, dt) } } satisfies Costume;
}

/** While the past is played again, the walker goes as it did until the user steers it. */
export function steer(simulation: Simulation, wish: Wish): void {
  const { walker, timeline } = simulation;
  const gait = walker && costumeOf(walker).gait;
  const replaying = timeline.position < timeline.last;
  if (
    !gait ||
    (replaying ? wish.direction === 0 && !wish.jump : wish.direction === gait.direction && wish.jump === gait.jump)
  )
    return;
  if (replaying) simulation.edit(false);
  else timeline.noteEdit();
  walker.userData = { ...costumeOf(walker), gait: { ...gait, ...wish } } satisfies Costume;
}
