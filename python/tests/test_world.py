import copy
import gc
import json
import multiprocessing
import pickle
import threading
import weakref

import numpy as np
import pytest
from conftest import ROOT, native_hash, run
from pytest import approx

import lamina2d as lam

ELL = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)]


def test_a_pile_has_the_hash_of_c(tmp_path):
    world, ell = lam.World(threads=2), lam.Shape.polygon(ELL)
    world.create_body(lam.Shape.box(40, 1), type="static")
    bodies = [{"shape": {"box": [40, 1]}, "type": "static"}]
    for i in range(60):
        options = {"position": (5 * (i % 6) - 12, 5 + i), "angle": i, "friction": 0.3, "restitution": 0.2}
        world.create_body(ell, **options)
        bodies.append({"shape": {"rings": [ELL]}, **options})
    (tmp_path / "pile.json").write_text(json.dumps({"bodies": bodies}))
    assert run(world, 300) == native_hash(tmp_path / "pile.json", 300)


def test_it_resumes_what_the_program_saved(tmp_path):
    scene = ROOT / "scenes/arcade.json"
    native_hash(scene, 50, "--save", tmp_path / "half.lam")
    world = lam.World.from_bytes((tmp_path / "half.lam").read_bytes())
    assert run(world, 100) == native_hash(scene, 150)
    with pytest.raises(lam.ArgumentError, match="cut short"):
        lam.World.from_bytes(world.to_bytes()[:-9])


def test_properties_and_poses(world):
    floor, crate = world.bodies()
    crate.position += np.array([1, 0])
    crate.velocity, crate.mass, crate.x_locked = (0, -1), 3, True
    (part,) = crate.parts()
    part.friction, part.mask = 0.25, ~2
    run(world)
    assert world.poses() == approx(np.array([[0, -0.5, 0], [1, 0.5, 0]]), abs=0.01)
    assert (part.density, part.friction, part.mask, part.body) == (3, 0.25, 2**64 - 3, crate)
    assert crate.contacts()[0].other_body is floor
    assert crate.contacts()[0].impulse == approx(0.5, rel=0.01)
    crate.wake()
    world.step()
    assert world.moved_poses()[0] == [crate]
    assert lam.World().poses().shape == (0, 3)


def test_events_and_queries(world):
    floor, crate = world.bodies()
    begun = []
    for _ in range(60):
        world.step()
        begun += world.contact_events().begin
    assert [(event.touch.body, event.touch.other_body) for event in begun] == [(crate, floor)]
    assert world.cast_ray((0, 5), (0, -10)).point == approx((0, 1), abs=0.01)
    assert world.cast_ray((0, 5), (0, -10), ignore=crate).body is floor
    assert world.cast_ray((0, 5), (0, 1)) is None
    assert [share.area for share in world.query_shape(lam.Shape.box(2, 2), (0, 0))] == approx([2, 1], abs=0.01)
    assert world.query_nearest(None, (5, 3)).closest.distance == approx(3)
    for i in range(40):
        world.create_body(lam.Shape.circle(0.1), position=(i, 9))
    assert len({part.body for part in world.query_box(((-1, 8), (50, 10)))}) == 40


def test_joints(world):
    crate = world.bodies()[1]
    axle = world.create_joint("revolute", None, crate, motor=lam.Motor(1, 100), break_force=50)
    axle.update(motor=(2, 100))
    run(world)
    assert axle.read().spin == approx(2, abs=1e-3)
    assert axle.read().bodies == (None, crate)
    axle.update(**axle.settings())
    crate.apply_force((500, 0))
    world.step()
    assert world.joint_events().broken[0].joint is axle
    assert not axle.exists


def test_cuts_and_characters(world):
    floor, crate = world.bodies()
    floor.anchors = [((-10, -1), (-9, 1))]
    assert world.subtract(lam.Shape.box(0.5, 0.5), (0, 2)).changed == crate.parts()
    assert crate.to_shape().hole_count == 1
    hero = lam.Character(world, lam.Shape.capsule(0.5, 1), (-3, 0.51), mass=70)
    for _ in range(180):
        world.step()
        hero.velocity = (2, -1)
        hero.move()
    assert hero.ground.body is floor
    assert crate.position.x == approx(hero.position.x + 0.75, abs=0.05)
    twin = pickle.loads(pickle.dumps(hero))
    assert twin.body.world is twin.world
    assert twin.position == hero.position
    (piece,) = floor.slice((-8, 1), (-8, -2)).pieces
    assert piece.body.mass == approx(18)
    assert len(crate.shatter(crate.centre, pieces=8).pieces) >= 4


