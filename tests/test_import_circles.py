"""`make lint` holds the layers in order. This holds the modules within each."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions, and those for type checkers, count too."""
    graph = grimp.build_graph("donimoes_docs", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "donimoes_docs.puzzles.bee.solver" in imports["donimoes_docs.puzzles.bee.rules"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
