"""Takes the README's picture of the window:  python window.py LANGUAGE FILE"""

import sys

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from life3d.catalog import load
from life3d.views.drawing.projection import corners_of
from life3d.window.start import make_window

application = QApplication([])
application.setStyle("Fusion")
window = make_window(load("glider"), language=sys.argv[1], saving=False)
window.resize(1280, 720)
window.show()
app = window.app
app.game.go_to(24)
app.game.set_look(preview=True, labels=False)
app.game.reframe((15, 55), glide=False)
app.perform(app.clear)
app.viewer.rig.put(app.viewer.projection.fitted(corners_of((1, 1, 0), (14, 11, 0))))
app.perform(
    lambda: setattr(app.pointer, "pixel", tuple(app.viewer.projection.project((8.5, 8.5, 0.7))))
)
QTest.qWait(500)
while not window.viewport.at_rest:
    QTest.qWait(50)
window.grab().save(sys.argv[2])
window.close()
