export { Body, type BodyOptions, type BodyType, type Mass } from './body.js';
export type { FilterCallback, PreSolveCallback, Surface } from './callbacks.js';
export type { Character, CharacterOptions, Ground } from './character.js';
export type { Cut, CutOptions, CutReport, ShatterOptions, WorldCutOptions } from './cut.js';
export type { DrawKind, DrawOptions } from './draw.js';
export { LaminaError, type ErrorCode } from './error.js';
export type {
  BodyEvents,
  BreakEvent,
  ContactEvent,
  ContactEvents,
  JointEvents,
  SensorEvents,
  SensorOverlap,
  Touch,
} from './events.js';
export { angleOf, direction, toLocal, toWorld, type Bounds, type Matrix, type Pose, type Vec2 } from './geometry.js';
export { memorySize } from './heap.js';
export { init, type InitOptions, type WasmSource } from './init.js';
export {
  Joint,
  type JointChanges,
  type JointOptions,
  type JointReading,
  type JointSettings,
  type JointType,
  type Limit,
  type Motor,
  type Spring,
} from './joint.js';
export {
  Part,
  type Filter,
  type FilterOptions,
  type Fluid,
  type Material,
  type PartOptions,
  type SurfaceOptions,
} from './part.js';
export type { Hit, Nearest, QueryFilter, Share } from './query.js';
export { loadScene } from './scene/load.js';
export { saveScene } from './scene/save.js';
export { type Label, type Look, type Scene, advanceScene } from './scene/scene.js';
export { nest, type NestItem, type NestOptions, type Nesting } from './nest.js';
export { separate, type Item, type SeparateOptions, type Separation } from './separate.js';
export type { Mixing, WorldOptions } from './settings.js';
export {
  closest,
  overlap,
  Shape,
  type ArtOptions,
  type Closest,
  type Fill,
  type Mask,
  type MaskOptions,
  type Mesh,
  type Overlap,
  type PathOptions,
  type PolylineOptions,
  type Ring,
} from './shape.js';
export { Snapshot } from './snapshot.js';
export { World, type Stats } from './world.js';
