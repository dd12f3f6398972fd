"""The window shows a scene as `life3d render` does."""

from life3d.app.commands import opening
from life3d.export.request import Request, plan
from life3d.playback.performer import Performer
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from life3d.playback.scene import SHIPPED, load_scene
from life3d.views.viewer import Viewer
from tests.worlds import contents, soup


def described(frame):
    glyphs = frame.glyphs()
    arrays = (
        glyphs.centres,
        glyphs.sizes,
        glyphs.colours,
        glyphs.rings.centres,
        glyphs.crosses.centres,
        frame.lines,
    )
    rest = frame.origin, frame.pose, frame.theme, frame.shape, frame.labels
    return [array.tobytes() for array in (*arrays, frame.floor.points)], rest


def rendered(path, size, folder):
    scene, job = plan(Request(str(path), folder / "a.png", resolution=size))
    viewer = Viewer(scene.game(), *job.size)
    Performer(scene, viewer).skip_to(job.at)
    return viewer.compose()


def test_every_shipped_scene_gives_the_same_frame(start, tmp_path):
    life = start()
    for path in load_playlist(DEFAULT_PLAYLIST).scenes:
        life.app.perform(lambda path=path: opening.open_path(life.app, path))
        life.settle()
        size = life.window.viewport.size().toTuple()
        assert described(life.app.viewer.compose()) == described(rendered(path, size, tmp_path)), (
            path
        )


def test_a_scene_from_the_command_line_shows_its_ancestry(start, tmp_path):
    life = start(load_scene(SHIPPED / "ancestry.toml"))
    assert (life.game.tool, life.game.probe.cell) == ("ancestors", (4, 5, 0))
    expected = rendered(SHIPPED / "ancestry.toml", life.window.viewport.size().toTuple(), tmp_path)
    assert described(life.app.viewer.compose()) == described(expected)


def test_a_scene_whose_mesh_is_broken_leaves_the_board(start, tmp_path):
    (tmp_path / "a.stl").write_text("not a mesh")
    (tmp_path / "a.toml").write_text('version = 1\nsource = "glider"\nshape = "a.stl"')
    life = start(soup())
    life.app.perform(lambda: opening.open_path(life.app, tmp_path / "a.toml"))
    life.settle()
    assert "a.stl" in life.notice
    assert contents(life.world) == contents(soup())


def test_a_scene_that_follows_zooms_out_as_its_cells_spread(start, tmp_path):
    (tmp_path / "a.toml").write_text(
        'version = 1\nsource = "r-pentomino"\ncamera.follow = "pattern"'
    )
    life = start(load_scene(tmp_path / "a.toml"))
    life.game.head_for(400)
    life.settle()
    pixels = life.app.viewer.projection.project(life.world.cells().xyz)
    assert ((pixels > 0) & (pixels < (904, 720))).all()