def test_callbacks(world):
    crate = world.bodies()[1]
    crate.parts()[0].pre_solve = True

    def belt(touch, surface):
        assert touch.body is crate
        surface.speed = 1

    world.pre_solve_callback = belt
    run(world, 90)
    assert abs(crate.velocity) == approx(1, abs=1e-3)
    world.pre_solve_callback = lambda touch, surface: 1 / 0
    with pytest.raises(ZeroDivisionError):
        world.step()
    world.pre_solve_callback = None
    world.filter_callback = lambda first, second: second.destroy()
    with pytest.raises(lam.BusyError):
        world.query_point((0, -0.5), callback=True)
    world.filter_callback = lambda first, second: False
    run(world)
    assert crate.position.y < -3


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_goes_on_with_the_same_bits(world, clone):
    floor, crate = world.bodies()
    floor.user_data = {"carries": crate}
    run(world, 35)
    twin = clone(crate)
    assert twin.world is not world
    assert twin.world.bodies()[0].user_data["carries"] is twin
    assert run(twin.world) == run(world)
    assert clone(lam.Shape.circle(2)).circle_radius == 2


def test_a_snapshot_brings_back_bodies_and_their_data(world):
    crate, snapshot = world.bodies()[1], world.snapshot()
    expected = run(world)
    crate.destroy()
    for i in range(1000):
        world.create_body(user_data=i).destroy()
        world.step()
    assert len(world._user_data) < 300
    world.restore(snapshot)
    assert crate.user_data == "crate"
    assert run(world) == expected


def test_a_dropped_world_is_freed_without_the_collector():
    gc.disable()
    world = lam.World()
    world.filter_callback = lambda first, second: True
    body, watch = world.create_body(lam.Shape.circle(1), user_data=1), weakref.ref(world)
    del world
    assert body.mass == approx(np.pi)
    del body
    freed = watch() is None
    gc.enable()
    assert freed


def test_threads_may_share_a_world(world):
    def churn():
        for i in range(200):
            body = world.create_body(lam.Shape.box(1, 1), position=(i % 9, 1), contact_events=True)
            world.step()
            world.contact_events()
            body.destroy()

    threads = [threading.Thread(target=churn) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(world.bodies()) == 2


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_uses_a_threaded_world(world):
    world.update(threads=3)
    context = multiprocessing.get_context("fork")
    answers = context.SimpleQueue()

    def work():
        answers.put(run(world))
        world.update(threads=1)

    child = context.Process(target=work, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert answers.get() == run(world)


def test_mistakes_name_their_cause(world):
    crate = world.bodies()[1]
    for kind, message, mistake in [
        (TypeError, "did you mean 'friction'", lambda: world.create_body(frction=1)),
        (TypeError, r"expected \(x, y\)", lambda: world.create_body(position=(1, 2, 3))),
        (TypeError, "expected a Shape", lambda: world.create_body(ELL)),
        (ValueError, "dynamic, kinematic, static", lambda: world.create_body(type="fixed")),
        (ValueError, "position", lambda: world.create_body(position=(np.nan, 0))),
        (ValueError, "threads", lambda: lam.World(threads=0)),
        (ValueError, "another world", lambda: lam.World().create_joint("weld", None, crate)),
        (ValueError, "y_down", lambda: lam.World(y_down=True).create_body(lam.Shape.from_tiles([[1]]))),
        (AttributeError, None, lambda: setattr(crate.position, "x", 1)),
        (AttributeError, "veloctiy", lambda: setattr(crate, "veloctiy", (0, 0))),
        (lam.StaleError, None, lambda: (crate.destroy(), crate.position)),
    ]:
        with pytest.raises(kind, match=message):
            mistake()
    assert len(world.bodies()) == 1
