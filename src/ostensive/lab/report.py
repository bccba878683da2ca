"""Write results as JSON and as one HTML page that needs no other file."""

import base64
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ostensive.lab.files import write_whole
from ostensive.lab.metrics import Spread

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which readers with colour blindness can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555"]


class Html(str):
    """Markup made by this module. Every other string is escaped on its way into the page."""


def section(title: str, *blocks: str) -> Html:
    """A heading, then tables, pictures and paragraphs of plain text."""
    return Html(f"<section><h2>{escape(title)}</h2>{_blocks(blocks)}</section>")


def folded(summary: str, *blocks: str) -> Html:
    return Html(f"<details><summary>{escape(summary)}</summary>{_blocks(blocks)}</details>")


def table(header: Sequence[str], rows: Iterable[Sequence[str | float | Spread]]) -> Html:
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{_cell(value)}</td>' for value in row)}</tr>" for row in rows)
    return Html(f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>')


def strong(value: str | float | Spread) -> Html:
    return Html(f"<strong>{_cell(value)}</strong>")


def plain(value: str | float | Spread) -> str:
    """A table's cell as text."""
    if isinstance(value, Mapping):
        return f"{value['mean']:.1f} ± {value['deviation']:.1f}"
    return f"{value:.1f}" if isinstance(value, float) else str(value)


@contextmanager
def drawing(width: float, height: float) -> Iterator["Figure"]:
    """A figure of this many inches in the report's style. Call `picture` on it inside the block."""
    import matplotlib
    from matplotlib.figure import Figure

    style: Any = {
        "axes.edgecolor": "#9aa3ad",
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.prop_cycle": f"cycler(color={COLOURS})",
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 10,
        "font.size": 9,
        "grid.color": "#e8ebee",
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "ostensive",
        # Labels are users' text, not formulas.
        "text.parse_math": False,
    }
    with matplotlib.rc_context(style):
        yield Figure(figsize=(width, height), layout="constrained")


def picture(figure: "Figure", description: str) -> Html:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
    source = f"data:image/svg+xml;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    return Html(f'<img alt="{escape(description)}" src="{source}">')


def write_report(folder: Path, title: str, results: Mapping[str, Any], *blocks: str) -> Path:
    """Write `results.json` and `report.html`, and return the path of the latter."""
    write_whole(folder / "results.json", json.dumps(results, indent=1).encode())
    style = files("ostensive.lab").joinpath("report.css").read_text(encoding="utf-8")
    page = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style>"
        f'<main><p class="brand">Ostensive lab</p><h1>{escape(title)}</h1>{_blocks(blocks)}</main></html>'
    )
    write_whole(folder / "report.html", page.encode())
    return folder / "report.html"


def _blocks(blocks: Iterable[str]) -> str:
    return "".join(block if isinstance(block, Html) else f"<p>{escape(block)}</p>" for block in blocks)


def _cell(value: str | float | Spread) -> str:
    if isinstance(value, Html):
        return value
    if isinstance(value, Mapping):
        return plain(value).replace("±", "<small>±") + "</small>"
    return escape(plain(value))
