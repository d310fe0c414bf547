"""Shapes: regions of the plane with any outline."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import lamina2d as api

from . import values
from ._generated import LAM_FILL, LAM_TRACING, Fill, ShapeCalls, Tracing
from ._library import ArgumentError, checked, ffi, lib
from .values import Bounds, Numbers

ORIGIN = (0.0, 0.0, 0.0)


def _opacity(image: ArrayLike) -> NDArray[np.uint8]:
    array = np.asarray(image)
    if array.ndim == 3 and array.shape[2] in (2, 4):
        array = array[:, :, -1]
    if array.ndim != 2:
        raise ArgumentError(f"expected rows of alpha or of RGBA, found an array of shape {array.shape}")
    most = 255 if array.dtype.kind in "iu" else 1
    if not ((array >= 0) & (array <= most)).all():
        raise ArgumentError(f"alpha of type {array.dtype} must be from 0 to {most}")
    return np.ascontiguousarray(array if most == 255 else np.rint(array * 255.0), dtype=np.uint8)


def _load(saved: bytes) -> Shape:
    return api.World.from_bytes(saved).bodies()[0].parts()[0].shape


class Shape(ShapeCalls):
    """It is immutable, and keeps the origin that it was given. Bodies, worlds and threads may share it."""

    __slots__ = ()

    @classmethod
    def circle(cls, radius: float) -> Shape:
        """An exact circle. It is centred on the origin, as are the other primitives."""
        return cls._build(lib.lam_shape_circle, radius)

    @classmethod
    def box(cls, width: float, height: float) -> Shape:
        return cls._build(lib.lam_shape_box, width, height)

    @classmethod
    def rounded_box(cls, width: float, height: float, radius: float) -> Shape:
        return cls._build(lib.lam_shape_rounded_box, width, height, radius)

    @classmethod
    def capsule(cls, width: float, height: float) -> Shape:
        return cls._build(lib.lam_shape_capsule, width, height)

    @classmethod
    def ellipse(cls, width: float, height: float) -> Shape:
        return cls._build(lib.lam_shape_ellipse, width, height)

    @classmethod
    def polygon(cls, points: ArrayLike) -> Shape:
        """One ring, which may be concave or cross itself."""
        array = values.points(points)
        return cls._build(lib.lam_shape_polygon, ffi.from_buffer("lam_vec2[]", array), len(array))

    @classmethod
    def from_rings(cls, rings: Iterable[ArrayLike], *, fill: Fill = "even_odd") -> Shape:
        """Closed outlines, in any direction and order."""
        arrays = [values.points(ring) for ring in rings]
        points = ffi.from_buffer("lam_vec2[]", np.concatenate([np.empty((0, 2)), *arrays]))
        sizes = ffi.new("int[]", [len(array) for array in arrays])
        c = ffi.new("lam_rings *", (points, sizes, len(arrays), values.choice(LAM_FILL, fill)))
        return cls._build(lib.lam_shape_from_rings, c)

    @classmethod
    def from_polyline(
        cls, points: ArrayLike, *, thickness: float = 0, depth: Numbers = (0, 0), closed: bool = False
    ) -> Shape:
        """A pipe of a `thickness`, or a band of ground that is the line swept along `depth`."""
        line = ffi.from_buffer("lam_vec2[]", values.points(points))
        c = ffi.new("lam_polyline *", (line, len(line), bool(closed), thickness, values.vec2(depth)))
        return cls._build(lib.lam_shape_from_polyline, c)

    @classmethod
    def from_path(
        cls,
        path: str,
        *,
        fill: Fill = "nonzero",
        transform: Numbers = (1, 0, 0, 1, 0, 0),
        tolerance: float = 0,
        y_down: bool = False,
    ) -> Shape:
        """The `d` attribute of an SVG path. Without `y_down`, the point (x, y) becomes (x, -y)."""
        if "\0" in path:
            raise ArgumentError("the path holds a zero character")
        text, matrix = ffi.new("char[]", path.encode()), ffi.new("lam_affine *", values.affine(transform))
        c = ffi.new("lam_path_data *", (text, values.choice(LAM_FILL, fill), matrix, tolerance))
        c.y_down = bool(y_down)
        return cls._build(lib.lam_shape_from_path, c)

    @classmethod
    def from_mask(
        cls,
        image: ArrayLike,
        *,
        threshold: int = 128,
        tracing: Tracing = "smooth",
        speck_area: float = 0,
        tolerance: float = 0,
        y_down: bool = False,
    ) -> Shape:
        """Traces rows of alpha or of RGBA, top row first: integers up to 255, floats up to 1, or booleans.

        The shape is in pixels, from the bottom left corner, or with `y_down` the top left.
        """
        array = _opacity(image)
        alpha = ffi.from_buffer("uint8_t[]", array)
        height, width = array.shape
        way = values.choice(LAM_TRACING, tracing)
        c = ffi.new("lam_mask *", (alpha, width, height, 0, 0, threshold, way, speck_area, tolerance))
        c.y_down = bool(y_down)
        return cls._build(lib.lam_shape_from_mask, c)

    @classmethod
    def from_tiles(cls, tiles: ArrayLike, *, size: Numbers = (1, 1), y_down: bool = False) -> Shape:
        """Rows of tiles, top row first, of which those above 0 are solid. The origin is as a mask's."""
        array = np.ascontiguousarray(np.asarray(tiles) > 0, dtype=np.uint8)
        if array.ndim != 2:
            raise ArgumentError(f"expected rows of tiles, found an array of shape {array.shape}")
        solid = ffi.from_buffer("uint8_t[]", array)
        c = ffi.new("lam_tiles *", (solid, array.shape[1], array.shape[0], *values.vec2(size)))
        c.y_down = bool(y_down)
        return cls._build(lib.lam_shape_from_tiles, c)

    def _combine(self, function: Any, other: Shape, pose: Numbers) -> Shape:
        return self._make(function, values.pose(ORIGIN), self._pointer_of(other), values.pose(pose))

    def union(self, other: Shape, pose: Numbers = ORIGIN) -> Shape:
        """`pose` places the other shape in this one's coordinates, here and below."""
        return self._combine(lib.lam_shape_union, other, pose)

    def difference(self, other: Shape, pose: Numbers = ORIGIN) -> Shape:
        return self._combine(lib.lam_shape_difference, other, pose)

    def intersection(self, other: Shape, pose: Numbers = ORIGIN) -> Shape:
        return self._combine(lib.lam_shape_intersection, other, pose)

    def split(self) -> list[Shape]:
        """A shape for each separate piece, with its holes and where it was."""
        pieces = ffi.new("lam_shape *[]", self.piece_count)
        checked(lib.lam_shape_split, self._pointer, pieces, len(pieces))
        return [self._own(piece) for piece in pieces]

    def bounds(self, pose: Numbers = ORIGIN) -> Bounds:
        return values.read_bounds(self._call(lib.lam_shape_bounds, values.pose(pose)))

    def rings(self) -> list[NDArray[np.float64]]:
        """Rings that do not cross, with the material on their left. An exact circle gives a fine polygon."""
        c = self._call(lib.lam_shape_rings)
        ends = np.cumsum(ffi.unpack(c.sizes, c.count))
        return np.split(values.copy_points(c.points, int(ends[-1])), ends[:-1])

    def triangles(self) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
        """The points of `rings()` in one array, and three indices of them for each triangle."""
        corners = np.empty((self._call(lib.lam_shape_most_triangles), 3), np.int32)
        count = ffi.new("int *")
        checked(lib.lam_shape_triangulate, self._pointer, ffi.from_buffer("int[]", corners), len(corners), count)
        return np.concatenate(self.rings()), corners[: count[0]]

    def _holder(self) -> api.World:
        world = api.World()
        world.create_body(self)
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self._holder().to_bytes(),)

    def __repr__(self) -> str:
        return f"<Shape of area {self.area:g}>"

    def _repr_svg_(self) -> str:
        return self._holder().to_svg(pixels=240)
