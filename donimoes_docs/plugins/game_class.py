"""Check a game's class as it loads: its options, its notation and its `__init__`."""

from collections.abc import Sequence
from contextlib import suppress

from donimoes_docs.engine.game.game import AnyGame, Game
from donimoes_docs.engine.game.moves import SLOTS
from donimoes_docs.messages import listing

# An option cannot have the name of a flag of `play` or `playtest`, or of a record's own key.
_TAKEN = (
    "games", "seed", "bots", "format", "seat", "record", "compare", "help",
    "game", "hands", "boneyard", "first", "names", "scores", "over", "legal",
)  # fmt: skip


def as_game(found: object) -> type[AnyGame]:
    """The class of what a plug-in names. Raises TypeError if it cannot be a game."""
    kind = found if isinstance(found, type) else type(found)
    if not issubclass(kind, Game):
        raise TypeError("a game must be a subclass of `donimoes_docs.gamekit.Game`")
    for option in kind.OPTIONS:
        if option.name in _TAKEN or callable(getattr(Game, option.keyword, None)):
            raise TypeError(f"an option cannot be called `{option.name}`, which has another use")
        if option.name != option.name.lower():
            raise TypeError(f"the option `{option.name}` needs a name in small letters")
        if not isinstance(option.default, int | str):
            raise TypeError(f"the default of `{option.name}` must be a number, a word or a bool")
        if option.choices and option.default not in option.choices:
            raise TypeError(f"the default of `{option.name}` is not among its choices")
    _check_notation(kind.NOTATION)
    defaults = {option.keyword: option.default for option in kind.OPTIONS}
    with suppress(TypeError):
        if kind.__init__ is Game.__init__ or defaults.keys() <= vars(kind(**defaults)).keys():
            return kind
    raise TypeError("`__init__` must take `**options`, and hand them to `super().__init__`")


def _check_notation(forms: Sequence[str]) -> None:
    if isinstance(forms, str) or not all(isinstance(form, str) and form.strip() for form in forms):
        raise TypeError('`NOTATION` must be a list of forms, such as `["TILE", "pass"]`')
    if any("SQUARES" in form.split()[:-1] for form in forms):
        raise TypeError("in `NOTATION`, `SQUARES` must be the last word of its form")
    for word in " ".join(forms).split():
        if word != word.lower() and word not in SLOTS:
            raise TypeError(f"`NOTATION` has `{word}`: only {listing(SLOTS)} are in capitals")
