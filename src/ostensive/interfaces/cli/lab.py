"""`ostensive lab`: the papers' experiments, on your own data."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.interfaces.cli.common import Cluster, Json, show, warn
from ostensive.interfaces.cli.lab_dtmal import dtmal
from ostensive.interfaces.cli.lab_odn import odn
from ostensive.interfaces.cli.lab_options import Data, Out, Seeds, Validate, progress_bar, show_table

if TYPE_CHECKING:
    from ostensive.lab.datasets import Dataset

app = typer.Typer(help="Run the papers' experiments on a data set.", no_args_is_help=True)
app.command()(odn)
app.command()(dtmal)

METHOD_HELP = "A learner's name or module:Class, with any settings after commas, as in cbrs,memory=500."
Layout = Annotated[str, typer.Option(help="How DATA is laid out: index, core50, openloris or soda10m.")]
Features = Annotated[
    list[str] | None,
    typer.Option(help="views (the agent's own, the default) or a timm model. Can be repeated."),
]
Side = Annotated[
    int | None,
    typer.Option(
        min=16, max=1024, help="A timm model's input in pixels. Default: its own, or 64 end to end."
    ),
]
Device = Annotated[str, typer.Option(help="cpu or cuda.")]


@app.command()
def streams(
    data: Data,
    out: Out = Path("lab-results/streams"),
    layout: Layout = "index",
    method: Annotated[
        list[str] | None, typer.Option(help=f"{METHOD_HELP} Can be repeated. Default: all that can run.")
    ] = None,
    features: Features = None,
    condition: Annotated[
        list[str] | None,
        typer.Option(
            help="shuffled, shuffled-within, ordered, zipf (the defaults), missing, plain or recorded. "
            "Can be repeated."
        ),
    ] = None,
    end_to_end: Annotated[
        bool, typer.Option("--end-to-end", help="Train the timm model instead of freezing it.")
    ] = False,
    side: Side = None,
    size: Annotated[int | None, typer.Option(min=1, help="Items in each of the equal-sized streams.")] = None,
    macro_experiences: Annotated[int, typer.Option(min=1, help="How often to test.")] = 6,
    experience_size: Annotated[int, typer.Option(min=1, help="Items in each update.")] = 10,
    seeds: Seeds = 3,
    validate: Validate = False,
    device: Device = "cpu",
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Compare learners on natural data streams. Run it again to resume."""
    from ostensive.lab.encoders import OWN_VIEWS
    from ostensive.lab.natural_streams import CLOSED_FORM_METHODS, GRADIENT_METHODS, compare_on_streams
    from ostensive.lab.stream_report import amca_table, by_features, write_stream_report
    from ostensive.lab.streams import DEFAULT_CONDITIONS

    dataset = _read(data, layout, validate)
    if not method and not end_to_end and not find_spec("torch"):
        warn('The methods trained by gradient are left out: they need the "deep" extra.')
        method = list(CLOSED_FORM_METHODS)
    with progress_bar() as progress:
        results = compare_on_streams(
            dataset,
            method or (GRADIENT_METHODS if end_to_end else CLOSED_FORM_METHODS + GRADIENT_METHODS),
            features=features or [OWN_VIEWS],
            conditions=condition or DEFAULT_CONDITIONS,
            seeds=seeds,
            end_to_end=end_to_end,
            side=side,
            size=size,
            macro_experiences=macro_experiences,
            experience_size=experience_size,
            device=device,
            folder=out / "runs",
            cluster=cluster,
            progress=progress,
        )
    if not as_json:
        for name, rows in by_features(results).items():
            show_table(*amca_table(rows), title=f"Features: {name}")
    page = write_stream_report(results, out)
    show(results, as_json, f"Report: {page}")


@app.command()
def open_set(
    data: Data,
    out: Out = Path("lab-results/open-set"),
    layout: Layout = "index",
    method: Annotated[str, typer.Option(help=METHOD_HELP)] = "default",
    rejector: Annotated[list[str] | None, typer.Option(help="A rejector's name. Can be repeated.")] = None,
    features: Features = None,
    groups: Annotated[int, typer.Option(min=1, help="Training groups for each known class.")] = 5,
    side: Side = None,
    seeds: Seeds = 3,
    validate: Validate = False,
    device: Device = "cpu",
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Teach half of the classes, and measure how well the rest are told apart as unknown."""
    from ostensive.lab.encoders import OWN_VIEWS
    from ostensive.lab.open_set import compare_on_open_set, open_set_table, write_open_set_report

    with progress_bar() as progress:
        results = compare_on_open_set(
            _read(data, layout, validate),
            method,
            rejector or ["default"],
            features=features or [OWN_VIEWS],
            seeds=seeds,
            groups=groups,
            side=side,
            device=device,
            cluster=cluster,
            progress=progress,
        )
    if not as_json:
        show_table(*open_set_table(results))
    page = write_open_set_report(results, out)
    show(results, as_json, f"Report: {page}")


def _read(data: Path, layout: str, validate: bool) -> "Dataset":
    from ostensive.lab.object_sets import read_dataset

    # A user's own learner may lie in the current folder. It goes last, so that it shadows nothing.
    sys.path.append(str(Path.cwd()))
    dataset = read_dataset(data, layout)
    return dataset.validation() if validate else dataset
