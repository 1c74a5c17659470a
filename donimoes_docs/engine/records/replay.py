"""The `record` block: one hand of any game, replayed from its deal through the game's own rules."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple
from unicodedata import normalize

from donimoes_docs.diagnostics import Fault, TextError, counted, quoted, suggest
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.game import (
    AnyGame,
    AnyTable,
    Option,
    Unclear,
    a_table,
    make_move,
    moves_of,
)
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.records.dealer import RecordDealer
from donimoes_docs.engine.records.text import MoveLine, split_record
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile

_KEYS = ("game", "hands", "boneyard", "first", "names")
_CLAIMS = ("scores", "over", "legal")
_MOST_HINTED = 8
_LONGEST_NAME = 80
_KEY = re.compile(r"\s*([^\s:]+)\s*:")


class Turn(NamedTuple):
    """A move in full, the table after it, and its `line` in the block.

    With a `refusal`, the move is as it was written, and the table has not changed.
    """

    seat: int
    move: Move
    table: AnyTable
    line: int
    refusal: str = ""


@dataclass(frozen=True)
class Record:
    """A hand as far as its moves could be made. Only the last turn may have been refused.

    `name` is the id of the game, and `names` are those of the seats.
    """

    name: str
    game: AnyGame
    names: Sequence[str]
    deal: AnyTable
    turns: Sequence[Turn]


def judge_record(name: str, kind: type[AnyGame], text: str) -> Worked:
    """`name` is the id of that `kind` of game. Raises TextError if the deal cannot be read."""
    head, lines = split_record(text)
    keys = map(_KEY.match, normalize("NFKC", head).split("\n"))
    stated = {key[1].lower() for key in keys if key}
    # Which other keys there are, only the game's deal can tell.
    block = Block(head, stated - set(_CLAIMS), _CLAIMS)
    game, deal, highest = _dealt(kind, block, stated)
    names = _names(block, game.players, len(deal.hands))
    if not lines:
        raise (block.get("game") or Phrase("", 1)).error(
            "a record needs a move", "write one a line, as in `1: 55`"
        )
    expects_refusal = not block.read("legal", Phrase.yes_or_no, True)

    turns: list[Turn] = []
    record, table, fault = (
        Record(name, game, names, deal, turns),
        deal,
        None,
    )
    for number, line in enumerate(lines, 1):
        try:
            turn = _take_turn(game, table, line)
            # A tile that the set lacks is a slip, which `legal: no` must not pass for a rule.
            for tile in (word for word in turn.move if turn.refusal and isinstance(word, Tile)):
                line.move._replace(text=str(tile)).tile(highest)
        except TextError as error:
            fault = _at_move(error.faults[0], line)
            return Worked("wrong", (), (fault,), number, record)
        turns.append(turn)
        table = turn.table
        if turn.refusal:
            is_last = line is lines[-1]
            fault = line.move.illegal(turn.refusal)
            if not (is_last and expects_refusal):
                fault = fault if is_last else line.move.fault(turn.refusal, code="illegal-move")
                fault = replace(fault, hints=(*_legal_here(game, table, turn.seat), *fault.hints))
                return Worked("wrong", (), (fault,), number, record)
    block.legality(fault)
    _judge_claims(block, table)
    block.judge("moves", [])
    return replace(block.finish(), record=record)


def _dealt(
    kind: type[AnyGame], block: Block, stated: Collection[str]
) -> tuple[AnyGame, AnyTable, int]:
    """The game, its deal, and the highest number in its set."""
    known = {*_KEYS, *_CLAIMS, *(option.name for option in kind.OPTIONS)}
    try:
        game = _game(kind, block)
        dealer = RecordDealer(game.players, Random(0), block)
        try:
            deal = a_table("deal", game.deal(dealer))
        finally:
            known |= dealer.asked
    except TextError:
        _refuse_unknown(block, stated, known, only_typos=True)
        raise
    _refuse_unknown(block, stated, known)
    dealer.finish(deal)
    return game, deal, dealer.highest


def _game(kind: type[AnyGame], block: Block) -> AnyGame:
    options: dict[str, Any] = {}
    for option in kind.OPTIONS:
        if stated := block.get(option.name):
            options[option.keyword] = _value(option, stated)
        elif option.name == "players":
            hands = block.need("hands")
            seats = options["players"] = hands.text.count("/") + 1
            if option.choices and seats not in option.choices:
                choices = listing(option.choices, "or")
                message = f"the game has {choices} seats, not {seats}"
                raise hands.error(message, "put `/` between hands")
    game = kind(**options)
    if refusal := returned("refuse_options", game.refuse_options(), Refusal, may_be_none=True):
        raise (block.get("game") or Phrase("", 1)).error(refusal.reason)
    if (stated := block.get("players")) and stated.number() != game.players:
        raise stated.error(f"the game has {counted(game.players, 'seat')}, not {stated.text}")
    return game


def _value(option: Option[Any], stated: Phrase) -> int | str | bool:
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


def _refuse_unknown(
    block: Block, stated: Collection[str], known: set[str], only_typos: bool = False
) -> None:
    for key in sorted(stated):
        value, hint = block.get(key), suggest(key, known)
        if value and key not in {*known, "players"} and (hint.endswith("?") or not only_typos):
            raise Phrase(key, value.line).error(f"unknown key {quoted(key)}", hint)


def _names(block: Block, players: int, seats: int) -> list[str]:
    """A game's own words go by seat, so a name is shown with its number. A dummy needs none."""
    names = block.read("names", lambda stated: stated.split(",;/、"), list[Phrase]())
    names = names[0].words() if len(names) == 1 < players else names
    if names and len(names) not in (players, seats):
        message = f"{counted(len(names), 'name')} for {counted(players, 'seat')}"
        raise block.need("names").error(message, "put commas between names")
    for name in names:
        if len(name.text) > _LONGEST_NAME:
            message = f"a name may have {_LONGEST_NAME} characters at most"
            raise name.error(message, code="too-large")
    named = [
        Message("{name} (seat {seat})", name=name.text, seat=seat)
        for seat, name in enumerate(names, 1)
    ]
    return [*named, *map(seat_name, range(len(named) + 1, seats + 1))]


