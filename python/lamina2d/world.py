"""Worlds, which hold bodies and move them through time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _generated as generated
from . import callbacks, drawing, values
from ._generated import (
    BodyOptions,
    CutOptions,
    DrawOptions,
    JointOptions,
    JointType,
    Nearest,
    QueryFilterOptions,
    WorldCalls,
    WorldOptions,
)
from ._handles import Key, M
from ._library import checked, ffi, lib, owned
from .callbacks import FilterCallback, PreSolveCallback
from .members import Body, Cut, Joint, cut, fill_joint
from .shape import ORIGIN, Shape
from .values import Numbers

if TYPE_CHECKING:
    from typing_extensions import Unpack

LEAST_SWEEP = 64


class Snapshot:
    """A state of a world, in memory, for rollback."""

    __slots__ = ("_pointer", "_user_data")

    def __init__(self) -> None:
        self._pointer = owned(lib.lam_snapshot_create(ffi.NULL), lib.lam_snapshot_destroy)
        self._user_data: dict[Key, Any] = {}


class World(WorldCalls):
    """It can be pickled and copied, and then goes on with the same bits."""

    __slots__ = ("_filter", "_gone", "_pre_solve", "_sweep_at")

    def __init__(self, **options: Unpack[WorldOptions]) -> None:
        c = generated.fill_world(None, lib.lam_world_defaults(), options)
        checked(lib.lam_world_def_check, c)
        super().__init__(lib.lam_world_create(c))
        # Each callback, and the C function that leads to it.
        self._filter: tuple[FilterCallback | None, Any] = (None, ffi.NULL)
        self._pre_solve: tuple[PreSolveCallback | None, Any] = (None, ffi.NULL)
        self._gone: set[Key] = set()
        self._sweep_at = LEAST_SWEEP
        if "gravity" in options:  # With y down, C turns over one that equals its default.
            self.gravity = options["gravity"]

    def update(self, **options: Unpack[WorldOptions]) -> None:
        """Changes any of the settings that the world was made with."""
        c = generated.fill_world(None, self._call(lib.lam_world_settings), options)
        self._change(lib.lam_world_set_settings, c)

    def settings(self) -> WorldOptions:
        c = self._call(lib.lam_world_settings)
        found = {key: getattr(c, key) for key in WorldOptions.__annotations__}
        found.update({key: generated.LAM_MIXING[found[key]] for key in ("friction_mixing", "restitution_mixing")})
        return cast("WorldOptions", found | {"gravity": self.gravity})

    def step(self, dt: float = 1 / 60) -> None:
        """Advances by `dt` seconds, and clears the forces that were applied. Other threads run meanwhile."""
        if len(self._user_data) >= self._sweep_at:
            self._sweep()
        self._change(lib.lam_world_step, dt)

    def _sweep(self) -> None:
        """Forgets the user data of what was gone last time too, since events may still name the rest."""
        with self._lock:
            gone = {key for key in list(self._user_data) if not cast("Body", self._find(*key)).exists}
            for key in gone & self._gone:
                del self._user_data[key]
            self._gone = gone - self._gone
            self._sweep_at = 2 * len(self._user_data) - len(self._gone) + LEAST_SWEEP

    def _adopt(self, kind: type[M], c: Any, user_data: Any) -> M:
        member = self._member(kind, c)
        if user_data is not None:
            member.user_data = user_data
        return member

    def create_body(self, shape: Shape | None = None, *, user_data: Any = None, **options: Unpack[BodyOptions]) -> Body:
        """The shape is its first part, at its origin, and takes the options for material and filter."""
        c = generated.fill_body(self, lib.lam_body_defaults(), options)
        c.shape = ffi.NULL if shape is None else Shape._pointer_of(shape)
        return self._adopt(Body, self._change(lib.lam_body_create, c), user_data)

    def create_joint(
        self,
        type: JointType,
        first: Body | None,
        second: Body,
        *,
        user_data: Any = None,
        **options: Unpack[JointOptions],
    ) -> Joint:
        """None is the fixed world. Anchors are points of the world, and default to the bodies' centres."""
        c = fill_joint(self, lib.lam_joint_defaults(values.choice(generated.LAM_JOINT_TYPE, type)), options)
        c.bodies = [(0, 0) if first is None else self._id_of(Body, first), self._id_of(Body, second)]
        c.local = "frames" in options
        if c.local and ("anchor" in options or "second_anchor" in options):
            raise TypeError("give frames or anchors, not both")
        if "anchor" not in options and not c.local:
            holder = first if type in ("distance", "gear", "rack") else second
            if holder is None:
                raise TypeError(f"a {type} joint to the fixed world needs an anchor")
            c.anchor = holder.centre
        if "second_anchor" not in options:
            c.second_anchor = second.centre
        return self._adopt(Joint, self._change(lib.lam_joint_create, c), user_data)

    def poses(self) -> NDArray[np.float64]:
        """A row of x, y and angle for each body, in the order of `bodies()`."""
        with self._lock:
            poses = np.empty((self._call(lib.lam_world_poses, ffi.NULL, ffi.NULL, 0), 3))
            self._call(lib.lam_world_poses, ffi.NULL, ffi.from_buffer("lam_pose[]", poses), len(poses))
        return poses

    def moved_poses(self) -> tuple[list[Body], NDArray[np.float64]]:
        """The bodies that were awake in the last step, and a row for each."""
        with self._lock:
            room = self._call(lib.lam_world_moved_poses, ffi.NULL, ffi.NULL, 0)
            ids, poses = ffi.new("lam_body[]", room), np.empty((room, 3))
            self._call(lib.lam_world_moved_poses, ids, ffi.from_buffer("lam_pose[]", poses), room)
        return [self._member(Body, c) for c in ids], poses

    def explode(self, centre: Numbers, radius: float, impulse: float, mask: int = ~0) -> None:
        """Pushes parts away, by `impulse` for each length of the width that they show, fading out at `radius`."""
        self._change(lib.lam_world_explode, values.vec2(centre), radius, impulse, values.bits(mask))

    def _query_filter(self, options: QueryFilterOptions | None) -> Any:
        return generated.fill_query_filter(self, lib.lam_query_filter_defaults(), options or {})

    def subtract(
        self,
        shape: Shape,
        pose: Numbers = ORIGIN,
        *,
        filter: QueryFilterOptions | None = None,
        **options: Unpack[CutOptions],
    ) -> Cut:
        """Takes a shape out of every part that a query with the keywords in `filter` would find."""
        tool = (Shape._pointer_of(shape), values.pose(pose))
        return cut(self, options, lib.lam_world_subtract, *tool, self._query_filter(filter))

    def slice(
        self, start: Numbers, end: Numbers, *, filter: QueryFilterOptions | None = None, **options: Unpack[CutOptions]
    ) -> Cut:
        return cut(self, options, lib.lam_world_slice, values.vec2(start), values.vec2(end), self._query_filter(filter))

    def query_nearest(
        self, shape: Shape | None, pose: Numbers, max_distance: float = np.inf, **options: Unpack[QueryFilterOptions]
    ) -> Nearest | None:
        """The nearest part to a shape, or with None to the pose's position."""
        probe, found = ffi.NULL if shape is None else Shape._pointer_of(shape), ffi.new("lam_nearest *")
        arguments = (probe, values.pose(pose), max_distance, self._query_filter(options), found)
        return generated.read_nearest(self, found) if self._call(lib.lam_world_query_nearest, *arguments) else None

    @property
    def filter_callback(self) -> FilterCallback | None:
        """Its answer stands while two parts stay near each other. If it raises, the step ends and then raises that."""
        return self._filter[0]

    @filter_callback.setter
    def filter_callback(self, callback: FilterCallback | None) -> None:
        hook = ffi.NULL if callback is None else callbacks.filter_hook(self, callback)
        with self._lock:
            self._change(lib.lam_world_set_filter_callback, hook, ffi.NULL)
            self._filter = (callback, hook)

    @property
    def pre_solve_callback(self) -> PreSolveCallback | None:
        """Asked in each step about touching parts, of which `touch.part` has `pre_solve` set."""
        return self._pre_solve[0]

    @pre_solve_callback.setter
    def pre_solve_callback(self, callback: PreSolveCallback | None) -> None:
        hook = ffi.NULL if callback is None else callbacks.pre_solve_hook(self, callback)
        with self._lock:
            self._change(lib.lam_world_set_pre_solve_callback, hook, ffi.NULL)
            self._pre_solve = (callback, hook)

    def snapshot(self) -> Snapshot:
        snapshot = Snapshot()
        self._call(lib.lam_world_snapshot, snapshot._pointer)
        snapshot._user_data = dict(self._user_data)
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """The bodies, parts and joints of that time work again. Drop those made since."""
        self._change(lib.lam_world_restore, snapshot._pointer)
        self._user_data, self._gone = dict(snapshot._user_data), set()

    def to_bytes(self) -> bytes:
        """A saved world, which C and JavaScript load too. It holds no user data."""
        with self._lock:
            room = ffi.new("char[]", self._call(lib.lam_world_save, ffi.NULL, 0))
            self._call(lib.lam_world_save, room, len(room))
        return bytes(ffi.buffer(room))

    @classmethod
    def from_bytes(cls, saved: bytes, *, threads: int = 1) -> World:
        world = cls(threads=threads)
        world._load(saved)
        return world

    def _load(self, saved: bytes) -> None:
        data = ffi.from_buffer(saved)
        self._change(lib.lam_world_load, data, len(data))

    def __reduce__(self) -> tuple[Any, ...]:
        own = (self._user_data, self.filter_callback, self.pre_solve_callback, getattr(self, "__dict__", {}))
        return _blank, (type(self), self.settings()["threads"]), (self.to_bytes(), *own)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # Setting a callback wakes bodies, so the load comes last.
        saved, user_data, self.filter_callback, self.pre_solve_callback, attributes = state
        self._user_data = dict(user_data)
        getattr(self, "__dict__", {}).update(attributes)
        self._load(saved)

    def figures(self, **options: Unpack[DrawOptions]) -> list[drawing.Figure]:
        """The world as rings and lines, for debug drawing."""
        return drawing.figures(self, options)

    def to_svg(self, *, pixels: int = 640, view: Numbers | None = None) -> str:
        """A picture of the bodies and joints, with `pixels` along its longer side. A notebook shows it unasked."""
        return drawing.to_svg(self, pixels, view)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _blank(kind: type[World], threads: int) -> World:
    world = object.__new__(kind)
    World.__init__(world, threads=threads)
    return world
