"""A set of small numbers as an int, which has the bit `1 << member` for each."""

from collections.abc import Iterable, Iterator


def set_of(indexes: Iterable[int]) -> int:
    return sum(1 << each for each in set(indexes))


def members(bits: int) -> Iterator[int]:
    """From the lowest."""
    while bits:
        bit = bits & -bits
        bits ^= bit
        yield bit.bit_length() - 1


def first_of(bits: int) -> int:
    """The lowest member."""
    return (bits & -bits).bit_length() - 1


def is_one(bits: int) -> bool:
    return bits.bit_count() == 1


def only(bits: int) -> int:
    """The member of a set that has one. Of a larger set, it is the highest."""
    return bits.bit_length() - 1
