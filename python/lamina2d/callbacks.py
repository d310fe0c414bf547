"""The callbacks by which a world asks its user about pairs of parts."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._generated import Touch, read_touch
from ._library import ffi
from .members import Part

if TYPE_CHECKING:
    from .world import World


@dataclass(slots=True)
class Surface:
    """How two parts act on each other where they touch."""

    friction: float
    restitution: float
    speed: float


# Whether two parts that their filters let meet really may. The first is None in a query that has no `part`.
FilterCallback = Callable[[Any, Part], bool]
# It may change the surface for this step, or return False to let the parts pass.
PreSolveCallback = Callable[[Touch, Surface], bool | None]


def filter_hook(owner: World, callback: FilterCallback) -> Any:
    world = weakref.proxy(owner)

    def ask(first: Any, second: Any) -> bool:
        return bool(callback(world._member(Part, first) if first.generation else None, world._member(Part, second)))

    return ffi.callback("lam_filter_callback *", lambda _, first, second: world._ask(lambda: ask(first, second)))


def pre_solve_hook(owner: World, callback: PreSolveCallback) -> Any:
    world = weakref.proxy(owner)

    def ask(touch: Any, c: Any) -> bool:
        surface = Surface(c.friction, c.restitution, c.speed)
        answer = callback(read_touch(world, touch), surface)
        c[0] = (surface.friction, surface.restitution, surface.speed)
        return answer is None or bool(answer)

    return ffi.callback("lam_pre_solve_callback *", lambda _, touch, c: world._ask(lambda: ask(touch, c)))
