"""`life3d serve`: the page and a class folder, for the pupils on this network."""

import argparse
import asyncio
import contextlib
import os
import sys
import threading
from pathlib import Path

from aiohttp import web

from life3d.cli.parsing import count
from life3d.errors import LifeError
from life3d.formats.limits import use_page_limits
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom
from life3d.web.server.addresses import USUAL_PORT, pupils_link
from life3d.web.server.server import class_server
from life3d.web.site.site import site_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help=_("the classroom's folder"))
    add("--host", metavar="H", default="0.0.0.0", help=_("listen only at this address"))
    add("--port", metavar="N", type=count, default=USUAL_PORT, help=_("the port (default 8373)"))
    add("--until-input-ends", action="store_true", help=argparse.SUPPRESS)  # as the desk's child


def run(arguments: argparse.Namespace) -> int:
    classroom = Classroom(arguments.folder)
    classroom.replan()
    use_page_limits()
    server = class_server(arguments.folder, site_files({}))
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(server, classroom.plan.secret, arguments))
    return 0


async def _serve(server: web.Application, secret: str, arguments: argparse.Namespace) -> None:
    runner, ending = web.AppRunner(server, access_log=None, shutdown_timeout=1), asyncio.Event()
    await runner.setup()
    try:
        await web.TCPSite(runner, arguments.host, arguments.port, backlog=512).start()
    except (OSError, OverflowError) as error:
        message = _(
            "life3d cannot listen at {host}, port {port}. Another class may be running there. "
            "Stop it, or choose another port. ({reason})"
        )
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise LifeError(message.format(**vars(arguments), reason=reason)) from None
    print(pupils_link(arguments.host, runner.addresses[0][1], secret), flush=True)
    print(_("Give the pupils this address. Ctrl+C ends the class."), file=sys.stderr)
    if arguments.until_input_ends:
        loop = asyncio.get_running_loop()

        def wait() -> None:
            os.read(0, 1)
            loop.call_soon_threadsafe(ending.set)

        threading.Thread(target=wait, daemon=True).start()
    try:
        await ending.wait()
    finally:
        await runner.cleanup()
