"""What the teacher has settled for a class. It is the file class.json in the class folder."""

import hashlib
import hmac
import secrets
from typing import Literal

from pydantic import Field

from life3d.formats.toml.tables import Table

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none can be mistaken for another


class ClassPlan(Table):
    version: Literal[1] = 1
    secret: str = ""  # in the class's link
    code_key: str = ""  # which pupils never get
    roster: list[str] = Field(default_factory=list)
    today: list[str] = Field(default_factory=list)  # ids of lessons and puzzles
    shapes: list[str] = Field(default_factory=list)  # for the worksheet, as RLE

    def with_secrets(self) -> "ClassPlan":
        letters = "".join(secrets.choice(_LETTERS) for _letter in range(10))
        return self if self.secret else self.changed(secret=letters, code_key=secrets.token_hex(16))

    def code_for(self, pupil_id: str) -> str:
        """The five digits on a pupil's slip, or nothing if there can be no slips yet."""
        digest = hmac.digest(self.code_key.encode(), pupil_id.encode(), "sha256")
        return f"{int.from_bytes(digest) % 100_000:05}" if self.code_key else ""


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