def _take_turn(game: AnyGame, table: AnyTable, line: MoveLine) -> Turn:
    """Raises TextError for a slip in the record, which breaks no rule."""
    seat = line.seat._replace(text=str(int(line.seat.text))).number(1, len(table.hands))
    move = game.parse(normalize("NFKC", line.move.text))
    if isinstance(move, Refusal):
        if table.turn and line.move.text in map(str, moves_of(game, table)):
            raise TypeError(f"`NOTATION` has no form for the legal move `{line.move.text}`")
        raise line.move.error(move.reason)
    if table.turn not in (None, seat):
        why = Message("it is the turn of seat {turn}, not seat {seat}", turn=table.turn, seat=seat)
        return Turn(seat, move, table, line.move.line, why)
    made = make_move(game, table, move)
    if isinstance(made, Unclear):
        raise line.move.error(made.reason)
    if isinstance(made, Refusal):
        return Turn(seat, move, table, line.move.line, made.reason)
    return Turn(seat, *made, line.move.line)


def _legal_here(game: AnyGame, table: AnyTable, seat: int) -> list[str]:
    """A hint, if they are few."""
    moves = [f"`{move}`" for move in moves_of(game, table)] if table.turn == seat else []
    return [f"seat {seat} can play {listing(moves, 'or')}"] * (0 < len(moves) <= _MOST_HINTED)


def _at_move(fault: Fault, line: MoveLine) -> Fault:
    """The dealer does not know which move drew."""
    return fault if fault.line == line.move.line else line.move.fault(fault.message, *fault.hints)


def _judge_claims(block: Block, table: AnyTable) -> None:
    points, is_over = list(table.points), table.turn is None
    state = "the hand is over" if is_over else f"seat {table.turn} is to move"
    why = f"that is what these moves add, and {state}"
    shown = " ".join(map(str, points))
    block.claim("scores", lambda stated: stated.numbers(-1_000_000), points, why, shown)
    block.claim("over", Phrase.yes_or_no, is_over, state, "yes" if is_over else "no")
