"""Draws frames with VTK. Nothing here knows of Qt."""

import os

# pyvista would take up a fork of VTK if one were installed, and its objects do not mix with ours.
os.environ.setdefault("PYVISTA_VTK_BACKEND", "vtk")
