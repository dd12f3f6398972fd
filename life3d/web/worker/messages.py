"""Packs a message to the page: JSON, with its arrays beside it in one block of bytes."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

Json = dict[str, Any]
Post = Callable[[str, bytes], object]


def send(post: Post, type: str, **fields: object) -> None:
    blocks: list[bytes] = []

    def described(array: np.ndarray[Any, Any]) -> Json:
        start = sum(map(len, blocks))
        blocks.extend([array.tobytes(), bytes(-array.nbytes % 4)])  # a view of floats is aligned
        return {"dtype": array.dtype.char, "start": start, "shape": array.shape}

    text = json.dumps({"type": type, **fields}, default=described, allow_nan=False)
    post(text, b"".join(blocks))
