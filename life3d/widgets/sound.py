"""Plays the sound effects. With no audio device, it is simply silent."""

import contextlib
import ctypes
import functools
import queue
import sys
import threading
from collections import deque
from collections.abc import Generator
from typing import Any

import numpy as np

from life3d.app.front import SoundName
from life3d.app.sounds import RATE, Samples, synthesise

_BACKENDS = ("WASAPI", "COREAUDIO", "PULSEAUDIO", "ALSA")
_IDLE_SECONDS = 2.0  # longer than any effect
_VOICES = 4


class Sound:
    """Plays effects on a thread of its own, which holds the device only while there is sound."""

    def __init__(self) -> None:
        self._requests: queue.SimpleQueue[SoundName | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    def play(self, effect: SoundName) -> None:
        if self._thread is None:
            self._thread = threading.Thread(
                target=_serve, args=(self._requests,), name="sound", daemon=True
            )
            self._thread.start()
        self._requests.put(effect)

    def close(self) -> None:
        if self._thread is not None:
            self._requests.put(None)
            self._thread.join(timeout=1)  # a stuck sound server must not hold up quitting
            self._thread, self._requests = None, queue.SimpleQueue()


def _serve(requests: queue.SimpleQueue[SoundName | None]) -> None:
    while effect := requests.get():
        starting = deque([effect], maxlen=_VOICES)
        # The device is looked for at each burst of sound, so headphones can arrive later.
        with _playing(_mix(starting)), contextlib.suppress(queue.Empty):
            while effect := requests.get(timeout=_IDLE_SECONDS):
                starting.append(effect)
            return


def _mix(starting: deque[SoundName]) -> Generator[bytes, int, None]:
    """Sent a number of frames, yields them. Sounds are taken from `starting` as they come."""
    voices: list[Samples] = []
    frames = yield b""
    while True:
        # A stroke places many cells at once, and is no louder for that.
        effects = {starting.popleft() for _waiting in range(len(starting))}
        voices = [*voices, *map(synthesise, effects)][-_VOICES:]
        block = np.zeros(frames, np.float32)
        for voice in voices:
            block[: len(voice)] += voice[:frames]
        voices = [voice[frames:] for voice in voices if len(voice) > frames]
        frames = yield np.tanh(block).tobytes()


def _playing(mixer: Generator[bytes, int, None]) -> contextlib.AbstractContextManager[Any]:
    """A device that plays `mixer` until its block ends, or a stand-in if there is none."""
    import miniaudio

    _hush_alsa()
    next(mixer)
    with contextlib.ExitStack() as opened, contextlib.suppress(miniaudio.MiniaudioError):
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=30,
            backends=[miniaudio.Backend[name] for name in _BACKENDS],
            app_name="life3d",
        )
        opened.enter_context(device).start(mixer)
        return opened.pop_all()
    return contextlib.nullcontext()


@functools.cache
def _hush_alsa() -> object:
    """ALSA prints a page of errors where there is no card. The cache keeps our handler alive."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler
