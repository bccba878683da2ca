import pytest

from ostensive import InputError
from ostensive.media.index import read_index

CLEAN = "path,label,group\nsub/a.jpg,café,1\nb.jpg,007,\n"


def read(folder, text, **options):
    (folder / "sub").mkdir(exist_ok=True)
    for name in ("sub/a.jpg", "b.jpg"):
        (folder / name).touch()
    (folder / "index.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return [(row.path, row.label, row.group) for row in read_index(folder / "index.csv", **options)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n") + ",,,,\n\n",
        CLEAN.replace("/", "\\"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My pictures,,\n,,\n" + CLEAN.replace("path,label", "Path,LABEL"),
        '"label","notes","path","group"\n"café","one, two\nthree","sub/a.jpg","1"\n"007","","b.jpg"',
    ],
)
def test_spreadsheet_habits(tmp_path, text):
    assert read(tmp_path, text) == [(tmp_path / "sub/a.jpg", "café", "1"), (tmp_path / "b.jpg", "007", "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("path,name\nb.jpg,x", "line 1: the header has no column label"),
        ("path,label,label\nb.jpg,x,y", "label twice"),
        ("path,label\n", "no rows"),
        ("path,label\nb.jpg,x\nb.jpg,", "line 3: the label is empty"),
        ("path,label\nc.jpg,x", "line 2: there is no file"),
        ("path,label\nb.jpg,cup, red", "line 2: more cells"),
        ('path,label\nb.jpg,"cup\nb.jpg,mug', "quote"),
        ("path,label,left,top,right,bottom\nb.jpg,x,1,2,,4", "line 2: .* is not a box"),
        ("path,label,left,top,right,bottom\nb.jpg,x,0.1,0.2,0.9,0.8", "in pixels"),
        ('path,label,left,top,right,bottom\nb.jpg,x,0,0,"1,200",400', "fraction or thousands"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)
