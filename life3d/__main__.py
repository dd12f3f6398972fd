"""`python -m life3d` is the `life3d` command."""

from life3d.cli import main

if __name__ == "__main__":  # an experiment's other processes import this too
    raise SystemExit(main())
