"""Layouts: moving shapes until none overlaps, with no world."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import values
from ._generated import SeparateOptions, fill_item, fill_separate
from ._library import exception_of, ffi, lib
from .shape import Shape
from .values import Numbers

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_CONFLICTS = 10_000
# It is given the share of the work that is left, and may return False to stop.
Progress = Callable[[float], bool | None]


class Item(NamedTuple):
    """One shape of a layout. It gives way in inverse proportion to its weight times its area."""

    shape: Shape
    pose: Numbers = (0, 0, 0)
    weight: float = 1.0
    pinned: bool = False
    lock_rotation: bool = False


class Separation(NamedTuple):
    """If it is not solved, the poses are the best that were found."""

    solved: bool
    poses: NDArray[np.float64]
    overlap_before: float
    overlap_after: float
    conflicts: list[tuple[int, int, float]]  # Two items, or one and -1 for the container, and their shared area.


def _search(function: Any, definition: Any, progress: Progress | None, *arguments: object) -> bool:
    """Returns whether it was solved. Having a callback at all lets Ctrl-C stop it."""
    raised: list[BaseException] = []
    definition.progress = hook = ffi.callback(
        ffi.typeof(definition.progress),
        lambda _, share: not progress or progress(share) is not False,
        onerror=lambda _kind, error, _trace: raised.append(error),
    )
    error = ffi.new("lam_error *")
    status = function(definition, *arguments, error)
    del hook
    if raised or status not in (lib.LAM_OK, lib.LAM_ERROR_UNSOLVED, lib.LAM_ERROR_CANCELLED):
        raise raised[0] if raised else exception_of(error)
    return bool(status == lib.LAM_OK)


def _poses(items: Any) -> NDArray[np.float64]:
    return np.array([(*values.read_vec2(item.pose.position), item.pose.angle) for item in items]).reshape(-1, 3)


def separate(
    items: Sequence[Item], *, progress: Progress | None = None, **options: Unpack[SeparateOptions]
) -> Separation:
    """Moves shapes as little as can be found until none overlaps."""
    c_items = ffi.new("lam_item[]", [fill_item(None, lib.lam_item_defaults(), item._asdict())[0] for item in items])
    conflicts, result = ffi.new("lam_conflict[]", MOST_CONFLICTS), ffi.new("lam_separation *")
    c = fill_separate(None, lib.lam_separate_defaults(), options)
    c.conflicts, c.conflict_capacity = conflicts, MOST_CONFLICTS
    solved = _search(lib.lam_separate, c, progress, c_items, len(items), result)
    left = [
        (pair.items[0], pair.items[1], pair.area) for pair in conflicts[0 : min(result.conflict_count, MOST_CONFLICTS)]
    ]
    return Separation(solved, _poses(c_items), result.overlap_before, result.overlap_after, left)
