"""The manual's links lead somewhere, and the files that it names exist."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@cache
def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for address in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = address.partition("#")
        yield address, (page.parent / file).resolve() if file else page, anchor


@cache
def sources():
    folders = (ROOT / name for name in ("src", "tests", "benchmarks"))
    return "".join(f"{path.as_posix()}\n" for folder in folders for path in folder.rglob("*.*"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_pages_headings_and_code_that_exist(page):
    dead = [name for name, to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))]
    named = re.findall(r"[\w/]+\.py\b", prose(page))
    assert dead + [name for name in named if f"/{name}\n" not in sources()] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {to for _, to, _ in links(PAGES[0])} == set()
