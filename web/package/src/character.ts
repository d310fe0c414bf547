import { Body } from './body.js';
import { get, merge, put, room } from './codec.js';
import { core } from './core.js';
import { fullPose, type Pose, type Vec2 } from './geometry.js';
import { scope } from './heap.js';
import { idIn, NO_ID } from './member.js';
import type { Part } from './part.js';
import { queryFilter, type QueryFilter } from './query.js';
import { shapeAddress, type Shape } from './shape.js';
import type { World } from './world.js';

/** How a character moves. It may differ from one move to the next. */
export interface CharacterOptions {
  shape: Shape;
  /** By default (0, 1), or with y down (0, -1). */
  up?: Vec2;
  /** The steepest ground, in radians. Default 0.87. */
  maxSlope?: number;
  /** The tallest ledge that it walks up. Default a quarter of its height. */
  stepHeight?: number;
  /** How far down it reaches to stay on the ground. Default a quarter of its height. */
  snapDistance?: number;
  /** Whether to pass through one-way parts from every side. */
  dropThrough?: boolean;
  /** What blocks it. */
  filter?: QueryFilter;
  /** With a mass it has a body, which pushes, weighs and is sensed. With none it only reads the world. */
  mass?: number;
  /** With a mass, the most force that it pushes with. Default its weight. */
  strength?: number;
}

/** What a character stands on. */
export interface Ground {
  body: Body;
  part: Part;
  point: Vec2;
  normal: Vec2;
  /** Of that point of the body. Add it to the character's to keep it in a jump. */
  velocity: Vec2;
  /** That point in the body's coordinates, by which the next move follows the body. */
  anchor: Vec2;
}

/** All of a character's state, as plain data. Give all of it to the next move. */
export interface Character {
  /** After changing this to teleport, clear `ground`. */
  pose: Pose;
  /** Set it before each move, gravity included. What is blocked is taken out. */
  velocity: Vec2;
  ground: Ground | null;
  hitWall: boolean;
  hitCeiling: boolean;
  /** It overlaps something, and found no way out. */
  stuck: boolean;
  /** With a mass, its first move makes this. Destroy it when the character goes. */
  body?: Body;
  /** With a mass, what the last move gave, by which the next knows of a teleport or a blow. */
  last?: { pose: Pose; speed: number };
}

/** @internal */
export function moveCharacter(
  world: World,
  { pose, velocity, ground, body, last }: Partial<Character>,
  { shape, filter, ...options }: CharacterOptions,
  dt: number,
): Character {
  const def = merge(core.characterDefaults(), {
    ...options,
    shape: shapeAddress(shape),
    filter: queryFilter(world, filter),
  });
  const after = scope(() => {
    const state = put(
      'Character',
      merge(get('Character', room('Character')), {
        pose: fullPose(pose),
        velocity,
        grounded: Boolean(ground),
        groundBody: ground?.body.id ?? NO_ID,
        groundPart: ground?.part.id ?? NO_ID,
        groundPoint: ground?.point,
        groundNormal: ground?.normal,
        groundVelocity: ground?.velocity,
        groundAnchor: ground?.anchor,
        body: body && idIn(world, body, Body),
        lastPose: last?.pose,
        lastSpeed: last?.speed,
      }),
    );
    core.characterMove(world.address, put('CharacterDef', def), state, dt);
    return get('Character', state);
  });
  return {
    pose: after.pose,
    velocity: after.velocity,
    hitWall: after.hitWall,
    hitCeiling: after.hitCeiling,
    stuck: after.stuck,
    ...(after.body.generation
      ? { body: world.bodyRoster.get(after.body), last: { pose: after.lastPose, speed: after.lastSpeed } }
      : {}),
    ground: after.grounded
      ? {
          body: world.bodyRoster.get(after.groundBody),
          part: world.partRoster.get(after.groundPart),
          point: after.groundPoint,
          normal: after.groundNormal,
          velocity: after.groundVelocity,
          anchor: after.groundAnchor,
        }
      : null,
  };
}
