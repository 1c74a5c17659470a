"""An image loses what it says of its maker, and nothing else."""

from base64 import b64decode, b64encode
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image, ImageCms, ImageSequence, PngImagePlugin, features

from donimoes_docs.book.files.image_metadata import without_metadata
from tests.book.samples import contents_of, write_book

ORIENTATION, MAKE, GPS, XMP = 0x0112, 0x010F, 0x8825, 0x02BC
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
FORMS = {
    "jpeg": ("JPEG", {}),
    "progressive": ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
    "two frames": ("MPO", {"save_all": True}),
    "png": ("PNG", {}),
    "animated png": ("PNG", {"save_all": True}),
    "webp": ("WEBP", {}),
    "animated webp": ("WEBP", {"save_all": True}),
    "gif": ("GIF", {"save_all": True, "loop": 3, "duration": 70}),
}


def photo(form="jpeg", turn=6):
    kind, options = FORMS[form]
    exif, text, data = Image.Exif(), PngImagePlugin.PngInfo(), BytesIO()
    exif.update({ORIENTATION: turn, MAKE: "SECRET", GPS: {18: "SECRET"}})
    text.add_text("Author", "SECRET")
    image = Image.radial_gradient("L").crop((0, 0, 90, 60)).convert("RGB")
    more = [image.rotate(90)] * ("save_all" in options)
    said = {"exif": exif, "xmp": b"<a>SECRET</a>", "comment": b"SECRET", "pnginfo": text}
    image.save(data, kind, icc_profile=PROFILE, append_images=more, **said, **options)
    return data.getvalue() + b"SECRET"


def drawing():
    return f"""<?xml version="1.0"?><!-- SECRET -->
<!DOCTYPE svg [<!ENTITY unused "SECRET"><!ENTITY ink "teal">]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="http://example.org/SECRET" e:file="SECRET"
 xmlns:xlink="http://www.w3.org/1999/xlink" content="SECRET" width="40" height="40">
<title>A &amp; B</title><metadata>SECRET</metadata><e:view>SECRET</e:view><?editor SECRET?>
<text fill="&ink;" e:label="SECRET">one<!-- SECRET --> two</text>
<image width="9" height="9" xlink:href="data:image/jpeg;base64,{b64encode(photo()).decode()}"/>
</svg>""".encode()


def seen(data):
    image = Image.open(BytesIO(data))
    facts = [image.getexif().get(ORIENTATION), *map(image.info.get, ["icc_profile", "loop"])]
    frames = [image] if image.format == "MPO" else ImageSequence.Iterator(image)
    return facts, [frame.convert("RGBA").tobytes() for frame in frames]


@pytest.mark.parametrize("form", FORMS)
def test_a_photo_keeps_its_pixels_its_colours_and_its_way_up(form):
    before = photo(form)
    after = without_metadata(before)
    assert (b"SECRET" in after, seen(after)) == (False, seen(before))
    assert set(Image.open(BytesIO(after)).getexif()) <= {ORIENTATION}
    assert without_metadata(after) == after
    assert not Image.open(BytesIO(without_metadata(photo(form, turn=1)))).getexif()


@pytest.mark.parametrize("form", FORMS)
def test_a_file_that_is_cut_short_gives_nothing_away(form):
    data = photo(form)
    for end in range(12, len(data), 37):
        assert b"SECRET" not in without_metadata(data[:end])


@pytest.mark.parametrize(("kind", "is_big"), [("TIFF", False), ("TIFF", True), ("AVIF", False)])
def test_a_photo_that_can_only_be_linked_to_is_wiped_where_it_stands(kind, is_big):
    if kind == "AVIF" and not features.check("avif"):
        pytest.skip("this Pillow writes no AVIF")
    exif, data = Image.Exif(), BytesIO()
    exif.update({ORIENTATION: 6, MAKE: "SECRET", GPS: {18: "SECRET"}})
    image, xmp = Image.radial_gradient("L").convert("RGB"), b"<rdf:RDF>SECRET</rdf:RDF>"
    exif.update({XMP: xmp} if kind == "TIFF" else {})
    image.save(data, kind, exif=exif.tobytes(), xmp=xmp, icc_profile=PROFILE, big_tiff=is_big)
    before = data.getvalue()
    after = without_metadata(before)
    assert before.count(b"SECRET") >= 3
    assert (b"SECRET" in after, len(after), seen(after)) == (False, len(before), seen(before))
    assert GPS not in Image.open(BytesIO(after)).getexif()
    for end in range(12, 2000, 37):
        assert len(without_metadata(before[:end])) == len(before[:end])


def test_a_drawing_loses_its_editors_notes_and_those_of_a_photo_in_it():
    after = without_metadata(drawing(), is_svg=True)
    title, text, image = ElementTree.fromstring(after)
    assert (title.text, text.text, text.attrib) == ("A & B", "one two", {"fill": "teal"})
    inside = b64decode(image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2])
    assert (b"SECRET" in after + inside, seen(inside)) == (False, seen(photo()))


@pytest.mark.parametrize("command", ["build", "print", "export", "ebook"])
def test_no_output_has_any(donimoes, tmp_path, command):
    inline = f"data:image/png;base64,{b64encode(photo('png')).decode()}"
    files = {
        "index.md": f"# A\n\n![a](a.jpg)\n\n![b](b.svg)\n\n![c]({inline}) [d](d.webp)",
        "book.toml": 'cover = "a.jpg"',
        "b.svg": drawing(),
        "d.webp": photo("webp"),
    }
    book = write_book(tmp_path / "book", files | {"a.jpg": photo(), "_theme/e.jpg": photo()})
    out = tmp_path / "out" / "a.epub"
    assert donimoes(command, book, "-o", out).exit_code == 0
    written = list(contents_of(out.parent).values())
    if command == "ebook":
        with ZipFile(out) as archive:
            written = [archive.read(name) for name in archive.namelist()]
    assert any(b"JFIF" in data for data in written)
    assert not any(b"SECRET" in data for data in written)
