"""What holds the C objects: the bases of Shape and World, and of a world's members."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar, cast
from weakref import WeakValueDictionary

import lamina2d as api

from ._library import ArgumentError, BusyError, checked, exception_of, ffi, lib, owned

M = TypeVar("M", bound="Member")
# A member's class, slot and generation.
Key = tuple[type["Member"], int, int]


class ShapeHandle:
    __slots__ = ("__weakref__", "_pointer")
    _pointer: Any

    def __init__(self) -> None:
        raise TypeError("make a shape with Shape.box, Shape.polygon, Shape.from_mask or the like")

    @staticmethod
    def _own(pointer: Any) -> api.Shape:
        shape = object.__new__(api.Shape)
        shape._pointer = owned(pointer, lib.lam_shape_release)
        return shape

    @staticmethod
    def _share(pointer: Any) -> api.Shape:
        return ShapeHandle._own(lib.lam_shape_retain(pointer))

    @staticmethod
    def _build(function: Any, *arguments: object) -> api.Shape:
        place = ffi.new("lam_shape **")
        checked(function, *arguments, place)
        return ShapeHandle._own(place[0])

    @staticmethod
    def _pointer_of(shape: object) -> Any:
        if not isinstance(shape, ShapeHandle):
            raise TypeError(f"expected a Shape, found {shape!r}")
        return shape._pointer

    def _call(self, function: Any, *arguments: object) -> Any:
        return function(self._pointer, *arguments)

    def _make(self, function: Any, *arguments: object) -> api.Shape:
        return self._build(function, self._pointer, *arguments)

    def __eq__(self, other: object) -> bool:
        """Whether both are one shape, as two parts' may be."""
        return isinstance(other, ShapeHandle) and bool(self._pointer == other._pointer)

    def __hash__(self) -> int:
        return hash(self._pointer)


class WorldHandle:
    """A world refers to its members weakly, so that it is freed as soon as they and it are dropped."""

    __slots__ = ("__weakref__", "_asking", "_error", "_lock", "_members", "_pointer", "_raised", "_user_data")

    def __init__(self, pointer: Any) -> None:
        self._pointer = owned(pointer, lib.lam_world_destroy)
        self._error = lib.lam_world_error(pointer)
        # Every C call releases the GIL, so threads that share a world take turns by this.
        self._lock = threading.RLock()
        self._members: WeakValueDictionary[Key, Member] = WeakValueDictionary()
        self._user_data: dict[Key, Any] = {}
        self._asking = 0
        self._raised: BaseException | None = None

    @property
    def _world(self) -> api.World:
        return cast("api.World", self)

    def _call(self, function: Any, *arguments: object) -> Any:
        with self._lock:
            result = function(self._pointer, *arguments)
            if self._error.status or self._raised is not None:
                raise self._take_failure()
            return result

    def _take_failure(self) -> BaseException:
        failure = exception_of(self._error) if self._raised is None else self._raised
        lib.lam_world_clear_error(self._pointer)
        self._raised = None
        return failure

    def _change(self, function: Any, *arguments: object) -> Any:
        with self._lock:
            if self._asking:
                raise BusyError("a callback may read the world, but not change it")
            return self._call(function, *arguments)

    def _collect(self, function: Any, kind: str, *arguments: object) -> list[Any]:
        capacity = 16
        while True:
            items = ffi.new(f"{kind}[]", capacity)
            count = self._call(function, *arguments, items, capacity)
            if count <= capacity:
                return [ffi.new(f"{kind} *", items[i])[0] for i in range(count)]
            capacity = count

    def _ask(self, callback: Callable[[], bool]) -> bool:
        """An exception cannot pass through C, so it waits for the call to end."""
        if self._raised is not None:
            return True
        self._asking += 1
        try:
            return callback()
        except BaseException as error:
            self._raised = error
            return True
        finally:
            self._asking -= 1

    def _member(self, kind: type[M], c: Any) -> M:
        return self._find(kind, c.index, c.generation)

    def _find(self, kind: type[M], index: int, generation: int) -> M:
        key = (kind, index, generation)
        with self._lock:
            member = self._members.get(key)
            if member is None:
                member = self._members[key] = kind(self._world, key)
        return cast("M", member)

    def _id_of(self, kind: type[Member], member: object) -> Any:
        if not isinstance(member, kind):
            raise TypeError(f"expected a {kind.__name__}, found {member!r}")
        if member._world is not self:
            raise ArgumentError(f"{member!r} is of another world")
        return member._id


class Member:
    """A body, part or joint. A world gives the same object for one each time, so compare them with `is`."""

    __slots__ = ("__weakref__", "_id", "_key", "_world")
    _type: ClassVar[str]

    def __init__(self, world: api.World, key: Key) -> None:
        self._world = world
        self._key = key
        self._id = ffi.new(self._type, key[1:])[0]

    @property
    def world(self) -> api.World:
        return self._world

    @property
    def user_data(self) -> Any:
        """Yours to use. Snapshots and pickles keep it."""
        return self._world._user_data.get(self._key)

    @user_data.setter
    def user_data(self, value: Any) -> None:
        self._world._user_data[self._key] = value

    def _call(self, function: Any, *arguments: object) -> Any:
        return self._world._call(function, self._id, *arguments)

    def _change(self, function: Any, *arguments: object) -> Any:
        return self._world._change(function, self._id, *arguments)

    def _collect(self, function: Any, kind: str, *arguments: object) -> list[Any]:
        return self._world._collect(function, kind, self._id, *arguments)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._key[1]}.{self._key[2]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return WorldHandle._find, (self._world, *self._key)
