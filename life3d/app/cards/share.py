"""The card that hands over a link to the board: as a QR code, as an address, or for a blog."""

from functools import partial

from life3d.app.app import App, Share
from life3d.app.commands import links
from life3d.app.controls import Button, Card, Control, Field, Notes, Picture, Row, Space, Text
from life3d.app.thumbnails import QrCode
from life3d.i18n import _

_LONGEST_SCANNED = 1700  # letters; a finer code cannot be read from a screen
_SMALL_CODE = 500  # letters


def share_card(app: App) -> Card | None:
    """It goes by itself when the board changes, since its link is then out of date."""
    if app.share is None or app.share.world is not app.game.world:
        return None

    def close() -> None:
        app.share = None

    title = Text(_("Share this board"), "title")
    controls: list[Control] = [Row(title, Button(_("Close"), close, "close", "icon"), id="title")]
    address = app.front.page_address or app.game.preferences.page_address
    if address:
        controls += _link(app, app.share, f"{address}#{app.share.fragment}")
    else:
        words = _(
            "A link opens life3d's page in a browser. Where is the page published? "
            "The command “life3d site” makes it."
        )
        controls.append(Text(words))
    if not app.front.page_address:
        enter = partial(links.set_page_address, app)
        controls.append(Field(_("Address of the page"), address, enter, button=_("Use it")))
    return Card("share", "middle", controls)


def _link(app: App, share: Share, link: str) -> list[Control]:
    def copy(text: str) -> None:
        app.share = share._replace(is_copied=True)
        app.front.write_clipboard(text)

    code: Control = Text(_("The link is too long for a QR code, but it can be copied."), "muted")
    if len(link) <= _LONGEST_SCANNED:
        picture = Picture(_("QR code"), QrCode(link), 230 if len(link) < _SMALL_CODE else 330)
        code = Row(Space(), picture, Space())
    buttons = Row(
        Button(_("Copy the link"), partial(copy, link), "link-variant", "primary"),
        Button(_("Copy for a blog"), partial(copy, links.iframe_for(link)), "code-tags"),
    )
    copied = _("Copied. Paste it into a message or a post.") if share.is_copied else ""
    return [code, Notes(_("Link"), link, lines=1), buttons, Text(copied, "good")]
