"""Each requirement of PDF/X-1a:2001 that can be read back from a file."""

import re

import pytest

INGRAM = "--printer", "ingram", "--paper", "6x9in", "--spine", "0.2in"
BOOK = """# Knöchel

A [link](https://example.org), a [6|2] and ![a key](k.png).

```domino
1|2
---
shade: (0,0)
```
"""
ALLOWED = {
    "catalog": {"/Type", "/Pages", "/OutputIntents"},
    "page": {"/Type", "/Parent", "/Contents", "/Resources"}
    | {"/MediaBox", "/CropBox", "/BleedBox", "/TrimBox"},
}


@pytest.mark.parametrize("ink", ["black", pytest.param("colour", marks=pytest.mark.slow)])
def test_ingrams_files_are_pdf_x(run, png, ink):
    files = {"a.md": BOOK, "k.png": png("red", "#0000"), "book.toml": "date = 2027-03-25"}
    made = run(files, *INGRAM, "--ink", ink, pages=16)
    for pdf in made.interior, made.cover:
        reader, data = pdf.reader, pdf.path.read_bytes()
        assert data.startswith(b"%PDF-1.3\n")
        assert (reader.is_encrypted, len(reader.trailer["/ID"])) == (False, 2)
        assert dict(reader.metadata) == {
            "/GTS_PDFXVersion": "PDF/X-1:2001",
            "/GTS_PDFXConformance": "PDF/X-1a:2001",
            "/Title": "Knöchel",
            "/Creator": "Donimoes Docs",
            "/CreationDate": "D:20270325000000Z",
            "/ModDate": "D:20270325000000Z",
            "/Trapped": "/False",
        }
        assert set(reader.root_object) == ALLOWED["catalog"]
        [intent] = reader.root_object["/OutputIntents"]
        assert [intent[key] for key in ("/S", "/OutputConditionIdentifier", "/RegistryName")] == [
            "/GTS_PDFX",
            "CGATS TR 001",
            "http://www.color.org",
        ]
        assert set(re.findall(rb"/Filter ?/(\w+)", data)) == {b"FlateDecode"}
        for key in b"/ObjStm", b"/DeviceRGB", b"/ICCBased", b"/SMask", b"/ExtGState", b"/OpenType":
            assert key not in data
        assert {len(colour) for colour in pdf.used["colours"]} <= {1, 4}
        for page in reader.pages:
            assert set(page) <= ALLOWED["page"]
            trim, bleed, media = (page[box] for box in ("/TrimBox", "/BleedBox", "/MediaBox"))
            assert all(media[n] <= bleed[n] <= trim[n] for n in (0, 1))
            assert all(media[n] >= bleed[n] >= trim[n] for n in (2, 3))


def test_a_file_with_rgb_in_it_makes_no_such_claim(run):
    made = run("# Bones\n\nText.", "--printer", "kdp", pages=24)
    assert b"GTS_PDFX" not in made.cover.path.read_bytes()
