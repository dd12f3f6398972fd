"""Run inside a new bundle, to find what was wrongly left out. It needs no display."""

import importlib.util
import pkgutil
import tempfile
from pathlib import Path

import pyvista

import life3d
from life3d.engine import kernels
from life3d.render.mesh_file import MESH_ENDINGS, cell_mesh
from life3d.web.site.build import READY_MADE
from life3d.web.site.site import site_files

for module in pkgutil.walk_packages(life3d.__path__, "life3d."):
    is_left_out = module.name == "life3d.export.films.mp4" and not importlib.util.find_spec("av")
    if module.name != "life3d.__main__" and not is_left_out:
        importlib.import_module(module.name)

with tempfile.TemporaryDirectory() as folder:
    for ending in MESH_ENDINGS:
        pyvista.Sphere().save(path := Path(folder, f"sphere{ending}"))
        cell_mesh(str(path))

if not (kernels.load() and READY_MADE.is_dir() and site_files({})):
    raise SystemExit(1)
