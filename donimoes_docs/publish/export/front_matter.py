"""The front matter of an exported file."""

import json
from collections.abc import Iterator

import yaml

from donimoes_docs.book.markdown.front_matter import read_front_matter
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Page


def front_matter(edition: Edition, page: Page) -> Iterator[str]:
    """The author's own, such as Jekyll's `layout`, and a title if no heading gives one.

    `page` is the first in its file.
    """
    lines, typed = [], set[str]()
    if page.source and (front := read_front_matter(page.source, [])).text:
        # YAML's events have no comments, which are the author's private notes.
        block = yaml.emit(yaml.parse(front.text), allow_unicode=True, width=len(front.text) + 80)
        lines, typed = [block.removesuffix("...\n").rstrip("\n")], set(front.values)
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
