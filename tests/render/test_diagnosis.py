import shutil

import pytest
from PIL import ImageFont

from life3d.render import diagnosis

needs_fontconfig = pytest.mark.skipif(not shutil.which("fc-match"), reason="needs fontconfig")


def has_japanese_letters(file):
    font = ImageFont.truetype(file, 20)
    return bytes(font.getmask("世")) != bytes(font.getmask("代"))


def test_the_font_has_japanese_letters():
    assert has_japanese_letters(diagnosis.japanese_font())


@needs_fontconfig
def test_a_font_in_an_unusual_place_is_found(monkeypatch):
    monkeypatch.setattr(diagnosis, "_FONTS", ())
    assert has_japanese_letters(diagnosis.japanese_font())


@needs_fontconfig
def test_a_latin_font_is_not_taken_for_a_japanese_one(monkeypatch, tmp_path):
    import matplotlib

    settings = tmp_path / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{matplotlib.get_data_path()}/fonts/ttf</dir>"
        f"<cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    monkeypatch.setenv("FONTCONFIG_FILE", str(settings))
    monkeypatch.setattr(diagnosis, "_FONTS", ())
    assert diagnosis.japanese_font() is None
