"""The manual matches the product."""

import re
from pathlib import Path

import pytest

from ostensive import limits
from ostensive.interfaces.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", text_of(page))


@every_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    """A block marked "fragment" needs a camera, a server or the reader's files, and is only compiled."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for is_fragment, source in re.findall(r"(?sm)^```python( fragment)?\n(.*?)^```", text_of(page)):
        code = compile(source, page.name, "exec")
        if not is_fragment:
            exec(code, names)


@every_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose_of(target))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_every_command_is_listed():
    listed = re.findall(r"`(\w+)", "".join(re.findall(r"(?m)^\| `.*? \|", text_of(ROOT / "docs/cli.md"))))
    assert {each.name for each in (*app.registered_commands, *app.registered_groups)} <= set(listed)


def test_every_limit_is_listed_with_its_value():
    listed = dict(re.findall(r"\| `(\w+)` \| ([\d,]+) \|", text_of(ROOT / "docs/limits.md")))
    assert listed == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}


def test_the_code_that_the_papers_page_names_exists():
    for path in re.findall(r"`([\w/]+\.(?:py|toml))`", text_of(ROOT / "docs/papers.md")):
        assert (ROOT / "src/ostensive" / path).exists() or (ROOT / path).exists(), path
