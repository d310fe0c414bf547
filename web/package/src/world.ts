import { Body, type BodyOptions } from './body.js';
import { Callbacks, type FilterCallback, type PreSolveCallback } from './callbacks.js';
import { moveCharacter, type Character, type CharacterOptions } from './character.js';
import { collect, get, getAll, merge, put, refuse, room } from './codec.js';
import { core } from './core.js';
import { cutWith, type Cut, type WorldCutOptions } from './cut.js';
import { draw, type DrawOptions } from './draw.js';
import * as events from './events.js';
import { fullPose, type Bounds, type Pose, type Vec2 } from './geometry.js';
import { live } from './live.js';
import { bytes, putBytes, scope, temporary } from './heap.js';
import { Joint, jointDef, type JointOptions } from './joint.js';
import { Roster } from './member.js';
import { Part } from './part.js';
import { found, queryFilter, type Hit, type Nearest, type QueryFilter, type Share } from './query.js';
import { Resource } from './resource.js';
import { changeSettings, createWorld, settingsOf, type WorldOptions } from './settings.js';
import { shapeAddress, type Shape } from './shape.js';
import { Snapshot } from './snapshot.js';

/** The last step, in figures. */
export interface Stats {
  bodies: number;
  awakeBodies: number;
  /** Pairs of shapes whose boxes overlap, one of them awake. */
  pairs: number;
  /** Overlap patches given to the solver. */
  patches: number;
  /** Searches for the overlap of a pair. */
  probes: number;
  /** Bodies deep inside another. */
  buried: number;
  /** Memory that the world holds, shapes apart. */
  bytes: number;
}

const free = (address: number) => {
  core.worldDestroy(address);
};

/** Holds bodies and moves them through time. Destroying it frees all that is in it. */
export class World extends Resource {
  /** @internal */
  readonly bodyRoster: Roster<Body> = new Roster(this, Body);
  /** @internal */
  readonly partRoster: Roster<Part> = new Roster(this, Part);
  /** @internal */
  readonly jointRoster: Roster<Joint> = new Roster(this, Joint);
  readonly #rosters = [this.bodyRoster, this.partRoster, this.jointRoster];
  readonly #callbacks: Callbacks = new Callbacks(this);

  constructor(options: WorldOptions = {}) {
    super('world', createWorld(options), free);
  }

  override destroy(): void {
    this.#callbacks.checkIdle();
    super.destroy();
  }

