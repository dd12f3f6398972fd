"""Shows the tower that a visitor has taken home from the kiosk, in a link."""

from dataclasses import replace

from life3d.app.app import App
from life3d.app.notices import Notice
from life3d.formats import About
from life3d.formats.about import printable
from life3d.game import OF_THE_VIEWER, Look, Pose, Snapshot, commands
from life3d.i18n import _
from life3d.saves.visitor_towers import HEIGHT, VisitorTower, layers_from, middles_of, tower_look

_PACE = 0.1  # seconds a layer
_ROOM = 0.06, 0.1, 0.94, 0.68  # above the words


def show_tower(app: App, tower: VisitorTower) -> None:
    game, rig, museum = app.game, app.viewer.rig, printable(tower.museum)
    own = game.look.model_dump(include=OF_THE_VIEWER)
    look = Look.model_validate(tower_look(tower.palette) | own | {"pace": _PACE})
    app.scenes.leave()
    commands.open_snapshot(game, Snapshot.of(tower.world, About(museum or _("Your tower"))), look)
    points, side = middles_of(layers_from(tower.world)), Pose(azimuth=16, elevation=24)
    rig.put(replace(rig.projection, pose=side).fitted(points, room=_ROOM))
    app.clear()
    game.play(HEIGHT)

    def draw() -> None:
        commands.rewind(game)
        game.set_look(glow=False)
        commands.take_tool(game, "draw")
        game.reframe(game.view.square_on)
        app.notices.tell(_("Draw, and press Play to grow a new tower."))

    words = _(
        "Your drawing is the lowest layer, and each layer is made from the one below. "
        "A cell with two or three neighbours stays, and an empty place with three comes alive."
    )
    app.notices.show(Notice(f"{museum}\n{words}".strip(), (_("Draw on it"), draw), lasting=True))
