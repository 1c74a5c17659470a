"""A Diagram back to its text."""

from collections.abc import Iterable, Mapping
from string import ascii_letters

from donimoes_docs.diagram.model import BAR, PLAIN, Diagram, Face, Joint, Place

_PIPS_LETTERS = "TE" + "".join(c for c in ascii_letters.swapcase() if c not in "TESvx")


def print_diagram(diagram: Diagram) -> str:
    faces = diagram.faces
    # Coordinates are whole numbers, so a marker half a cell over needs a legend.
    lettered = {at: letter for at, letter in diagram.markers if at[0] % 2 or at[1] % 2}
    legend = {letter: faces.get(at, "x") for at, letter in lettered.items()}
    shown = [face for at, face in faces.items() if at not in lettered]
    shown += [face for tile in diagram.queue for face in tile]
    large = sorted({face for face in shown if isinstance(face, int) and face > 9})
    free = (letter for letter in _PIPS_LETTERS if letter not in legend)
    pips: dict[Face, str] = dict(zip(large, free, strict=False))

    characters = {at: pips.get(face, str(face)) for at, face in faces.items()} | lettered
    extras = {
        "": "".join(f"{letter}{face}" for letter, face in sorted(legend.items())),
        "dice:": _at_places(diagram.dice),
        "arrows:": _at_places(
            (arrow.start, "".join(f"{way}{length}" for way, length in arrow.legs))
            for arrow in diagram.arrows
        ),
        "pips:": "".join(f"{letter}{number}" for number, letter in pips.items()),
        "show:": ",".join(sorted(diagram.options)),
    }
    listed = [_at_places(marker for marker in diagram.markers if marker.at not in lettered)]
    listed += [keyword + text for keyword, text in extras.items() if text]

    lines = _grid(diagram, characters)
    if any(listed):
        lines += ["---", *filter(None, listed)]
    if diagram.queue:
        top, bottom = (
            " ".join(pips.get(tile[half], str(tile[half])) for tile in diagram.queue)
            for half in (0, 1)
        )
        lines += ["===", top, " ".join("-" * len(diagram.queue)), bottom]
    return "\n".join(lines)


def _at_places(items: Iterable[tuple[Place, object]]) -> str:
    return ",".join(f"({column // 2},{line // 2}){what}" for (column, line), what in items)


def _joint_character(joint: Joint) -> str:
    if joint.sign == PLAIN:
        return "-" if joint.is_upright else "|"
    return "~" if joint.sign == BAR and joint.is_upright else joint.sign


def _grid(diagram: Diagram, cells: Mapping[Place, str]) -> list[str]:
    if not diagram.lines:
        return []
    rows = [[" "] * diagram.columns for _ in range(diagram.lines)]
    for (column, line), character in cells.items():
        rows[line][column] = character
    for joint in diagram.joints:
        column, line = joint.middle
        rows[line][column] = _joint_character(joint)

    # An `x` holds open each edge of the frame that reading would otherwise trim.
    if all(row[-1] == " " for row in rows):
        rows[0][-1] = "x"
    for row in rows[0], rows[-1]:
        if not "".join(row).strip():
            row[0] = "x"
    if all(column % 2 for column, _ in cells) and not any("x" in row[::2] for row in rows):
        rows[0][0] = "x"
    return ["".join(row).rstrip() for row in reversed(rows)]
