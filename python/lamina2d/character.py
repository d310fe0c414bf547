"""Characters: shapes that walk through a world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import values
from ._generated import CharacterOptions, QueryFilterOptions, fill_character
from ._library import ffi, lib
from .members import Body, Part
from .shape import Shape
from .values import Numbers, Vec2
from .world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Ground(NamedTuple):
    """What a character stands on. The velocity is that of the point."""

    body: Body
    part: Part
    point: Vec2
    normal: Vec2
    velocity: Vec2


class Character:
    """With a `mass` it has a body, which pushes, weighs and is sensed. `shape` and `options` may change at any time."""

    __slots__ = ("_state", "filter", "options", "shape", "world")

    def __init__(
        self,
        world: World,
        shape: Shape,
        position: Numbers,
        *,
        filter: QueryFilterOptions | None = None,
        **options: Unpack[CharacterOptions],
    ) -> None:
        self.world, self.shape, self.filter, self.options = world, shape, filter, options
        self._state = ffi.new("lam_character *")
        self.position = position
        self._definition()

    def _definition(self) -> Any:
        c = fill_character(self.world, lib.lam_character_defaults(), self.options)
        c.shape, c.filter = Shape._pointer_of(self.shape), self.world._query_filter(self.filter)[0]
        return c

    def move(self, dt: float = 1 / 60) -> None:
        """Call it after each step."""
        self.world._change(lib.lam_character_move, self._definition(), self._state, dt)

    @property
    def position(self) -> Vec2:
        """Setting it teleports."""
        return values.read_vec2(self._state.pose.position)

    @position.setter
    def position(self, position: Numbers) -> None:
        self._state.pose.position, self._state.grounded = values.vec2(position), False

    @property
    def velocity(self) -> Vec2:
        """Set it before each move, gravity included. What is blocked is taken out."""
        return values.read_vec2(self._state.velocity)

    @velocity.setter
    def velocity(self, velocity: Numbers) -> None:
        self._state.velocity = values.vec2(velocity)

    @property
    def ground(self) -> Ground | None:
        c = self._state
        if not c.grounded:
            return None
        vectors = map(values.read_vec2, (c.ground_point, c.ground_normal, c.ground_velocity))
        return Ground(self.world._member(Body, c.ground_body), self.world._member(Part, c.ground_part), *vectors)

    @property
    def body(self) -> Body | None:
        """With a mass, its first move makes this. Destroy it when the character goes."""
        return self.world._member(Body, self._state.body) if self._state.body.generation else None

    @property
    def hit_wall(self) -> bool:
        return bool(self._state.hit_wall)

    @property
    def hit_ceiling(self) -> bool:
        return bool(self._state.hit_ceiling)

    @property
    def stuck(self) -> bool:
        """It overlaps something, and found no way out."""
        return bool(self._state.stuck)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.world, self.shape, self.filter, self.options, bytes(ffi.buffer(self._state))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.world, self.shape, self.filter, self.options, data = state
        self._state = ffi.new("lam_character *")
        ffi.buffer(self._state)[: len(data)] = data
