"""An ISBN as the bars of EAN-13."""

import re
import unicodedata

# Each digit's seven modules on the right-hand side. Those on the left follow from these.
_RIGHT = (
    "1110010", "1100110", "1101100", "1000010", "1011100",
    "1001110", "1010000", "1000100", "1001000", "1110100",
)  # fmt: skip
# Which of the six digits on the left are reversed. This stands for an ISBN's first digit, 9.
_REVERSED = (False, True, True, False, True, False)


def isbn_digits(typed: str) -> str:
    """The thirteen digits, also for an ISBN of ten. Raises ValueError, with the cause."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    digits = re.sub(r"^ISBN(?:-1[03](?=[:\s]))?:?|[\s\u00ad\u2010-\u2015\u2212-]", "", plain)
    if re.fullmatch(r"[0-9]{9}[0-9X]", digits):
        last = "0123456789X"[sum(n * int(d) for n, d in enumerate(digits[:9], 1)) % 11]
        whole = f"978{digits[:9]}{_check_digit('978' + digits[:9])}"
    elif re.fullmatch(r"97[89][0-9]{10}", digits):
        last, whole = _check_digit(digits[:12]), digits
    else:
        raise ValueError("an ISBN has 13 digits and starts with 978 or 979, or else has 10")
    if digits[-1] != last:
        raise ValueError(f"a digit is mistyped, since with the others the last would be {last}")
    return whole


def bars(digits: str) -> list[tuple[int, int]]:
    """The start and width of each, in the 95 modules."""
    codes = [_RIGHT[int(digit)] for digit in digits[1:]]
    left = (
        code[::-1] if is_reversed else code.translate(str.maketrans("01", "10"))
        for code, is_reversed in zip(codes, _REVERSED, strict=False)
    )
    modules = f"101{''.join(left)}01010{''.join(codes[6:])}101"
    return [(bar.start(), len(bar[0])) for bar in re.finditer("1+", modules)]


def _check_digit(digits: str) -> str:
    return str(-sum(int(digit) * (1, 3)[n % 2] for n, digit in enumerate(digits)) % 10)
