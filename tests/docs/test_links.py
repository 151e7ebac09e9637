"""The links and pictures in the project's Markdown files."""

import re
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
FOLDERS = ("benchmarks", "bot", "cogs", "docs", "migrations", "tests")
PAGES = sorted([*ROOT.glob("*.md"), *(page for folder in FOLDERS for page in (ROOT / folder).rglob("*.md"))])
HEADINGS = {f"h{level}" for level in range(1, 7)}


class Page(HTMLParser):
    """A Markdown file's links, pictures and anchors, as GitHub would show them."""

    def __init__(self, path):
        super().__init__()
        self.links, self.pictures, self.anchors = [], [], set()
        self._heading, self._repeats = "", Counter()
        self.feed(MarkdownIt().enable("table").render(path.read_text(encoding="utf-8")))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag in HEADINGS:
            self._heading = ""
        elif tag == "img":
            self.pictures.append(attributes)
            self.links.append(attributes["src"])
        elif "href" in attributes:
            self.links.append(attributes["href"])

    def handle_data(self, data):
        self._heading += data

    def handle_endtag(self, tag):
        if tag in HEADINGS:
            anchor = re.sub(r"[^\w -]", "", self._heading.lower()).replace(" ", "-")
            earlier = self._repeats[anchor]
            self.anchors.add(f"{anchor}-{earlier}" if earlier else anchor)
            self._repeats[anchor] += 1


read = cache(Page)


def broken_links(page):
    return [link for link in read(page).links if not leads_somewhere(page, urlsplit(link))]


def leads_somewhere(page, link):
    if link.scheme:
        return True
    target = (page.parent / unquote(link.path)).resolve() if link.path else page
    if not target.exists():
        return False
    return not link.fragment or target.suffix != ".md" or unquote(link.fragment) in read(target).anchors


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_anchor_and_picture_resolves(page):
    assert broken_links(page) == []


def test_a_missing_page_anchor_or_picture_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    good = "# Fox's `rules`\n# Fox's rules\n[a](#foxs-rules) [b](page.md#foxs-rules-1) `[code](gone.md)`"
    page.write_text(f'{good} [c](gone.md) [d](#gone) ![e](gone.png) <img src="gone.gif">')
    assert broken_links(page) == ["gone.md", "#gone", "gone.png", "gone.gif"]


def test_every_picture_is_shown_somewhere_with_alt_text():
    shown = [(page, picture) for page in PAGES for picture in read(page).pictures]
    assert [picture["src"] for _, picture in shown if not picture.get("alt")] == []
    files = {(page.parent / picture["src"]).resolve() for page, picture in shown}
    assert set((ROOT / "docs" / "images").resolve().iterdir()) <= files
