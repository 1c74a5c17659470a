"""Seats round a table, counted from 1, and what is kept for each of them."""

from collections.abc import Sequence
from typing import TypeVar

from donimoes_docs.messages import Message

Item = TypeVar("Item")


def seat_name(seat: int) -> Message:
    return Message("Seat {seat}", to_you="You", seat=seat)


def left_of(seat: int, players: int) -> int:
    return seat % players + 1


def with_seat(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*by_seat[: seat - 1], item, *by_seat[seat:])


def leaders(totals: Sequence[int]) -> tuple[int, ...]:
    """Each seat that has the highest total."""
    return tuple(seat for seat, total in enumerate(totals, 1) if total == max(totals))


def game_winner(totals: Sequence[int], needed: int) -> tuple[int, ...]:
    """The seat with the highest total, if that is `needed` or more. A tie for first plays on."""
    first = leaders(totals)
    return first if max(totals) >= needed and len(first) == 1 else ()
