"""A CSV index of labelled files, as a script or a spreadsheet saves it."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ostensive.errors import InputError
from ostensive.media.frames import Box, to_box

DELIMITERS = ",;\t|"
COLUMNS = ("path", "label", "group", "split", *Box._fields)
# Spreadsheets are often saved with a title and a few notes above the header.
MAX_HEADER_LINE = 20


@dataclass(frozen=True)
class Row:
    path: Path
    label: str
    group: str
    """Empty where the file is a look of its own."""
    split: str
    box: Box | None
    line: int


def read_index(
    index: str | os.PathLike[str], required: Sequence[str] = ("path", "label"), *, must_exist: bool = True
) -> list[Row]:
    """The rows, with paths taken from the index's folder. Each `required` column needs a value in each row."""
    index = Path(index)
    rows = []
    for line, cells in _records(index, required):
        where = f"{index}, line {line}"
        for column in required:
            if not cells.get(column):
                raise InputError(f"{where}: the {column} is empty")
        path = _find(index.parent, cells["path"])
        if must_exist and not os.path.exists(path):  # noqa: PTH110 (never raises)
            raise InputError(f"{where}: there is no file {path}")
        label, group, split = (cells.get(column, "") for column in ("label", "group", "split"))
        rows.append(Row(path, label, group, split.lower(), _box(cells, where), line))
    if not rows:
        raise InputError(f"{index} has a header but no rows")
    return rows


def _records(index: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    lines = list(io.StringIO(_text(index), newline=None))
    skipped, delimiter, header = _header(lines, index)
    if missing := [column for column in required if column not in header]:
        raise InputError(f"{index}, line {skipped}: the header has no column {' or '.join(missing)}")
    if repeated := [column for column in COLUMNS if header.count(column) > 1]:
        raise InputError(f"{index}, line {skipped}: the header has the column {repeated[0]} twice")
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            line = skipped + reader.line_num
            cells = [cell.strip() for cell in record]
            if any(cells[len(header) :]):
                raise InputError(
                    f"{index}, line {line}: more cells than columns; quote a value with {delimiter!r}"
                )
            if any("\n" in cell for cell, column in zip(cells, header, strict=False) if column in COLUMNS):
                raise InputError(
                    f"{index}, line {line}: a value runs over several lines; is a quote left open?"
                )
            if any(cells) and [cell.lower() for cell in cells] != header:
                yield line, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"{index}, line {skipped + reader.line_num}: {error}") from None


def _text(index: Path) -> str:
    try:
        return index.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {index}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f'{index} is not UTF-8 text; save it as "CSV UTF-8"') from None


def _header(lines: list[str], index: Path) -> tuple[int, str, list[str]]:
    """The header's line number, delimiter and names: the first line that has a `path` column."""
    for number, line in enumerate(lines[:MAX_HEADER_LINE], start=1):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            if "path" in (names := [cell.strip().lower() for cell in cells]):
                return number, delimiter, names
    raise InputError(f"{index}, line 1: there is no header with a column named path")


def _find(folder: Path, written: str) -> Path:
    """Windows writes backslashes, and macOS stores accents apart from their letters."""
    portable = written.replace("\\", "/")
    spellings = (written, *(unicodedata.normalize(form, portable) for form in ("NFC", "NFD")))
    return next((folder / name for name in spellings if os.path.exists(folder / name)), folder / portable)  # noqa: PTH110


def _box(cells: dict[str, str], where: str) -> Box | None:
    values = [cells.get(side, "") for side in Box._fields]
    if not any(values):
        return None
    if unclear := [value for value in values if re.fullmatch(r"[1-9],\d{3}", value)]:
        raise InputError(f"{where}: {unclear[0]} could be a fraction or thousands; write whole pixels")
    try:
        return to_box([float(value.replace(",", ".")) for value in values])
    except ValueError:
        raise InputError(f"{where}: {values} is not a box of left, top, right and bottom in pixels") from None
