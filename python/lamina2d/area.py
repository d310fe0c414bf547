"""The area method itself. None of this needs a world."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import values
from ._generated import Closest, Overlap, read_closest, read_overlap
from ._library import ArgumentError, checked, ffi, lib
from .shape import Shape
from .values import Numbers


def _measure(function: Any, kind: str, *posed: tuple[Shape, Numbers]) -> Any:
    found = ffi.new(kind)
    checked(function, *(c for shape, pose in posed for c in (Shape._pointer_of(shape), values.pose(pose))), found)
    return found


def overlap(first: Shape, first_pose: Numbers, second: Shape, second_pose: Numbers) -> Overlap:
    """The area that two shapes share, and its gradient by x, y and angle of each, turning about its centroid."""
    found = _measure(lib.lam_shape_overlap, "lam_overlap *", (first, first_pose), (second, second_pose))
    return read_overlap(None, found)


def closest(first: Shape, first_pose: Numbers, second: Shape, second_pose: Numbers) -> Closest:
    found = _measure(lib.lam_shape_closest, "lam_closest *", (first, first_pose), (second, second_pose))
    return read_closest(None, found)


def _respond(function: Any, number: float, *given: ArrayLike) -> NDArray[np.float64]:
    arrays = [np.array(array, dtype=np.float64) for array in given]
    if any(array.shape != (arrays[0].size,) for array in arrays):
        raise ArgumentError("expected arrays with one number for each coordinate")
    gradient, inverse_mass, result = (ffi.from_buffer("double[]", array) for array in arrays)
    checked(function, len(gradient), gradient, inverse_mass, number, result)
    return arrays[2]


def correction(gradient: ArrayLike, inverse_mass: ArrayLike, area: float) -> NDArray[np.float64]:
    """The change of coordinates that takes `area` away to first order, with the least action."""
    return _respond(lib.lam_correction, area, gradient, inverse_mass, gradient)


def bounce(
    gradient: ArrayLike, inverse_mass: ArrayLike, restitution: float, velocity: ArrayLike
) -> NDArray[np.float64]:
    """The velocity at which a growing area shrinks at `restitution` times that rate."""
    return _respond(lib.lam_bounce, restitution, gradient, inverse_mass, velocity)
