"""The sections are checked against the beam formula, and against the printed mesh."""

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from life3d.catalog import load
from life3d.export.solids.stl import stacked, write_stl
from life3d.export.solids.strength import necks_of


def pillar(width, depth, height):
    return np.argwhere(np.ones((width, depth, height)))


def test_a_pillar_is_strained_as_the_beam_formula_says():
    necks = necks_of(pillar(4, 2, 50))
    foot, modulus = necks.strain(2).argmax(), 4 * 2**2 / 6
    assert (necks.layers[foot], necks.areas[foot]) == (0, pytest.approx(8))
    assert necks.by_touch[foot] == pytest.approx(0.5 * 50 / modulus)
    weight = 2 * 400 * 1.24e-6 * 9.81
    assert necks.by_weight[foot] == pytest.approx(weight * (25 / modulus + 1 / 8))


def test_a_thin_pillar_gets_no_help_from_a_thick_one_beside_it():
    thin, thick = pillar(1, 1, 60), pillar(4, 4, 60) + np.array([5, 0, 0])
    assert necks_of(thick).hold(2)
    assert not necks_of(np.concatenate([thin, thick])).hold(2)
    bridge = np.array([(x, y, 60) for x in range(9) for y in range(4)])
    assert necks_of(np.concatenate([thin, thick, bridge])).hold(2)


def test_the_areas_are_those_of_the_mesh(tmp_path):
    layers = [load("glider").world.step(count) for count in range(12)]
    write_stl(layers, tmp_path / "a.stl", 1)
    mesh = trimesh.load_mesh(tmp_path / "a.stl")
    solid = Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))
    necks = necks_of(stacked(layers))
    assert len(necks.layers) == 12
    for layer, area in zip(necks.layers, necks.areas, strict=True):
        joined = solid.slice(1 + layer - 0.01) ^ solid.slice(1 + layer + 0.01)
        assert joined.area() == pytest.approx(area, abs=1e-3)
