"""Keeps a display process alive: starts another when it crashes or its heartbeat stops."""

import contextlib
import datetime
import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

import psutil
from pydantic import BaseModel, Field, ValidationError

from life3d.errors import UnwritableError
from life3d.exhibit.supervisor.messages import DisplaySettings, Heartbeat
from life3d.storage import home, write_atomically

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1
_STATUS_SECONDS = 0.5


@dataclass(frozen=True)
class Timeouts:
    """How many seconds the supervisor waits for each thing."""

    silence: float = 20  # from a display that has been running
    start: float = 30  # from a new one; longer after each failure, in case the machine is slow
    first_pause: float = 0.5  # before a restart; doubled after each failure in a row
    longest_pause: float = 8
    healthy: float = 60  # a display that lasts this long ends a row of failures


class Display:
    """One display process, and its latest heartbeat."""

    def __init__(self, orders: DisplaySettings) -> None:
        self.counted = 0  # how many of its visits have been added to the counts
        self.started = time.monotonic()
        self.heard: float | None = None
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "life3d.exhibit.display"],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,  # Ctrl+C in the terminal is for the supervisor
        )
        scene = orders.scenes[orders.first].stem
        self.last = Heartbeat(pid=self.process.pid, index=orders.first, scene=scene)
        stdin, stdout, stderr = self.process.stdin, self.process.stdout, self.process.stderr
        assert stdin and stdout and stderr
        tasks = (
            lambda: _send(stdin, orders),
            lambda: _each_line(stdout, self._hear),
            lambda: _each_line(stderr, _log_line),
        )
        self._threads = [threading.Thread(target=task, daemon=True) for task in tasks]
        for thread in self._threads:
            thread.start()

    def _hear(self, line: bytes) -> None:
        try:
            heartbeat = Heartbeat.model_validate_json(line)
        except ValidationError:
            _log_line(line)
            return
        if not self.last.ended:
            self.last = heartbeat
            self.heard = time.monotonic()

    @property
    def rss_mb(self) -> float:
        try:
            return round(psutil.Process(self.last.pid).memory_info().rss / 2**20, 1)
        except psutil.Error:
            return 0.0

    def end(self) -> None:
        """Kill it: it has nothing to save, and a frozen process ignores other signals."""
        self.process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in a driver: leave it behind
            self.process.wait(3)
        for thread in self._threads:
            thread.join(1)


def _send(stream: IO[bytes], orders: DisplaySettings) -> None:
    with contextlib.suppress(OSError), stream:  # it has died already, which will be noticed
        stream.write(orders.model_dump_json().encode())


def _each_line(stream: IO[bytes], take: Callable[[bytes], None]) -> None:
    with stream:
        for line in stream:
            take(line)


def _log_line(line: bytes) -> None:
    if text := line.decode(errors="replace").rstrip():
        log.warning("%s", text)


class _Days(BaseModel):
    version: Literal[1] = 1
    days: dict[datetime.date, int] = Field(default_factory=dict)


class VisitCounts:
    """Counts the visits of each day in a file. Nothing else about them is kept."""

    def __init__(self, path: Path) -> None:
        self._path: Path | None = path
        self._record = _Days()
        try:
            self._record = _Days.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):
            log.error("%s cannot be read. It is left as it is, so visits are not saved.", path)
            self._path = None

    @property
    def today(self) -> int:
        return self._record.days.get(datetime.date.today(), 0)

    def add(self, visits: int) -> None:
        self._record.days[datetime.date.today()] = self.today + visits
        try:
            if self._path:
                write_atomically(self._path, self._record.model_dump_json(indent=1).encode())
        except UnwritableError as error:
            log.error("Visits cannot be saved: %s", error.reason)


class Supervisor:
    """Runs one display after another until the exhibition ends, and reports on them."""

    def __init__(
        self,
        orders: DisplaySettings,
        status_file: Path | None = None,
        timeouts: Timeouts | None = None,
    ) -> None:
        self._orders, self._status_file = orders, status_file
        self._timeouts = timeouts or Timeouts()
        self._visits = VisitCounts(home() / "visits.json")
        self._stopping = False
        self._restarts = 0
        self._failures = 0  # in a row
        self._status_due = 0.0
        self._status_failed = False

    def stop(self) -> None:
        """Safe to call from a signal handler or another thread."""
        self._stopping = True

    def run(self) -> None:
        """Return when staff end the exhibition, or after `stop`."""
        orders, timeouts = self._orders, self._timeouts
        while not self._stopping:
            display = Display(orders)
            log.info("Display %d started at %s.", display.process.pid, display.last.scene)
            try:
                fault = self._watch(display)
            finally:
                display.end()
            if fault is None or display.last.ended:
                break
            if time.monotonic() - display.started > timeouts.healthy + timeouts.silence:
                self._failures = 0
            self._failures += 1
            pause = timeouts.first_pause * 2 ** min(self._failures - 1, 16)
            pause = min(pause, timeouts.longest_pause)
            log.error("The display %s in %s. Restarting in %g s.", fault, display.last.scene, pause)
            resume = time.monotonic() + pause
            while time.monotonic() < resume and not self._stopping:
                self._poll(display)
            self._restarts += 1
            first = (display.last.index + 1) % len(orders.scenes)
            orders = orders.model_copy(update={"first": first, "at": 0})
        log.info("The exhibition has ended.")

    def _watch(self, display: Display) -> str | None:
        """Wait for the display to fail, and say how it did. None if it is time to stop."""
        timeouts = self._timeouts
        while not (self._stopping or display.last.ended):
            status = display.process.poll()
            if status is not None:
                return f"ended with status {status}"
            if display.heard is None:
                if time.monotonic() - display.started > timeouts.start * min(self._failures + 1, 6):
                    return "did not start"
            elif time.monotonic() - display.heard > timeouts.silence:
                return "stopped answering"
            self._poll(display)
        return None

    def _poll(self, display: Display) -> None:
        new = display.last.visits - display.counted
        if new > 0:
            display.counted += new
            self._visits.add(new)
        if self._status_file and time.monotonic() >= self._status_due:
            self._status_due = time.monotonic() + _STATUS_SECONDS
            self._write_status(self._status_file, display)
        time.sleep(_POLL_SECONDS)

    def _write_status(self, path: Path, display: Display) -> None:
        status = {
            "version": 1,
            "pid": display.last.pid,
            **display.last.model_dump(include={"scene", "generation", "frames", "visitor"}),
            "rss_mb": display.rss_mb,
            "restarts": self._restarts,
            "visits": self._visits.today,
            "fallback": self._orders.fallback or display.last.fallback,
            "keepsakes_full": display.last.keepsakes_full,
        }
        try:
            write_atomically(path, json.dumps(status).encode() + b"\n")
            self._status_failed = False
        except UnwritableError as error:
            if not self._status_failed:
                log.error("The status file cannot be written: %s", error.reason)
            self._status_failed = True
