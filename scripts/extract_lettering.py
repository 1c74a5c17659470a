"""Write the outlines that pictures are lettered with: `python scripts/extract_lettering.py`."""

import json
from pathlib import Path

from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
FONT = ROOT / "templates" / "fonts" / "SourceSans3-Semibold.otf"
TABLE = ROOT / "donimoes_docs" / "diagram" / "lettering.json"
CHARACTERS = "".join(map(chr, range(32, 127))) + "×÷±−–—←↑→↓½¼¾·•…‘’“”°≤≥≠≈✓"


def table() -> str:
    """Each character's width and contours, in thousandths of an em with y down.

    A contour is a list of steps: a start, then lines (x, y) and cubic curves (three points).
    """
    font = TTFont(FONT)
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    rows = []
    for character in CHARACTERS:
        glyph, pen = glyphs[names[ord(character)]], RecordingPen()
        glyph.draw(pen)
        contours: list[list[list[int]]] = []
        for command, points in pen.value:
            if command == "moveTo":
                contours.append([])
            if points:
                contours[-1].append([round(n) for x, y in points for n in (x, -y)])
        entry = json.dumps([glyph.width, contours], separators=(",", ":"))
        rows.append(f"{json.dumps(character)}:{entry}")
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    TABLE.write_text(table(), encoding="ascii", newline="\n")
