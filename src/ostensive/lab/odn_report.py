"""Tables and figures of `lab odn`, after the paper's figures 2 and 3."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ostensive.lab import report
from ostensive.lab.metrics import Spread
from ostensive.lab.odn_protocol import DEFAULT, ODN, ONE_CLIP, Summaries
from ostensive.lab.odn_teaching import SHOWN

ACCURACY = "Mean class accuracy (%)"
DETECTION_COLUMNS = {
    "name": "Method",
    "auroc": "AUROC",
    "false_positives_at_95": "False positives at 95% recall",
    "open_set_accuracy": "Open-set accuracy",
    "known_kept": "Known kept",
    "new_rejected": "New rejected",
}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[Any]]


def tables(results: Mapping[str, Any]) -> dict[str, Table]:
    makers = {
        "teaching": _teaching_table,
        "detection": _detection_table,
        "ablation": _ablation_table,
        "openness": _openness_table,
    }
    return {part: make(results[part]) for part, make in makers.items() if part in results}


def answers_to_match(teaching: Summaries) -> Iterator[str]:
    """How soon the agent's method reaches the accuracy that ODN ends with, on the mean over seeds."""
    by_name = {summary["name"]: summary for summary in teaching}
    goal, spent = by_name[ODN]["accuracy"]["all"]["mean"], by_name[ODN]["answers"]["mean"]
    for name in DEFAULT, ONE_CLIP:
        reached = np.flatnonzero(_means(by_name[name]["by_answers"]) >= goal)
        outcome = f"reaches it with {reached[0]}" if len(reached) else "does not reach it"
        yield f"ODN ends at {goal:.1f} after {spent:.1f} answers. {name}: {outcome}."


def write_odn_report(results: Mapping[str, Any], folder: Path) -> Path:
    explain = {"teaching": _teaching, "detection": _detection, "ablation": _ablation, "openness": _openness}
    sections = [
        report.section(table.title, report.table(table.header, table.rows), *explain[part](results[part]))
        for part, table in tables(results).items()
    ]
    return report.write_report(folder, f"ODN: {results['dataset']}", results, _protocol(results), *sections)


def _protocol(results: Mapping[str, Any]) -> report.Html:
    odn = results["odn"]
    settings = odn["settings"] | odn["rejector_settings"] | {name: odn[name] for name in ("asks", "gather")}
    return report.section(
        "Protocol",
        f"A random half of the classes is taught with labels. The training clips of the rest wait unlabelled, "
        f"with {results['mixed_in']:.0%} of the known classes' groups. A method may ask "
        f"{results['answers_per_class']:g} questions for each new class, about clips that it is unsure of, and "
        f"every answer counts. Figures are means and standard deviations over {results['seeds']} seeds.",
        f"ODN asks about one clip at a time. The default asks about a group of like clips, and one name for a "
        f"group counts as one answer. The teacher sees only the group's first {SHOWN} clips: if they agree, all "
        f"of the group is learned under their name, strays included; if not, only the shown clips of the "
        f"commonest class are. The row “{ONE_CLIP}” is held to ODN's terms.",
        f"ODN's settings, {'chosen on held-out training groups' if odn['tuned'] else 'not tuned'}: "
        + ", ".join(f"{name} {value}" for name, value in settings.items()),
    )


def _teaching_table(teaching: Summaries) -> Table:
    header = ["Method", "Accuracy", "Known", "New", "All labels", "% of it", "Answers a class"]
    rows = [
        [
            row["name"],
            *row["accuracy"].values(),
            row["closed_set"]["mean"],
            100 * row["accuracy"]["all"]["mean"] / max(row["closed_set"]["mean"], 1e-9),
            f"{row['answers_per_class']['mean']:.2f}",
            *(row[name]["mean"] for name in ("answers_about_known", "clips_named", "clips_misnamed")),
        ]
        for row in teaching
    ]
    return Table("Learning from a teacher", [*header, "Answers on known", "Clips named", "Misnamed"], rows)


def _detection_table(detection: Summaries) -> Table:
    rows = [[row[key] for key in DETECTION_COLUMNS] for row in detection]
    return Table("Telling new from known", list(DETECTION_COLUMNS.values()), rows)


def _ablation_table(ablation: Summaries) -> Table:
    rows = [[row["name"], *row["accuracy"].values(), f"{row['rate']:g}"] for row in ablation]
    return Table("Initialisation and allometry", ["Variant of ODN", "Accuracy", "Known", "New", "Rate"], rows)


