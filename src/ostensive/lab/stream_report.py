"""The page for `compare_on_streams`: the paper's plots, and the tables behind them."""

from math import ceil
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.lab import report
from ostensive.lab.streams import CONDITIONS

Results = dict[str, Any]
Rows = dict[str, dict[str, dict[str, Any]]]
"""Summaries by method, then by condition."""

PANELS_ACROSS = 4
NAMED_CLASSES = 12
DETAILS = {
    "amca": "AMCA",
    "last": "Last accuracy",
    "forgetting": "Forgetting",
    "update_ms": "Update, ms",
    "test_ms": "Test, ms",
    "memory_mb": "Memory, MB",
}


def write_stream_report(results: Results, folder: Path) -> Path:
    introduction = (
        f"{len(results['classes'])} classes, seen once in experiences of {results['experience_size']}. "
        f"After each macro-experience the learner is tested on {results['test_items']:,} items, and AMCA is "
        "the average of those mean class accuracies. Figures are the mean and standard deviation over "
        f"{results['seeds']} seed{'s' if results['seeds'] > 1 else ''}."
    )
    sections = [_features_section(name, rows) for name, rows in by_features(results).items()]
    title = f"Natural data streams: {results['dataset']}"
    return report.write_report(folder, title, results, introduction, *sections, _streams_section(results))


def by_features(results: Results) -> dict[str, Rows]:
    """The summaries for each kind of features, best method first."""
    nested: dict[str, Rows] = {}
    for row in results["summary"]:
        nested.setdefault(row["features"], {}).setdefault(row["method"], {})[row["condition"]] = row
    return {
        name: dict(
            sorted(rows.items(), key=lambda pair: -sum(row["amca"]["mean"] for row in pair[1].values()))
        )
        for name, rows in nested.items()
    }


def amca_table(rows: Rows) -> tuple[list[str], list[list[Any]]]:
    body = [[method, *(row["amca"] for row in of_method.values())] for method, of_method in rows.items()]
    return ["AMCA", *_conditions(rows)], body


def _conditions(rows: Rows) -> list[str]:
    return list(next(iter(rows.values())))


def _features_section(name: str, rows: Rows) -> report.Html:
    header, body = amca_table(rows)
    for column in range(1, len(header)):
        best = body[int(np.argmax([line[column]["mean"] for line in body]))]
        best[column] = report.strong(best[column])
    details = [_details(rows, condition) for condition in _conditions(rows)]
    return report.section(f"Features: {name}", report.table(header, body), _curves(rows), *details)


def _details(rows: Rows, condition: str) -> report.Html:
    runs = {method: of_method[condition] for method, of_method in rows.items()}
    measures = [[method, *(run[key] for key in DETAILS)] for method, run in runs.items()]
    labels = next(iter(runs.values()))["class_accuracy"]
    classes = [[label, *(run["class_accuracy"][label]["mean"] for run in runs.values())] for label in labels]
    return report.folded(
        f"{condition}: forgetting, time, memory and accuracy by class",
        report.table(["Method", *DETAILS.values()], measures),
        "Forgetting is a class's best accuracy less its last, averaged over classes. An update is one "
        "experience. A test is the whole test split, with any work that the learner had put off.",
        report.table(["Last accuracy", *runs], classes),
    )


def _curves(rows: Rows) -> report.Html:
    across = min(len(rows), PANELS_ACROSS)
    down = ceil(len(rows) / across)
    with report.drawing(max(2.6 * across, 7), 2.1 * down + 0.9) as figure:
        panels = figure.subplots(down, across, sharey=True, squeeze=False).ravel()
        for panel, (method, of_method) in zip(panels, rows.items(), strict=False):
            for condition, row in of_method.items():
                mean, deviation = (
                    np.array([point[key] for point in row["curve"]]) for key in ("mean", "deviation")
                )
                steps = np.arange(1, len(mean) + 1)
                (line,) = panel.plot(steps, mean, marker="o", markersize=3, label=CONDITIONS[condition])
                panel.fill_between(
                    steps, mean - deviation, mean + deviation, color=line.get_color(), alpha=0.15, lw=0
                )
            panel.set(title=method, ylim=(0, 102))
            panel.locator_params(axis="x", integer=True)
        for panel in panels[len(rows) :]:
            panel.set_visible(False)
        figure.legend(
            *panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=across // 2 + 1
        )
        figure.supxlabel("Macro-experience", fontsize=9)
        figure.supylabel("Mean class accuracy, %", fontsize=9)
        return report.picture(
            figure, "Mean class accuracy after each macro-experience, by method and condition"
        )


def _streams_section(results: Results) -> report.Html:
    pictures = [
        _class_mix(name, np.array(mix), results["classes"]) for name, mix in results["class_mix"].items()
    ]
    return report.section(
        "The streams",
        "Items of each class, in each macro-experience and in all, for the first seed.",
        *pictures,
    )


def _class_mix(condition: str, mix: np.ndarray, classes: list[str]) -> report.Html:
    from matplotlib import colormaps

    order = np.argsort(-mix.sum(axis=0), kind="stable")
    mix = mix[:, order]
    colours = colormaps["tab20"](np.arange(len(order)) % 20)
    with report.drawing(10.4, 2.5) as figure:
        by_part, in_all = figure.subplots(1, 2, width_ratios=(2, 3))
        for counts, below, colour in zip(mix.T, (mix.cumsum(axis=1) - mix).T, colours, strict=True):
            by_part.bar(np.arange(1, len(mix) + 1), counts, bottom=below, color=colour)
        by_part.set(xlabel="Macro-experience", ylabel="Items", ylim=(0, 1.05 * mix.sum(axis=1).max()))
        by_part.locator_params(axis="x", integer=True)
        in_all.bar(np.arange(1, len(order) + 1), mix.sum(axis=0), color=colours)
        in_all.set(xlabel="Classes, most frequent first", xmargin=0.01)
        if len(order) <= NAMED_CLASSES:
            names = [classes[number][:16] for number in order]
            in_all.set_xticks(np.arange(1, len(order) + 1), names, rotation=30, ha="right")
        for panel in by_part, in_all:
            panel.grid(axis="x", visible=False)
        figure.suptitle(
            f"{condition}: {CONDITIONS[condition]} ({mix.sum():,} items)", x=0.01, ha="left", fontsize=10
        )
        return report.picture(figure, f"The class mix of the {condition} stream")
