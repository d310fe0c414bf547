// The filters and results of a world's queries.
import { Body } from './body.js';
import { merge, refuse } from './codec.js';
import { core } from './core.js';
import type * as abi from './generated/abi.js';
import type { Vec2 } from './geometry.js';
import { idIn } from './member.js';
import { Part, type FilterOptions } from './part.js';
import type { Closest } from './shape.js';
import type { World } from './world.js';

/** Finds the parts that a part with this filter would meet. By default, that is all of them. */
export interface QueryFilter extends FilterOptions {
  /** Whether to find sensors too. Default false. */
  sensors?: boolean;
  /** A body to leave out. */
  ignore?: Body;
  /** Asks on behalf of this part, which leaves out its own body and those that joints keep from meeting it. */
  part?: Part;
  /** Whether the world's `filterCallback` has a say. It is given `part`, which is then needed, and what was found. */
  callback?: boolean;
}

/** Where a ray or a moving shape meets a part. */
export interface Hit {
  body: Body;
  part: Part;
  point: Vec2;
  /** A unit vector out of the part. */
  normal: Vec2;
  /** Of the translation, from 0 to 1. */
  fraction: number;
}

/** The region that a shape shares with one part. */
export interface Share {
  body: Body;
  part: Part;
  area: number;
  centroid: Vec2;
}

/** `closest.second` is on the part. */
export interface Nearest {
  body: Body;
  part: Part;
  closest: Closest;
}

/** @internal */
export function queryFilter(
  world: World,
  { sensors, ignore, part, callback, ...filter }: QueryFilter = {},
): abi.QueryFilter {
  if (callback && !part) refuse('part', 'the part to give to the filter callback', part);
  return merge(core.queryFilterDefaults(), {
    filter,
    sensors,
    callback,
    ignore: ignore && idIn(world, ignore, Body),
    part: part && idIn(world, part, Part),
  });
}

/** @internal A result, with objects in place of its ids. */
export function found<T extends { body: abi.Body; part: abi.Part }>(
  world: World,
  result: T,
): Omit<T, 'body' | 'part'> & { body: Body; part: Part } {
  return { ...result, body: world.bodyRoster.get(result.body), part: world.partRoster.get(result.part) };
}
