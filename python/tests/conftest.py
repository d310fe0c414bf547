import json
import os
import subprocess
from pathlib import Path

import pytest

import lamina2d as lam

ROOT = Path(__file__).resolve().parents[2]
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture
def world():
    """A floor whose top is at y = 0, and a unit crate above it."""
    world = lam.World()
    world.create_body(lam.Shape.box(20, 1), type="static", position=(0, -0.5), user_data="floor")
    world.create_body(lam.Shape.box(1, 1), position=(0, 2), contact_events=True, user_data="crate")
    return world


def run(world, steps=60):
    for _ in range(steps):
        world.step()
    return world.hash()


def native_hash(scene, steps, *options):
    program = os.environ.get("LAMINA_PROGRAM", ROOT / "build/lamina")
    summary = subprocess.check_output([program, "run", scene, "--steps", str(steps), "--json", *options])
    return int(json.loads(summary)["hash"], 16)
