"""Layouts: moving shapes until none overlaps, or nesting them for cutting. Neither needs a world."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import values
from ._generated import NestOptions, SeparateOptions, fill_item, fill_nest, fill_nest_item, fill_separate
from ._library import exception_of, ffi, lib
from .shape import Shape
from .values import Numbers

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_CONFLICTS = 10_000
# It is given the share of the overlap that is left, or the fill of a nest, and may return False to stop.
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


class NestItem(NamedTuple):
    """One shape to be cut. Its pose counts only if it is pinned, or its rotation is locked."""

    shape: Shape
    pose: Numbers = (0, 0, 0)
    padding: float = 0.0
    pinned: bool = False
    lock_rotation: bool = False


class Nesting(NamedTuple):
    """Each item's pose is on its own sheet. The length is what is used of the strip, or of the last sheet."""

    poses: NDArray[np.float64]
    sheet_of: list[int]
    sheets: int
    fill: float
    length: float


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


def nest(
    items: Sequence[Shape | NestItem],
    *,
    angles: Sequence[float] = (),
    progress: Progress | None = None,
    **options: Unpack[NestOptions],
) -> Nesting:
    """Lays shapes out on a strip of a `height`, or on sheets. An item that fits on none is a ValueError."""
    given = [item if isinstance(item, NestItem) else NestItem(item) for item in items]
    blank = ffi.new("lam_nest_item *")
    c_items = ffi.new("lam_nest_item[]", [fill_nest_item(None, blank[0], item._asdict())[0] for item in given])
    c_angles, result = ffi.new("double[]", list(angles)), ffi.new("lam_nesting *")
    c = fill_nest(None, lib.lam_nest_defaults(), options)
    c.angles, c.angle_count = c_angles, len(angles)
    if not _search(lib.lam_nest, c, progress, c_items, len(given), result):
        raise ValueError(f"items[{result.misfit}] fits on no sheet")
    return Nesting(_poses(c_items), [item.sheet for item in c_items], result.sheets, result.fill, result.length)
