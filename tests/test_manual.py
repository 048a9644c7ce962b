"""The manual's links lead somewhere, and the files that it and the source's comments name exist."""

import re
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
PACKAGES = [*ROOT.glob("*/tablee_*/"), ROOT / "docs/example-game/tablee_nim"]
#: These are in an export and in a simulation's output, not in the project.
USERS_PATHS = {"pictures/", "games/monovide-1-1.jsonl"}
#: A folder, a source file, or data under a folder. Routes begin with a slash, and do not match.
PATH = re.compile(
    r"(?:[\w.-]+/)+(?:[\w-]+\.\w+)?|[\w-]+\.(?:py|html|css|js|toml|md)|tests(?:/[\w-]+)+"
)


def parse(text):
    return MarkdownIt().enable("table").parse(text)


def spans(text):
    return [span for block in parse(text) for span in (block, *(block.children or ()))]


def anchors(page):
    """As GitHub makes them from headings."""
    blocks = parse(page.read_text("utf-8"))
    titles = (blocks[n + 1].content for n, one in enumerate(blocks) if one.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page, text):
    for span in spans(text):
        link = span.attrs.get("href") or span.attrs.get("src")
        if not link or (parts := urlsplit(link)).scheme:
            continue
        target = page.parent / unquote(parts.path) if parts.path else page
        anchor = unquote(parts.fragment)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def exists(page, path):
    """It starts from the root, the page or any folder of a package. `GAME` and `NAME` are any."""
    pattern = re.sub("GAME|NAME", "*", path)
    searches = (ROOT.glob, page.parent.glob, *(package.rglob for package in PACKAGES))
    return any(any(search(pattern)) for search in searches)


def missing_paths(page, text):
    for span in spans(text):
        if span.type in ("code_inline", "fence"):
            for word in span.content.split():
                if word.startswith("tests."):
                    word = word.replace(".", "/") + ".py"
                is_ours = PATH.fullmatch(word) and not word.startswith(".venv/")
                if is_ours and word not in USERS_PATHS and not exists(page, word):
                    yield word


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert list(broken_links(page, page.read_text("utf-8"))) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_quoted_path_exists(page):
    assert list(missing_paths(page, page.read_text("utf-8"))) == []


def test_every_page_and_test_that_the_source_cites_exists():
    sources = [file for folder in (*PACKAGES, ROOT / "tests") for file in folder.rglob("*.py")]
    text = "\n".join(file.read_text("utf-8") for file in sources if file != Path(__file__))
    cited = set(re.findall(r"\b(?:docs|tests)/[\w/.-]+\.(?:md|py)\b", text))
    assert cited
    assert {path for path in cited if not (ROOT / path).exists()} == set()


def test_every_benchmark_that_the_manual_cites_can_be_loaded():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    cited = set(re.findall(r"tests\.benchmarks\.([a-z_]+)", text))
    assert cited == {file.stem for file in ROOT.glob("tests/benchmarks/[a-z]*.py")}
    for name in cited:
        import_module(f"tests.benchmarks.{name}")


def test_the_checks_find_what_is_wrong_and_nothing_else():
    text = (
        "[a](docs/api.md#http) [b](docs/gone.md) [c](#gone) ![d](gone.jpg) [e](#limits)\n"
        "`app/access.py` `web/access.py` `gone.py` `games/GAME/rules/` `GET /t/ledger.csv`\n"
        "```sh\npython -m tests.benchmarks.gone\npytest tests/gone tests/web\n```"
    )
    assert list(broken_links(PAGES[0], text)) == ["docs/gone.md", "#gone", "gone.jpg"]
    missing = ["web/access.py", "gone.py", "tests/benchmarks/gone.py", "tests/gone"]
    assert list(missing_paths(PAGES[0], text)) == missing
