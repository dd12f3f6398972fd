"""Serves the page from memory, and the class's requests. No address names a file on the disk."""

import asyncio
import gzip
import logging
import mimetypes
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from life3d.errors import LifeError, LimitError
from life3d.learn.classroom.classroom import UnknownNameError
from life3d.learn.classroom.seats import SeatTakenError, WrongCodeError
from life3d.web.exchange import Reply, Request
from life3d.web.server.class_service import ClassService, RateLimit, TooOftenError, WrongLinkError

LARGEST_REQUEST = 2**20  # bytes
MOST_REQUESTS = 2400  # a minute from one address, which a whole class may share
# The page has its own words for each of these, in the pupil's language.
_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    WrongLinkError: (403, "link"),
    SeatTakenError: (403, "taken"),
    WrongCodeError: (403, "code"),
    UnknownNameError: (403, "name"),
    TooOftenError: (429, "often"),
    LimitError: (413, "large"),
}


def class_server(folder: Path, site: Mapping[str, bytes]) -> web.Application:
    server, service = web.Application(client_max_size=LARGEST_REQUEST), ClassService(folder)
    requests = RateLimit(MOST_REQUESTS)
    disk = ThreadPoolExecutor(1)  # so that no two requests change the folder at once

    def answering(answer: Callable[[Request], Reply]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            try:
                requests.check(request.remote or "")
                requests.note(request.remote or "")
                asked = Request.model_validate_json(await request.read())
                reply = await asyncio.wrap_future(disk.submit(answer, asked))
            except (WrongLinkError, TooOftenError, LifeError, ValueError) as error:
                status, reason = _REFUSALS.get(type(error), (400, "bad"))
                if isinstance(error, LifeError) and status != 403:
                    logging.getLogger(__name__).warning("%s", error)
                return web.Response(status=status, text=reason)
            return web.json_response(text=reply.model_dump_json())

        return handle

    server.router.add_post("/api/class", answering(service.describe_class))
    server.router.add_post("/api/seat", answering(service.seat_pupil))
    server.router.add_post("/api/work", answering(service.take_work))
    for path, data in site.items():
        server.router.add_get(f"/{path}", _giving(path, data))
    server.router.add_get("/", _giving("index.html", site["index.html"]))
    return server


def _giving(path: str, data: bytes) -> Handler:
    is_lasting = path.startswith("parts/")  # since its name changes with its contents
    headers = {"Cache-Control": "max-age=31536000, immutable" if is_lasting else "no-cache"}
    kind = "text/javascript" if path.endswith(".js") else mimetypes.guess_type(path)[0]
    packed = None if path.endswith(".bin") else gzip.compress(data)

    async def handle(request: web.Request) -> web.Response:
        if packed and "gzip" in request.headers.get("Accept-Encoding", ""):
            more = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            return web.Response(body=packed, content_type=kind, headers=headers | more)
        return web.Response(body=data, content_type=kind, headers=headers)

    return handle
