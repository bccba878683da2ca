"""Commands that show it things."""

import dataclasses
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.errors import InputError
from ostensive.interfaces.cli.common import (
    AnyKind,
    BoxOption,
    Cluster,
    Json,
    KindOption,
    count,
    numbers,
    progress_bar,
    report_problems,
    show,
    show_json,
    show_table,
    tell,
    with_agent,
)

if TYPE_CHECKING:
    from ostensive import Agent, Recognition


@with_agent
def teach(
    agent: "Agent",
    label: Annotated[str, typer.Argument(help="The name; or, alone, a folder per label or a CSV index.")],
    media: Annotated[list[Path] | None, typer.Argument(help="Photos, a video or a folder of frames.")] = None,
    kind: KindOption = "object",
    box: BoxOption = None,
    each: Annotated[bool, typer.Option("--each", help="Each file is an episode of its own.")] = False,
    split: Annotated[str | None, typer.Option(help="Only the rows of an index with this split.")] = None,
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Teach a label from one look, or many labels from a folder or an index."""
    if media and not each:
        if split or cluster:
            raise InputError("--split and --cluster are for a folder per label, an index, or --each")
        taught = agent.teach(label, media, kind=kind, box=numbers(box))
        show(
            taught,
            as_json,
            f"Learned {taught.label} from {count(taught.frames, 'frame')} (lesson {taught.lesson}).",
        )
        return report_problems(taught.problems)
    if box:
        raise InputError("--box is for one look; an index takes the columns left, top, right and bottom")
    if not media and not Path(label).exists():
        raise InputError(
            f"there is no folder or index {label}; to teach that label, give a photo or video after it"
        )
    with progress_bar("Teaching") as advance:
        report = agent.teach_all(
            {label: media} if media else label,
            kind=kind,
            split=split,
            cluster=cluster,
            progress=lambda report, done: advance(done + report.already_known, report.total),
        )
    known = f"; {report.already_known:,} known already" if report.already_known else ""
    show(report, as_json, f"Learned {count(report.taught, 'episode')}{known}.")
    report_problems(report.problems)


@with_agent
def recognize(
    agent: "Agent",
    media: Annotated[
        list[Path], typer.Argument(help="Photos, videos or folders of frames; one answer for each.")
    ],
    kind: KindOption = "object",
    box: BoxOption = None,
    each: Annotated[bool, typer.Option("--each", help="Answer for each file in and below a folder.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the nearest taught pictures.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Keep unknown sightings for `questions`.")] = False,
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Say what something is, or that it is unknown."""
    if each:
        from ostensive.media.folders import media_files_below

        media = [file for path in media for file in (path.is_dir() and media_files_below(path)) or [path]]
    is_single = len(media) == 1
    paths = [path.absolute() for path in media] if cluster else media
    results = agent.recognize_all(
        paths, kind=kind, box=numbers(box), explain=explain, keep=keep, cluster=cluster
    )
    problems = []
    with nullcontext(lambda done, total: None) if is_single else progress_bar("Recognising") as advance:
        for done, (path, seen) in enumerate(zip(media, results, strict=True), start=1):
            advance(done, len(media))
            if isinstance(seen, InputError):
                if is_single:
                    raise seen
                problems.append(str(seen))
                continue
            problems += seen.problems
            if as_json:
                show_json({"path": str(path), **dataclasses.asdict(seen)})
            else:
                tell(("" if is_single else f"{path}: ") + _verdict(seen))
    report_problems(problems)


def _verdict(seen: "Recognition") -> str:
    nearest = (
        f"nearest: {seen.candidates[0].label}" if seen.candidates else f"no {seen.kind} has been taught yet"
    )
    lines = [seen.label or f"unknown ({nearest})"]
    lines += [
        f"  {match.similarity:.2f} alike: {match.label}, from {match.source or 'a picture'}"
        f" (lesson {match.lesson}, episode {match.episode}, picture {match.picture})"
        for match in seen.nearest
    ]
    return "\n".join(lines)


@with_agent
def correct(
    agent: "Agent",
    label: Annotated[str, typer.Argument(help="What it is; with --not, what it is not.")],
    media: Annotated[list[Path] | None, typer.Argument(help="The sighting that was misnamed.")] = None,
    negated: Annotated[bool, typer.Option("--not", help="It is not this label.")] = False,
    episode: Annotated[int | None, typer.Option(help="Correct a taught episode instead.")] = None,
    kind: KindOption = "object",
    box: BoxOption = None,
    as_json: Json = False,
) -> None:
    """Put a wrong name right."""
    taught = agent.correct(
        label, media or None, negated=negated, kind=kind, box=numbers(box), episode=episode
    )
    show(taught, as_json, f"Noted: that is {'not ' * negated}{taught.label} (lesson {taught.lesson}).")
    report_problems(taught.problems)


@with_agent
def labels(
    agent: "Agent",
    label: Annotated[str | None, typer.Argument(help="List this label's episodes instead.")] = None,
    kind: AnyKind = None,
    as_json: Json = False,
) -> None:
    """List what it knows by sight, and how well."""
    if label:
        examples = agent.examples(label, kind)
        if as_json:
            return show_json(examples)
        return show_table(
            ["Episode", "Lesson", "Picture", "From", ""],
            ([e.episode, e.lesson, e.picture, e.source, "likely a mistake" * e.outlier] for e in examples),
        )
    reports = agent.labels(kind)
    if as_json or not reports:
        return show(reports, as_json, "Nothing has been taught yet. Try: ostensive teach mug mug.jpg")
    rows = [
        [
            report.label,
            report.kind,
            report.episodes,
            "-" if report.accuracy is None else f"{report.accuracy:.0%}",
            ", ".join(f"{other} ({times})" for other, times in list(report.confused_with.items())[:3]),
        ]
        for report in reports
    ]
    show_table(["Label", "Kind", "Episodes", "Held-out accuracy", "Confused with"], rows)


@with_agent
def picture(
    agent: "Agent",
    number: Annotated[int, typer.Argument(help="From `recognize --explain`, `labels LABEL` or `questions`.")],
    file: Annotated[Path, typer.Argument(help="The JPEG file to make.")],
    as_json: Json = False,
) -> None:
    """Save a stored picture to a new file."""
    jpeg = agent.picture(number)
    with file.open("xb") as output:
        output.write(jpeg)
    show({"path": str(file)}, as_json, f"Saved {file}.")
