"""Encode a data set once, and keep the vectors on disk."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from ostensive.cluster import parallel_map
from ostensive.errors import InputError
from ostensive.lab.datasets import Item
from ostensive.lab.files import digest, write_whole
from ostensive.lab.grid import Progress, quiet
from ostensive.media.frames import Picture
from ostensive.media.looks import frames_of
from ostensive.perception.encoder import Encoder
from ostensive.perception.hub import cache_folder
from ostensive.vectors import Vectors, View

# Items in one task and one cache file.
CHUNK = 32


@dataclass(frozen=True)
class Features:
    views: Sequence[View]
    looks: Sequence[Vectors]
    """The one or more vectors of each item."""
    fingerprint: str
    """Changes with the encoder and with the files."""

    @cached_property
    def vectors(self) -> Vectors:
        """One row an item: the mean of its vectors."""
        return np.stack([look[0] if len(look) == 1 else look.mean(axis=0) for look in self.looks])


def encode_items(
    items: Sequence[Item],
    make_encoder: Callable[[], Encoder],
    *,
    row_per_crop: bool = False,
    cache: Path | None = None,
    cluster: str | None = None,
    threads: int = 1,
    progress: Progress = quiet,
) -> Features:
    """Encode what the cache lacks. An interrupted run keeps what it has done.

    `make_encoder` is called once in each process, so for a cluster it must be a function of a module or a
    frozen dataclass. `row_per_crop` says that the encoder describes each crop on its own, which lets items
    share a batch. `cache` defaults to the user's cache folder. With several `threads`, all share one encoder.
    """
    encoder = _encoder(make_encoder)
    folder = cache or cache_folder() / "features"
    chunks = [items[start : start + CHUNK] for start in range(0, len(items), CHUNK)]
    fingerprint = encoder.fingerprint
    files = [folder / f"{digest([fingerprint, [_identity(item) for item in chunk]])}.npz" for chunk in chunks]

    looks = [_load(file) for file in files]
    absent = [number for number, found in enumerate(looks) if not found]
    if absent:
        work = partial(_encode_chunk, make_encoder, row_per_crop)
        results = parallel_map(work, (chunks[number] for number in absent), cluster, threads)
        for done, (number, encoded) in enumerate(zip(absent, results, strict=True), 1):
            _save(files[number], encoded)
            looks[number] = encoded
            progress("Encoding", done, len(absent))
    return Features(tuple(encoder.views), list(chain(*looks)), digest([file.name for file in files]))


@lru_cache(maxsize=2)
def _encoder(make_encoder: Callable[[], Encoder]) -> Encoder:
    return make_encoder()


def _encode_chunk(
    make_encoder: Callable[[], Encoder], row_per_crop: bool, items: Sequence[Item]
) -> list[Vectors]:
    encoder = _encoder(make_encoder)

    def crops_of(item: Item) -> list[Picture]:
        try:
            return encoder.crops(frames_of(item.path), item.box)
        except InputError as error:
            raise error if item.path.name in str(error) else InputError(f"{item.path}: {error}") from None

    if not row_per_crop:
        return [encoder.encode(crops_of(item)) for item in items]
    crops = [crops_of(item) for item in items]
    return _split(encoder.encode(list(chain(*crops))), [len(look) for look in crops])


def _identity(item: Item) -> tuple[object, ...]:
    try:
        status = item.path.stat()
    except OSError as error:
        raise InputError(f"cannot read {item.path}: {error.strerror}") from None
    return item.path.resolve(), status.st_size, status.st_mtime_ns, item.box


def _split(vectors: Vectors, lengths: Sequence[int]) -> list[Vectors]:
    return np.split(vectors, np.cumsum(lengths)[:-1])


def _save(file: Path, looks: list[Vectors]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, vectors=np.concatenate(looks), lengths=[len(look) for look in looks])
    write_whole(file, buffer.getvalue())


def _load(file: Path) -> list[Vectors]:
    """Empty for a file that is absent or damaged."""
    try:
        with file.open("rb") as stream, np.load(stream) as saved:
            return _split(saved["vectors"], saved["lengths"])
    except (OSError, ValueError, EOFError, BadZipFile):
        return []
