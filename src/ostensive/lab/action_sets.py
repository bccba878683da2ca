"""UCF101, UCF50 and HMDB51, read as their authors publish them."""

import re
from collections.abc import Iterator
from pathlib import Path

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset, Item, read_indexed

UCF_CLIP = re.compile(r"v_(?P<action>.+)_g(?P<group>\d+)_c\d+\.avi", re.IGNORECASE)
UCF50_FOLDS = 25
HMDB_SPLITS = {"0": "unused", "1": "train", "2": "test"}


def read_action_set(path: Path, layout: str = "index", splits: Path | None = None, split: int = 1) -> Dataset:
    """Read a data set in any of the layouts. The split files are looked for under `splits`, or else `path`."""
    if layout == "index":
        return read_indexed(path)
    if layout == "ucf50":
        return read_ucf50(path, split)
    if layout not in ("ucf101", "hmdb51"):
        raise InputError(f"there is no layout {layout!r}: choose from index, ucf101, ucf50, hmdb51")
    return (read_ucf101 if layout == "ucf101" else read_hmdb51)(path, splits or path, split)


def read_ucf101(videos: Path, splits: Path, split: int = 1) -> Dataset:
    """`splits` holds trainlist01.txt and its kin."""
    clips, items = _clips(videos), []
    for part in "train", "test":
        for line in _lines(_split_files(splits, f"{part}list{split:02}.txt")[0]):
            label, _, name = line.split()[0].partition("/")
            items.append(Item(_find(clips, name, videos), label, _ucf_group(name)[0], part))
    return Dataset(f"UCF101 split {split}", items)


def read_ucf50(videos: Path, fold: int = 1) -> Dataset:
    """UCF50 has no split files: its authors leave one of 25 groups out at a time, here the group `fold`."""
    if not 1 <= fold <= UCF50_FOLDS:
        raise InputError(f"UCF50 has the folds 1 to {UCF50_FOLDS}, not {fold}")
    items = []
    for path in _clips(videos).values():
        group, number = _ucf_group(path.name)
        items.append(Item(path, path.parent.name, group, "test" if number == fold else "train"))
    return Dataset(f"UCF50 without group {fold}", items)


def read_hmdb51(videos: Path, splits: Path, split: int = 1) -> Dataset:
    """`splits` holds brush_hair_test_split1.txt and its kin."""
    clips, items = _clips(videos), []
    suffix = f"_test_split{split}.txt"
    for file in _split_files(splits, f"*{suffix}"):
        label = file.name.removesuffix(suffix)
        for line in _lines(file):
            name, _, code = line.rpartition(" ")
            if code not in HMDB_SPLITS:
                raise InputError(f"{file}: {line!r} does not end in 0, 1 or 2")
            if (part := HMDB_SPLITS[code]) != "unused":
                # A clip is named after its source video, its class, five tags and a number.
                source = name.rsplit("_", 6)[0]
                items.append(Item(_find(clips, name, videos), label, f"{source} {part}", part))
    return Dataset(f"HMDB51 split {split}", items)


def _clips(videos: Path) -> dict[str, Path]:
    """By name in lower case: UCF101's lists and its files disagree on "HandStandPushups"."""
    paths = sorted(
        path for path in videos.absolute().rglob("*.[aA][vV][iI]") if not path.name.startswith(".")
    )
    if not paths:
        raise InputError(f"there are no AVI files under {videos}")
    return {path.name.lower(): path for path in paths}


def _find(clips: dict[str, Path], name: str, videos: Path) -> Path:
    if name.lower() not in clips:
        raise InputError(f"the split files list {name}, which is not under {videos}")
    return clips[name.lower()]


def _split_files(splits: Path, pattern: str) -> list[Path]:
    files = sorted(path for path in splits.rglob(pattern) if not path.name.startswith("."))
    if not files:
        raise InputError(f"there is no split file {pattern} under {splits}")
    return files


def _lines(file: Path) -> Iterator[str]:
    return filter(None, map(str.strip, file.read_text("utf-8-sig", errors="replace").splitlines()))


def _ucf_group(name: str) -> tuple[str, int]:
    if not (match := UCF_CLIP.fullmatch(name)):
        raise InputError(f"{name} is not named like a UCF clip, such as v_Diving_g01_c03.avi")
    return f"{match['action']}_g{match['group']}", int(match["group"])
