"""The way to pupils who cannot reach the desk: a site or a link goes out, and files come back."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.commands import links
from life3d.app.controls import Button, Control, Field, Row, Text, heading, menu_of
from life3d.errors import LimitError
from life3d.formats.about import printable
from life3d.formats.link_text import MOST_LETTERS
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.classroom.material import material_text
from life3d.storage import file_name_for
from life3d.web.site.site import check_folder, site_files, write_site
from life3d.window.desk.hand_ins import HandIn, Receipt, accept, take_in
from life3d.window.desk.open_class import OpenClass


class ByFiles:
    def __init__(self, app: App, open_class: OpenClass) -> None:
        self._app, self._class = app, open_class
        self._receipt: Receipt | None = None
        self._asks_for_address = False

    def controls(self) -> list[Control]:
        app = self._app
        controls: list[Control] = [
            Button(_("Write a site for this class…"), self._ask_for_site, "web", "item"),
            Button(_("Copy a link with the material"), self._copy_link, "link-variant", "item"),
        ]
        if self._asks_for_address:
            address, label = app.game.preferences.page_address, _("Address of the page")
            controls.append(Field(label, address, self._take_address, button=_("Use it")))
        read = partial(
            app.front.ask_for_folder, _("Handed-in files"), lambda path: self.receive([path])
        )
        return [
            *controls,
            Button(_("Read a folder of handed-in files…"), read, "folder-download-outline", "item"),
            Text(_("Or drop the pupils' files on this window."), "muted"),
        ]

    def sheet(self) -> list[Control]:
        if (receipt := self._receipt) is None:
            return []
        words = _("Handed-in files that were taken in: {count}").format(count=len(receipt.names))
        controls = [Text(words, "sentence"), Text(printable(", ".join(receipt.names)), "muted")]
        controls += [Text(printable(trouble), "failed") for trouble in receipt.troubles]
        held: list[Control] = []
        if receipt.held:
            add_all = Button(_("Take them in as shown"), self._accept_held, style="primary")
            held = [heading(_("Whose are these?")), *map(self._held, receipt.held), add_all]
        return [*controls, *held, Button(_("Close"), self.clear, style="narrow")]

    def clear(self) -> None:
        self._receipt = None

    def receive(self, paths: Iterable[Path]) -> None:
        """Take in these files, and those in these folders."""

        def show(receipt: Receipt) -> None:
            self._receipt = receipt
            self._app.navigation.show("class", "start")
            self._class.read_now()

        self._app.edits.add(take_in(self._class.needed(), paths), show)

    def _held(self, hand_in: HandIn) -> Row:
        def choose(name: str) -> None:
            hand_in.name = name

        known = {pupil.name: printable(pupil.name) for pupil in self._class.report.pupils}
        new = _("A new pupil: {name}").format(name=printable(hand_in.name))
        names = {**known, hand_in.name: known.get(hand_in.name, new), "": _("Leave it out")}
        words = printable(f"{hand_in.path.name}: {hand_in.doubt}")
        return Row(
            Text(words), menu_of(_("Pupil"), names, hand_in.name, choose), id=str(hand_in.path)
        )

    def _accept_held(self) -> None:
        receipt = self._receipt
        while receipt and receipt.held:
            if (hand_in := receipt.held.pop(0)).name:
                receipt.names.append(accept(self._class.needed(), hand_in, hand_in.name))
        self._class.read_now()

    def _ask_for_site(self) -> None:
        classroom = self._class.needed()

        def write(parent: Path) -> None:
            folder = parent / f"life3d-{file_name_for(classroom.folder.name)}"
            check_folder(folder)

            def work() -> str:
                write_site(folder, site_files({".class": material_text(classroom).encode()}))
                return _(
                    "Wrote {folder}. Put it on a web host, and give the pupils its address."
                ).format(folder=folder)

            self._app.writer.write(folder.name, in_one_go(work))

        self._app.front.ask_for_folder(_("Write a site for this class…"), write)

    def _take_address(self, typed: str) -> None:
        links.set_page_address(self._app, typed)
        self._copy_link()

    def _copy_link(self) -> None:
        app, self._asks_for_address = self._app, True
        if not (address := app.game.preferences.page_address):
            app.notices.tell(
                _("Type the address of a site that you or your school have published.")
            )
            return
        text = material_text(self._class.needed())
        if len(text) > MOST_LETTERS:
            raise LimitError(_("The class's files are too large for a link. Write a site instead."))
        app.front.write_clipboard(f"{address}#material={text}")
        app.notices.tell(_("Copied. Paste it into a message or a post."))
