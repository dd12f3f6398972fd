"""Writes H.264 that browsers, phones and presentation programs all play."""

from collections.abc import Iterable
from fractions import Fraction

import av
from PIL import Image

from life3d.export.settings import Export
from life3d.jobs import Job, Progress

_BT709 = 1  # unless the colour space is named, each player guesses its own
# With its processor-specific shortcuts, x264 gives other bytes on every run.
_OPTIONS = {"crf": "18", "preset": "fast", "x264-params": "cpu-independent=1"}


def export_mp4(pictures: Iterable[Image.Image], file_name: str, export: Export) -> Job[None]:
    # With its index first, a film plays while it arrives. FFmpeg reopens the file to move it there.
    with av.open(file_name, "w", "mp4", container_options={"movflags": "+faststart"}) as film:
        rate = Fraction(export.fps).limit_denominator(1001)
        stream = film.add_stream("libx264", rate, _OPTIONS)
        stream.width, stream.height = export.size
        stream.pix_fmt = "yuv420p"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.thread_count = 2  # the encoder's output depends on it
        for done, picture in enumerate(pictures, 1):
            frame = av.VideoFrame.from_image(picture)  # type: ignore[no-untyped-call]
            film.mux(stream.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709")))
            yield Progress(done / export.frames)
        film.mux(stream.encode())
