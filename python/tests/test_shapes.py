import numpy as np
import pytest
from pytest import approx

import lamina2d as lam

SQUARE = lam.Shape.box(2, 2)


def test_the_gradient_is_that_of_the_area():
    ell = lam.Shape.polygon([(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)])
    pose, step = np.array([1.3, 1.6, 0.4]), 1e-6
    found = lam.overlap(SQUARE, pose, ell, (0, 0))
    areas = [[lam.overlap(SQUARE, pose + way * step * axis, ell, (0, 0)).area for way in (1, -1)] for axis in np.eye(3)]
    assert found.gradient[:3] == approx([(up - down) / (2 * step) for up, down in areas], abs=1e-6)


def test_the_two_formulas():
    found, inverse_mass = lam.overlap(SQUARE, (0, 0), SQUARE, (1.5, 0.5)), [1, 0, 0, 1, 0, 0]
    assert lam.correction(found.gradient, inverse_mass, found.area) == approx([-0.25, 0, 0, 0.25, 0, 0])
    assert lam.bounce(found.gradient, inverse_mass, 1, [1, 0, 0, 0, 0, 0]) == approx([0, 0, 0, 1, 0, 0])
    with pytest.raises(ValueError, match="each coordinate"):
        lam.correction(found.gradient, [1], 1)


def test_masks_of_any_type_and_layout_agree():
    solid = np.zeros((6, 8), bool)
    solid[1:3, 2:7] = True
    rgba = np.dstack([np.zeros((6, 8, 3), int), 255 * solid])
    for image in (solid, solid.astype(float), rgba, np.asfortranarray(255 * solid), solid.tolist()):
        assert lam.Shape.from_mask(image, tracing="pixels", y_down=True).bounds() == ((2, 1), (7, 3))
    for image in (rgba[:, :, :3], 255.0 * solid, np.full((2, 2), np.nan), np.zeros((0, 0))):
        with pytest.raises(lam.ArgumentError):
            lam.Shape.from_mask(image)
    assert lam.Shape.from_tiles([[-1, 5], [0, 1]], size=(2, 1)).area == 4


def test_rings_and_triangles():
    frame = SQUARE.difference(lam.Shape.box(1, 1))
    assert lam.Shape.from_rings(frame.rings()).area == 3
    points, corners = frame.triangles()
    assert np.linalg.det(points[corners[:, 1:]] - points[corners[:, :1]]).sum() / 2 == approx(3)
    assert [piece.area for piece in SQUARE.union(SQUARE, (5, 0)).split()] == [4, 4]
    assert lam.Shape.from_path("M0 0h4v3z").centroid == approx((8 / 3, -1))
    with pytest.raises(lam.EmptyError):
        SQUARE.intersection(SQUARE, (9, 9))


def test_separate():
    items = [lam.Item(SQUARE, pinned=True), lam.Item(SQUARE, (1.5, 0))]
    layout = lam.separate(items, rotate=False)
    assert layout.solved
    assert layout.poses[:, [0, 2]] == approx(np.array([[0, 0], [2, 0]]), abs=0.02)
    crowd = [lam.Item(SQUARE, (i / 10, 0)) for i in range(9)]
    assert lam.separate(crowd, container=lam.Shape.box(3, 3), progress=lambda left: False).conflicts
    with pytest.raises(ZeroDivisionError):
        lam.separate(crowd, progress=lambda left: 1 / 0)


def test_nest():
    layout = lam.nest([SQUARE] * 5, width=4.3, height=4.3, gap=0.1, angles=[0], effort=0.01, threads=2)
    assert sorted(layout.sheet_of) == [0, 0, 0, 0, 1]
    assert layout.fill == approx(20 / (2 * 4.3**2))
    assert not layout.poses[:, 2].any()
    turned = lam.NestItem(SQUARE, (0, 0, 0.5), lock_rotation=True)
    assert lam.nest([turned], sheet=lam.Shape.circle(2), progress=lambda fill: False).poses[0, 2] == 0.5
    with pytest.raises(ValueError, match=r"items\[0\] fits on no sheet"):
        lam.nest([SQUARE], height=1)