  /** Advances by `dt` seconds, and clears the forces that were applied. Use the same `dt` each time. */
  step(dt = 1 / 60): void {
    this.#callbacks.checkIdle();
    for (const roster of this.#rosters) roster.sweep();
    this.#callbacks.during(() => core.worldStep(this.address, dt));
  }

  /** Assigning changes the fields that are given. */
  get settings(): Required<WorldOptions> {
    return live(this, 'settings', settingsOf(this.address));
  }
  set settings(changes: WorldOptions) {
    changeSettings(this.address, changes);
  }

  get gravity(): Vec2 {
    return live(this, 'gravity', core.worldGravity(this.address));
  }
  set gravity(value: Readonly<Vec2>) {
    core.worldSetGravity(this.address, value);
  }

  /** Its answer stands while two parts stay near each other. If it throws, the step ends and then throws that. */
  get filterCallback(): FilterCallback | null {
    return this.#callbacks.filter;
  }
  set filterCallback(callback: FilterCallback | null) {
    this.#callbacks.setFilter(callback);
  }

  /** Asked in each step about touching parts, of which `touch.part` has `preSolve` set. */
  get preSolveCallback(): PreSolveCallback | null {
    return this.#callbacks.preSolve;
  }
  set preSolveCallback(callback: PreSolveCallback | null) {
    this.#callbacks.setPreSolve(callback);
  }

  stats(): Stats {
    const { bodies, awakeBodies, pairs, patches, probes, buried, bytes } = core.worldStats(this.address);
    return { bodies, awakeBodies, pairs, patches, probes, buried, bytes };
  }

  /** A digest of every pose and velocity, as 16 hex digits. Equal runs give equal hashes here and in C. */
  hash(): string {
    return core.worldHash(this.address).toString(16).padStart(16, '0');
  }

  createBody({ shape, userData, ...options }: BodyOptions = {}): Body {
    const def = merge(core.bodyDefaults(), { ...options, shape: shape && shapeAddress(shape) });
    const body = this.bodyRoster.get(scope(() => core.bodyCreate(this.address, put('BodyDef', def))));
    body.userData = userData;
    return body;
  }

  createJoint({ userData, ...options }: JointOptions): Joint {
    const def = jointDef(this, options);
    const joint = this.jointRoster.get(scope(() => core.jointCreate(this.address, put('JointDef', def))));
    joint.userData = userData;
    return joint;
  }

  /** Every body. The order changes only when bodies come or go. */
  bodies(): Body[] {
    return collect('Body', (bodies, capacity) => core.worldBodies(this.address, bodies, capacity)).map((id) =>
      this.bodyRoster.get(id),
    );
  }

  joints(): Joint[] {
    return collect('Joint', (joints, capacity) => core.worldJoints(this.address, joints, capacity)).map((id) =>
      this.jointRoster.get(id),
    );
  }

  /** x, y and angle of every body, in the order of `bodies()`. `reuse` is filled again if it fits exactly. */
  poses(reuse?: Float64Array): Float64Array {
    return scope(() => {
      const count = core.worldBodies(this.address, 0, 0);
      const address = room('Pose', count);
      core.worldPoses(this.address, 0, address, count);
      const poses = reuse?.length === 3 * count ? reuse : new Float64Array(3 * count);
      poses.set(new Float64Array(bytes().buffer, address, poses.length));
      return poses;
    });
  }

  /** The bodies that were awake in the last step, and x, y and angle of each. */
  movedPoses(): { bodies: Body[]; poses: Float64Array } {
    return scope(() => {
      const capacity = core.worldBodyEvents(this.address).movedCount;
      const [ids, address] = [room('Body', capacity), room('Pose', capacity)];
      const count = core.worldMovedPoses(this.address, ids, address, capacity);
      return {
        bodies: getAll('Body', ids, count).map((id) => this.bodyRoster.get(id)),
        poses: new Float64Array(bytes().buffer, address, 3 * count).slice(),
      };
    });
  }

  /** Takes a shape out of every part that passes the filter. Characters are spared. */
  subtract(shape: Shape, pose?: Partial<Pose>, { filter, ...options }: WorldCutOptions = {}): Cut {
    return cutWith(this, options, (cut) =>
      this.#callbacks.during(() =>
        core.worldSubtract(this.address, shapeAddress(shape), fullPose(pose), this.#filter(filter), cut),
      ),
    );
  }

  /** Cuts those parts along the segment between two points. */
  slice(from: Vec2, to: Vec2, { filter, ...options }: WorldCutOptions = {}): Cut {
    return cutWith(this, options, (cut) =>
      this.#callbacks.during(() => core.worldSlice(this.address, from, to, this.#filter(filter), cut)),
    );
  }

  /** Pushes parts away from `centre`, by `impulse` for each length of the width they show, fading out at `radius`. */
  explode(centre: Vec2, radius: number, impulse: number, mask: bigint | number = ~0n): void {
    core.worldExplode(this.address, centre, radius, impulse, mask as bigint);
  }

  /** Those of the last step, between parts of which one has `contactEvents` or `hitEvents` set. */
  contactEvents(): events.ContactEvents {
    return events.contactEvents(this);
  }
  sensorEvents(): events.SensorEvents {
    return events.sensorEvents(this);
  }
  bodyEvents(): events.BodyEvents {
    return events.bodyEvents(this);
  }
  jointEvents(): events.JointEvents {
    return events.jointEvents(this);
  }

  #filter(filter?: QueryFilter): number {
    return filter ? put('QueryFilter', queryFilter(this, filter)) : 0;
  }

  readonly #collect: typeof collect = (type, call) => this.#callbacks.during(() => collect(type, call));

  /** The parts whose material holds a point. */
  queryPoint(point: Vec2, filter?: QueryFilter): Part[] {
    return this.#collect('Part', (parts, capacity) =>
      core.worldQueryPoint(this.address, point, this.#filter(filter), parts, capacity),
    ).map((id) => this.partRoster.get(id));
  }

  /** The parts whose material overlaps or touches a box. */
  queryBox(box: Bounds, filter?: QueryFilter): Part[] {
    return this.#collect('Part', (parts, capacity) =>
      core.worldQueryBox(this.address, box, this.#filter(filter), parts, capacity),
    ).map((id) => this.partRoster.get(id));
  }

  /** The parts that share some area with a shape. */
  queryShape(shape: Shape, pose: Partial<Pose>, filter?: QueryFilter): Share[] {
    return this.#collect('Share', (shares, capacity) =>
      core.worldQueryShape(this.address, shapeAddress(shape), fullPose(pose), this.#filter(filter), shares, capacity),
    ).map((share) => found(this, share));
  }

