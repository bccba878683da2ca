"""CORe50, OpenLORIS-Object and SODA10M, read from the folders that their archives unpack to."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from natsort import natsorted

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset, Item, read_indexed
from ostensive.media.frames import Box

CORE50_CATEGORIES = (
    "plug_adapter", "mobile_phone", "scissor", "light_bulb", "can",
    "glass", "ball", "marker", "cup", "remote_control",
)  # fmt: skip
CORE50_OBJECTS_PER_CATEGORY = 5
CORE50_TEST_SESSIONS = (3, 7, 10)

# CLAD-C's six macro-experiences, all of which lie in SODA10M's validation split.
CLAD_STRETCHES = (
    ("20191111", "Daytime"), ("20191111", "Night"), ("20191117", "Daytime"),
    ("20191117", "Night"), ("20191120", "Daytime"), ("20191121", "Night"),
)  # fmt: skip
CLAD_SMALLEST_AREA = 1024
CLAD_MARGIN = 5


def read_core50(folder: str | Path) -> Dataset:
    """Frames named C_<session>_<object>_<frame>.png. The ten categories are the classes, as in the paper."""
    frames: dict[tuple[int, ...], Path] = {}
    for path in sorted(Path(folder).absolute().rglob("C_*.png")):
        if not (match := re.fullmatch(r"C_(\d+)_(0[1-9]|[1-4]\d|50)_(\d+)", path.stem)):
            continue
        first = frames.setdefault(tuple(map(int, match.groups())), path)
        if first != path:
            raise InputError(
                f"{first} and {path} are the same frame: name the folder of one version of CORe50"
            )
    if not frames:
        raise InputError(f"{folder} holds no CORe50 frames, such as s1/o1/C_01_01_000.png")
    items = [
        Item(
            path,
            label=CORE50_CATEGORIES[(thing - 1) // CORE50_OBJECTS_PER_CATEGORY],
            group=f"s{session}/o{thing}",
            split="test" if session in CORE50_TEST_SESSIONS else "train",
            macro=f"s{session}",
        )
        for (session, thing, _), path in sorted(frames.items())
    ]
    return Dataset("CORe50", items)


def read_openloris(folder: str | Path) -> Dataset:
    """Frames at [factor/]{train,test}/.../<task>/<object>/*.jpg.

    Objects are the classes and tasks the macro-experiences. The published split is kept, although its
    test frames come from the same videos as its training frames.
    """
    root = Path(folder).absolute()
    items = []
    for path in natsorted(root.rglob("*.jpg"), key=Path.as_posix):
        parts = path.relative_to(root).parts
        split = next((part for part in parts[:-3] if part in ("train", "test")), None)
        if split and not any(part.startswith(".") for part in parts):
            task, label = parts[-3:-1]
            items.append(Item(path, label, group="/".join(parts[:-1]), split=split, macro=task))
    if not items:
        raise InputError(f"{folder} holds no OpenLORIS frames, such as train/task1/bottle_01/0001.jpg")
    return Dataset("OpenLORIS-Object", items)


def read_soda10m(folder: str | Path) -> Dataset:
    """CLAD-C: SODA10M's labelled boxes in the order of recording, tested on SODA10M's test split.

    Without annotations for that split, CLAD-C's validation set stands in: all boxes outside the stream.
    """
    root = Path(folder).absolute()
    candidates = root / "SSLAD-2D" / "labeled", root / "labeled", root
    labeled = next((path for path in candidates if (path / "annotations").is_dir()), None)
    if labeled is None:
        raise InputError(f"{folder} holds no SSLAD-2D/labeled/annotations")

    recorded = _soda_split(labeled, "val")
    stream = [item for item in recorded if item.split == "train"]
    if not stream:
        raise InputError(
            f"{labeled / 'annotations'} has none of CLAD-C's dates: use the annotations with time stamps "
            "from github.com/VerwimpEli/CLAD"
        )
    has_test = (labeled / "annotations" / "instance_test.json").exists()
    if has_test and (test := _soda_split(labeled, "test")):
        return Dataset("SODA10M (CLAD-C)", stream + test)
    return Dataset("SODA10M (CLAD-C validation)", recorded + _soda_split(labeled, "train"))


def _soda_split(labeled: Path, split: str) -> list[Item]:
    file = labeled / "annotations" / f"instance_{split}.json"
    try:
        return list(_soda_items(json.loads(file.read_bytes()), labeled / split))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except KeyError as error:
        raise InputError(f"{file} is not a SODA10M annotation file: it lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"{file} is not a SODA10M annotation file: {error}") from None


def _soda_items(annotations: dict[str, Any], pictures: Path) -> Iterator[Item]:
    names = {category["id"]: category["name"] for category in annotations["categories"]}
    images = {image["id"]: image for image in annotations["images"]}
    moments = {number: _moment(image) for number, image in images.items()}
    for thing in sorted(annotations.get("annotations", []), key=lambda thing: moments[thing["image_id"]]):
        # CLAD-C drops the boxes whose "occluded" is 0.
        if thing["area"] < CLAD_SMALLEST_AREA or thing.get("occluded") == 0:
            continue
        image = images[thing["image_id"]]
        stretch = image.get("date", "").strip(), image.get("period")
        in_stream = pictures.name == "val" and stretch in CLAD_STRETCHES
        yield Item(
            pictures / image["file_name"],
            label=names[thing["category_id"]],
            group=f"{pictures.name}/{image['file_name']}",
            split="train" if in_stream else "test",
            box=_square(thing["bbox"], int(image["width"]), int(image["height"])),
            macro=" ".join(stretch) if in_stream else None,
        )


def _moment(image: dict[str, Any]) -> tuple[str, str, list[int]]:
    """Sorts by date, time, and then the video and frame numbers of the original file name."""
    date, time = (re.sub(r"\D", "", image.get(field, "")) for field in ("date", "time"))
    name = Path(image.get("file_name_old", image["file_name"])).name
    return date, time, [int(number) for number in re.findall(r"\d+", name)]


def _square(bbox: list[float], picture_width: int, picture_height: int) -> Box:
    """A square with a margin around a box of x, y, width and height, moved to lie inside the picture."""
    x, y, width, height = bbox
    side = min(round(max(width, height)) + 2 * CLAD_MARGIN, picture_width, picture_height)
    left = min(max(round(x + (width - side) / 2), 0), picture_width - side)
    top = min(max(round(y + (height - side) / 2), 0), picture_height - side)
    return Box(left, top, left + side, top + side)


LAYOUTS: dict[str, Callable[[str | Path], Dataset]] = {
    "index": read_indexed,
    "core50": read_core50,
    "openloris": read_openloris,
    "soda10m": read_soda10m,
}


def read_dataset(path: str | Path, layout: str = "index") -> Dataset:
    if layout not in LAYOUTS:
        raise InputError(f"there is no layout called {layout!r}: choose from {', '.join(LAYOUTS)}")
    return LAYOUTS[layout](path)
