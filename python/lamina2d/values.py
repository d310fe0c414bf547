"""Plain values, and their ways to and from C. Any sequence of numbers will do in place of one."""

from __future__ import annotations

import difflib
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import ArgumentError, ffi, lib


class Numbers(Protocol):
    """A tuple, a list, a NumPy array or a pygame vector.

    A pose may be a Pose, ((x, y), angle), (x, y, angle), or (x, y) with no turn. Bounds are two corners. A transform is
    the six numbers of SVG's matrix(a b c d e f).
    """

    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...


class Vec2(NamedTuple):
    """A point or a vector. It adds and scales as one, and `abs` gives its length."""

    x: float
    y: float

    def __add__(self, other: Numbers) -> Vec2:
        x, y = vec2(other)
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Numbers) -> Vec2:
        return self + other

    def __sub__(self, other: Numbers) -> Vec2:
        x, y = vec2(other)
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Numbers) -> Vec2:
        return -self + other

    def __mul__(self, scale: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * scale, self.y * scale)

    def __rmul__(self, scale: float) -> Vec2:  # type: ignore[override]
        return self * scale

    def __truediv__(self, scale: float) -> Vec2:
        return Vec2(self.x / scale, self.y / scale)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __abs__(self) -> float:
        return math.hypot(self.x, self.y)


class Pose(NamedTuple):
    """Where a shape's own origin is, and how many radians it is turned about that."""

    position: Vec2
    angle: float = 0.0

    def to_world(self, point: Numbers) -> Vec2:
        return read_vec2(lib.lam_pose_to_world(pose(self), vec2(point)))

    def to_local(self, point: Numbers) -> Vec2:
        return read_vec2(lib.lam_pose_to_local(pose(self), vec2(point)))


class Bounds(NamedTuple):
    """A rectangle along the axes."""

    lower: Vec2
    upper: Vec2


class Fluid(NamedTuple):
    """What makes a sensor float the dynamic bodies that overlap it. A density of 0 is none."""

    density: float
    drag: float = lib.lam_part_defaults().fluid.drag
    current: Numbers = Vec2(0, 0)


class Motor(NamedTuple):
    """Radians or lengths a second, and the most torque or force. At speed 0 it is a brake."""

    speed: float
    strength: float


class Spring(NamedTuple):
    """0 hertz is off. A damping ratio of 0 swings for ever, and 1 just does not overshoot."""

    hertz: float
    damping_ratio: float = 0.0
    rest: float = 0.0


def direction(angle: float) -> Vec2:
    """(cos angle, sin angle), with the same bits on every platform."""
    return read_vec2(lib.lam_direction(angle))


def angle_of(vector: Numbers) -> float:
    """From -pi to pi, with the same bits on every platform."""
    return float(lib.lam_angle_of(vec2(vector)))


def _items(value: Any, counts: tuple[int, ...], form: str) -> tuple[Any, ...]:
    if not hasattr(value, "__len__") or isinstance(value, str | dict | set) or len(value) not in counts:
        raise TypeError(f"expected {form}, found {value!r}")
    return tuple(value)


def vec2(value: Numbers) -> tuple[Any, ...]:
    return _items(value, (2,), "(x, y)")


def pose(value: Numbers) -> tuple[Any, ...]:
    first, second, *rest = _items(value, (2, 3), "(x, y, angle)")
    if hasattr(first, "__len__") and not rest:
        return vec2(first), second
    return (first, second), rest[0] if rest else 0.0


def pair(value: Numbers, convert: Callable[[Any], object]) -> tuple[object, ...]:
    return tuple(map(convert, _items(value, (2,), "a pair")))


def bounds(value: Numbers) -> tuple[object, ...]:
    return tuple(map(vec2, _items(value, (2,), "two corners")))


def affine(value: Numbers) -> tuple[Any, ...]:
    numbers = _items(value, (6,), "(a, b, c, d, e, f)")
    return numbers[:2], numbers[2:4], numbers[4:]


def fluid(value: Numbers) -> tuple[Any, ...]:
    density, drag, current = Fluid(*_items(value, (1, 2, 3), "a Fluid"))
    return density, drag, vec2(current)


def motor(value: Numbers) -> tuple[Any, ...]:
    return _items(value, (2,), "a Motor")


def spring(value: Numbers) -> Spring:
    return Spring(*_items(value, (1, 2, 3), "a Spring"))


def limit(value: tuple[float, float] | None) -> tuple[Any, ...]:
    return (False, 0, 0) if value is None else (True, *_items(value, (2,), "(lower, upper)"))


def bits(value: int) -> int:
    """Takes `~DEBRIS` as C would."""
    number = operator.index(value)
    if not -(1 << 64) <= number < 1 << 64:
        raise ArgumentError(f"{number} has more than 64 bits")
    return number % (1 << 64)


def choice(words: Sequence[str], value: str) -> int:
    if value not in words:
        raise ArgumentError(f"expected one of {', '.join(words)}; found {value!r}")
    return words.index(value)


def refuse_keyword(key: str, known: Iterable[str]) -> NoReturn:
    near = difflib.get_close_matches(key, list(known), 1)
    raise TypeError(f"unexpected keyword argument {key!r}" + (f"; did you mean {near[0]!r}?" if near else ""))


def points(value: ArrayLike) -> NDArray[np.float64]:
    array = np.ascontiguousarray(value, dtype=np.float64)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ArgumentError(f"expected a row of x and y for each point, found an array of shape {array.shape}")
    return array


def copy_points(pointer: Any, count: int) -> NDArray[np.float64]:
    return np.frombuffer(ffi.buffer(pointer, 16 * count)).reshape(count, 2).copy()


def read_vec2(c: Any) -> Vec2:
    return Vec2(c.x, c.y)


def read_pose(c: Any) -> Pose:
    return Pose(read_vec2(c.position), c.angle)


def read_bounds(c: Any) -> Bounds:
    return Bounds(read_vec2(c.lower), read_vec2(c.upper))


def read_fluid(c: Any) -> Fluid:
    return Fluid(c.density, c.drag, read_vec2(c.current))


def read_limit(c: Any) -> tuple[float, float] | None:
    return (c.lower, c.upper) if c.enabled else None


def read_spring(c: Any) -> Spring:
    return Spring(c.hertz, c.damping_ratio, c.rest)
