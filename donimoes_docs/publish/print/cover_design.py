"""What `cover.typ` takes from a book: its blurb, and a pattern made of its own problems."""

from dataclasses import asdict
from zlib import crc32

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.diagram.model import BAR, Diagram
from donimoes_docs.publish.edition.blurb import read_blurb
from donimoes_docs.publish.pdf.typst_code import printable

# A board of about this many squares fills the space, and its pips can still be counted.
_BEST_SIZES = range(8, 57)
# More than a cover has room for.
_MOST_FACES = 499
# For a book with no problems: the two squares of each tile in a line of play.
_LINE_OF_PLAY = [
    ((0, 0), (1, 0)), ((2, 0), (2, 1)), ((2, 2), (3, 2)), ((4, 2), (4, 1)), ((5, 1), (6, 1)),
]  # fmt: skip


def cover_design(book: Book) -> dict[str, object]:
    """One `board` stands out. The tiles behind it take their `faces` from all the boards."""
    blocks = (problem.board for problem in book.problems)
    boards = [each.diagram for each in blocks if isinstance(each, DiagramBlock)]
    boards = [each for each in boards if each.cells] or [_line_of_play(book.settings.title)]
    seed = crc32("\n".join([book.settings.title, *map(str, boards)]).encode(errors="replace"))
    best = max(map(_suitability, boards))
    suitable = [each for each in boards if _suitability(each) == best]
    faces = [face for board in boards for _, face in board.cells if isinstance(face, int)]
    return {
        "board": _pieces(suitable[seed % len(suitable)]),
        "faces": (faces or [*range(7)])[:_MOST_FACES],
        "blurb": [*map(asdict, read_blurb(printable(book.settings.print.blurb)))],
    }


def _suitability(board: Diagram) -> tuple[bool, bool, bool]:
    has_numbers = any(isinstance(face, int) for _, face in board.cells)
    return has_numbers, len(board.cells) in _BEST_SIZES, bool(board.joints)


def _line_of_play(title: str) -> Diagram:
    seed = crc32(title.encode(errors="replace"))
    squares = [square for tile in _LINE_OF_PLAY for square in tile]
    # Each tile's second number is the next one's first.
    faces = {square: seed // 7 ** ((n + 1) // 2) % 7 for n, square in enumerate(squares)}
    return Diagram.of_table(faces, _LINE_OF_PLAY)


def _pieces(board: Diagram) -> list[dict[str, object]]:
    """Each tile or lone square, by its first square's place in cells. An unknown face is blank."""
    faces = {at: face if isinstance(face, int) else 0 for at, face in board.cells}
    left, top = min(x for x, _ in faces), max(y for _, y in faces)
    partners = {joint.first: joint.second for joint in board.joints if joint.sign != BAR}
    seconds = set(partners.values())
    return [
        {
            "x": (at[0] - left) / 2,
            "y": (top - at[1]) / 2,
            "is_upright": at in partners and partners[at][0] == at[0],
            "faces": [face, faces[partners[at]]] if at in partners else [face],
        }
        for at, face in faces.items()
        if at in partners or at not in seconds
    ]
