import pytest

from donimoes_docs import check_book

BOARD = "```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n"
MOVES = "20R, 20R, 16U"
CHAPTER = f"""\
# Sliders {{puzzle=unmatched}}

See [the last](#problem-3).[^a]

```text
Notation
```

## A move

```move
play: 25R

2|5

1|3 4|6
```

## Problem 1

{BOARD}
```solution
{MOVES}
```

## Problem 2

{BOARD}
## Problem 3

{BOARD}
```solution
{MOVES}
```

[^a]: A note.
"""
OTHERS = {
    "index.md": "# Home\n\n[One](slide.md#problem-1) and [two](slide.md#problem-2).\n",
    "key.md": f"# Key\n\n## Sliders Solutions {{puzzle=unmatched}}\n\n2. {MOVES}\n",
}
LINES = CHAPTER.split("\n")
FENCES = [number for number, line in enumerate(LINES) if line.startswith("```")]


def faults(write, chapter, **more):
    for name, text in (OTHERS | {"slide.md": chapter} | more).items():
        folder = write(f"book/{name}", text).parent
    return [(each.code, each.span.line) for each in check_book(folder).faults]


def test_the_book_is_sound(write):
    assert faults(write, CHAPTER) == []


@pytest.mark.parametrize("typed", ["", "``"])
@pytest.mark.parametrize(("opening", "closing"), [*zip(FENCES[::2], FENCES[1::2], strict=True)])
def test_a_missing_closing_fence_is_reported_alone(write, opening, closing, typed):
    chapter = "\n".join([*LINES[:closing], typed, *LINES[closing + 1 :]])
    assert faults(write, chapter) == [("unclosed-block", opening + 1)]


def test_a_fault_that_does_not_follow_from_it_is_still_reported(write):
    chapter = CHAPTER.replace("Notation\n```", "Notation").replace("16U", "16D", 1)
    found = faults(write, chapter, **{"more.md": "# More\n\n[Gone](gone.md)\n"})
    assert sorted(code for code, _ in found) == ["dead-link", "illegal-move", "unclosed-block"]
