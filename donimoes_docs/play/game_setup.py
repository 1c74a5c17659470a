"""What is settled before a game: its options, who sits where, and the seed of its luck."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from donimoes_docs.engine.bots.game_bots import argument_count, bot_methods
from donimoes_docs.engine.examples.options import Fixed
from donimoes_docs.engine.game.game import AnyGame, Option, typed_value
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, capitalised, in_context

_PERSON = "person"
_PLAYERS = {
    _PERSON: Message("A person"),
    "random": Message("Easy bot"),
    "greedy": Message("Bot"),
    "search": Message("Strong bot"),
}
_SWITCH = {"no": in_context("an option", "No"), "yes": in_context("an option", "Yes")}
# Options that many games have.
_LABELS = {
    "hand-size": in_context("an option", "Hand size"),
    "players": in_context("an option", "Players"),
    "scoring": in_context("an option", "Scoring"),
    "set": in_context("an option", "Set"),
    "target": in_context("an option", "Play to"),
}
# With more choices than this, a number is typed.
_MOST_LISTED = 30
_LONGEST_NAME = 12


class Setup(NamedTuple):
    """`bots` are by seat, with None for a person. `names` are of the seats that have one."""

    game: AnyGame
    bots: tuple[str | None, ...]
    seed: str
    names: Mapping[int, str]
    fixed: Fixed = ()

    @property
    def values(self) -> dict[str, str]:
        """By the names of the form's fields."""
        options = {
            each.name: typed_value(getattr(self.game, each.keyword))
            for each in _asked(self.game, self.fixed)
        }
        options |= {f"name.{seat}": name for seat, name in self.names.items()}
        return options | {f"seat.{n}": bot or _PERSON for n, bot in enumerate(self.bots, 1)}

    def __str__(self) -> str:
        return urlencode(self.values | {"seed": self.seed})

    @property
    def refusal(self) -> Refusal | None:
        if None not in self.bots:
            return Refusal(Message("one seat at least needs a person"))
        return self.game.refuse_options()

    def fields(self) -> list[dict[str, Any]]:
        """`Field` in `scripts/player/game-form.js` describes one."""
        values = self.values
        return [field | {"value": values.get(field["name"], "")} for field in self._blank_fields()]

    def _blank_fields(self) -> Iterator[dict[str, Any]]:
        labels = {**_LABELS, **self.game.LABELS}
        for option in _asked(self.game, self.fixed):
            label = capitalised(labels.get(option.name, option.name.replace("-", " ")))
            field = {"name": option.name, "label": label, "help": option.help}
            if isinstance(option.default, bool):
                yield field | {"choices": _SWITCH}
            elif option.choices and len(option.choices) <= _MOST_LISTED:
                names = {
                    each: self.game.LABELS.get(each, each) for each in map(str, option.choices)
                }
                yield field | {"choices": names}
            else:
                yield field | {"type": "number" if isinstance(option.default, int) else "text"}
        for seat in range(1, len(self.bots) + 1):
            yield {"name": f"seat.{seat}", "label": seat_name(seat), "choices": _players(self.game)}
            yield {
                "name": f"name.{seat}",
                "label": Message("Name of seat {seat}", seat=seat),
                "type": "text",
                "placeholder": Message("Name"),
                "longest": _LONGEST_NAME,
            }


def read_setup(
    kind: type[AnyGame], given: Mapping[str, str] | str, fixed: Fixed = ()
) -> Setup | Refusal:
    """From the form, or as a Setup is written. Whatever is not given has its default."""
    values = dict(parse_qsl(given)) if isinstance(given, str) else given
    options = dict(fixed)
    for option in _asked(kind, fixed):
        value = _read_value(option, values.get(option.name, typed_value(option.default)))
        if isinstance(value, Refusal):
            return value
        options[option.keyword] = value
    game = kind(**options)
    players = [
        player if (player := values.get(f"seat.{seat}")) in _players(game) else usual
        for seat, usual in enumerate([_PERSON, *["greedy"] * (game.players - 1)], 1)
    ]
    bots = tuple(None if player == _PERSON else player for player in players)
    typed = {seat: values.get(f"name.{seat}", "") for seat in range(1, len(bots) + 1)}
    names = {seat: name for seat, text in typed.items() if (name := _read_name(text))}
    return Setup(game, bots, values.get("seed", ""), names, fixed)


def _read_name(text: str) -> str:
    """A backtick would start a quotation in each sentence about the seat."""
    return " ".join(text.replace("`", "’").split())[:_LONGEST_NAME].strip()


def _players(game: AnyGame) -> dict[str, str]:
    """Who may take a seat, with the form's name for each."""
    own = {
        name: game.LABELS.get(name) or Message("Bot: {name}", name=name.replace("-", " "))
        for name, method in bot_methods(game).items()
        if name not in _PLAYERS and argument_count(getattr(game, method))
    }
    return {**_PLAYERS, **{name: capitalised(label) for name, label in own.items()}}


def _asked(game: AnyGame | type[AnyGame], fixed: Fixed) -> list[Option[Any]]:
    return [each for each in game.OPTIONS if each.on_page and each.keyword not in dict(fixed)]


def _read_value(option: Option[Any], text: str) -> int | str | bool | Refusal:
    if isinstance(option.default, bool):
        return text == "yes"
    choices = option.choices
    try:
        value = int(text) if isinstance(option.default, int) else text
    except ValueError:
        value = None
    if value is not None and (not choices or value in choices):
        return value
    if isinstance(choices, range) and choices.step == 1:
        least, most = choices[0], choices[-1]
        return Refusal(Message("choose a number from {least} to {most}", least=least, most=most))
    return Refusal(Message("“{text}” is not one of the choices", text=text))
