"""The front matter of an exported file."""

import json
from collections.abc import Iterator
from textwrap import dedent

from donimoes_docs.book.markdown.front_matter import read_front_matter
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Page


def front_matter(edition: Edition, page: Page) -> Iterator[str]:
    """The author's own, such as Jekyll's `layout`, and a title if no heading gives one.

    `page` is the first in its file.
    """
    lines, typed = [], set[str]()
    faults: list[Diagnostic] = []
    if page.source and (front := read_front_matter(page.source, faults)).end and not faults:
        block = dedent(
            "\n".join(page.source.tidy_lines[: front.end - 1]).strip().partition("\n")[2]
        )
        lines, typed = [block], set(front.values)
    if not page.heading.level:
        values = {"title": page.heading.text, "description": page.heading.description}
        if page is edition.pages[0]:
            values |= {"subtitle": edition.settings.subtitle, "author": edition.settings.author}
        lines += [f"{k}: {_yaml(text)}" for k, text in values.items() if text and k not in typed]
    if lines:
        yield "\n".join(["---", *lines, "---"])


def _yaml(text: str) -> str:
    """JSON's strings are YAML's too."""
    return json.dumps(text, ensure_ascii=not text.isprintable())
