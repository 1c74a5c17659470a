"""Hold the options on headings and in front matter to the game that they are for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import FACTS, Heading, HouseRule, Paragraph, Table, every
from donimoes_docs.diagnostics import Diagnostic, TextError, nearest, quoted, suggest
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Catalogue

if TYPE_CHECKING:
    from donimoes_docs.engine.examples.options import Fixed
    from donimoes_docs.engine.game.game import AnyGame, Option

_YAML_SWITCHES = {"true": "yes", "false": "no"}


def house_rule_faults(book: Book) -> list[Diagnostic]:
    """They count even where no example is under them, since they are for Play too."""
    faults: list[Diagnostic] = []
    for heading in every(Heading, book.blocks, stop_at=Heading | Paragraph | Table):
        if heading.game:
            fixed_options(book.catalogue, heading.game, heading.house_rules, faults)
    return faults


def fixed_options(
    catalogue: Catalogue, game: str, rules: Sequence[HouseRule], diagnostics: list[Diagnostic]
) -> "Fixed | None":
    """What those rules fix for that game, or None if one is at fault. The last of a name wins."""
    rules = [rule for rule in rules if rule.game in (game, None)]
    if not rules:
        return ()
    faults: list[Diagnostic] = []
    try:
        with catalogue.games.using(game) as kind:
            fixed = _read(game, kind, rules, faults)
    except PluginError as error:
        faults.append(error.at(rules[-1].span))
    diagnostics += faults
    return None if faults else fixed


def _read(
    game: str, kind: "type[AnyGame]", rules: Sequence[HouseRule], faults: list[Diagnostic]
) -> "Fixed":
    from donimoes_docs.engine.examples.options import read_option, seated

    def refuse(rule: HouseRule, message: str, *hints: str) -> None:
        faults.append(Diagnostic("bad-house-rule", message, rule.span, hints))

    options = {option.name: option for option in kind.OPTIONS if option.name != "players"}
    fixed, given = {}, dict[str, HouseRule]()
    for rule in rules:
        is_surely_one = rule.game and not rule.is_in_front_matter
        if not (is_surely_one or _is_meant_as_option(rule, options)):
            continue
        earlier = given.get(rule.name, rule)
        if not rule.game:
            message = f"{quoted(rule.name)} reads as an option of `{game}`, but no game is named"
            typed = f"game: {game}" if rule.is_in_front_matter else f"game={game}"
            refuse(rule, message, f"put `{typed}` with it")
        elif rule.name not in options:
            hint = suggest(rule.name, [*options, *FACTS])
            refuse(rule, f"the game `{game}` has no option {quoted(rule.name)}", hint)
        elif rule.is_in_front_matter and earlier.value != rule.value:
            refuse(rule, f"`{rule.name}` is given twice", "remove one")
        else:
            option, given[rule.name] = options[rule.name], rule
            try:
                fixed[option.keyword] = read_option(option, _value(rule, option))
            except TextError as error:
                fault = error.faults[0]
                refuse(rule, f"`{rule.name}` cannot have this value: {fault.message}", *fault.hints)
    if fixed and not faults and isinstance(refusal := seated(kind, fixed), Refusal):
        last = [rule for rule in rules if rule.name in given][-1]
        refuse(last, f"`{game}` cannot be played with these options: {refusal.reason}")
    return tuple(fixed.items())


def _is_meant_as_option(rule: HouseRule, options: "dict[str, Option[Any]]") -> bool:
    """It may be another program's key, unless it is like an option and has a value that fits.

    Where the game is named, it is enough to be very like an option that a reader could choose.
    """
    from donimoes_docs.engine.examples.options import read_option

    if not (name := nearest(rule.name, options)):
        return False
    option = options[name]
    if rule.game and option.on_page and nearest(rule.name, [name], 0.8):
        return True
    try:
        read_option(option, _value(rule, option))
    except TextError:
        return False
    return name == rule.name or bool(option.choices) or not isinstance(option.default, str)


def _value(rule: HouseRule, option: "Option[Any]") -> Phrase:
    is_switch = isinstance(option.default, bool)
    return Phrase(
        _YAML_SWITCHES.get(rule.value.lower(), rule.value) if is_switch else rule.value, 1
    )
