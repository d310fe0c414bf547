import { collect, merge, put, putAll, refuse } from './codec.js';
import { core, quickGetter } from './core.js';
import { cutReport, cutWith, type Cut, type CutOptions, type CutReport, type ShatterOptions } from './cut.js';
import { touchOf, type Touch } from './events.js';
import { fullPose, type Bounds, type Pose, type Vec2 } from './geometry.js';
import { live } from './live.js';
import { data, scope } from './heap.js';
import type { Joint } from './joint.js';
import { Member } from './member.js';
import type { Part, PartOptions, SurfaceOptions } from './part.js';
import { Shape, shapeAddress } from './shape.js';

/** A kinematic body keeps the velocity it is given, whatever is in the way. A static one does not move. */
export type BodyType = 'dynamic' | 'kinematic' | 'static';

export interface BodyOptions extends SurfaceOptions {
  /** Default `dynamic`. */
  type?: BodyType;
  /** The first part, at the body's origin. The surface options are this part's. */
  shape?: Shape;
  /** Of the body's origin. */
  position?: Vec2;
  angle?: number;
  /** Of the centre of mass. */
  velocity?: Vec2;
  /** Radians a second. */
  spin?: number;
  /** The rate a second at which velocity decays. Default 0. */
  linearDamping?: number;
  angularDamping?: number;
  /** Default 1. */
  gravityScale?: number;
  lockRotation?: boolean;
  /** Keep the centre of mass from moving along an axis of the world. */
  lockX?: boolean;
  lockY?: boolean;
  /** Starts asleep, unless it is pushed before the next step. */
  asleep?: boolean;
  /** Default true. */
  enabled?: boolean;
  /** Default true. */
  canSleep?: boolean;
  userData?: unknown;
}

export interface Mass {
  mass: number;
  /** In the body's coordinates. */
  centre: Vec2;
  /** About the centre. */
  inertia: number;
}

// A renderer reads this for every body in every frame.
const readPose = quickGetter(core.bodyPose);

/** A rigid body. Vectors are in world coordinates. Setting or pushing a body wakes it. */
export class Body extends Member {
  get exists(): boolean {
    return this.world.exists && core.bodyExists(this.world.address, this.id);
  }
  /** Destroys its parts and joints too. */
  destroy(): void {
    if (this.exists) core.bodyDestroy(this.world.address, this.id);
  }

