import sys

from donimoes_docs.plugins.importing import import_target


def test_a_plug_ins_helpers_are_its_own_books_and_are_never_stale(write, tmp_path):
    for book, most in ("one", 1), ("two", 2), ("two", 30):
        write(f"{book}/lifting.py", "from limits.weight import MOST")
        write(f"{book}/limits/weight.py", f"MOST = {most}")
        assert import_target("lifting:MOST", tmp_path / book) == most


def test_a_plug_in_can_still_import_its_own_parts_after_another_has_loaded(write, tmp_path):
    write("early/__init__.py", "def most():\n    from early.late import MOST\n    return MOST")
    write("early/late.py", "MOST = 3")
    write("another.py", "MOST = 4")
    most = import_target("early:most", tmp_path)
    assert (import_target("another:MOST", tmp_path), most()) == (4, 3)


def test_a_plug_in_does_not_displace_a_module_of_the_same_name(write, tmp_path):
    real = sys.modules["random"]
    write("random.py", "MOST = 5")
    assert [import_target("random:MOST", tmp_path) for _ in range(2)] == [5, 5]
    assert sys.modules["random"] is real
