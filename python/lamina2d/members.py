"""Bodies, their parts, and joints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _generated as generated
from . import values
from ._generated import BodyCalls, BreakEvent, CutOptions, JointCalls, JointOptions, Mass, PartCalls, PartOptions, Piece
from ._library import ffi, lib
from .shape import ORIGIN, Shape
from .values import Bounds, Motor, Numbers, Pose, Vec2

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .world import World

# Fixed once a joint is made.
PLACING = ("anchor", "second_anchor", "axis", "frames")


class Cut(NamedTuple):
    """What a cut did."""

    area: float  # That was lost.
    changed: list[Part]  # New, or with a new shape.
    removed: list[Part]
    pieces: list[Piece]
    broken: list[BreakEvent]
    emptied: list[Body]  # Left with no parts, for you to destroy.


def cut(target: Body | World, options: CutOptions, function: Any, *arguments: object) -> Cut:
    world = target._world
    c = generated.fill_cut(world, lib.lam_cut_defaults(), options)
    with world._lock:
        target._change(function, *arguments, c)
        return Cut(c.area, *world.cut_report())


def fill_joint(world: World, defaults: Any, options: JointOptions) -> Any:
    c = generated.fill_joint(world, defaults, options)
    c.separate_springs |= "angular_spring" in options
    return c


class Body(BodyCalls):
    """A rigid body. Vectors and points are in the world's coordinates. Setting or pushing it wakes it."""

    __slots__ = ()
    _type = "lam_body *"

    @property
    def position(self) -> Vec2:
        """Of its origin. Setting it teleports."""
        return self.pose.position

    @position.setter
    def position(self, position: Numbers) -> None:
        self.pose = (values.vec2(position), self.angle)

    @property
    def angle(self) -> float:
        return self.pose.angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self.pose = (self.position, angle)

    @property
    def center(self) -> Vec2:
        return self.centre

    @property
    def mass(self) -> float:
        """Setting it scales the densities of its parts."""
        return float(self._call(lib.lam_body_mass).mass)

    @mass.setter
    def mass(self, mass: float) -> None:
        self._change(lib.lam_body_set_mass, mass)

    @property
    def inertia(self) -> float:
        """About the centre of mass."""
        return float(self._call(lib.lam_body_mass).inertia)

    @property
    def mass_override(self) -> Mass | None:
        """A mass, centre and inertia of its own. With None they follow its parts."""
        overridden = self._call(lib.lam_body_mass_overridden)
        return generated.read_mass(None, self._call(lib.lam_body_mass)) if overridden else None

    @mass_override.setter
    def mass_override(self, own: tuple[float, Numbers, float] | None) -> None:
        c = ffi.NULL if own is None else ffi.new("lam_mass *", (own[0], values.vec2(own[1]), own[2]))
        self._change(lib.lam_body_override_mass, c)

    @property
    def anchors(self) -> tuple[Bounds, ...]:
        """Boxes in its own coordinates. After a cut, the pieces that touch one stay with the body."""
        return tuple(map(values.read_bounds, self._collect(lib.lam_body_anchors, "lam_bounds")))

    @anchors.setter
    def anchors(self, boxes: Iterable[Numbers]) -> None:
        c = ffi.new("lam_bounds[]", [values.bounds(box) for box in boxes])
        self._change(lib.lam_body_set_anchors, c, len(c))

    def create_part(self, shape: Shape, *, user_data: Any = None, **options: Unpack[PartOptions]) -> Part:
        """Adds a shape. The mass follows."""
        c = generated.fill_part(self._world, lib.lam_part_defaults(), options)
        c.shape = Shape._pointer_of(shape)
        return self._world._adopt(Part, self._change(lib.lam_part_create, c), user_data)

    def subtract(self, shape: Shape, pose: Numbers = ORIGIN, **options: Unpack[CutOptions]) -> Cut:
        """Takes away a shape, posed in the world."""
        return cut(self, options, lib.lam_body_subtract, Shape._pointer_of(shape), values.pose(pose))

    def slice(self, start: Numbers, end: Numbers, **options: Unpack[CutOptions]) -> Cut:
        return cut(self, options, lib.lam_body_slice, values.vec2(start), values.vec2(end))

    def shatter(
        self, point: Numbers, *, radius: float = 0, pieces: int = 0, seed: int = 0, **options: Unpack[CutOptions]
    ) -> Cut:
        """Cracks it into about `pieces` cells, by default 12, as far as `radius` or right through."""
        blow = ffi.new("lam_shatter *", (values.vec2(point), radius, pieces, seed))
        return cut(self, options, lib.lam_body_shatter, blow)

    def to_shape(self) -> Shape:
        """One shape of all its parts, in the body's coordinates."""
        place = ffi.new("lam_shape **")
        self._call(lib.lam_shape_from_body, place)
        return Shape._own(place[0])


class Part(PartCalls):
    """One shape on a body, with its material."""

    __slots__ = ()
    _type = "lam_part *"

    @property
    def shape(self) -> Shape:
        with self._world._lock:
            return Shape._share(self._call(lib.lam_part_shape))

    @shape.setter
    def shape(self, shape: Shape) -> None:
        self._change(lib.lam_part_set_shape, Shape._pointer_of(shape))


class Joint(JointCalls):
    """A link between two bodies, or a body and the fixed world."""

    __slots__ = ()
    _type = "lam_joint *"

    def update(self, **options: Unpack[JointOptions]) -> None:
        """Changes any of `create_joint`'s settings, but for those that place it."""
        for key in PLACING:
            if key in options:
                raise TypeError(f"{key!r} is fixed once a joint is made; see set_frames and set_target")
        self._change(lib.lam_joint_set_settings, fill_joint(self._world, self._call(lib.lam_joint_settings), options))

    def settings(self) -> JointOptions:
        """Those that `update` takes."""
        c = self._call(lib.lam_joint_settings)
        found: JointOptions = {
            "length": c.length,
            "limit": values.read_limit(c.limit),
            "motor": Motor(c.motor.speed, c.motor.strength),
            "spring": values.read_spring(c.spring),
            "velocity": values.read_vec2(c.velocity),
            "max_force": c.max_force,
            "break_force": c.break_force,
            "break_torque": c.break_torque,
            "collide": bool(c.collide),
            "ratio": c.ratio,
        }
        if c.separate_springs:
            found["angular_spring"] = values.read_spring(c.angular_spring)
        return found

    @property
    def frames(self) -> tuple[Pose, Pose]:
        """Where it is on each body, in that body's coordinates."""
        c = self._call(lib.lam_joint_settings)
        return values.read_pose(c.frames[0]), values.read_pose(c.frames[1])
