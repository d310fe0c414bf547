// Each engine with its own defaults, but for sleeping, which is off, and gravity, friction and density, which match.
import Rapier from '@dimforge/rapier2d-simd-compat';
import { Shape, World, type Vec2 } from 'lamina';
import Matter from 'matter-js';
import * as Planck from 'planck';
import type { Scene } from './scenes.js';

export interface Engine {
  step(): void;
  /** Of each body's centre of mass. */
  heights(): number[];
  free?(): void;
}

/** The convex pieces of each of a scene's shapes. */
type Pieces = Vec2[][][];

const DT = 1 / 60;
const FRICTION = 0.6;
const gravity = { x: 0, y: -10 };

await Rapier.init();

function lamina(scene: Scene): Engine {
  const world = new World({ gravity, sleep: false });
  const shapes = scene.shapes.map((rings) => Shape.fromRings(rings));
  const bodies = scene.bodies.map(({ shape, fixed, x, y, angle }) =>
    world.createBody({ shape: shapes[shape], type: fixed ? 'static' : 'dynamic', position: { x, y }, angle }),
  );
  for (const shape of shapes) shape.destroy();
  return {
    step: () => world.step(DT),
    heights: () => bodies.map((body) => body.centre.y),
    free: () => world.destroy(),
  };
}

/** Rapier has faster code for boxes. */
function rapierCollider(piece: Vec2[]): Rapier.ColliderDesc {
  const [width, height] = [Math.abs(piece[0].x), Math.abs(piece[0].y)];
  if (piece.length === 4 && piece.every(({ x, y }) => Math.abs(x) === width && Math.abs(y) === height))
    return Rapier.ColliderDesc.cuboid(width, height);
  const hull = Rapier.ColliderDesc.convexHull(Float32Array.from(piece.flatMap(({ x, y }) => [x, y])));
  if (!hull) throw new Error('Rapier refused a convex piece');
  return hull;
}

function rapier(scene: Scene, pieces: Pieces): Engine {
  const world = new Rapier.World(gravity);
  world.timestep = DT;
  const bodies = scene.bodies.map(({ shape, fixed, x, y, angle }) => {
    const desc = fixed ? Rapier.RigidBodyDesc.fixed() : Rapier.RigidBodyDesc.dynamic();
    const body = world.createRigidBody(desc.setTranslation(x, y).setRotation(angle).setCanSleep(false));
    for (const piece of pieces[shape]) world.createCollider(rapierCollider(piece).setFriction(FRICTION), body);
    return body;
  });
  return { step: () => world.step(), heights: () => bodies.map((body) => body.worldCom().y), free: () => world.free() };
}

function planck(scene: Scene, pieces: Pieces): Engine {
  const world = new Planck.World({ gravity, allowSleep: false });
  const bodies = scene.bodies.map(({ shape, fixed, x, y, angle }) => {
    const body = world.createBody({ type: fixed ? 'static' : 'dynamic', position: { x, y }, angle });
    for (const piece of pieces[shape])
      body.createFixture(new Planck.Polygon(piece), { density: 1, friction: FRICTION });
    return body;
  });
  return { step: () => world.step(DT), heights: () => bodies.map((body) => body.getWorldCenter().y) };
}

function matter(scene: Scene, pieces: Pieces): Engine {
  // Matter is tuned for pixels and milliseconds.
  const PIXELS = 50;
  const { Vector } = Matter;
  const engine = Matter.Engine.create({ gravity: { ...gravity, scale: PIXELS * 1e-6 } });
  const bodies = scene.bodies.map(({ shape, fixed, x, y, angle }) => {
    const parts = pieces[shape].map((piece) => {
      const vertices = piece.map((point) =>
        Vector.mult(Vector.add(Vector.rotate(Vector.create(point.x, point.y), angle), Vector.create(x, y)), PIXELS),
      );
      return Matter.Body.create({ position: Matter.Vertices.centre(vertices), vertices });
    });
    const body = parts.length > 1 ? Matter.Body.create({ parts }) : parts[0];
    Matter.Body.set(body, { friction: FRICTION, frictionAir: 0, isStatic: Boolean(fixed) });
    return body;
  });
  Matter.Composite.add(engine.world, bodies);
  return {
    step: () => Matter.Engine.update(engine, 1000 * DT),
    heights: () => bodies.map((body) => body.position.y / PIXELS),
  };
}

export const engines: Record<string, (scene: Scene, pieces: Pieces) => Engine> = { lamina, rapier, planck, matter };
