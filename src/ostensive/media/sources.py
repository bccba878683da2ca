"""Where the bytes of a picture, video or sound come from."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from ostensive.errors import InputError


@dataclass(frozen=True)
class Upload:
    """The contents of a file that is not on this disk. The name is only ever shown, never opened."""

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


Source = str | os.PathLike[str] | Upload


@contextmanager
def open_source(source: Source) -> Iterator[BinaryIO]:
    try:
        file = io.BytesIO(source.data) if isinstance(source, Upload) else Path(source).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {source}: {getattr(error, 'strerror', error)}") from None
    with file:
        if not file.seekable():
            raise InputError(f"cannot read {source}: it is a pipe or a device, not a file")
        if not file.read(1):
            raise InputError(f"{source} is empty")
        file.seek(0)
        yield file
