from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Footnote, Node, Rewriter, Text, children, every, walk
from donimoes_docs.book.reading import read_book

TEXT = """\
# T

a[^n] *b [c](https://example.org)*

> - d[^n]

| e |
| - |
| f |

***

[^n]: note
"""


def blocks(write):
    return read_book(write("a.md", TEXT)).chapters[0].blocks


def words(found):
    return "".join(node.text for node in found if isinstance(node, Text)).replace(" ", "")


def test_a_walk_is_in_reading_order_and_enters_a_note_once_if_asked(write):
    assert words(walk(blocks(write))) == "abcdef"
    assert words(walk(blocks(write), stop_at=())) == "anotebcdef"
    assert words(walk(blocks(write), stop_at=nodes.Quote | Footnote)) == "abcef"


def test_a_new_kind_of_node_needs_no_word_about_its_children():
    class Glossary(Node, eq=True):
        title: Text
        terms: tuple

    a, b, c = map(Text, "abc")
    glossary = Glossary(a, (((b,), (c,)),))
    assert children(glossary) == [a, b, c]
    doubled = Rewriter(lambda node: [node] * (1 + (node is b)))([glossary])
    assert doubled == (Glossary(a, (((b, b), (c,)),)),)


def test_a_rewrite_keeps_what_did_not_change_and_a_note_stays_one_note(write):
    def change(node):
        return [] if isinstance(node, nodes.Rule) else [Text("N") if node == Text("note") else node]

    before = blocks(write)
    after = Rewriter(change)(before)
    assert words(walk(after, stop_at=())) == "aNbcdef"
    assert [new is old for new, old in zip(after, before[:-1], strict=True)] == [False, False, True]
    first, second = every(Footnote, after)
    assert first is second
