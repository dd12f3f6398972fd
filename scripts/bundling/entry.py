"""The bundle's `life3d` program.

life3d starts its child processes as `sys.executable -P [-X utf8] -m MODULE` or `-c CODE`. In a
bundle that is this program, so it answers to those words as Python would.
"""

import runpy
import sys

from life3d.cli import main


def stand_in_for_python(words: list[str]) -> None:
    if words[:2] == ["-X", "utf8"]:
        words = words[2:]
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    how, what, *sys.argv[1:] = words
    if how == "-m":
        runpy.run_module(what, run_name="__main__")
    else:
        exec(what, {})


if sys.argv[1:3] in (["-P", "-X"], ["-P", "-m"], ["-P", "-c"]):
    stand_in_for_python(sys.argv[2:])
else:
    sys.exit(main())
