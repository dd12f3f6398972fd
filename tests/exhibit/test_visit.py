import numpy as np
import pytest
import trimesh
import zxingcpp
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from life3d.exhibit.staff.access import HOLD_SECONDS
from life3d.exhibit.supervisor.messages import GALLERY
from life3d.exhibit.visitor.keepsakes import Keepsakes
from life3d.export.films.flashes import MOST_AREA, measure_flashing
from life3d.i18n import language
from life3d.jobs import finish
from tests.exhibit.stand import LEFT, PLAIN, STAFF, Key
from tests.worlds import named, places

SIZES = [(640, 360), (360, 640)]


def stamp(show, name, *cells):
    show.stroke(QPoint(200, 150))
    show.press("again")
    show.press("stamps")
    show.press(name)
    for cell in cells:
        show.stroke(show.pixel(*cell))


def cubes_on_screen(show):
    viewer = show.kiosk.viewport.viewer
    frame = viewer.compose()
    return viewer.projection.project(frame.glyphs().centres + frame.origin)


def test_the_first_touch_draws_and_so_do_several_fingers_together(stand):
    show = stand(size=(640, 360))
    show.touch(("press", 0, QPoint(104, 104)))
    assert places(show.game.world) == {(6, 6)}
    show.touch(("move", 0, QPoint(168, 104)), ("press", 1, QPoint(408, 40)))
    show.wait(3)
    show.touch(("move", 0, QPoint(200, 104)), ("move", 1, QPoint(408, 88)))
    assert places(show.game.world) == {(x, 6) for x in range(6, 13)} | {
        (25, y) for y in range(2, 6)
    }
    assert show.kiosk.visits == 1


