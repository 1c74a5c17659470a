"""A game's options as a book gives them: among a block's keys, or fixed by a heading above it."""

from collections.abc import Mapping
from typing import Any

from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.game import AnyGame, Option, typed_value
from donimoes_docs.engine.game.referee import refusal_of_options
from donimoes_docs.engine.refusal import Refusal

OptionValue = int | str | bool
# The keyword and the value of each option that house rules have fixed.
Fixed = tuple[tuple[str, OptionValue], ...]


def read_option(option: Option[Any], stated: Phrase) -> OptionValue:
    """Raises TextError."""
    if isinstance(option.default, bool):
        return stated.yes_or_no()
    if isinstance(option.choices, range):
        return stated.number(option.choices[0], option.choices[-1])
    if not option.choices:
        return stated.number(-1_000_000) if isinstance(option.default, int) else stated.text
    choices = {str(choice).lower(): choice for choice in option.choices}
    typed = stated.text.lower()
    typed = typed if typed in choices else typed.removeprefix("double-")
    value: int | str = choices[stated._replace(text=typed).choice(choices)]
    return value


def block_options(kind: type[AnyGame], block: Block, fixed: Fixed) -> dict[str, OptionValue]:
    """By keyword. A block may repeat a house rule, but raises TextError if it contradicts one."""
    options = dict(fixed)
    for option in kind.OPTIONS:
        if stated := block.get(option.name):
            value = read_option(option, stated)
            if options.setdefault(option.keyword, value) != value:
                raise contradiction(stated, option.name, options[option.keyword])
    return options


def contradiction(stated: Phrase, name: str, value: OptionValue) -> Exception:
    message = f"this contradicts the house rule `{name}={typed_value(value)}`"
    return stated.error(message, "change the block, or move it under a heading with other rules")


def seated(kind: type[AnyGame], options: Mapping[str, OptionValue]) -> AnyGame | Refusal:
    """The game for its usual number of players, or else the first that those options allow."""
    counts = [n for option in kind.OPTIONS if option.name == "players" for n in option.choices]
    usual = kind(**options)
    if not (refusal := refusal_of_options(usual)):
        return usual
    others = (kind(**options, players=count) for count in counts)
    return next((game for game in others if not refusal_of_options(game)), refusal)