  /** The nearest part to a shape, or to the point `pose.position` if `shape` is null. */
  queryNearest(shape: Shape | null, pose: Partial<Pose>, maxDistance = Infinity, filter?: QueryFilter): Nearest | null {
    return scope(() => {
      const nearest = room('Nearest');
      const any = this.#callbacks.during(() =>
        core.worldQueryNearest(
          this.address,
          shape ? shapeAddress(shape) : 0,
          fullPose(pose),
          maxDistance,
          this.#filter(filter),
          nearest,
        ),
      );
      return any ? found(this, get('Nearest', nearest)) : null;
    });
  }

  /** The first place where the ray to `origin + translation` goes into a part. It ignores one that it starts in. */
  castRay(origin: Vec2, translation: Vec2, filter?: QueryFilter): Hit | null {
    return this.#cast((hit) => core.worldCastRay(this.address, origin, translation, this.#filter(filter), hit));
  }

  /** Every such place, nearest first. */
  castRayAll(origin: Vec2, translation: Vec2, filter?: QueryFilter): Hit[] {
    return this.#collect('Hit', (hits, capacity) =>
      core.worldCastRayAll(this.address, origin, translation, this.#filter(filter), hits, capacity),
    ).map((hit) => found(this, hit));
  }

  /** The first part that a shape runs into as it moves without turning. One that it overlaps is hit at fraction 0. */
  castShape(shape: Shape, pose: Partial<Pose>, translation: Vec2, filter?: QueryFilter): Hit | null {
    return this.#cast((hit) =>
      core.worldCastShape(this.address, shapeAddress(shape), fullPose(pose), translation, this.#filter(filter), hit),
    );
  }

  #cast(call: (hit: number) => boolean): Hit | null {
    return scope(() => {
      const hit = room('Hit');
      return this.#callbacks.during(() => call(hit)) ? found(this, get('Hit', hit)) : null;
    });
  }

  /** Returns a character's state after it moves for `dt`, sliding and keeping to the ground. Call it after each step. */
  moveCharacter(character: Partial<Character>, options: CharacterOptions, dt = 1 / 60): Character {
    return this.#callbacks.during(() => moveCharacter(this, character, options, dt));
  }

  /** Gives the world to callbacks as polygons, circles and lines. */
  draw(options: DrawOptions): void {
    draw(this.address, options);
  }

  /** What has this `handle`, if it exists. */
  findBody(handle: number): Body | undefined {
    return this.bodyRoster.find(handle);
  }
  findPart(handle: number): Part | undefined {
    return this.partRoster.find(handle);
  }
  findJoint(handle: number): Joint | undefined {
    return this.jointRoster.find(handle);
  }

  /** A saved world, which goes on with the same bits here, in C or in Python. It holds no user data or callbacks. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return scope(() => {
      const size = core.worldSave(this.address, 0, 0);
      const address = temporary(size);
      core.worldSave(this.address, address, size);
      return bytes().slice(address, address + size);
    });
  }

  /** Replaces all that is in it with a saved world. Drop the old bodies, parts and joints. Set callbacks first. */
  load(saved: Uint8Array | ArrayBuffer): void {
    this.#callbacks.checkIdle();
    const data = saved instanceof ArrayBuffer ? new Uint8Array(saved) : saved;
    if (!(data instanceof Uint8Array)) refuse('saved', 'a Uint8Array or an ArrayBuffer', data);
    scope(() => core.worldLoad(this.address, putBytes(data), data.length));
    for (const roster of this.#rosters) roster.clear();
  }

  static fromBytes(saved: Uint8Array | ArrayBuffer): World {
    const world = new World();
    world.load(saved);
    return world;
  }

  /** Records the present state. Pass an old snapshot to use its memory again. */
  snapshot(snapshot = new Snapshot()): Snapshot {
    core.worldSnapshot(this.address, snapshot.address);
    snapshot.origin = { world: this, revivals: this.#rosters.map((roster) => roster.remember()) };
    return snapshot;
  }

  /** Goes back to a snapshot. The bodies, parts and joints of that time work again; drop those made since. */
  restore(snapshot: Snapshot): void {
    this.#callbacks.checkIdle();
    core.worldRestore(
      this.address,
      snapshot instanceof Snapshot ? snapshot.address : refuse('snapshot', 'a Snapshot', snapshot),
    );
    if (snapshot.origin?.world === this) for (const revive of snapshot.origin.revivals) revive();
    else for (const roster of this.#rosters) roster.clear();
  }
}
