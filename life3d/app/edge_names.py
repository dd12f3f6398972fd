"""What each kind of edge is called, and what it does."""

from life3d.engine import Edge, Grid
from life3d.i18n import N_, _

PLAIN_EDGES: dict[Edge, tuple[str, str]] = {
    "torus": (N_("Torus"), N_("What leaves by one edge comes back by the opposite one")),
    "dead": (N_("Dead edge"), N_("All beyond the edge stays empty")),
    "infinite": (N_("Infinite"), N_("A plane with no edge at all")),
}
SURFACES: dict[Edge, tuple[str, str]] = {
    "tube": (N_("Tube"), N_("Endless one way, and joined the other way")),
    "strip": (N_("Strip"), N_("Endless one way, between two dead edges")),
    "moebius": (N_("Möbius strip"), N_("Left and right are joined with a twist; the rest is dead")),
    "klein": (N_("Klein bottle"), N_("Like a torus, but one pair of edges is joined with a twist")),
    "cross": (N_("Cross-surface"), N_("Both pairs of edges are joined with a twist")),
    "sphere": (N_("Sphere"), N_("The top is joined to the left, and the bottom to the right")),
}


def edge_name(grid: Grid) -> str:
    name = _((PLAIN_EDGES | SURFACES)[grid.edge][0])
    if grid.shift:
        return _("{name}, shifted by {count}").format(name=name, count=grid.shift)
    return name
