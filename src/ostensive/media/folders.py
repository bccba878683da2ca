"""What a folder holds, without the clutter and in natural order."""

from collections.abc import Iterator
from pathlib import Path

from natsort import natsorted, ns

from ostensive.errors import InputError

PICTURE_SUFFIXES = frozenset(
    ".avif .bmp .gif .heic .heif .jfif .jp2 .jpe .jpeg .jpg .pgm .png .ppm .tif .tiff .webp".split()  # noqa: SIM905
)
VIDEO_SUFFIXES = frozenset(
    ".3gp .avi .flv .h264 .m2ts .m4v .mkv .mov .mp4 .mpeg .mpg .mts .ogv .ts .webm .wmv .y4m".split()  # noqa: SIM905
)
# What archivers and network drives leave beside people's files.
CLUTTER_FOLDERS = frozenset({"__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information"})


def media_files(folder: Path) -> list[Path]:
    suffixes = PICTURE_SUFFIXES | VIDEO_SUFFIXES
    return [path for path in _entries(folder) if path.suffix.lower() in suffixes and not path.is_dir()]


def subfolders(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.is_dir() and path.name not in CLUTTER_FOLDERS]


def folders_below(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Depth first. A link back to a folder above is not followed."""
    above |= {folder.resolve()}
    for inner in subfolders(folder):
        if inner.resolve() not in above:
            yield inner
            yield from folders_below(inner, above)


def media_files_below(folder: Path) -> list[Path]:
    return [path for inner in (folder, *folders_below(folder)) for path in media_files(inner)]


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def _entries(folder: Path) -> list[Path]:
    try:
        visible = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
    return natsorted(visible, key=lambda path: path.name, alg=ns.IGNORECASE)
