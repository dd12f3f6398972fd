import os
import queue
import subprocess
import sys
import threading
from collections import deque
from typing import get_args

import miniaudio
import numpy as np
import pytest

from life3d.app.front import SoundName
from life3d.widgets import sound
from life3d.widgets.sound import Sound, synthesise


def sound_threads():
    return [thread for thread in threading.enumerate() if thread.name == "sound"]


@pytest.mark.parametrize("effect", get_args(SoundName))
def test_effects_are_soft_short_and_free_of_clicks(effect):
    samples = np.pad(synthesise(effect), 1)
    assert 0.03 < np.abs(samples).max() < 0.35
    assert np.abs(np.diff(samples)).max() < 0.05
    assert len(samples) / sound.RATE < sound._IDLE_SECONDS


def test_a_burst_of_one_effect_is_heard_once_and_whole():
    mixer = sound._mix(deque(["place"] * 4))
    next(mixer)
    heard = np.frombuffer(b"".join(mixer.send(1000) for _ in range(10)), np.float32)
    expected = synthesise("place")
    assert np.allclose(heard, np.pad(expected, (0, len(heard) - len(expected))), atol=0.005)


def test_a_device_gets_the_sound_and_is_let_go_when_idle(monkeypatch):
    events = queue.SimpleQueue()

    class Tapped(miniaudio.PlaybackDevice):
        def _data_callback(self, device, output, source, frames):
            super()._data_callback(device, output, source, frames)
            if any(miniaudio.ffi.buffer(output, 4 * frames)[:]):
                events.put("sound")

        def __exit__(self, *exception):
            super().__exit__(*exception)
            events.put("closed")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Tapped)
    monkeypatch.setattr(sound, "_BACKENDS", ["NULL"])
    monkeypatch.setattr(sound, "_IDLE_SECONDS", 0.5)
    player = Sound()
    for effect in ("step", "place"):
        player.play(effect)
        assert set(iter(lambda: events.get(timeout=20), "closed")) == {"sound"}
    player.close()
    assert sound_threads() == []


@pytest.mark.skipif(sys.platform != "linux", reason="takes the devices away as Linux does")
def test_no_device_means_silence_on_the_terminal_too(tmp_path):
    code = """
import sys, threading
from life3d.widgets.sound import Sound
player = Sound()
print("miniaudio" in sys.modules)
player.play("solve")
player.close()
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()
print("miniaudio" in sys.modules)
"""
    (tmp_path / "alsa.conf").touch()
    nothing = {"ALSA_CONFIG_PATH": f"{tmp_path}/alsa.conf", "PULSE_SERVER": f"unix:{tmp_path}/none"}
    result = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | nothing, capture_output=True, timeout=60
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, b"False\nTrue\n", b"")
