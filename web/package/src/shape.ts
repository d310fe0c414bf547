import { get, getAll, merge, put, putAll, refuse, room } from './codec.js';
import { core } from './core.js';
import { LaminaError } from './error.js';
import type { Affine, PrimitiveType } from './generated/abi.js';
import { fullPose, type Bounds, type Matrix, type Pose, type Vec2 } from './geometry.js';
import { bytes, putBytes, putText, scope } from './heap.js';
import { usual } from './init.js';
import { Resource } from './resource.js';

export type Fill = 'evenodd' | 'nonzero';
/** Points, or their x and y in turn. */
export type Ring = readonly (Vec2 | readonly [x: number, y: number])[] | ArrayLike<number>;

export interface ArtOptions {
  /** Keeps the art's own coordinates, from its top left corner. Otherwise y is turned upward. Default as in `init`. */
  yDown?: boolean;
}

/** What makes a solid of a line: a thickness or a depth. */
export interface PolylineOptions {
  /** Half of it lies on each side. The ends and bends are round. */
  thickness?: number;
  /** The line is swept along this, so that it is the surface of a band of ground. */
  depth?: Vec2;
  /** Whether the last point leads back to the first. */
  closed?: boolean;
}

/** Triangles, as a GPU takes them. */
export interface Mesh {
  /** x and y of each point. */
  positions: Float32Array;
  /** Three points for each triangle. */
  indices: Uint32Array;
}

export interface PathOptions extends ArtOptions {
  /** Default `nonzero`, as in SVG. */
  fill?: Fill;
  /** Acts as SVG's `transform` attribute does. */
  transform?: Matrix;
  /** How far an edge may stray from its curve. Default 1e-4 of the shape's size. */
  tolerance?: number;
}

/** Pixels, top row first: one byte of alpha each, or four of RGBA, as in an `ImageData`. */
export interface Mask {
  data: ArrayLike<number>;
  width: number;
  height: number;
}

export interface MaskOptions extends ArtOptions {
  /** The least alpha that is solid, from 1 to 255. Default 128. */
  threshold?: number;
  /** Between the pixels' centres (default), or exactly along their edges. */
  tracing?: 'smooth' | 'pixels';
  /** Pieces and holes of fewer square pixels are removed. Default 0. */
  speckArea?: number;
  /** How far a smooth outline may be simplified, in pixels. The default follows its size. */
  tolerance?: number;
}

/** The region that two shapes share. All is zero if there is none. */
export interface Overlap {
  area: number;
  centroid: Vec2;
  /** The area's derivatives by x, y and angle of the first shape, then of the second, each about its centroid. */
  gradient: [number, number, number, number, number, number];
}

/** The closest points of two shapes. If they overlap, both are one point that is in both. */
export interface Closest {
  distance: number;
  first: Vec2;
  second: Vec2;
}

const affine = ([a, b, c, d, e, f]: Matrix): Affine => ({
  x: { x: a, y: b },
  y: { x: c, y: d },
  origin: { x: e, y: f },
});
const handles = new Map<number, WeakRef<Shape>>();

function release(address: number): void {
  if (!handles.get(address)?.deref()?.exists) handles.delete(address);
  core.shapeRelease(address);
}

function pointsOf(ring: Ring): Vec2[] {
  if (!(ring instanceof Object && 'length' in ring)) refuse('ring', 'an array of points', ring);
  const items = Array.from<unknown>(ring);
  if (typeof items[0] !== 'number')
    return items.map((point) =>
      Array.isArray(point) ? { x: point[0] as number, y: point[1] as number } : (point as Vec2),
    );
  if (items.length % 2) throw new LaminaError('argument', `${items.length} numbers are not pairs of x and y`);
  return Array.from({ length: items.length / 2 }, (_, i) => ({ x: items[2 * i], y: items[2 * i + 1] }) as Vec2);
}

/** @internal */
export function shapeAddress(shape: unknown): number {
  return shape instanceof Shape ? shape.address : refuse('shape', 'a Shape', shape);
}

/**
 * A region of the plane with any outline. It is immutable, and keeps the origin it was given. Bodies, worlds and
 * snapshots hold references of their own, so a shape may be destroyed while they use it.
 */
export class Shape extends Resource {
  private constructor(address: number) {
    super('shape', address, release);
    handles.set(address, new WeakRef(this));
  }

  /** @internal The handle of a shape that C holds. */
  static share(address: number): Shape {
    const known = handles.get(address)?.deref();
    return known?.exists ? known : new Shape(core.shapeRetain(address));
  }

  /** @internal Takes the shape that a call stores at `place`. */
  static make(call: (place: number) => unknown): Shape {
    return scope(() => {
      const place = room('u32');
      call(place);
      return new Shape(get('u32', place));
    });
  }

