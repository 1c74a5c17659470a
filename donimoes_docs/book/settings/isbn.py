"""A book's ISBN: as it is printed, and as the digits of a barcode or an e-book."""

import re


def without_label(typed: str) -> str:
    """We print our own `ISBN` before the number, in the book's language."""
    return re.sub(r"(?i)^ISBN(?:-1[03](?=[:\s]))?\s*:?\s*", "", typed)


def isbn_digits(typed: str) -> str | None:
    """The thirteen digits, also for an ISBN of ten. None if it is no ISBN."""
    from stdnum import isbn

    number = "".join(filter(str.isalnum, without_label(typed)))
    # The library takes nine digits for a book number of the 1960s. Here they are a slip.
    if len(number) == 9 or not isbn.is_valid(number):
        return None
    return isbn.compact(number, convert=True)
