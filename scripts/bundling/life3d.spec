# PyInstaller's recipe for the bundle. scripts/bundle runs it.

import os
import pkgutil
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import vtkmodules
from PIL import ImageQt
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
sys.path.insert(0, str(HERE))

import notices

from life3d.web.site.build import built

VIDEO = "--video" in sys.argv
os.environ["QT_API"] = "pyside6"

# pyvista names nearly all of VTK, but imports a module only when it is used. These are.
VTK = {
    f"vtk{name}"
    for name in """
    ChartsCore CommonColor CommonCore CommonDataModel CommonExecutionModel CommonMath CommonMisc
    CommonSystem CommonTransforms FiltersCellGrid FiltersCore FiltersGeneral FiltersGeometry
    FiltersModeling FiltersPython FiltersSources IOCellGrid IOCore IOGeometry IOImage IOLegacy IOPLY
    IOXML IOXMLParser ImagingCore ImagingMath ImagingSources InteractionStyle InteractionWidgets
    ParallelCore PythonContext2D RenderingAnnotation RenderingContext2D RenderingContextOpenGL2
    RenderingCore RenderingFreeType RenderingHyperTreeGrid RenderingLabel RenderingMatplotlib
    RenderingOpenGL2 RenderingUI RenderingVolume RenderingVolumeOpenGL2 ViewsContext2D ViewsCore
    """.split()
}
ALL_VTK = {m.name for m in pkgutil.iter_modules(vtkmodules.__path__) if m.name.startswith("vtk")}
UNUSED_MODULES = [
    *(f"vtkmodules.{name}" for name in ALL_VTK - VTK | {"all", "qt", "test", "tk", "web", "wx"}),
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Sql", "UiTools", "DBus")),
    *("vtk", "tkinter", "_tkinter", "setuptools", "pkg_resources", "pip", "cyclopts", "sqlite3"),
    *("readline", "curses", "PIL._avif", "pyvista.examples", "pyvista.trame"),
]
if not VIDEO:
    UNUSED_MODULES.append("av")
UNUSED_FILES = re.compile(
    r"""
    qtawesome/fonts/(?!materialdesignicons6) | mpl-data/(sample_data|images|fonts/(afm|pdf))
    | /translations/ | /sboms/ | direct_url\.json | opengl32sw
    | /plugins/(egldevice|generic|network|tls|imageformats/(?!(lib)?q(svg|jpeg|gif)))
    | q(eglfs|linuxfb|minimal|vkkhr|vnc|gtk3|direct2d|tvirtualkeyboard)
    | Qt6(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)
    """,
    re.VERBOSE,
)
# The desktop's own OpenGL driver must find the desktop's own libstdc++, X11 and so on. So of a
# Linux system's libraries, a bundle holds only Python's, and those of Qt that a desktop may lack.
TAKEN_FROM_LINUX = re.compile(
    r"lib(python|ffi|ssl|crypto|bz2|lzma|mpdec|xkbcommon"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)


def is_wanted(name, source, kind):
    if kind == "SYMLINK":  # a USB stick's file system has no links
        return False
    if sys.platform == "linux" and kind == "BINARY" and "/" not in name:
        return "site-packages" in source or TAKEN_FROM_LINUX.match(name)
    return not UNUSED_FILES.search(Path(name).as_posix())


def data_in(folder, place):
    files = (file for file in folder.rglob("*") if file.is_file())
    return [
        (str(file), str(place / file.parent.relative_to(folder)))
        for file in files
        if file.suffix != ".py" and "__pycache__" not in file.parts
    ]


def icon_file():
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "life3d/widgets/icons/life3d.svg")).render(painter)
    ImageQt.fromqimage(image).save(path := Path(workpath, "life3d.ico"))
    return str(path)


def program(analysis, name, *, console):
    icon = icon_file() if sys.platform == "win32" else None
    options = {"exclude_binaries": True, "upx": False, "icon": icon}
    # Here numba renews its cache when the program changes, so the kernels must leave a mark on it.
    kernels = sorted(ROOT.glob("life3d/engine/kernels/*.py"))
    mark = f"X kernels={zlib.crc32(b''.join(map(Path.read_bytes, kernels)))}", None, "OPTION"
    return EXE(PYZ(analysis.pure), analysis.scripts, [mark], name=name, console=console, **options)


# `life3d doctor` reads their versions.
described = ["life3d", "numpy", "numba", "PySide6-Essentials", "pyvista", "pyvistaqt", "vtk"]
if VIDEO:
    described.append("av")
main = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    datas=[
        *data_in(ROOT / "life3d", Path("life3d")),
        *data_in(ROOT / "scenes", Path("life3d/scenes")),
        *data_in(built(), Path("life3d/web/built")),
        *collect_data_files("budoux"),
        *(file for name in described for file in copy_metadata(name)),
    ],
    hiddenimports=[
        *collect_submodules("life3d"),
        *collect_submodules("wakepy"),
        *collect_submodules("pyvista", lambda name: name.count(".") < 2 or "pyvista.core" in name),
        *collect_submodules("pyvista.plotting"),
        *collect_submodules("vtkmodules.util"),
        *collect_submodules("vtkmodules.numpy_interface"),
        *(f"vtkmodules.{name}" for name in VTK & ALL_VTK),
        "_cffi_backend",
    ],
    excludes=UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    module_collection_mode={"life3d.engine.kernels": "py"},  # numba caches by the source's path
)
launcher = Analysis([str(ROOT / "life3d/launcher.py")])
files = [
    entry
    for entry in main.binaries + main.datas + launcher.binaries + launcher.datas
    if is_wanted(*entry)
]
COLLECT(
    program(main, "life3d", console=True),
    program(launcher, "life3d-gui", console=False),
    files,
    name="life3d",
    upx=False,
)

folder = Path(DISTPATH, "life3d")
if sys.platform == "linux":  # these come with their symbol tables
    packages = "vtkmodules", "llvmlite", "numba", "av", "aiohttp", "kiwisolver", "matplotlib", "python3*"
    large = [file for name in packages for file in folder.glob(f"_internal/{name}/**/*.so")]
    large += folder.glob("_internal/libpython*")
    subprocess.run(["strip", "--strip-unneeded", *large], check=True)
shutil.copyfile(HERE / "README.txt", folder / "README.txt")
sources = {source for _name, source, _kind in files + main.pure + main.scripts if source}
notices.gather(sources, folder / "licences")