  #read(): number {
    return readPose(this.world.address, this.id);
  }

  #position(): Vec2 {
    const at = this.#read();
    return { x: data().getFloat64(at, true), y: data().getFloat64(at + 8, true) };
  }

  /** Of its origin. Assigning teleports, and bodies that then overlap ease apart. */
  get pose(): Pose {
    return live(this, 'pose', { position: this.#position(), angle: this.angle });
  }
  set pose(value: Readonly<Pose>) {
    core.bodySetPose(this.world.address, this.id, value);
  }

  get position(): Vec2 {
    return live(this, 'position', this.#position());
  }
  set position(position: Readonly<Vec2>) {
    this.pose = { position, angle: this.angle };
  }

  /** It counts whole turns. */
  get angle(): number {
    const at = this.#read();
    return data().getFloat64(at + 16, true);
  }
  set angle(angle: number) {
    this.pose = { position: this.position, angle };
  }

  /** Of the centre of mass. */
  get velocity(): Vec2 {
    return live(this, 'velocity', core.bodyVelocity(this.world.address, this.id));
  }
  set velocity(value: Readonly<Vec2>) {
    core.bodySetVelocity(this.world.address, this.id, value);
  }

  /** Radians a second. */
  get spin(): number {
    return core.bodySpin(this.world.address, this.id);
  }
  set spin(value: number) {
    core.bodySetSpin(this.world.address, this.id, value);
  }

  get type(): BodyType {
    return core.bodyTypeOf(this.world.address, this.id);
  }
  set type(value: BodyType) {
    core.bodySetType(this.world.address, this.id, value);
  }

  get linearDamping(): number {
    return core.bodyLinearDamping(this.world.address, this.id);
  }
  set linearDamping(value: number) {
    core.bodySetLinearDamping(this.world.address, this.id, value);
  }

  get angularDamping(): number {
    return core.bodyAngularDamping(this.world.address, this.id);
  }
  set angularDamping(value: number) {
    core.bodySetAngularDamping(this.world.address, this.id, value);
  }

  get gravityScale(): number {
    return core.bodyGravityScale(this.world.address, this.id);
  }
  set gravityScale(value: number) {
    core.bodySetGravityScale(this.world.address, this.id, value);
  }

  get lockRotation(): boolean {
    return core.bodyRotationLocked(this.world.address, this.id);
  }
  set lockRotation(value: boolean) {
    core.bodySetRotationLocked(this.world.address, this.id, value);
  }

  get lockX(): boolean {
    return core.bodyXLocked(this.world.address, this.id);
  }
  set lockX(value: boolean) {
    core.bodySetXLocked(this.world.address, this.id, value);
  }
  get lockY(): boolean {
    return core.bodyYLocked(this.world.address, this.id);
  }
  set lockY(value: boolean) {
    core.bodySetYLocked(this.world.address, this.id, value);
  }

  /** Boxes in its own coordinates. After a cut, the pieces that touch one stay with the body. */
  get anchors(): readonly Bounds[] {
    return collect('Bounds', (boxes, capacity) => core.bodyAnchors(this.world.address, this.id, boxes, capacity));
  }
  set anchors(boxes: readonly Bounds[]) {
    if (!(boxes instanceof Array)) refuse('anchors', 'an array of boxes', boxes);
    scope(() => core.bodySetAnchors(this.world.address, this.id, putAll('Bounds', boxes, 'anchor'), boxes.length));
  }

  /** A disabled body keeps its state, but does not move. Nothing meets or finds it, and its joints hold nothing. */
  get enabled(): boolean {
    return core.bodyEnabled(this.world.address, this.id);
  }
  set enabled(value: boolean) {
    core.bodySetEnabled(this.world.address, this.id, value);
  }

  /** A body that cannot sleep keeps awake all that it touches or is joined to. */
  get canSleep(): boolean {
    return core.bodyCanSleep(this.world.address, this.id);
  }
  set canSleep(value: boolean) {
    core.bodySetCanSleep(this.world.address, this.id, value);
  }

  /** A mass, centre and inertia of its own, whatever is added or cut. With `null` they follow its parts. */
  get massOverride(): Mass | null {
    return live(
      this,
      'massOverride',
      core.bodyMassOverridden(this.world.address, this.id) ? core.bodyMass(this.world.address, this.id) : null,
    );
  }
  set massOverride(value: Readonly<Mass> | null) {
    scope(() => core.bodyOverrideMass(this.world.address, this.id, value === null ? 0 : put('Mass', value)));
  }

  /** Assigning scales the densities of its parts. */
  get mass(): number {
    return core.bodyMass(this.world.address, this.id).mass;
  }
  set mass(value: number) {
    core.bodySetMass(this.world.address, this.id, value);
  }

  /** About the centre of mass. */
  get inertia(): number {
    return core.bodyMass(this.world.address, this.id).inertia;
  }
  /** The centre of mass. */
  get centre(): Vec2 {
    return core.bodyCentre(this.world.address, this.id);
  }
  /** The same. */
  get center(): Vec2 {
    return this.centre;
  }
  get awake(): boolean {
    return core.bodyAwake(this.world.address, this.id);
  }
  wake(): void {
    core.bodyWake(this.world.address, this.id);
  }
  /** Stops a dynamic body, with all that it touches or is joined to, and puts them to sleep if they all may. */
  sleep(): void {
    core.bodySleep(this.world.address, this.id);
  }
  /** The box round its parts. */
  bounds(): Bounds {
    return core.bodyBounds(this.world.address, this.id);
  }
  /** The velocity of its material at a point. */
  velocityAt(point: Vec2): Vec2 {
    return core.bodyVelocityAt(this.world.address, this.id, point);
  }
  /** Sets the velocity and spin that reach `target` in `dt` seconds. It keeps them, so call this before each step. */
  moveTo(target: Partial<Pose>, dt = 1 / 60): void {
    core.bodyMoveTo(this.world.address, this.id, fullPose({ ...this.pose, ...target }), dt);
  }

  /** Pushes throughout the next step, at `point` or the centre of mass. */
  applyForce(force: Vec2, point?: Vec2): void {
    if (point) core.bodyApplyForceAt(this.world.address, this.id, force, point);
    else core.bodyApplyForce(this.world.address, this.id, force);
  }

  /** Pushes at once, at `point` or the centre of mass. */
  applyImpulse(impulse: Vec2, point?: Vec2): void {
    if (point) core.bodyApplyImpulseAt(this.world.address, this.id, impulse, point);
    else core.bodyApplyImpulse(this.world.address, this.id, impulse);
  }

  applyTorque(torque: number): void {
    core.bodyApplyTorque(this.world.address, this.id, torque);
  }
  applyAngularImpulse(impulse: number): void {
    core.bodyApplyAngularImpulse(this.world.address, this.id, impulse);
  }

  /** Adds a shape. The mass follows. */
  createPart({ shape, userData, ...options }: PartOptions): Part {
    const def = merge(core.partDefaults(), { ...options, shape: shapeAddress(shape) });
    const part = this.world.partRoster.get(
      scope(() => core.partCreate(this.world.address, this.id, put('PartDef', def))),
    );
    part.userData = userData;
    return part;
  }

  /** Takes away a shape, posed in the world. A body that is cut away altogether is left with no parts. */
  subtract(shape: Shape, pose?: Partial<Pose>, options?: CutOptions): Cut {
    return cutWith(this.world, options, (cut) =>
      core.bodySubtract(this.world.address, this.id, shapeAddress(shape), fullPose(pose), cut),
    );
  }

  /** Cuts along the segment between two points of the world. */
  slice(from: Vec2, to: Vec2, options?: CutOptions): Cut {
    return cutWith(this.world, options, (cut) => core.bodySlice(this.world.address, this.id, from, to, cut));
  }

  /** Cracks it into cells about a point of the world. Nothing is pushed: see `world.explode`. */
  shatter(point: Vec2, { radius = 0, pieces = 0, seed = 0, ...options }: ShatterOptions = {}): Cut {
    return cutWith(this.world, options, (cut) =>
      core.bodyShatter(this.world.address, this.id, put('Shatter', { point, radius, pieces, seed }), cut),
    );
  }

  /** Adds a shape, posed in the world. It joins a part that it overlaps, or else becomes one like the first. */
  add(shape: Shape, pose?: Partial<Pose>): CutReport {
    core.bodyAdd(this.world.address, this.id, shapeAddress(shape), fullPose(pose));
    return cutReport(this.world);
  }
  /** Divides a static body's large parts into tiles, which its first cut would otherwise do. */
  tile(): CutReport {
    core.bodyTile(this.world.address, this.id);
    return cutReport(this.world);
  }
  /** Makes one new shape of all its parts, in the body's coordinates. */
  toShape(): Shape {
    return Shape.make((place) => core.shapeFromBody(this.world.address, this.id, place));
  }

  /** Oldest first. */
  parts(): Part[] {
    return collect('Part', (parts, capacity) => core.bodyParts(this.world.address, this.id, parts, capacity)).map(
      (id) => this.world.partRoster.get(id),
    );
  }

  joints(): Joint[] {
    return collect('Joint', (joints, capacity) => core.bodyJoints(this.world.address, this.id, joints, capacity)).map(
      (id) => this.world.jointRoster.get(id),
    );
  }

  /** Where it touches others, once for each patch. This needs no `contactEvents`. */
  contacts(): Touch[] {
    return collect('Touch', (touches, capacity) =>
      core.bodyContacts(this.world.address, this.id, touches, capacity),
    ).map((touch) => touchOf(this.world, touch));
  }
}
