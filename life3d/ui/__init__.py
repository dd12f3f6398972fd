"""The Qt window: panel, viewport, actions and dialogs."""

import os

# pyvistaqt and qtawesome would otherwise take whichever Qt binding they find first.
os.environ["QT_API"] = "pyside6"
os.environ.setdefault("PYVISTA_VTK_BACKEND", "vtk")
