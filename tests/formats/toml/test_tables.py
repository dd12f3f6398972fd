from pathlib import Path
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from life3d import i18n
from life3d.errors import LifeError, LimitError
from life3d.formats.toml.tables import MAX_BYTES, Table, read_toml, validate


class Words(Table):
    en: str = ""
    ja: str = ""


class Caption(Table):
    text: str | Words
    seconds: Annotated[float, Field(gt=0)] = 1


class Show(Table):
    version: Literal[1]
    view: Literal["board", "tower"] = "board"
    layers: int = 1
    caption: list[Caption] = Field(default_factory=list)


@pytest.fixture
def refusal(tmp_path):
    def lines_of_refusal(text):
        path = tmp_path / "展示 1.toml"
        path.write_text(text, encoding="utf-8")
        with pytest.raises(LifeError) as caught:
            validate(Show, read_toml(path), path)
        assert str(caught.value).startswith(f"{path}: ")
        return str(caught.value).replace(f"{path}: ", "").splitlines()

    return lines_of_refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_files_as_notepad_saves_them(tmp_path, encoding):
    # In Shift_JIS, the second byte of 表 is a backslash.
    path = tmp_path / "a.toml"
    path.write_bytes('# メモ\r\ntext = """世代の\r\n表"""\r\n'.encode(encoding))
    assert read_toml(path) == {"text": "世代の\n表"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
@pytest.mark.parametrize("title", ["表", "ソ", "あ", "１組", "第1回"])
def test_one_japanese_word_among_ascii_is_read_as_japanese(tmp_path, encoding, title):
    text = f'version = 1\r\ntitle = "{title}"\r\n[[step]]\r\ndo = "play"\r\nsay = "Press Play."\r\n'
    (path := tmp_path / "a.toml").write_bytes(text.encode(encoding))
    assert read_toml(path)["title"] == title


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("view = “tower”", "plain quotes"),
        ('view = "tower”', "plain quotes"),
        ("view = ＂tower＂", "plain quotes"),
        ('view\u3000= "tower"', "full-width space"),
        ('view\xa0= "tower"', "no-break space"),
        ("layers =\u202f3", "no-break space"),
        ("layers = 3\xa0", "no-break space"),
        ("\xa0\xa0", "no-break space"),
        ("layers =\u20093", "U+2009"),
        ('view ＝ "（塔）"', "Type = instead"),
        ("layers = １", "Type 1 instead"),
        (r'file = "C:\Users\me\gun.rle"', "single quotes"),
        (r'file = "patterns\gun.rle"', "single quotes"),
        ("view = tower", "needs quotes"),
        ("size = 64x64", "needs quotes"),
        ("loop = True", "small letters"),
        ("version = 1", "given twice"),
        ("[caption", "not valid TOML"),
        ("```toml", "Delete its line"),
        ("point = [3、2]", "Type , instead"),
        ("speed = 2。5", "Type . instead"),
        ("title = 池、です！", "needs quotes"),
        ('closed = ["mon", tue]', "needs quotes"),
        ("hours = 9:30-17:00", "needs quotes"),
        *[
            (f"speed = {number}", "a number like")
            for number in ("2,5", "1,000", ".5", "50%", "3秒")
        ],
        ("point = 3, 2", "square brackets"),
        ("point = (3, 2)", "square brackets"),
        ("point = [3 2]", "comma between"),
        ('title = "The pond', "not closed"),
        ('title = "The "big" pond"', "quote inside"),
        ('title: "The pond"', "Write ="),
        ("title =", "value is missing"),
        ("loop = yes", "true or false"),
        ("shape = { at = [1, 2], flip = True }", "small letters"),
        ('closed = ["mon", 2031/1/1]', "a date like"),
        ("closed = [2031-02-30]", "no such date"),
    ],
)
def test_a_typing_mistake_gets_its_line_and_a_hint(refusal, line, hint):
    cause, quoted = refusal(f"version = 1\n{line}\n")
    assert cause.startswith("line 2: ")
    assert hint in cause
    assert quoted.split() == line.split()


