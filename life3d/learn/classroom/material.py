"""What a class's pupils are given: the teacher's files and today's list. It holds no names."""

import base64
from pathlib import Path
from typing import Annotated

from pydantic import Field

from life3d.errors import LimitError
from life3d.formats import read_bytes
from life3d.formats.link_text import MOST_BYTES, DamagedLinkError, link_text
from life3d.formats.toml.tables import Table
from life3d.home import write_with_folders
from life3d.i18n import _
from life3d.learn.classroom.classroom import BOARD_ENDINGS, Classroom
from life3d.learn.file_ids import file_ids

_FileName = Annotated[str, Field(pattern=r"^[^./\\\x00][^/\\\x00]{0,200}$")]


class Material(Table):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]  # of the class
    today: list[str] = Field(default_factory=list)
    files: dict[_FileName, str] = Field(default_factory=dict)  # in base64


def material_text(classroom: Classroom) -> str:
    """A lesson's file is named by its id, so that its ticks are the same wherever it is taken."""
    paths = {f"{id}.toml": path for path, id in file_ids(classroom.files(), classroom.work).items()}
    paths |= {path.name: path for path in classroom.boards()}
    files = {name: base64.b64encode(read_bytes(path)).decode() for name, path in paths.items()}
    text = link_text(Material(id=classroom.id, today=classroom.plan.today, files=files))
    if text is None:
        message = _(
            "The files in the class folder are too large to hand out: the limit is {limit} MB."
        )
        raise LimitError(message.format(limit=MOST_BYTES * 3 // 4 >> 20))
    return text


def lay_out(material: Material, folder: Path) -> None:
    """Make `folder` a pupil's own copy of the class folder. Their work in it stays."""
    try:
        files = {name: base64.b64decode(text) for name, text in material.files.items()}
    except ValueError:
        raise DamagedLinkError from None
    folder.mkdir(parents=True, exist_ok=True)
    classroom = Classroom(folder)
    for path in (*classroom.files(), *classroom.boards()):
        if path.name not in files:
            path.unlink()
    for record in classroom.work.glob("file-*.json"):  # here, each file is named by its id
        record.unlink()
    for name, data in files.items():
        if Path(name).suffix.lower() in (".toml", *BOARD_ENDINGS):
            write_with_folders(folder / name, data)
    classroom.replan(today=material.today)
