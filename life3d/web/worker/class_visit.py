"""A visit by a class's link: it lays out the teacher's material, and asks who the pupil is."""

from collections.abc import Callable, Mapping
from pathlib import Path

from life3d import storage
from life3d.app.app import App
from life3d.app.controls import Button, Card, Control, Field, Item, Listing, Text
from life3d.formats.link_text import record_in
from life3d.home import write_with_folders
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom, Pupil, id_of
from life3d.learn.classroom.material import Material, lay_out
from life3d.learn.classroom.plan import digest_of
from life3d.learn.classroom.roster import clean_name
from life3d.web.worker.messages import Post
from life3d.web.worker.server_link import ServerLink

CLASS_KEYS = {"class", "material"}
SITES_MATERIAL = Path("/teacher/.class")


class ClassVisit:
    """The browser has a class folder of its own, so the app runs as it does with `--classroom`."""

    def __init__(self, id: str, restart: Callable[[], None]) -> None:
        self._folder = storage.home() / "classes" / id
        self._folder.mkdir(parents=True, exist_ok=True)
        self._restart = restart
        self._chosen = self._folder / "pupil.txt"
        self._tapped = ""  # a name on the list
        self.server: ServerLink | None = None

    @classmethod
    def of(
        cls, keys: Mapping[str, str], post: Post, restart: Callable[[], None]
    ) -> "ClassVisit | None":
        """The material comes from the teacher's server, or in the link, or with the site."""
        if "class" in keys:
            visit = cls(digest_of(keys["class"]), restart)
            visit.server = ServerLink(post, keys["class"], visit._folder, visit.become)
            return visit
        if "material" not in keys and not SITES_MATERIAL.exists():
            return None
        text = keys["material"] if "material" in keys else SITES_MATERIAL.read_text("ascii")
        material = record_in(text, Material)
        visit = cls(material.id, restart)
        lay_out(material, visit._folder)
        return visit

    @property
    def pupil(self) -> Pupil | None:
        name = self._chosen.read_text("utf-8") if self._chosen.exists() else ""
        return Pupil(Classroom(self._folder), id_of(name), name) if name else None

    def attach(self, app: App, on_material: Callable[[], None]) -> None:
        if not app.pupil:
            app.dialog = self._name_card
        if self.server:
            self.server.attach(app, on_material)

    def become(self, name: str) -> None:
        """Start the app anew for that pupil, or with no name ask for one."""
        write_with_folders(self._chosen, name.encode())
        if pupil := self.pupil:
            pupil.record(pupil.earlier)
        self._restart()

    def _tap(self, name: str) -> None:
        self._tapped = name

    def _choose(self, typed: str) -> None:
        self._tapped = ""
        if self.server:
            self.server.ask_for_seat(clean_name(typed))
        else:
            self.become(clean_name(typed))

    def _name_card(self) -> Card:
        server = self.server
        if server and server.roster is None:
            controls: list[Control] = [Text(_("Looking for your teacher's computer…"), "title")]
        elif name := self._tapped:  # a slip of the finger would take another's seat
            controls = [
                Text(_("Are you {name}?").format(name=name), "title"),
                Button(_("Start"), lambda: self._choose(name), style="large"),
                Button(_("Back"), lambda: self._tap(""), "arrow-left"),
            ]
        elif server and server.needs_code:
            controls = [
                Text(server.wanted, "title"),
                Field(_("Code on your slip"), enter=server.give_code, button=_("Start")),
                Button(_("Back"), server.give_up, "arrow-left"),
            ]
        else:
            controls = self._ways_to_say_a_name(server.roster if server else None)
        trouble = Text(server.trouble if server else "", "failed")
        return Card("name", "middle", [controls[0], trouble, *controls[1:]])

    def _ways_to_say_a_name(self, roster: list[str] | None) -> list[Control]:
        controls: list[Control] = [Text(_("What is your name?"), "title")]
        if not roster:
            controls.append(Field(_("Your number and name"), enter=self._choose, button=_("Start")))
        if names := roster or [pupil.name for pupil in Classroom(self._folder).pupils()]:
            items = [Item(name) for name in names]
            controls.append(Listing(_("Pupils"), items, choose=lambda row: self._tap(names[row])))
        return controls
