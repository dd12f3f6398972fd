"""`python -m life3d` is the `life3d` command."""

from life3d.cli import main

raise SystemExit(main())
