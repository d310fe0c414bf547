"""Races Lamina and pymunk from Python. docs/python.md gives the method."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pygame
import pymunk
import pymunk.batch
from numpy.typing import NDArray

import lamina2d as lam

STEPS, TURN, COLUMNS, PITCH, FRICTION = 600, 10, 25, 1.4, 0.6
HALF = COLUMNS * PITCH / 2
WALLS = [((2 * HALF + 4, 2.0), (0.0, -1.0)), ((2.0, 100.0), (-HALF - 1, 50.0)), ((2.0, 100.0), (HALF + 1, 50.0))]

Placed = tuple[lam.Shape, tuple[float, float], float]
# Takes a step, and returns x, y and angle of every moving body.
Engine = Callable[[], NDArray[np.float64]]


def letters() -> list[lam.Shape]:
    """About 0.9 m tall, and simplified by 5 mm for both engines."""
    pygame.font.init()
    font = pygame.font.Font(None, 180)
    shapes = []
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ":
        shape = lam.Shape.from_mask(pygame.surfarray.array_alpha(font.render(letter, True, "black")).T, tolerance=0.5)
        shapes.append(shape.transform((0.01, 0, 0, 0.01, *(-0.01 * shape.centroid))))
    return shapes


def place(shapes: list[lam.Shape], count: int) -> list[Placed]:
    angles = np.random.default_rng(1).uniform(-np.pi, np.pi, count)
    spots = [((i % COLUMNS + 0.5) * PITCH - HALF, (i // COLUMNS + 0.6) * PITCH) for i in range(count)]
    return [(shapes[i % len(shapes)], spots[i], float(angles[i])) for i in range(count)]


def is_convex(points: NDArray[np.float64]) -> bool:
    edges = np.roll(points, -1, axis=0) - points
    following = np.roll(edges, -1, axis=0)
    return bool((edges[:, 0] * following[:, 1] >= edges[:, 1] * following[:, 0]).all())


def convex_pieces(shape: lam.Shape) -> list[NDArray[np.float64]]:
    """Triangles, merged while they stay convex: the method of Hertel and Mehlhorn."""
    points, corners = shape.triangles()
    rings: list[list[int]] = corners.tolist()
    owners = {(ring[i - 1], ring[i]): ring for ring in rings for i in range(3)}
    for a, b in sorted(owners, key=lambda edge: -np.hypot(*(points[edge[0]] - points[edge[1]]))):
        first, second = owners[a, b], owners.get((b, a))
        if a > b or second is None or second is first:
            continue
        i, j = first.index(b), second.index(a)
        merged = (first[i:] + first[:i])[:-1] + (second[j:] + second[:j])[:-1]
        if is_convex(points[merged]):
            first[:], second[:] = merged, []
            owners.update({(merged[k - 1], merged[k]): first for k in range(len(merged))})
    return [points[ring] for ring in rings if ring]


def start_lamina(scene: list[Placed]) -> Engine:
    world = lam.World(sleep=False)
    for size, position in WALLS:
        world.create_body(lam.Shape.box(*size), type="static", position=position, friction=FRICTION)
    for shape, position, angle in scene:
        world.create_body(shape, position=position, angle=angle, friction=FRICTION)

    def step() -> NDArray[np.float64]:
        world.step(1 / 60)
        return world.poses()[len(WALLS) :]

    return step


def start_pymunk(scene: list[Placed]) -> Engine:
    space = pymunk.Space()
    space.gravity, space.collision_slop = (0, -10), 0.005

    def add(body: Any, pieces: list[NDArray[np.float64]], position: tuple[float, float], angle: float) -> None:
        body.position, body.angle = position, angle
        polygons = [pymunk.Poly(body, piece.tolist()) for piece in pieces]
        for polygon in polygons:
            polygon.density, polygon.friction = 1, FRICTION**0.5  # It multiplies a pair's two.
        space.add(body, *polygons)

    for size, position in WALLS:
        add(pymunk.Body(body_type=pymunk.Body.STATIC), lam.Shape.box(*size).rings(), position, 0)
    pieces = {shape: convex_pieces(shape) for shape in {shape for shape, _, _ in scene}}
    for shape, position, angle in scene:
        add(pymunk.Body(), pieces[shape], position, angle)
    print(f"  pymunk has {np.mean([len(own) for own in pieces.values()]):.1f} pieces a shape")
    buffer = pymunk.batch.Buffer()

    def step() -> NDArray[np.float64]:
        space.step(1 / 60)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.ANGLE, buffer)
        return np.frombuffer(buffer.float_buf()).reshape(-1, 3)[: len(scene), [1, 2, 0]]

    return step


def race(name: str, scene: list[Placed]) -> None:
    print(f"{name}: {len(scene)} bodies")
    engines = {"Lamina": start_lamina(scene), f"pymunk {pymunk.version}": start_pymunk(scene)}
    seconds = dict.fromkeys(engines, 0.0)
    for _ in range(STEPS // TURN):
        for engine, step in engines.items():
            start = time.process_time()
            for _ in range(TURN):
                step()
            seconds[engine] += time.process_time() - start
    for engine, step in engines.items():
        ms, ratio = 1000 * seconds[engine] / STEPS, seconds[engine] / seconds["Lamina"]
        print(f"  {engine}: {ms:.2f} ms a step, {ratio:.1f}x; median height {np.median(step()[:, 1]):.2f}")


if __name__ == "__main__":
    race("letters", place(letters(), 500))
    race("boxes", place([lam.Shape.box(0.9, 0.9)], 1000))
