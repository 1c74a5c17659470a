"""The bots that a game writes itself: `greedy`, and one for each method `bot_NAME`."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from inspect import signature
from random import Random
from typing import overload

from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.moves import Move

# Each table of a hand before the present one, with the move that was made on it.
Past = Sequence[tuple[AnyTable, Move]]

_PREFIX = "bot_"


def bot_methods(game: AnyGame) -> dict[str, str]:
    """The name of each bot's method, by that of the bot: `bot_long_game` is `long-game`."""
    kind: type = type(game)
    return _bot_methods(kind)


@lru_cache(64)
def _bot_methods(kind: type) -> dict[str, str]:
    own = [name for name in dir(kind) if name.startswith(_PREFIX) and callable(getattr(kind, name))]
    return {"greedy": "greedy"} | {
        name.removeprefix(_PREFIX).lower().replace("_", "-"): name for name in own
    }


def ask_bot(
    game: AnyGame, method: str, view: AnyTable, moves: Sequence[Move], rng: Random, earlier: Past
) -> Move:
    """What that method chooses. It gets a copy of the moves, which it may sort or empty."""
    bot: Callable[..., Move] = getattr(game, method)
    if not (count := argument_count(bot)):
        wanted = "`self, view, moves, rng`, and perhaps `earlier`"
        raise TypeError(f"`{method}` is a bot, so it must take {wanted}")
    return bot(*(view, list(moves), rng, earlier)[:count])


@lru_cache(64)
def argument_count(bot: Callable[..., Move]) -> int | None:
    """3, or 4 with `earlier`, or None if it cannot be called as a bot.

    A fourth argument with a default is the author's own, unless it is called `earlier`.
    """
    form = signature(bot)
    for count in (4, 3) if "earlier" in list(form.parameters)[3:4] else (3, 4):
        try:
            form.bind(*range(count))
        except TypeError:
            continue
        return count
    return None


class EarlierViews(Past):
    """A seat's views of the past. Each is made only when a bot looks at it."""

    def __init__(self, game: AnyGame, seat: int, past: Past) -> None:
        self._game, self._seat, self._past = game, seat, past

    def __len__(self) -> int:
        return len(self._past)

    @overload
    def __getitem__(self, index: int) -> tuple[AnyTable, Move]: ...
    @overload
    def __getitem__(self, index: slice) -> list[tuple[AnyTable, Move]]: ...
    def __getitem__(self, index: int | slice) -> object:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        table, move = self._past[index]
        return self._game.view(table, self._seat), move
