"""Only until its last caller imports `finish` from `life3d.jobs`."""

from life3d.jobs import finish

__all__ = ["finish"]
