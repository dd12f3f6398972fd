"""A playlist that is being edited. A change is checked, and then written at once."""

import functools
import itertools
from pathlib import Path

from life3d.errors import LifeError
from life3d.formats.toml.tables import localized, read_toml, validate
from life3d.i18n import _, language
from life3d.playback.files.document import Document, relative_path
from life3d.playback.files.keys import SceneFile
from life3d.playback.playlist import DEFAULT_PLAYLIST, VERSION, load_playlist, playlist_of
from life3d.playback.scene import SHIPPED, load_scene
from life3d.storage import write_atomically


class ShowFile:
    def __init__(self, path: Path) -> None:
        if path.resolve() == DEFAULT_PLAYLIST.resolve():
            raise LifeError(_("This show comes with life3d. “New show…” makes a copy to edit."))
        self.path, self.playlist = path.absolute(), load_playlist(path)
        self.refusals: dict[str, str] = {}  # why the last entry in a field was not taken

    @classmethod
    def new(cls, path: Path) -> "ShowFile":
        write_atomically(path, DEFAULT_PLAYLIST.read_bytes())
        return cls(path)

    def set(self, **settings: object) -> None:
        self._change(settings, "kiosk")

    def move(self, row: int, to: int) -> None:
        names = self._names()
        names.insert(to, names.pop(row))
        self._change({"scenes": names})

    def remove(self, row: int) -> None:
        self._change({"scenes": [name for n, name in enumerate(self._names()) if n != row]})

    def insert(self, row: int, scene: Path) -> None:
        load_scene(scene)
        names = self._names()
        names.insert(row, scene.stem if scene.parent == SHIPPED else self.name_of(scene))
        self._change({"scenes": names})

    def own_copy(self, row: int) -> Path:
        """Return the scene's file. A shipped one is first copied beside the playlist."""
        self.playlist, names = load_playlist(self.path), self._names()
        scene = self.playlist.scenes[row]
        if scene.parent == SHIPPED:
            copies = (self.path.with_name(f"{scene.stem}-{n}.toml") for n in itertools.count(1))
            copy = next(each for each in copies if not each.exists())
            write_atomically(copy, scene.read_bytes())
            names[row] = copy.name
            self._change({"scenes": names})
        return self.playlist.scenes[row]

    def name_of(self, file: Path) -> str:
        return relative_path(file.absolute(), self.path.parent)

    def _names(self) -> list[str]:
        return list(read_toml(self.path)["scenes"])

    def _change(self, keys: dict[str, object], table: str = "") -> None:
        document = Document(self.path)
        document.set({"version": VERSION})
        document.set(keys, table)
        playlist = playlist_of(document.data, self.path)
        document.write()
        self.playlist = playlist


def shipped_scenes() -> list[Path]:
    return sorted(set(SHIPPED.glob("*.toml")) - {DEFAULT_PLAYLIST})


def summary_of(scene: Path) -> tuple[str, float]:
    """Its title and its length. A broken scene goes by its file's name, and lasts no time."""
    try:
        return _summary(scene, scene.stat().st_mtime_ns, language())
    except (OSError, LifeError):
        return f"⚠ {scene.name}", 0


@functools.lru_cache(maxsize=1024)
def _summary(scene: Path, _modified: int, _language: str) -> tuple[str, float]:
    script = validate(SceneFile, read_toml(scene), scene)
    return str(localized(script.title or scene.stem)), script.length
