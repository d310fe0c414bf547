"""Sprites become bodies, in pygame. Click to blow a hole in the ground.

Usage: python sprites.py [PICTURE...]
"""

import math
import sys

import pygame

import lamina2d as lam

WIDTH, HEIGHT = 900, 600
SKY, EARTH = "#fbf7ef", "#3d4a5c"


def trace(image: pygame.Surface) -> lam.Shape:
    """An outline about the image's middle. pygame's arrays run by column, so they are transposed."""
    shape = lam.Shape.from_mask(pygame.surfarray.array_alpha(image).T, y_down=True)
    return shape.transform((1, 0, 0, 1, -image.get_width() / 2, -image.get_height() / 2))


def build(images: list[pygame.Surface]) -> lam.World:
    world = lam.World(y_down=True, gravity=(0, 900))
    hills = [(x, 480 - (x - 450) ** 2 / 900 + 15 * math.sin(x / 40)) for x in range(0, WIDTH + 1, 10)]
    ground = world.create_body(lam.Shape.from_polyline(hills, depth=(0, 400)), type="static")
    ground.anchors = [((0, HEIGHT), (WIDTH, HEIGHT + 400))]
    shapes = [trace(image) for image in images]
    for i in range(30):
        kind = i % len(images)
        world.create_body(
            shapes[kind], position=(200 + 100 * (i % 6), 100 - 110 * (i // 6)), angle=i, user_data=images[kind]
        )
    return world


def draw(screen: pygame.Surface, world: lam.World) -> None:
    screen.fill(SKY)
    for body, (x, y, angle) in zip(world.bodies(), world.poses(), strict=True):
        if body.user_data:
            turned = pygame.transform.rotozoom(body.user_data, -math.degrees(angle), 1)
            screen.blit(turned, turned.get_rect(center=(x, y)))
            continue
        cos, sin = lam.direction(angle)
        for part in body.parts():
            points, corners = part.shape.triangles()
            for triangle in (points @ [[cos, sin], [-sin, cos]] + (x, y))[corners]:
                pygame.draw.polygon(screen, EARTH, triangle)


def main(paths: list[str]) -> None:
    pygame.init()
    screen, clock, font = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.time.Clock(), pygame.font.Font(None, 130)
    colours = ("#e4572e", "#1b9aaa", "#f3a712", "#7b5ea7", "#5fad56", "#e56b9a")
    letters = [font.render(letter, True, colour) for letter, colour in zip("Lamina", colours, strict=True)]
    world = build([pygame.image.load(path).convert_alpha() for path in paths] or letters)
    while not pygame.event.peek(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type == pygame.MOUSEBUTTONDOWN:
                world.bodies()[0].subtract(lam.Shape.circle(50), event.pos, least_area=20)
                world.explode(event.pos, 200, 20_000)
        world.step(1 / 60)
        draw(screen, world)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main(sys.argv[1:])
