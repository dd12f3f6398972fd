"""The Qt parts that the window and the kiosk share."""

import os

# pyvistaqt and qtawesome would otherwise take whichever Qt binding they find first.
os.environ["QT_API"] = "pyside6"
os.environ.setdefault("PYVISTA_VTK_BACKEND", "vtk")
