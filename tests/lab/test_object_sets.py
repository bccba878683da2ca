import json

import pytest

from ostensive.errors import InputError
from ostensive.lab.object_sets import read_dataset
from ostensive.media.frames import Box

HEADER = "path,label,group,split\n"


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("path,label,split\na.jpg,mug,train\n", "line 1: the header has no column group"),
        (HEADER + "a.jpg,mug,1,train\ngone.jpg,mug,2,test\n", "line 3: there is no file .*gone.jpg"),
        (
            HEADER + "a.jpg,mug,1,train\nb.jpg,mug,1,test\n",
            "line 3: the group '1' is also in train, in line 2",
        ),
        (HEADER + "a.jpg,mug,1,train\nb.jpg,mug,2,val\n", "line 3: the split is 'val', not train or test"),
        (HEADER + "a.jpg,mug,1,train\nb.jpg,,2,test\n", "line 3: the label is empty"),
        (HEADER + "a.jpg,mug,1,train\n", "nothing in its test split"),
    ],
)
def test_a_faulty_index_is_refused_with_its_line(tmp_path, text, message):
    touch(tmp_path, "a.jpg", "b.jpg")
    (tmp_path / "index.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_dataset(tmp_path)


def test_an_index_saved_by_a_spreadsheet_equals_a_clean_one(tmp_path):
    touch(tmp_path, "in/a.jpg", "in/b.jpg")
    (tmp_path / "index.csv").write_text(HEADER + "in/a.jpg,café,1,train\nin/b.jpg,café,2,test\n", "utf-8")
    saved = 'Split;Path;Label;Group;\r\nTrain;in\\a.jpg;"café" ;1;\r\nTEST;in\\b.jpg;café;2;\r\n;;;;\r\n'
    (tmp_path / "saved.csv").write_bytes(saved.encode("utf-8-sig"))
    assert read_dataset(tmp_path / "saved.csv").items == read_dataset(tmp_path).items


def test_core50_has_categories_as_classes_and_sessions_as_macro_experiences(tmp_path):
    frames = "s11/o50/C_11_50_000", "s2/o6/C_02_06_001", "s2/o6/C_02_06_000", "s3/o5/C_03_05_000"
    touch(tmp_path / "core50_128x128", *(f"{frame}.png" for frame in frames), "s2/o6/._C_02_06_000.png")
    assert [
        (item.path.stem, item.label, item.split, item.macro)
        for item in read_dataset(tmp_path, "core50").items
    ] == [
        ("C_02_06_000", "mobile_phone", "train", "s2"),
        ("C_02_06_001", "mobile_phone", "train", "s2"),
        ("C_03_05_000", "plug_adapter", "test", "s3"),
        ("C_11_50_000", "remote_control", "train", "s11"),
    ]
    touch(tmp_path / "core50_350x350", "s2/o6/C_02_06_000.png")
    with pytest.raises(InputError, match="are the same frame"):
        read_dataset(tmp_path, "core50")


def test_core50_agrees_with_its_published_names(dataset):
    folder = dataset("formats") / "core50"
    names = (folder / "core50_class_names.txt").read_text().split()
    items = read_dataset(folder / "frames", "core50").items
    assert len(items) == len(list((folder / "frames").glob("*.png")))
    assert all(names[int(item.path.stem.split("_")[2]) - 1][:-1] == item.label for item in items)


@pytest.mark.parametrize("factor", ["", "clutter/"])
def test_openloris_keeps_its_splits_and_orders_tasks_and_frames_naturally(tmp_path, factor):
    frames = "train/task10/cup_01/1", "train/task2/cup_02/10", "train/task2/cup_02/9", "test/task2/cup_02/5"
    ignored = "validation/task2/cup_02/6", "train/task2/cup_02/._9"
    touch(tmp_path, *(f"{factor}{frame}.jpg" for frame in frames + ignored))
    items = read_dataset(tmp_path, "openloris").items
    assert [(item.split, item.macro, item.label, item.path.stem) for item in items] == [
        ("test", "task2", "cup_02", "5"),
        ("train", "task2", "cup_02", "9"),
        ("train", "task2", "cup_02", "10"),
        ("train", "task10", "cup_01", "1"),
    ]


def write_soda(root, split, *boxes):
    """Each box is in a picture of its own: (date, time, period, bbox)."""
    images, annotations = [], []
    for number, (date, time, period, bbox) in enumerate(boxes):
        image = {
            "id": number,
            "file_name": f"{split}{number}.jpg",
            "width": 1920,
            "height": 1080,
            "period": period,
        }
        images.append(image | ({"date": date, "time": time} if date else {}))
        annotations.append({"image_id": number, "category_id": 3, "bbox": bbox, "area": bbox[2] * bbox[3]})
    file = root / "SSLAD-2D" / "labeled" / "annotations" / f"instance_{split}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        json.dumps({"images": images, "annotations": annotations, "categories": [{"id": 3, "name": "Car"}]})
    )


def test_soda10m_gives_square_boxes_in_the_order_of_recording(tmp_path):
    middle = [100, 100, 90, 40]
    write_soda(
        tmp_path,
        "val",
        ("20191111", "200000", "Night", middle),
        ("20191111", " 090000", "Daytime", [1880, 0, 40, 90]),
        ("20191111", "090001", "Daytime", [0, 0, 20, 20]),
        ("20191125", "090000", "Daytime", middle),
    )
    write_soda(tmp_path, "train", ("20181015", "100000", "Daytime", middle))
    items = read_dataset(tmp_path, "soda10m").items
    assert [(item.path.name, item.split, item.macro) for item in items] == [
        ("val1.jpg", "train", "20191111 Daytime"),
        ("val0.jpg", "train", "20191111 Night"),
        ("val3.jpg", "test", None),
        ("train0.jpg", "test", None),
    ]
    assert [item.box for item in items[:2]] == [Box(1820, 0, 1920, 100), Box(95, 70, 195, 170)]

    write_soda(tmp_path, "test", ("20191111", "100000", "Daytime", middle))
    tested = read_dataset(tmp_path, "soda10m")
    assert [tested.items[row].path for row in tested.test] == [tmp_path / "SSLAD-2D/labeled/test/test0.jpg"]


def test_soda10m_without_time_stamps_says_where_to_get_them(tmp_path):
    write_soda(tmp_path, "val", (None, None, "Night", [0, 0, 50, 50]))
    with pytest.raises(InputError, match="annotations with time stamps"):
        read_dataset(tmp_path, "soda10m")


@pytest.mark.parametrize("layout", ["core50", "openloris", "soda10m"])
def test_the_wrong_folder_is_told_what_was_expected(tmp_path, layout):
    with pytest.raises(InputError, match="holds no"):
        read_dataset(tmp_path, layout)