@pytest.mark.parametrize("above", ["point = [1, 2", 'picture = """\nOO'])
def test_a_sound_line_is_not_blamed_for_one_above(refusal, above):
    assert "Above this line" in refusal(f"{above}\nlayers = 3\n")[0]


def test_a_key_in_the_wrong_table_is_told_its_place(refusal):
    assert refusal('seconds = 2\n[[caption]]\ntext = "hello"\nversion = 1') == [
        "caption[1].version: this key belongs at the top of the file, above the first [table]",
        "seconds: this key belongs in the table caption",
    ]
    assert "[[caption]] with double brackets" in refusal('version = 1\n[caption]\ntext = "a"')[0]


def test_full_width_characters_stay_only_in_text():
    data = {"version": 1, "view": "ｔｏｗｅｒ", "caption": [{"text": "２年Ｂ組"}]}
    show = validate(Show, data, Path("a.toml"))
    assert (show.view, show.caption[0].text, data["view"]) == ("tower", "２年Ｂ組", "ｔｏｗｅｒ")


def test_a_backslash_that_happens_to_be_valid_is_not_misread(refusal):
    [line] = refusal(r'files = ["a.rle", "patterns\r-pentomino.rle"]')
    assert line.startswith("files[2]: Between double quotes")


def test_every_mistake_is_told_once(refusal):
    text = """
        version = 1
        view = "Towr"
        layers = "3"
        zzz = true
        [[caption]]
        txet = "hello"
        seconds = 0
        [[caption]]
        text = { en = "hello", ja = 5, eng = "" }
        [[caption]]
        text = false
        [[caption]]
    """
    assert sorted(refusal(text)) == [
        "caption[1].seconds: should be more than 0, not 0",
        "caption[1].txet: unknown key. Did you mean text?",
        "caption[2].text.eng: unknown key. Did you mean en?",
        "caption[2].text.ja: should be text in quotes, not 5",
        "caption[3].text: should be text in quotes or a table, not false",
        "caption[4].text: this key is missing",
        'layers: should be a whole number, not "3" in quotes',
        'view: should be "board" or "tower", not "Towr". Did you mean "tower"?',
        "zzz: unknown key. The keys here are: version, view, layers, caption",
    ]


def test_an_empty_file(refusal):
    assert refusal("\n") == ["The file is empty."]


def test_a_newer_version_is_the_only_complaint(refusal):
    [line] = refusal("version = 2\nhologram = true")
    assert "newer life3d" in line


def test_mistakes_are_told_in_japanese(refusal, monkeypatch):
    monkeypatch.setattr(i18n, "_language", "ja")
    assert refusal("verison = 1") == [
        "verison: このキーは使えません。version のまちがいではありませんか？"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 5000,
        "a." * 2000 + "a = 1",
        "layers = " + "9" * 5000,
        "view = 0x" + "f" * 5000,
        '"\\u001b[2J" = 1',
        "\n".join(f"key{i} = 1" for i in range(100)),
        "",
    ],
    ids=lambda text: text[:12],
)
def test_odd_files_get_a_short_plain_message(refusal, text):
    lines = refusal(text)
    assert len(lines) <= 31
    assert all(len(line) < 250 and line.isprintable() for line in lines)


def test_unreadable_and_huge_files(tmp_path):
    with pytest.raises(LifeError, match=r"none\.toml"):
        read_toml(tmp_path / "none.toml")
    (tmp_path / "huge.toml").write_bytes(b"#" * (MAX_BYTES + 1))
    with pytest.raises(LimitError, match="4 MB"):
        read_toml(tmp_path / "huge.toml")


KEYS = st.sampled_from(["version", "view", "caption", "text", "seconds", "en", "str", "Words"])
VALUES = st.recursive(
    st.integers(-1, 1) | st.floats() | st.booleans() | st.text(max_size=3) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_data_is_accepted_or_explained(data):
    try:
        assert validate(Show, data, Path("a.toml")).version == 1
    except LifeError as error:
        assert str(error).startswith("a.toml: ")
