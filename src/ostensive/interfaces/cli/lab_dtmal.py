"""`ostensive lab dtmal`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ostensive.errors import InputError
from ostensive.interfaces.cli.common import Json, show
from ostensive.interfaces.cli.lab_options import Data, Out, Seeds, Validate, progress_bar, show_table

CONDITION_HELP = "typed, spoken, hil, no-faces, no-learning or no-knowledge. Can be repeated. Default: all."


def dtmal(
    data: Data,
    faces: Annotated[
        Path | None,
        typer.Option(help="An indexed folder of portraits. With it, the interaction study is simulated too."),
    ] = None,
    out: Out = Path("lab-results/dtmal"),
    images: Annotated[
        int, typer.Option(min=0, help="Pictures that teach each class; 0 skips these experiments.")
    ] = 20,
    condition: Annotated[list[str] | None, typer.Option(help=CONDITION_HELP)] = None,
    speakers: Annotated[int, typer.Option(min=2, max=25)] = 25,
    turns: Annotated[int, typer.Option(min=1, max=1000, help="For each speaker.")] = 25,
    script: Annotated[int, typer.Option(min=0, help="The seed of the study's script.")] = 0,
    seeds: Seeds = 3,
    validate: Validate = False,
    as_json: Json = False,
) -> None:
    """Dual-track learning: add classes and samples one by one, and simulate people who show and tell."""
    from ostensive.lab.datasets import read_indexed
    from ostensive.lab.dtmal.increments import eligible_classes, run_increments
    from ostensive.lab.dtmal.report import tables, write_dtmal_report
    from ostensive.lab.dtmal.script import write_script
    from ostensive.lab.dtmal.study import CONDITIONS, run_study
    from ostensive.lab.encoders import EncoderRecipe
    from ostensive.lab.features import encode_items

    if unknown := [name for name in condition or () if name not in CONDITIONS]:
        raise InputError(f"there is no condition {unknown[0]!r}: choose from {', '.join(CONDITIONS)}")
    if faces is None and (condition or not images):
        raise InputError("the interaction study needs --faces")
    dataset = read_indexed(data)
    dataset = dataset.validation() if validate else dataset
    if images:
        eligible_classes(dataset, images)  # too few are refused before the long work
    results: dict[str, Any] = {"data": dataset.name}
    with progress_bar() as progress:
        if faces:
            lines = write_script(dataset, faces, speakers, turns, script)
            results |= {
                "things": lines.things,
                "study": run_study(lines, condition or list(CONDITIONS), progress),
            }
        if images:
            encode = partial(encode_items, make_encoder=EncoderRecipe(), row_per_crop=True, progress=progress)
            results["increments"] = run_increments(dataset, encode, images, seeds)
    page = write_dtmal_report(results, out)
    if not as_json:
        for title, (header, rows) in tables(results).items():
            show_table(header, rows, title=title)
    show(results, as_json, f"Report: {page}")
