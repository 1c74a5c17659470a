"""An ISBN as the bars of EAN-13."""

import re

# Each digit's seven modules on the right-hand side. Those on the left follow from these.
_RIGHT = (
    "1110010", "1100110", "1101100", "1000010", "1011100",
    "1001110", "1010000", "1000100", "1001000", "1110100",
)  # fmt: skip
# Which of the six digits on the left are reversed. This stands for an ISBN's first digit, 9.
_REVERSED = (False, True, True, False, True, False)


def bars(digits: str) -> list[tuple[int, int]]:
    """The start and width of each, in the 95 modules."""
    codes = [_RIGHT[int(digit)] for digit in digits[1:]]
    left = (
        code[::-1] if is_reversed else code.translate(str.maketrans("01", "10"))
        for code, is_reversed in zip(codes, _REVERSED, strict=False)
    )
    modules = f"101{''.join(left)}01010{''.join(codes[6:])}101"
    return [(bar.start(), len(bar[0])) for bar in re.finditer("1+", modules)]
