"""A world as figures, and as a picture."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import values
from ._generated import LAM_DRAW_KIND, DrawKind, DrawOptions, fill_draw
from ._library import ArgumentError, ffi, lib

if TYPE_CHECKING:
    from .members import Body
    from .world import World

PALETTE = ("#e4572e", "#1b9aaa", "#f3a712", "#7b5ea7", "#5fad56", "#e56b9a", "#2f6db5")
PAPER, SLATE = "#fbf7ef", "#3d4a5c"
MARGIN = 0.04


class Figure(NamedTuple):
    """A closed ring, or with two points a line."""

    kind: DrawKind
    points: NDArray[np.float64]


def figures(world: World, options: DrawOptions) -> list[Figure]:
    found: list[Figure] = []

    def add_ring(_: object, points: Any, count: int, kind: int) -> None:
        found.append(Figure(LAM_DRAW_KIND[kind], values.copy_points(points, count)))

    def add_circle(_: object, centre: Any, radius: float, kind: int) -> None:
        points = radius * np.exp(2j * np.pi * np.arange(48) / 48) + complex(centre.x, centre.y)
        found.append(Figure(LAM_DRAW_KIND[kind], np.column_stack([points.real, points.imag])))

    def add_line(_: object, start: Any, end: Any, kind: int) -> None:
        found.append(Figure(LAM_DRAW_KIND[kind], np.array([[start.x, start.y], [end.x, end.y]])))

    c = fill_draw(world, lib.lam_draw_defaults(), options)
    slots = [(c.polygon, add_ring), (c.circle, add_circle), (c.line, add_line)]
    hooks = [ffi.callback(ffi.typeof(slot), own) for slot, own in slots]
    c.polygon, c.circle, c.line = hooks
    world._call(lib.lam_world_draw, c)
    return found


def _fitted(bodies: list[Body]) -> NDArray[np.float64]:
    corners = np.array([body.bounds() for body in bodies] if bodies else [-1.0, -1, 1, 1]).reshape(-1, 2)
    lower, upper = corners.min(axis=0), corners.max(axis=0)
    margin = MARGIN * (upper - lower).max()
    return np.array([lower - margin, upper + margin])


def to_svg(world: World, pixels: int, view: values.Numbers | None) -> str:
    bodies = [body for body in world.bodies() if body.parts()]
    lower, upper = _fitted(bodies) if view is None else np.array(values.bounds(view), dtype=float)
    if not (lower < upper).all():
        raise ArgumentError("the view's first corner must have the least x and y")
    scale = pixels / (upper - lower).max()
    down = world.settings()["y_down"]
    corner, axes = (lower, (scale, scale)) if down else (np.array([lower[0], upper[1]]), (scale, -scale))

    def path(points: NDArray[np.float64]) -> str:
        return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in (points - corner) * axes)

    width, height = (math.ceil(round(side * scale, 6)) for side in upper - lower)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">']
    lines.append(f'<rect width="100%" height="100%" fill="{PAPER}"/>')
    for i, body in enumerate(bodies):
        colour = SLATE if body.type == "static" else PALETTE[i % len(PALETTE)]
        for part in body.parts():
            cos, sin = values.direction(body.angle + part.pose.angle)
            origin = body.pose.to_world(part.pose.position)
            outline = "".join(path(ring @ [[cos, sin], [-sin, cos]] + origin) + "z" for ring in part.shape.rings())
            lines.append(f'<path d="{outline}" fill="{colour}" opacity="{0.3 if part.sensor else 1}"/>')
    lines += [f'<path d="{path(line.points)}" stroke="{SLATE}"/>' for line in figures(world, {"outlines": False})]
    return "\n".join([*lines, "</svg>"])
