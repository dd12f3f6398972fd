"""Sets how large a world may be, and refuses what is larger.

The browser page lowers the limits as it starts. So `limits.MAX_POPULATION` is the limit in force,
while a name that is imported from here keeps the desktop's value.
"""

from life3d.engine.cells import Integers, Size, size_text
from life3d.engine.grids.grid import VOLUME_EDGES, Grid
from life3d.errors import LifeError, LimitError
from life3d.i18n import _

MAX_BOARD_SIDE = 4096
MAX_VOLUME_SIDE = 256
MAX_RULE_REACH = 500
MAX_POPULATION = 50_000_000
MAX_COORDINATE = 2**40
MAX_PLANE_BYTES = 2**28
MAX_ARRAY_CELLS = 2**30
USUAL_MEMORY = 1024  # MB

memory = USUAL_MEMORY  # that HashLife may fill
is_page = False


def use_page_limits() -> None:
    """Lower the limits to what numpy alone can step in a browser, on a tablet with 2 GB."""
    global is_page, MAX_BOARD_SIDE, MAX_VOLUME_SIDE, MAX_POPULATION
    global MAX_PLANE_BYTES, MAX_ARRAY_CELLS
    is_page = True
    MAX_BOARD_SIDE, MAX_VOLUME_SIDE, MAX_POPULATION = 512, 64, 1_000_000
    MAX_PLANE_BYTES, MAX_ARRAY_CELLS = 2**24, 2**25


def budget(nbytes: int) -> int:
    """The memory for a history that may take `nbytes` on the desktop."""
    return nbytes // 4 if is_page else nbytes


def refusal(message: str) -> LimitError:
    """The error for a limit that the desktop app may go past."""
    if is_page:
        message = _("{refusal} The desktop app has higher limits.").format(refusal=message)
    return LimitError(message)


def set_memory(megabytes: int) -> None:
    global memory
    memory = megabytes


def check_size(size: Size, dimensions: int) -> None:
    if dimensions == 2 and size[2] != 1:
        raise LifeError(_("A 2D rule needs a flat board, not a volume."))
    shown = size_text(size, dimensions)
    if min(size) < 1:
        raise LifeError(_("The size {size} has a side shorter than one cell.").format(size=shown))
    most = MAX_BOARD_SIDE if dimensions == 2 else MAX_VOLUME_SIDE
    if max(size) > most:
        message = _("The size {size} is too large: the limit is {limit} cells a side.")
        raise refusal(message.format(size=shown, limit=most))


def check_grid(grid: Grid, dimensions: int) -> None:
    if dimensions == 3 and (grid.edge not in VOLUME_EDGES or grid.shift):
        raise LifeError(_("A 3D rule needs a volume with a torus or dead edge."))
    if grid.size:
        check_size(grid.size, dimensions)
    elif grid.breadth and not 1 <= grid.breadth <= MAX_BOARD_SIDE:
        message = _("A tube or a strip is from 1 to {limit} cells across, not {count}.")
        raise refusal(message.format(limit=MAX_BOARD_SIDE, count=grid.breadth))


def check_rule_reach(reach: int) -> None:
    if not 1 <= reach <= MAX_RULE_REACH:
        message = _("A rule can reach from 1 to {limit} cells far, not {count}.")
        raise LimitError(message.format(limit=MAX_RULE_REACH, count=reach))


def check_population(population: int) -> None:
    if population > MAX_POPULATION:
        message = _("The population is past the limit of {limit:,} cells.")
        raise refusal(message.format(limit=MAX_POPULATION))


def check_listing(population: int, too_far: bool = False) -> None:
    if population > MAX_POPULATION:
        message = _("This needs a list of the cells, and there are more than {limit:,}.")
        raise refusal(message.format(limit=MAX_POPULATION))
    if too_far:
        raise LimitError(_("This needs a list of the cells, and they lie too far from the origin."))


def check_plane_bytes(nbytes: int) -> None:
    if nbytes > MAX_PLANE_BYTES:
        message = _("The cells are spread too widely: they would take more than {limit} MB.")
        raise refusal(message.format(limit=MAX_PLANE_BYTES >> 20))


def check_reach(xyz: Integers) -> None:
    if xyz.min(initial=0) < -MAX_COORDINATE or xyz.max(initial=0) > MAX_COORDINATE:
        message = _("A cell is past the limit of {limit:,} cells from the origin.")
        raise refusal(message.format(limit=MAX_COORDINATE))


def check_array(size: Size) -> None:
    if size[0] * size[1] * size[2] > MAX_ARRAY_CELLS:
        message = _("An array of {size} cells is too large: the limit is {limit:,} cells.")
        raise refusal(message.format(size=size_text(size, 3), limit=MAX_ARRAY_CELLS))
