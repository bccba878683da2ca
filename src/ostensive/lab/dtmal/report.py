"""The tables and the page of `ostensive lab dtmal`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ostensive.lab import report
from ostensive.lab.dtmal.increments import CLASSES, ROUNDS, SOURCE_CLASSES
from ostensive.lab.dtmal.study import MODULES

Table = tuple[list[str], list[list[Any]]]

_STUDY_COLUMNS = {
    "title": "Condition",
    "facts": "Facts stored",
    "facts_right": "Right, %",
    "facts_caught": "Of those meant, %",
    "stored_nothing": "Turns that stored nothing, %",
    "asked_back": "Turns with a question back, %",
}
_STUDY_NOTE = (
    "A seeded simulation, not a study with people: photos of faces and objects pasted into drawn rooms, scripted"
    " sentences and synthesised voices. The speakers answer the agent's questions but never correct a wrong fact."
)


def tables(results: Mapping[str, Any]) -> dict[str, Table]:
    found: dict[str, Table] = {}
    if runs := results.get("increments"):
        found["Accuracy on the classes taught so far, %"] = (
            [
                "Learner",
                f"{SOURCE_CLASSES} classes",
                "8 classes",
                f"{CLASSES} classes",
                *(f"Samples added {number + 1}" for number in range(ROUNDS)),
            ],
            [[run["learner"], *run["taught_classes"][::5], *run["added_samples"][1:]] for run in runs],
        )
    if runs := results.get("study"):
        found["Simulated interaction study"] = (
            list(_STUDY_COLUMNS.values()),
            [[run[key] for key in _STUDY_COLUMNS] for run in runs],
        )
        found["Wrong facts by module"] = (
            ["Condition", *map(str.title, MODULES)],
            [[run["title"], *run["errors"].values()] for run in runs],
        )
    return found


def write_dtmal_report(results: Mapping[str, Any], folder: Path) -> Path:
    blocks: list[str] = [
        report.section(title, report.table(*table)) for title, table in tables(results).items()
    ]
    if "increments" in results:
        blocks.insert(1, _curves(results["increments"]))
    if "study" in results:
        blocks.append(_STUDY_NOTE)
        header = ["module", "speaker", "said", "shown", "stored"]
        for run in results["study"]:
            rows = [[mistake[key] or "" for key in header] for mistake in run["mistakes"]]
            blocks.append(
                report.folded(
                    f"{run['title']}: the wrong facts", report.table([*map(str.title, header)], rows)
                )
            )
    return report.write_report(folder, f"Dual-track learning on {results['data']}", results, *blocks)


def _curves(runs: list[dict[str, Any]]) -> report.Html:
    with report.drawing(8, 3) as figure:
        classes, samples = figure.subplots(1, 2)
        for run in runs:
            classes.plot(
                range(SOURCE_CLASSES, CLASSES + 1),
                [point["mean"] for point in run["all_classes"]],
                label=run["learner"],
            )
            samples.plot([point["mean"] for point in run["added_samples"]], marker="o")
        classes.set(
            title="New classes", xlabel="Classes taught", ylabel=f"Accuracy on all {CLASSES} classes, %"
        )
        samples.set(title="New samples", xlabel="Rounds of added samples", xticks=range(ROUNDS + 1))
        classes.legend()
        return report.picture(figure, "Accuracy as classes, and then samples, are added")
