"""`ostensive lab odn`."""

from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ostensive.errors import missing_extra
from ostensive.interfaces.cli.common import Cluster
from ostensive.interfaces.cli.lab_options import Data, Out, Seeds, Validate, progress_bar, show_table


def odn(
    data: Data,
    out: Out = Path("lab-results/odn"),
    layout: Annotated[
        str, typer.Option(help="How DATA is laid out: index, ucf101, ucf50 or hmdb51.")
    ] = "index",
    splits: Annotated[
        Path | None, typer.Option(help="The folder of the official split files, if it is not under DATA.")
    ] = None,
    split: Annotated[
        int, typer.Option(min=1, help="Which official split; for UCF50, the group left out.")
    ] = 1,
    part: Annotated[
        list[str] | None,
        typer.Option(help="teaching, detection, ablation or openness. Can be repeated. Default: all."),
    ] = None,
    answers: Annotated[
        float, typer.Option(min=0, max=1000, help="The teacher's answers for each new class.")
    ] = 5.39,
    mixed_in: Annotated[
        float, typer.Option(min=0, max=0.9, help="The share of known groups that wait among the new clips.")
    ] = 0.0,
    tune: Annotated[bool, typer.Option(help="Choose ODN's settings on held-out training groups.")] = True,
    end_to_end: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Also teach ODN end to end, on this timm model.")
    ] = None,
    side: Annotated[int, typer.Option(min=16, max=1024, help="That model's input in pixels.")] = 112,
    device: Annotated[str, typer.Option(help="Where to train it: cpu or cuda.")] = "cpu",
    seeds: Seeds = 5,
    validate: Validate = False,
    cluster: Cluster = None,
) -> None:
    """Open-set action recognition: find unknown clips, ask a simulated teacher, add their classes."""
    from ostensive.lab import odn_protocol as protocol
    from ostensive.lab.action_sets import read_action_set
    from ostensive.lab.features import encode_items
    from ostensive.lab.odn_encoders import ClipPixels, action_encoder
    from ostensive.lab.odn_report import answers_to_match, tables, write_odn_report
    from ostensive.lab.odn_teaching import World

    parts = [*(part or protocol.PARTS), *(["teaching"] if end_to_end else [])]
    protocol.check_parts(parts)
    if end_to_end and not find_spec("torch"):
        raise missing_extra("Training end to end", "deep")
    dataset = read_action_set(data, layout, splits, split)
    dataset = dataset.validation() if validate else dataset
    World.of(dataset, seed=0)  # too few classes are refused before the long encoding
    with progress_bar() as progress:
        encode = partial(encode_items, dataset.items, cluster=cluster, progress=progress)
        bench = protocol.Bench(
            dataset, encode(action_encoder), seeds, answers, mixed_in, out / "runs", cluster, progress
        )
        results = protocol.run_odn(bench, parts, tune)
        if end_to_end:
            on_pixels = replace(bench, features=encode(partial(ClipPixels, side)))
            method = protocol.end_to_end_method(end_to_end, device)
            results["teaching"] += protocol.teaching(on_pixels, {f"ODN, {end_to_end} end to end": method})
    for table in tables(results).values():
        show_table(table.header, table.rows, title=table.title)
    if "teaching" in results:
        typer.echo("\n".join(answers_to_match(results["teaching"])))
    typer.echo(f"Report: {write_odn_report(results, out)}")
