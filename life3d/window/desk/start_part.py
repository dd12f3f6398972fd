"""The desk's first part: it starts the class on the school's network, and shows its QR code."""

from life3d.app.app import App
from life3d.app.buttons import section_opener
from life3d.app.controls import (
    Button,
    Control,
    Number,
    Picture,
    Row,
    Space,
    Text,
    disabled,
    heading,
    labelled,
    menu_of,
)
from life3d.app.thumbnails import QrCode
from life3d.i18n import _
from life3d.web.server.addresses import THIS_COMPUTER, USUAL_PORT, own_addresses
from life3d.window.desk.by_files import ByFiles
from life3d.window.desk.open_class import OpenClass
from life3d.window.desk.server_process import ServerProcess


class StartPart:
    def __init__(self, app: App, open_class: OpenClass) -> None:
        self._app, self._class = app, open_class
        self.server = ServerProcess(app.front.refresh)
        self.by_files = ByFiles(app, open_class)
        self._host, self._port = "", USUAL_PORT

    def controls(self) -> list[Control]:
        app, server = self._app, self.server
        controls: list[Control] = [Button(_("Start a class"), self._start, "qrcode", "large")]
        if server.is_running:
            controls = [Button(_("End the class"), server.stop, "stop")]
        if server.link:
            controls.append(Button(_("Copy the link"), self._copy, "link-variant"))
        network = section_opener(app, "network", _("Network settings"))
        controls += [network, *(self._network() if network.checked else [])]
        return [
            *controls,
            heading(_("If pupils cannot reach this computer")),
            *self.by_files.controls(),
        ]

    def sheet(self) -> list[Control]:
        """It is made to be projected, so it shows no names unless files are being taken in."""
        server = self.server
        if taken_in := self.by_files.sheet():
            return taken_in
        if server.is_running and not server.link:
            waiting = _("Getting the page ready. The first time takes about a minute…")
            return [Text(waiting, "sentence")]
        if not server.link:
            return [Text(server.failure, "failed"), *_overview()]
        seated = sum(bool(pupil.seat.devices) for pupil in self._class.report.pupils)
        controls = [
            Text(_("Scan the code, or type the address."), "sentence"),
            Row(Space(), Picture(_("QR code"), QrCode(server.link), 430), Space()),
            Text(server.link, "address"),
            Text(_("Pupils who have picked their names: {count}").format(count=seated), "sentence"),
        ]
        if THIS_COMPUTER in server.link:
            controls.insert(0, Text(_("Only this computer can open this address."), "failed"))
        return controls

    def _network(self) -> list[Control]:
        addresses = {address: address for address in own_addresses()}
        host = menu_of(_("Address"), addresses, self._chosen_host(), self._set_host)
        port = Number(_("Port"), self._port, (1024, 65535), self._set_port)
        reason = _("First end the class.") if self.server.is_running else None
        return disabled([labelled(host), labelled(port)], reason)

    def _chosen_host(self) -> str:
        addresses = own_addresses()
        return self._host if self._host in addresses else addresses[0]

    def _set_host(self, host: str) -> None:
        self._host = host

    def _set_port(self, port: float) -> None:
        self._port = int(port)

    def _start(self) -> None:
        self.by_files.clear()
        self.server.start(self._class.needed().folder, self._chosen_host(), self._port)

    def _copy(self) -> None:
        self._app.front.write_clipboard(self.server.link)
        self._app.notices.tell(_("Copied. Paste it into a message or a post."))


def _overview() -> list[Control]:
    steps = (
        _("1. Under Prepare, paste the roster and choose today's list."),
        _("2. Press “Start a class”, and project the QR code that appears here."),
        _("3. Pupils scan it and pick their names. They install nothing."),
        _("4. Watch them under Live, and save a spreadsheet under Results."),
    )
    return [Text(step, "sentence") for step in steps]
