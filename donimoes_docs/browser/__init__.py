"""What a page asks of the rules, which run beside it in the reader's browser. All of it is JSON."""

from donimoes_docs.browser.requests import answer, start

__all__ = ["answer", "start"]
