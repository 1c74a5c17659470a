"""The studio: an editor for a chapter, whose requests are answered on a server or in Pyodide."""

from typing import Any

# A request of the page, or its answer.
Json = dict[str, Any]