def _openness_table(openness: Summaries) -> Table:
    counts, curves = _openness_curves(openness)
    rows = [[name, *curve] for name, curve in curves.items()]
    return Table("Openness", ["Method", *(f"{count} new" for count in counts)], rows)


def _teaching(teaching: Summaries) -> Iterator[str]:
    compared = [row for row in teaching if row["name"] in (DEFAULT, ODN)]
    yield from answers_to_match(teaching)
    with report.drawing(10, 3.6) as figure:
        left, right = figure.subplots(1, 2)
        _draw(
            left,
            "Accuracy for the answers spent",
            "Answers",
            {row["name"]: row["by_answers"] for row in teaching},
        )
        curves = {
            f"{row['name']}, {part}": row["by_classes_added"][part]
            for part in ("known", "new")
            for row in compared
        }
        _draw(right, "Known and new classes (figure 2d)", "Classes added", curves)
        yield report.picture(figure, "Accuracy by answers and by classes added")
    for row in compared:
        yield _class_bars(row["name"], row["by_class"])


def _class_bars(name: str, by_class: Mapping[str, Mapping[str, float | None]]) -> report.Html:
    bars = {"closed_set": "All labels", "known": "Open set, known at first", "new": "Open set, added"}
    with report.drawing(max(10, 0.25 * len(by_class)), 3.6) as figure:
        axes, places = figure.subplots(), np.arange(len(by_class))
        for number, (key, legend) in enumerate(bars.items()):
            heights = np.array([accuracies[key] for accuracies in by_class.values()], dtype=float)
            axes.bar(places + 0.27 * (number - 1), heights, 0.27, label=legend)
        axes.set_xticks(places, list(by_class), rotation=45, ha="right")
        axes.set(title=f"{name}: each class, closed set and open set (figure 3)", ylabel="Accuracy (%)")
        axes.grid(axis="x", visible=False)
        figure.legend(loc="outside lower center", ncols=3)
        return report.picture(figure, f"The accuracy of {name} on each class")


def _detection(detection: Summaries) -> Iterator[str]:
    yield (
        "On the test split, before any answer. False positives are the new clips that pass when 95% of the known "
        "ones do. The last three columns are at each method's own threshold; for open-set accuracy a known clip "
        "must be named rightly and a new one rejected."
    )


def _ablation(ablation: Summaries) -> Iterator[str]:
    curves = {row["name"]: row["by_classes_added"]["all"] for row in ablation}
    panels = {
        "Initialisation (figure 2a)": ["Stochastic", "Mean"],
        "Emphasis and allometry (figure 2c)": [
            "Mean",
            "Emphasis",
            "Mean + allometry",
            "Emphasis + allometry",
        ],
    }
    with report.drawing(10, 3.6) as figure:
        for axes, (title, names) in zip(figure.subplots(1, 2), panels.items(), strict=True):
            _draw(axes, title, "Classes added", {name: curves[name] for name in names})
        yield report.picture(figure, "Accuracy of ODN's variants as classes are added")


def _openness(openness: Summaries) -> Iterator[str]:
    counts, curves = _openness_curves(openness)
    with report.drawing(6, 3.6) as figure:
        _draw(
            figure.subplots(), "Accuracy at the end (figure 2b)", "New classes in the world", curves, counts
        )
        yield report.picture(figure, "Accuracy by the number of new classes")


def _openness_curves(openness: Summaries) -> tuple[list[int], dict[str, list[Spread]]]:
    curves: dict[str, list[Spread]] = {}
    for row in openness:
        curves.setdefault(row["name"], []).append(row["accuracy"]["all"])
    return sorted({row["new_classes"] for row in openness}), curves


def _draw(
    axes: Any, title: str, across: str, curves: Mapping[str, Sequence[Spread]], steps: Sequence[int] = ()
) -> None:
    for name, curve in curves.items():
        means, deviations = _means(curve), np.array([point["deviation"] for point in curve])
        axes.plot(steps or range(len(curve)), means, label=name)
        axes.fill_between(steps or range(len(curve)), means - deviations, means + deviations, alpha=0.12)
    axes.set(title=title, xlabel=across, ylabel=ACCURACY)
    axes.locator_params(axis="x", integer=True)
    axes.legend()


def _means(curve: Sequence[Spread]) -> np.ndarray:
    return np.array([point["mean"] for point in curve])
