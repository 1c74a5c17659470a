"""Colours and images in the inks of a press."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from math import dist

from PIL import Image, ImageChops, ImageMath

from donimoes_docs.publish.pictures.print_profile import BRIGHTNESS, WHITE, Colour, Inks, grey
from donimoes_docs.publish.print.printers import MOST_INK

# Colours this far apart are meant to differ, and greys this far apart do, well or just.
_DISTINCT, _CLEAR, _VISIBLE = 0.35, 0.12, 0.06
_MOST_COLOURS = 12


def separated(colour: Colour, inks: Inks) -> Colour:
    """There is no profile for CMYK: a grey is black ink alone, and dark colours lose some ink."""
    if inks != "cmyk":
        return (grey(colour),) if inks == "grey" else colour
    light = max(colour)
    hues = [(light - each) / (light or 1) for each in colour]
    share = min(1, (MOST_INK - 1 + light) / (sum(hues) or 1))
    return *(each * share for each in hues), 1 - light


def grey_mix(colours: Iterable[Colour]) -> tuple[Colour, bool]:
    """The shares of red, green and blue whose greys best keep these apart, and whether they do."""
    pairs = [(a, b) for a, b in combinations(sorted(colours), 2) if dist(a, b) > _DISTINCT]
    steps = [tuple(x - y for x, y in zip(a, b, strict=True)) for a, b in pairs]

    def closest(mix: Colour) -> float:
        return min([_CLEAR, *(abs(grey(step, mix)) for step in steps)])

    mixes = [(r / 10, g / 10, (10 - r - g) / 10) for r in range(11) for g in range(11 - r)]
    best = max([BRIGHTNESS, *mixes], key=lambda mix: (closest(mix), -dist(mix, BRIGHTNESS)))
    return best, closest(best) >= _VISIBLE


def flat_colours(image: Image.Image) -> list[Colour]:
    """Those of a drawing or a chart. A photograph has none."""
    sample = image.resize((300, 300), Image.Resampling.NEAREST).convert("RGB")
    data = sample.point(lambda level: round(level / 17) * 17).tobytes()
    counts = Counter(zip(data[::3], data[1::3], data[2::3], strict=True))
    total, found = counts.total(), list[Colour]()
    common = counts.most_common(_MOST_COLOURS)
    if sum(count for _, count in common) > 0.85 * total:
        found = [tuple(n / 255 for n in each) for each, count in common if count > 0.002 * total]
    return found


def on_ground(image: Image.Image, ground: Colour = WHITE) -> Image.Image:
    """In RGB, with the ground showing wherever the image was clear."""
    if not image.has_transparency_data:
        return image.convert("RGB")
    below = Image.new("RGBA", image.size, tuple(round(255 * each) for each in ground))
    return Image.alpha_composite(below, image.convert("RGBA")).convert("RGB")


def in_inks(image: Image.Image, inks: Inks, mix: Colour | None = None) -> Image.Image:
    """`image` is in RGB. The result is what `separated` would make of each pixel, or nearly."""
    if inks == "grey":
        return image.convert("L", (*(mix or grey_mix(flat_colours(image))[0]), 0))
    if inks == "rgb":
        return image
    red, green, blue = image.split()
    light = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    lacks = [ImageChops.subtract(light, band) for band in (red, green, blue)]

    def ink(lack: Image.Image) -> Image.Image:
        def amount(n: dict) -> object:  # type: ignore[type-arg]
            room = n["light"] + int((MOST_INK - 1) * 255)
            limited = n["lack"] * room / n["max"](n["c"] + n["m"] + n["y"], 1)
            return n["convert"](n["min"](n["lack"] * 255 / n["max"](n["light"], 1), limited), "L")

        bands = dict(zip("cmy", lacks, strict=True), light=light, lack=lack)
        made: Image.Image = ImageMath.lambda_eval(amount, **bands)
        return made

    return Image.merge("CMYK", [*map(ink, lacks), ImageChops.invert(light)])