  static #primitive(type: PrimitiveType, width: number, height: number, radius: number): Shape {
    return Shape.make((place) => core.shapeFromPrimitive(put('Primitive', { type, width, height, radius }), place));
  }

  /** An exact circle. It is centred on the origin, as are the other primitives. */
  static circle(radius: number): Shape {
    return Shape.#primitive('circle', 0, 0, radius);
  }
  /** Widths and heights are over all. */
  static box(width: number, height: number): Shape {
    return Shape.#primitive('box', width, height, 0);
  }
  static roundedBox(width: number, height: number, radius: number): Shape {
    return Shape.#primitive('roundedBox', width, height, radius);
  }
  /** A box whose shorter sides are half circles. */
  static capsule(width: number, height: number): Shape {
    return Shape.#primitive('capsule', width, height, 0);
  }
  static ellipse(width: number, height: number): Shape {
    return Shape.#primitive('ellipse', width, height, 0);
  }
  /** One ring, which may be concave or cross itself. */
  static polygon(points: Ring): Shape {
    return Shape.fromRings([points]);
  }

  /** Closed outlines, in any direction and order. The default fill is `evenodd`. */
  static fromRings(rings: readonly Ring[], options?: { fill?: Fill }): Shape {
    const { fill } = merge<{ fill: Fill }>({ fill: 'evenodd' }, options);
    const lists = rings.map(pointsOf);
    return Shape.make((place) => {
      const points = putAll('Vec2', lists.flat(), 'point');
      const sizes = putAll(
        'i32',
        lists.map((ring) => ring.length),
        'ring.length',
      );
      core.shapeFromRings(put('Rings', { points, sizes, count: rings.length, fill }), place);
    });
  }

  /** A solid of a line, such as the surface of a terrain or the course of a pipe. */
  static fromPolyline(points: Ring, options: PolylineOptions): Shape {
    const settings = merge({ thickness: 0, depth: { x: 0, y: 0 }, closed: false }, options);
    const line = pointsOf(points);
    return Shape.make((place) =>
      core.shapeFromPolyline(
        put('Polyline', { ...settings, points: putAll('Vec2', line, 'point'), count: line.length }),
        place,
      ),
    );
  }

  /** The `d` attribute of an SVG path. With y up, the point (x, y) becomes (x, -y), so that it looks as it was drawn. */
  static fromPath(path: string, { transform, ...options }: PathOptions = {}): Shape {
    const settings = merge<Required<Omit<PathOptions, 'transform'>>>(
      { ...usual, fill: 'nonzero', tolerance: 0 },
      options,
    );
    return Shape.make((place) =>
      core.shapeFromPath(
        put('PathData', {
          ...settings,
          text: putText(path),
          transform: transform ? put('Affine', affine(transform)) : 0,
        }),
        place,
      ),
    );
  }

  /** Traces a picture's alpha. The shape is in pixels, with its origin at the top left corner, or with y up the bottom left. */
  static fromMask({ data, width, height }: Mask, options?: MaskOptions): Shape {
    const settings = merge<Required<MaskOptions>>(
      { ...usual, threshold: 0, tracing: 'smooth', speckArea: 0, tolerance: 0 },
      options,
    );
    const pixelStride = data.length / (width * height);
    if (pixelStride !== 1 && pixelStride !== 4)
      throw new LaminaError(
        'argument',
        `${data.length} bytes are neither the alpha nor the RGBA of ${width} by ${height} pixels`,
      );
    return Shape.make((place) =>
      core.shapeFromMask(
        put('Mask', { ...settings, alpha: putBytes(data) + pixelStride - 1, width, height, pixelStride, rowStride: 0 }),
        place,
      ),
    );
  }

  /** A grid, top row first, in which 0 and negative numbers are empty. The origin is as a mask's; tiles default to 1 by 1. */
  static fromTiles(
    tiles: ArrayLike<number>,
    columns: number,
    options?: ArtOptions & { tileWidth?: number; tileHeight?: number },
  ): Shape {
    const settings = merge({ ...usual, tileWidth: 1, tileHeight: 1 }, options);
    if (typeof tiles[0] === 'object') refuse('tiles', 'one row after another, as `rows.flat()` gives', tiles);
    if (tiles.length % columns !== 0)
      throw new LaminaError('argument', `${tiles.length} tiles do not fill rows of ${columns}`);
    const solid = Uint8Array.from(tiles, (tile) => (tile && !(tile < 0) ? 1 : 0));
    return Shape.make((place) =>
      core.shapeFromTiles(
        put('Tiles', { ...settings, solid: putBytes(solid), columns, rows: tiles.length / columns }),
        place,
      ),
    );
  }

  /** What is in either. `pose` places the other shape in this one's coordinates, here and below. */
  union(other: Shape, pose?: Partial<Pose>): Shape {
    return Shape.make((place) => core.shapeUnion(this.address, fullPose(), shapeAddress(other), fullPose(pose), place));
  }

  /** What is in this shape and not in the other. Like the rest, it throws `empty` if nothing is left. */
  difference(other: Shape, pose?: Partial<Pose>): Shape {
    return Shape.make((place) =>
      core.shapeDifference(this.address, fullPose(), shapeAddress(other), fullPose(pose), place),
    );
  }

  /** What is in both. */
  intersection(other: Shape, pose?: Partial<Pose>): Shape {
    return Shape.make((place) =>
      core.shapeIntersection(this.address, fullPose(), shapeAddress(other), fullPose(pose), place),
    );
  }

  /** A copy grown by a distance, or shrunk by a negative one. */
  offset(distance: number): Shape {
    return Shape.make((place) => core.shapeOffset(this.address, distance, place));
  }
  /** A scaled, mirrored, turned, sheared or moved copy. */
  transform(matrix: Matrix): Shape {
    return Shape.make((place) => core.shapeTransform(this.address, affine(matrix), place));
  }

  /** A new shape for each separate piece, with its holes and where it was. */
  split(): Shape[] {
    return scope(() => {
      const count = this.pieceCount;
      const pieces = room('u32', count);
      core.shapeSplit(this.address, pieces, count);
      return getAll('u32', pieces, count).map((address) => new Shape(address));
    });
  }

  get area(): number {
    return core.shapeArea(this.address);
  }
  get centroid(): Vec2 {
    return core.shapeCentroid(this.address);
  }
  /** About the centroid, at density 1. */
  get inertia(): number {
    return core.shapeInertia(this.address);
  }
  /** That of an exact circle, and 0 for any other shape. */
  get circleRadius(): number {
    return core.shapeCircleRadius(this.address);
  }
  get pieceCount(): number {
    return core.shapePieceCount(this.address);
  }
  get holeCount(): number {
    return core.shapeHoleCount(this.address);
  }
  bounds(pose?: Partial<Pose>): Bounds {
    return core.shapeBounds(this.address, fullPose(pose));
  }

  /** A copy of the outline: rings that do not cross, with the material on their left. A circle gives a fine polygon. */
  rings(): Vec2[][] {
    const { points, sizes, count } = core.shapeRings(this.address);
    const lengths = getAll('i32', sizes, count);
    const all = getAll(
      'Vec2',
      points,
      lengths.reduce((sum, length) => sum + length, 0),
    );
    let next = 0;
    return lengths.map((length) => all.slice(next, (next += length)));
  }

  /** Triangles that cover it exactly, holes apart. Their points are those of `rings()`, in order. */
  triangles(): Mesh {
    return scope(() => {
      const { points, sizes, count } = core.shapeRings(this.address);
      const total = getAll('i32', sizes, count).reduce((sum, length) => sum + length, 0);
      const capacity = core.shapeMostTriangles(this.address);
      const [corners, made] = [room('i32', 3 * capacity), room('i32')];
      core.shapeTriangulate(this.address, corners, capacity, made);
      return {
        positions: new Float32Array(new Float64Array(bytes().buffer, points, 2 * total)),
        indices: new Uint32Array(bytes().buffer, corners, 3 * get('i32', made)).slice(),
      };
    });
  }
}

/** How much two shapes overlap, and how that changes as they move. */
export function overlap(first: Shape, firstPose: Partial<Pose>, second: Shape, secondPose: Partial<Pose>): Overlap {
  return scope(() => {
    const result = room('Overlap');
    core.shapeOverlap(shapeAddress(first), fullPose(firstPose), shapeAddress(second), fullPose(secondPose), result);
    return get('Overlap', result);
  });
}

/** How far apart two shapes are, and where. */
export function closest(first: Shape, firstPose: Partial<Pose>, second: Shape, secondPose: Partial<Pose>): Closest {
  return scope(() => {
    const result = room('Closest');
    core.shapeClosest(shapeAddress(first), fullPose(firstPose), shapeAddress(second), fullPose(secondPose), result);
    return get('Closest', result);
  });
}

/** Keeps shapes alive through work whose callback might destroy them. Addresses of 0 are passed over. */
export function holding<T>(addresses: number[], work: () => T): T {
  const held = addresses.filter(Boolean).map((shape) => core.shapeRetain(shape));
  try {
    return work();
  } finally {
    for (const shape of held) core.shapeRelease(shape);
  }
}
