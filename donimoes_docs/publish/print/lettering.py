"""Lettering in our pictures, enlarged to the printer's least size once their own size is known."""

import re

from donimoes_docs.publish.print.printers import SMALLEST_TYPE

# Any more, and words would run into each other.
_MOST_GROWTH = 1.5
_PART = re.compile(r'<g\b[^>]*>|</g>|data-lettering="(\S+) (\S+) ([^"]+)"')


def legible(svg: str, width: float) -> tuple[str, float]:
    """For a picture that is printed `width` points wide. Also gives its smallest type."""
    view = re.search(r'viewBox="0 0 (\S+) ', svg)
    assert view, "a canvas has one"
    scales, sizes = [width / float(view[1])], [float(SMALLEST_TYPE)]

    def enlarged(match: re.Match[str]) -> str:
        if match[0] == "</g>":
            scales.pop()
        elif not match[1]:
            scale = re.search(r"scale\((.*?)\)", match[0])
            scales.append(scales[-1] * (abs(float(scale[1])) if scale else 1))
        elif 0 < (size := float(match[3]) * scales[-1]) < SMALLEST_TYPE:
            x, y, growth = float(match[1]), float(match[2]), min(SMALLEST_TYPE / size, _MOST_GROWTH)
            sizes.append(size * growth)
            numbers = growth, 0, 0, growth, x * (1 - growth), y * (1 - growth)
            return f'transform="matrix({" ".join(f"{each:.4f}" for each in numbers)})"'
        return match[0]

    return _PART.sub(enlarged, svg), min(sizes)
