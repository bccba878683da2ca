import shutil

import pytest

from ostensive.errors import InputError
from ostensive.lab.action_sets import read_action_set


def touch(root, names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_ucf101_split_1_has_its_published_sizes(dataset, tmp_path):
    splits = dataset("formats") / "ucf101_splits"
    names = [line.split()[0] for file in splits.glob("*list01.txt") for line in file.read_text().splitlines()]
    touch(tmp_path, names)
    ucf = read_action_set(tmp_path, "ucf101", splits)
    assert (len(ucf.train), len(ucf.test), len(ucf.classes)) == (9537, 3783, 101)


def test_hmdb51_split_1_has_its_published_sizes(dataset, tmp_path):
    splits = dataset("formats") / "hmdb51_splits"
    for file in splits.glob("*split1.txt"):
        touch(tmp_path / file.stem, [line.split()[0] for line in file.read_text().splitlines()])
    shutil.copytree(splits, tmp_path / "splits")
    hmdb = read_action_set(tmp_path, "hmdb51")
    assert (len(hmdb.train), len(hmdb.test), len(hmdb.classes)) == (3570, 1530, 51)


def test_ucf101_lists_may_have_windows_line_ends_and_another_case(tmp_path):
    touch(tmp_path, ["HandstandPushups/v_HandStandPushups_g08_c01.avi", "Diving/v_Diving_g01_c01.avi"])
    (tmp_path / "trainlist01.txt").write_bytes(b"HandstandPushups/v_HandstandPushups_g08_c01.avi 37\r\n\r\n")
    (tmp_path / "testlist01.txt").write_bytes(b"Diving/v_Diving_g01_c01.avi\r\n")
    assert read_action_set(tmp_path, "ucf101").classes == ["Diving", "HandstandPushups"]
    (tmp_path / "Diving/v_Diving_g01_c01.avi").unlink()
    with pytest.raises(InputError, match="v_Diving_g01_c01"):
        read_action_set(tmp_path, "ucf101")
    with pytest.raises(InputError, match="trainlist02"):
        read_action_set(tmp_path, "ucf101", split=2)


def test_ucf50_leaves_one_group_out(tmp_path):
    touch(
        tmp_path,
        [f"{name}/v_{name}_g0{group}_c01.avi" for name in ("Biking", "Swing") for group in (1, 2, 3)],
    )
    touch(tmp_path, ["Biking/._v_Biking_g01_c01.avi"])
    ucf = read_action_set(tmp_path, "ucf50", split=2)
    assert [ucf.items[row].group for row in ucf.test] == ["Biking_g02", "Swing_g02"]
    assert len(ucf.train) == 4


def test_hmdb51_groups_by_source_video_and_skips_unused_clips(tmp_path):
    names = [f"{source}_sit_f_cm_np1_le_med_{number}.avi" for source in ("a_film", "b") for number in (0, 1)]
    touch(tmp_path / "sit", names[:3])
    lines = [f"{name} {code} \n" for name, code in zip(names, "1120", strict=True)]
    (tmp_path / "sit_test_split1.txt").write_text("".join(lines))
    hmdb = read_action_set(tmp_path, "hmdb51")
    assert [len(group) for group in hmdb.groups(hmdb.train)] == [2]
    assert len(hmdb.items) == 3