@pytest.mark.parametrize("size", SIZES)
def test_one_tap_grows_into_a_tower_and_a_card_within_thirty_seconds(stand, size):
    show = stand(size=size)
    show.tap(QPoint(size[0] // 2, 150))
    drawn, began, heights = show.game.world, show.now, []
    while show.guest.phase != "card":
        show.wait(0.5)
        heights.append(show.game.look.pose.target[2])
        pixels = cubes_on_screen(show)
        assert ((pixels > 0) & (pixels < (size[0], show.controls.y()))).all()
    assert show.now - began < 20
    assert show.game.timeline.layers(200)[0].same_cells(drawn)
    assert (show.game.view.name, show.game.world.generation) == ("tower", 48)
    assert max(heights) > heights[5] + 10


def test_what_the_drawing_gave_rise_to_is_named(stand):
    show = stand(size=(640, 360))
    stamp(show, "glider", (5, 5), (25, 5))
    show.wait_for("grown")
    show.wait(0.5)
    assert show.words == ["Your drawing made 2 gliders."]
    show.press("language")
    assert show.words == ["あなたの絵から、グライダーが2機生まれました。"]


def test_a_third_kind_is_not_passed_over_in_silence(stand):
    show = stand(size=(640, 360))
    show.stroke(QPoint(200, 150))
    show.press("again")
    for cells in (((3, 3), (5, 3)), ((12, 3), (15, 3))):  # a blinker, and a beehive to be
        show.stroke(*(show.pixel(*cell) for cell in cells))
    show.press("stamps")
    show.press("glider")
    show.stroke(show.pixel(28, 8))
    show.wait_for("grown")
    show.wait(0.5)
    assert show.words == ["Your drawing made a glider, a blinker and more."]


@pytest.mark.parametrize("size", SIZES)
def test_a_stamped_gun_keeps_firing(stand, size):
    show = stand(size=size)
    stamp(show, "gosper-gun", (1, 15))
    for _height in range(2):
        show.wait_for("grown")
        show.press("taller")
    show.wait_for("grown")
    show.wait(0.5)
    assert show.game.world.generation == 144
    assert show.words == ["Your drawing made a glider gun and 5 gliders."]


@pytest.mark.parametrize("button", ["again", "pencil"])
def test_taller_does_nothing_if_another_finger_has_just_gone_back_to_the_board(stand, button):
    show = stand(size=(640, 360))
    stamp(show, "glider", (9, 9))
    show.wait_for("grown")
    tiles = show.controls.tiles[button], show.controls.tiles["taller"]
    points = [tile.mapTo(show.kiosk, tile.rect().center()) for tile in tiles]
    show.touch(*(("press", finger, point) for finger, point in enumerate(points)))
    assert len(cubes_on_screen(show)) == (5 if button == "pencil" else 0)
    assert (show.guest.phase, show.guest.has_withered) == ("drawing", False)


def test_looking_never_edits_nor_loses_the_world_and_its_hint_goes(stand):
    show = stand(size=(640, 360))
    show.stroke(QPoint(200, 100), QPoint(360, 100))
    assert show.controls.words == ""
    show.wait_for("grown")
    world, azimuth = show.game.world, show.game.look.pose.azimuth
    assert show.controls.words == "Drag to look around."
    show.tap(QPoint(320, 150))
    show.stroke(QPoint(600, 20), QPoint(10, 280))
    show.wait(3)
    distance = show.game.look.pose.distance
    for verb, half in (("press", 2), ("move", 100), ("move", 300), ("release", 300)):
        show.touch((verb, 0, QPoint(320 - half, 100)), (verb, 1, QPoint(320 + half, 100)))
    show.wait(3)
    assert (show.game.world, show.controls.words) == (world, "")
    assert show.game.look.pose.azimuth > azimuth + 30
    assert distance / 2.5 < show.game.look.pose.distance < distance
    pixels = cubes_on_screen(show)
    assert ((pixels > 0) & (pixels < (640, show.controls.y()))).all(axis=1).mean() > 0.3


def test_rewind_goes_down_to_the_drawing_and_up_again(stand):
    show = stand()
    show.tap(QPoint(200, 100))
    show.wait_for("grown")
    show.press("rewind")
    show.wait_for("growing")
    assert show.game.world.generation == 0
    show.wait_for("grown")
    show.press("again")
    assert (show.game.world.population, show.controls.words) == (0, "")


def test_her_tower_comes_back_after_the_show(stand):
    show = stand()
    show.tap(QPoint(200, 100))
    show.wait_for("grown")
    tower = show.game.world
    show.press("scene")
    assert show.game.world is not tower
    show.press("again")
    assert show.game.world is tower
    show.wait_for("card")


def test_a_drawing_that_was_left_for_the_show_still_grows(stand):
    show = stand()
    show.tap(QPoint(200, 100))
    show.press("scene")
    show.press("again")
    show.wait_for("grown")
    assert show.game.world.generation > 0


def test_a_quick_stroke_from_beside_a_surface_draws_a_line_on_it(stand):
    show = stand(["ring"], size=(640, 360))
    show.tap(QPoint(200, 100))
    for button in ("scene", "play", "add"):
        show.press(button)
    show.stroke(QPoint(2, 150), QPoint(320, 150))
    assert show.game.world.population >= 4 + 8


def test_deep_time_offers_no_pencil(stand):
    show = stand(["deep"])
    show.tap(QPoint(200, 100))
    show.press("scene")
    tiles = {
        show.controls.button_at((x, show.kiosk.height() - 20)) for x in range(show.kiosk.width())
    }
    assert "look" in tiles and "add" not in tiles


def test_a_drawing_goes_on_after_a_pause_and_after_it_has_grown(stand):
    show = stand(size=(640, 360))
    show.stroke(QPoint(104, 104), QPoint(264, 104))
    drawn = places(show.game.world)
    show.wait(4)
    assert show.game.world.generation > 0
    show.stroke(QPoint(104, 200), QPoint(168, 200))
    drawn |= {(x, 12) for x in range(6, 11)}
    assert places(show.game.world) == drawn
    for button in ("pencil", "stamps"):
        show.press("look")
        show.stroke(QPoint(300, 50), QPoint(400, 50))  # she asked to look, so this only turns
        show.wait(2)
        assert show.game.world.generation > 0
        show.press(button)
        show.wait(6)
        assert places(show.game.world) == drawn


def test_a_smudged_tap_is_a_seed_and_what_dies_at_once_asks_for_more(stand):
    show = stand(size=(640, 360))
    show.tap(QPoint(104, 104))
    seed = places(show.game.world)
    show.press("again")
    show.stroke(QPoint(104, 104), QPoint(120, 104))
    assert places(show.game.world) == seed
    show.press("again")
    show.stroke(QPoint(104, 104), QPoint(152, 120))
    drawn = places(show.game.world)
    show.wait(15)
    assert places(show.game.world) == drawn
    assert show.words == ["That was gone in a moment. Draw some more!"]


@pytest.mark.parametrize("size", SIZES)
def test_a_card_that_is_left_invites_the_next_child_whose_touch_draws(stand, size):
    show = stand(size=size)
    invitation = show.kiosk.invitation
    show.tap(QPoint(200, 100))
    show.wait_for("card")
    tower = show.game.world
    assert not invitation.isVisible()
    show.wait(11)
    assert invitation.isVisible()
    assert cubes_on_screen(show)[:, 0].max() < invitation.x()
    show.stroke(QPoint(104, 104), QPoint(168, 104))
    assert (show.guest.is_drawing, show.game.world.bounds.size[1]) == (True, 1)
    assert (show.kiosk.visits, invitation.isVisible()) == (2, False)
    show.press("earlier")
    assert show.game.world is tower
    show.press("again")
    assert invitation.isVisible()


def test_the_tower_of_a_scene_that_was_taken_over_is_not_grey(stand):
    show = stand(["strobe"])
    show.type(Key.Key_A)
    show.press("view")
    assert (show.game.view.name, show.game.colouring) == ("tower", "time")


@pytest.mark.parametrize("size", SIZES)
def test_the_drawings_label_stays_at_the_foot_and_the_ruler_is_whole(stand, size):
    show = stand(size=size)
    stamp(show, "gosper-gun", (1, 15))
    show.wait_for("grown")
    viewer = show.kiosk.viewport.viewer
    for _tick in range(16):
        show.wait(0.5)
        frame = viewer.compose()
        assert sum(label.style == "ruler" for label in frame.labels) >= 3
        for label in frame.labels:
            assert label.text != "Your drawing" or abs(label.offset[1]) < size[1] / 6
    assert "Your drawing" in [label.text for label in frame.labels]


def test_the_scene_is_taken_over_and_the_show_goes_on_after_the_countdown(stand):
    show = stand(["first", "last"], idle=20, countdown=5)
    scene = show.game
    show.tap(QPoint(200, 100))
    show.press("scene")
    show.press("play")
    show.wait(2)
    show.tap(show.pixel(3, 3))
    assert (show.game, show.game.world.population) == (scene, 6)
    show.press("add")
    show.tap(show.pixel(3, 3))
    assert show.game.world.population == 7
    show.press("view")
    show.press("language")
    assert (show.game.view.name, language()) == ("tower", "ja")
    show.wait(14.5)
    assert "びょう" not in show.controls.words
    show.wait(2.5)
    assert "あと3びょう" in show.controls.words
    assert not show.controls.geometry().intersects(show.kiosk.viewport.geometry())
    show.type(Key.Key_A)
    show.wait(19.5)
    assert show.guest
    show.wait(0.5)
    assert (show.scene, show.guest, language()) == ("last", None, "en")
    assert (show.controls.isVisible(), show.kiosk.viewport.size()) == (False, show.kiosk.size())


def test_a_key_takes_over_the_scene(stand):
    show = stand(["last"])
    show.type(Key.Key_Space)
    show.wait(1)
    show.type(Key.Key_V, Key.Key_Space)
    assert (show.game.look.cutaway, show.game.playing) == (True, False)
    assert show.game.world.generation == 2


@pytest.mark.parametrize("size", SIZES)
def test_the_controls_are_large_low_and_apart(stand, size):
    show = stand(size=size)
    show.tap(QPoint(200, 150))
    for name in ("again", "stamps", "pencil", "scene"):
        show.press(name)
        boxes = [tile.geometry() for tile in show.controls.tiles.values() if tile.isVisible()]
        assert show.controls.y() > size[1] * 0.75
        for box in boxes:
            assert show.controls.rect().contains(box)
            assert min(box.width(), box.height()) >= min(size) / 10
            assert sum(map(box.intersects, boxes)) == 1


@pytest.mark.parametrize("mischief", ["buttons", "zoom", "shake"])
def test_a_visitor_cannot_make_the_screen_flash(stand, mischief):
    show = stand(["strobe"], size=(240, 160))
    if mischief == "shake":
        show.stroke(QPoint(60, 40), QPoint(200, 50), QPoint(60, 90), QPoint(200, 100))
        show.wait_for("grown")
    else:
        show.type(Key.Key_A)
    show.guest.camera.zoom(100)
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(120, 60))

    def pictures():
        for frame in range(75):
            if mischief == "shake":
                QTest.mouseMove(show.window, QPoint(230 if frame // 3 % 2 else 10, 60))
            elif mischief == "buttons":
                tile = show.controls.tiles["scene" if show.guest.is_drawing else "again"]
                show.stroke(tile.mapTo(show.kiosk, tile.rect().center()))
            show.wait(1 / 30, 1 / 30)
            show.kiosk.viewport.draw()
            yield frame / 30, show.picture()

    assert finish(measure_flashing(pictures(), 2.5))[0] < MOST_AREA
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(120, 60))


def keepsake(show, qtbot):
    show.stroke(QPoint(200, 100), QPoint(340, 100))
    show.wait_for("card")
    show.wait(4)
    qtbot.waitUntil(lambda: show.kiosk.visitor.keepsake is not None, timeout=60_000)
    show.wait(0.5)
    return show.kiosk.visitor.keepsake


def test_a_keepsake_is_written_and_its_address_can_be_read_off_the_screen(stand, qtbot, tmp_path):
    folder, address = tmp_path / "kept", "https://museum.example/life/"
    show = stand(size=(1280, 720), keepsakes=str(folder), keepsake_url=address, museum="Museum")
    name = keepsake(show, qtbot)
    assert len(name) == 24
    assert sorted(path.name for path in folder.iterdir()) == [
        f"{name}.{ending}" for ending in ("glb", "html", "png", "rle")
    ]
    assert [code.text for code in zxingcpp.read_barcodes(show.picture())] == [
        f"{address}{name}.html"
    ]
    worlds = show.guest.worlds
    assert named(str(folder / f"{name}.rle")).same_shape(worlds[0])
    cubes = sum(world.population for world in worlds)
    assert (
        len(trimesh.load(folder / f"{name}.glb", force="mesh", process=False).faces) == 12 * cubes
    )
    with Image.open(folder / f"{name}.png") as picture:
        assert (np.asarray(picture)[:, 600:].max(axis=2) > 150).mean() > 0.01


def test_an_address_in_japanese_is_percent_encoded_in_the_code(stand, qtbot, tmp_path):
    address = "https://museum.example/塔/a%20b/"
    show = stand(size=(1280, 720), keepsakes=str(tmp_path / "kept"), keepsake_url=address)
    name = keepsake(show, qtbot)
    (code,) = zxingcpp.read_barcodes(show.picture())
    assert code.bytes == f"https://museum.example/%E5%A1%94/a%20b/{name}.html".encode()


def test_a_taller_tower_keeps_its_one_keepsake_and_its_large_code(stand, qtbot, tmp_path):
    folder = tmp_path / "kept"
    show = stand(size=(360, 640), keepsakes=str(folder), keepsake_url="https://museum.example")
    name = keepsake(show, qtbot)
    model = (folder / f"{name}.glb").stat().st_size
    show.press("taller")
    show.wait_for("card")
    show.wait(0.5)
    (code,) = zxingcpp.read_barcodes(show.picture())
    assert code.position.top_right.x - code.position.top_left.x > 360 / 6
    assert (name in code.text, show.controls.words) == (True, "Take a photograph!")
    show.wait(4)
    qtbot.waitUntil(lambda: (folder / f"{name}.glb").stat().st_size > model, timeout=60_000)
    assert len(list(folder.glob("[!.]*.rle"))) == 1  # one with a dot is still being written


def test_the_latest_towers_are_a_scene_and_staff_can_remove_one(stand, qtbot, tmp_path):
    folder = tmp_path / "kept"
    show = stand(["first", GALLERY], keepsakes=str(folder), gallery=3, pin="0420", idle=40)
    show.wait(5)
    assert show.scene == "first"  # there is none yet
    name = keepsake(show, qtbot)
    show.now += 40
    show.wait(1)
    assert (show.scene, show.kiosk.scene_queue.keepsake) == ("visitors", name)
    assert (show.game.view.name, show.words[0]) == ("tower", "Visitors' towers")
    QTest.mousePress(show.window, LEFT, PLAIN, QPoint(475, 5))
    show.wait(HOLD_SECONDS + 9)
    QTest.mouseRelease(show.window, LEFT, PLAIN, QPoint(475, 5))
    assert len(list(folder.iterdir())) == 4
    show.type(Key.Key_0, Key.Key_4, Key.Key_2, Key.Key_0, Key.Key_Return)
    assert (list(folder.iterdir()), show.scene, show.ended) == ([], "first", False)
    show.type(Key.Key_Delete, modifiers=STAFF)
    assert not show.kiosk.staff.keypad.isVisible()


def test_a_folder_that_cannot_be_written_spoils_no_visit(stand, qtbot, tmp_path, caplog):
    (blocked := tmp_path / "file").touch()
    show = stand(keepsakes=str(blocked / "kept"), keepsake_url="https://museum.example")
    show.tap(QPoint(200, 100))
    show.wait_for("card")
    show.wait(4)
    qtbot.waitUntil(lambda: "could not be written" in caplog.text, timeout=60_000)
    assert (show.guest.phase, zxingcpp.read_barcodes(show.picture())) == ("card", [])


def test_the_folder_stays_within_its_size_and_other_files_are_left_alone(tmp_path):
    (other := tmp_path / "index.html").write_text("x" * 900_000)
    keepsakes, picture = Keepsakes(tmp_path, 0.5), Image.new("RGB", (64, 64))
    names = [keepsakes.keep(named("r-pentomino"), 30, picture) for _visit in range(6)]
    ours = [path for path in tmp_path.iterdir() if path != other]
    assert 250_000 < sum(path.stat().st_size for path in ours) <= 500_000
    assert keepsakes.latest(9) == names[::-1][: len(ours) // 4]
    assert other.exists()
