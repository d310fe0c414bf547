import re
import runpy
import sys
from pathlib import Path
from xml.etree import ElementTree

import pygame
import pytest
from conftest import ROOT, run
from IPython.core.formatters import DisplayFormatter

import lamina2d as lam

sys.path.append(str(ROOT / "python"))
from generator.__main__ import REPLACED, module
from generator.headers import Function, Headers, Variable
from generator.types import UnboundError


def test_every_public_call_has_a_binding():
    source = "".join(path.read_text() for path in Path(lam.__file__).parent.glob("*.py"))
    public = re.findall(r"^lamina (\w+)", (ROOT / "tests/api/symbols.txt").read_text(), re.M)
    assert "lam_world_step" in public
    assert {name for name in public if not REPLACED.search(name)} <= set(re.findall(r"\blib\.(\w+)", source))


def test_a_call_with_no_rule_stops_the_build():
    headers = Headers()
    headers.functions.append(
        Function("lam_world_new", "void", [Variable("lam_world*", "world"), Variable("char*", "x")], "")
    )
    with pytest.raises(UnboundError, match="lam_world_new has no binding"):
        module(headers)


def test_the_manual_prints_what_it_says(capsys):
    code = "".join(re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.M | re.S))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# Prints (.*)", code) != []


def test_a_notebook_shows_a_world(world):
    shown, _ = DisplayFormatter().format(world)
    floor, crate = ElementTree.fromstring(shown["image/svg+xml"]).findall("{*}path")
    heights = [float(re.findall(r",([\d.]+)", path.get("d"))[0]) for path in (floor, crate)]
    assert heights[1] < heights[0]
    assert [figure.kind for figure in world.figures()] == ["static", "dynamic"]


def test_the_pygame_example_piles_its_sprites_and_digs():
    example = runpy.run_path(str(ROOT / "python/examples/sprites.py"))
    pygame.init()
    screen = pygame.display.set_mode((900, 600))
    world = example["build"]([pygame.font.Font(None, 130).render("g", True, "red")])
    run(world, 300)
    assert 200 < world.poses()[1:, 1].min() < world.poses()[1:, 1].max() < 500
    example["draw"](screen, world)
    assert screen.get_at((450, 540)) == pygame.Color(example["EARTH"])
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(450, 540)))
    pygame.time.set_timer(pygame.QUIT, 1000, 1)
    example["main"]([])
    assert pygame.display.get_surface().get_at((450, 540)) == pygame.Color(example["SKY"])
