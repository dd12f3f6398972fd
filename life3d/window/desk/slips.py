"""Lays out the slips that give each pupil the code of their seat."""

from life3d.formats.about import printable
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom
from life3d.widgets.paper import Paper, pdf_of

_WIDTH, _HEIGHT, _ROWS = 90, 26, 10


def slips(classroom: Classroom) -> bytes:
    def draw(paper: Paper) -> None:
        for index, pupil in enumerate(classroom.pupils()):
            row, column = divmod(index % (2 * _ROWS), 2)
            if index and not (row or column):
                paper.new_page()
            left, top, room = 15 + column * _WIDTH, 18 + row * _HEIGHT, _WIDTH - 10
            code = _("Code: {code}").format(code=classroom.plan.code_for(pupil.id))
            paper.box(left, top, _WIDTH, _HEIGHT)
            paper.text(printable(pupil.name), left + 5, top + 6, 4.4, room=room)
            paper.text(
                f"life3d · {printable(classroom.folder.name)}", left + 50, top + 14, 3, room=36
            )
            paper.text(code, left + 5, top + 14, 5.5, bold=True)
            words = _("life3d asks for it on another device. Show it to nobody.")
            paper.text(words, left + 5, top + 21.5, 2.8, room=room)

    return pdf_of(_("Pupils' slips"), draw)
