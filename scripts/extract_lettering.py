"""Write the outlines that pictures are lettered with: `python scripts/extract_lettering.py`."""

import json
from pathlib import Path

from donimoes_docs.publish.pictures.font_outlines import fonts_of

TABLE = Path(__file__).resolve().parent.parent / "donimoes_docs/diagram/drawing/lettering.json"
CHARACTERS = "".join(map(chr, range(32, 127))) + "×÷±−–—←↑→↓½¼¾·•…‘’“”°≤≥≠≈✓"
# Those of the languages that we ship. For play, a site carries the letters of a book's own.
CHARACTERS += "ÀÁÂÄÇÈÉÊÍÎÑÓÔÖÚÜŒàáâäçèéêëíîïñóôöùúûüœßº¡¿«»„"


def table() -> str:
    glyph = fonts_of()
    rows = (f"{json.dumps(c)}:{json.dumps(glyph(c), separators=(',', ':'))}" for c in CHARACTERS)
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    TABLE.write_text(table(), encoding="ascii", newline="\n")
