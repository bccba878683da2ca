"""Run many experiments, and pick up where an interrupted run stopped."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ostensive.cluster import parallel_map
from ostensive.lab.files import digest, write_whole

Cell = Mapping[str, Any]
"""The settings of one experiment, in JSON's types."""

Progress = Callable[[str, int, int], None]
"""Told the name of a step, how much of it is done, and how much there is."""


def quiet(step: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def run_grid(
    experiment: Callable[[Cell], Mapping[str, Any]],
    cells: Sequence[Cell],
    *,
    folder: Path | None = None,
    context: Any = None,
    keep: Callable[[Cell], bool] = lambda cell: True,
    cluster: str | None = None,
    progress: Progress = quiet,
) -> list[dict[str, Any]]:
    """Each cell joined with its experiment's result, which must be made of JSON's types.

    Results are kept in `folder` as they arrive, and are used again for the same cell and `context`. The
    context is whatever else decides a result, such as the fingerprint of the features and the labels.
    A cell for which `keep` is false runs afresh each time.
    """
    shared = digest([_code_fingerprint(), context])
    files = [folder / f"{digest([shared, cell])}.json" if folder and keep(cell) else None for cell in cells]
    runs = [_load(file) if file else {} for file in files]
    absent = [number for number, run in enumerate(runs) if not run]
    if absent:
        results = parallel_map(experiment, (cells[number] for number in absent), cluster)
        for done, (number, result) in enumerate(zip(absent, results, strict=True), 1):
            text = json.dumps({**cells[number], **result})
            runs[number] = json.loads(text)
            if file := files[number]:
                write_whole(file, text.encode())
            progress("Running", done, len(absent))
    return runs


def _code_fingerprint() -> str:
    """Changes with an upgrade, and when someone edits a learner or a protocol in a clone."""
    package = Path(__file__).parents[1]
    sources = sorted(path for part in ("lab", "learning") for path in (package / part).rglob("*.py"))
    return digest([path.read_text(encoding="utf-8") for path in sources])


def _load(file: Path) -> dict[str, Any]:
    """Empty for a file that is absent or damaged."""
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError):
        return {}
