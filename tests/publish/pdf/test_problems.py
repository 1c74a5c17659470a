"""Problems, their solutions and worked examples."""

import re

import pytest

BOARD = "```domino\n2|0 1|3\n\n1|2 0|4\n```\n\n"
CELLS = "```domino\n0 0 1\n\n1 1 0\n```\n\n"


def drivers(*solutions):
    problems = (
        f"## Problem {number}\n\n{BOARD}```solution\n{moves}\n```\n\n"
        for number, moves in enumerate(solutions, 1)
    )
    return "# Taxis {puzzle=drivers}\n\n" + "".join(problems)


def test_problems_and_solutions_point_to_each_other(printed):
    pdf = printed({"a.md": drivers(*["1dL, 4dL"] * 24)}, "pocket")
    marks = {title: page for _, title, page in pdf.bookmarks()}
    problems = [marks[f"Problem {n}"] for n in range(1, 25)]
    solutions = [page for page, text in pdf.pages.items() for _ in re.findall("1dL, 4dL", text)]
    assert len(set(problems)) > 1 < len(set(solutions))
    assert [int(page) for page in re.findall(r"Solution, p\. (\d+)", pdf.text)] == solutions
    assert [int(page) for page in re.findall(r"Problem, p\. (\d+)", pdf.text)] == problems
    assert [to for page in sorted(set(problems)) for to in pdf.links(page)] == solutions
    assert [to for page in sorted(set(solutions)) for to in pdf.links(page)] == problems


def test_a_problem_with_long_text_points_to_its_solution_too(printed):
    text = drivers("1dL, 4dL").replace(
        "Problem 1\n", "Problem 1\n\n" + "A long story. " * 20 + "\n"
    )
    pdf = printed(text)
    assert f"Problem 1 Solution, p. {len(pdf.pages)}" in pdf.text


@pytest.mark.parametrize(("paper", "columns"), [("letter", 3), ("a4", 3), ("a5", 2), ("pocket", 2)])
def test_problems_are_packed_in_a_grid(printed, paper, columns):
    figures = printed(drivers(*["1dL, 4dL"] * 6), paper).figures
    assert len({round(left) for _, left, *_ in figures}) == columns
    assert len({(page, round(top)) for page, _, top, *_ in figures}) == 6 // columns


def test_a_puzzle_has_one_tile_size_across_its_grids(printed, board):
    widths = 2, 8, 30, 4
    sections = (f"## Set {n}\n\n### Problem {n}\n\n{board(n, 1)}" for n in widths)
    pdf = printed({"index.md": "# Taxis {puzzle=drivers}\n\n" + "".join(sections)})
    heights = [height for *_, height in pdf.figures]
    assert len(heights) == 4
    assert max(heights) - min(heights) < 0.1
    assert pdf.spills() == []


def test_one_huge_board_does_not_shrink_the_rest(printed, board):
    text = "# Taxis {puzzle=drivers}\n\n## Problem 1\n\n" + board(4, 2)
    [alone] = printed(text).figures
    small, huge = printed(text + "## Problem 2\n\n" + board(60, 2)).figures
    assert small[3] == pytest.approx(alone[3], abs=0.1)
    assert huge[3] <= 451


def test_only_a_wrong_solution_is_marked_with_its_reason(printed):
    pdf = printed(drivers("1dL, 4dL", "1dL, 9dL", "1dL, 4dL"))
    back = pdf.pages[len(pdf.pages)]
    assert back.count("Wrong solution") == 1
    assert re.search(r"1dL, 9dL Wrong solution Error in move 2 of Taxis problem 2: \S", back)


@pytest.mark.parametrize("row", ["2|0 1|", "2|0 1|2"])
def test_a_fault_in_the_board_is_not_blamed_on_the_solution(printed, row):
    pdf = printed(drivers("1dL, 4dL").replace("2|0 1|3", row))
    assert pdf.text.count("Error") == 1
    assert "1dL, 4dL" in pdf.text
    assert "Wrong solution" not in pdf.text


def test_a_wrong_picture_is_marked_with_its_reason(printed):
    answer = "```solution\n0|0 1\n    -\n1|1 1\n```\n"
    pdf = printed(f"# Dominosa\n\n## Problem 1\n\n{CELLS}{answer}")
    assert re.search(
        r"Wrong solution Error in answer to Dominosa problem 1: \S", pdf.pages[len(pdf.pages)]
    )


def test_a_broken_diagram_shows_its_text_and_its_fault(printed):
    pdf = printed("# Rules\n\n```domino\n1|2 3|\n```\n")
    assert "1|2 3| Error: " in pdf.text
    assert pdf.figures == []


def test_a_move_is_drawn_before_and_after(printed):
    move = '```move caption="A first slide" source\nplay: 1dL\n\n2|0 1|3\n\n1|2 0|4\n```\n'
    pdf = printed("# Taxis {puzzle=drivers}\n\n" + move)
    before, after = pdf.figures
    assert before[1] + before[3] < after[1]
    assert "A first slide" in pdf.text
    assert "play: 1dL" in pdf.text


def test_a_broken_example_shows_its_source(printed):
    pdf = printed("# Taxis {puzzle=drivers}\n\n```move\nplai: 1dL\n```\n")
    assert "plai: 1dL Error: " in pdf.text


@pytest.mark.parametrize("first", ["Easy.", ""])
def test_neighbouring_boards_are_level_and_have_a_line_between(printed, board, first):
    notes = first, "A longer note, which takes two lines of its column."
    pdf = printed("".join(f"## Problem {n}\n\n{notes[n]}\n\n{board(8, 4)}" for n in (0, 1)), "a5")
    (page, left, top, width, height), (_, right, other_top, *_) = pdf.figures
    assert top == pytest.approx(other_top)
    ink = pdf.inks[page - 1]
    middle = ink.height - top + height / 2
    assert ink.crop((left + width + 3, middle, right - 3, middle + 1)).getbbox()


def test_a_short_last_row_matches_the_one_above(printed, board):
    text = "".join(f"## Problem {n}\n\n{board(width, 2)}" for n, width in enumerate((12, 12, 2)))
    first, _, last = (left + width / 2 for _, left, _, width, _ in printed(text).figures)
    assert last == pytest.approx(first, abs=0.1)


@pytest.mark.slow
def test_later_pages_of_solutions_name_their_puzzle(printed):
    taxis = drivers(*["1dL, 4dL"] * 30)
    pdf = printed({"a.md": taxis, "b.md": taxis.replace("Taxis", "Buses")}, "pocket")
    heads = [pdf.lines(number)[0] for number in pdf.pages_with("1dL, 4dL")[1:]]
    assert [*dict.fromkeys(heads)] == ["Solutions · Taxis", "Solutions · Buses"]


@pytest.mark.parametrize("lines", [14, 17])
def test_an_example_is_not_split_between_pages(printed, lines):
    rows = "0|0 0|1 0|2 0|3", "4|4 4|5 4|6 5|5", "1|1 1|2 1|3 2|2", "5|6 6|6 0|4 0|5"
    move = "```move\nplay: 05R\n\n" + "\n\n".join(rows) + "\n```\n"
    pdf = printed("# Slides {puzzle=unmatched}\n\n" + "Line.\n\n" * lines + move, "pocket")
    assert [page for page, *_ in pdf.figures] in ([2, 2], [3, 3])
