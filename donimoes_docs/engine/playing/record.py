"""The `record` block: one hand of any game, replayed from its deal through the game's own rules."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from donimoes_docs.diagnostics import Fault, TextError, counted, quoted, suggest
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game import AnyGame, AnyTable, Option, Unclear, make_move
from donimoes_docs.engine.playing.moves import Move
from donimoes_docs.engine.playing.record_dealer import RecordDealer
from donimoes_docs.engine.playing.seats import seat_name
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.messages import Message, listing

MOST_MOVES = 2000

_KEYS = ("game", "hands", "boneyard", "first", "names")
_CLAIMS = ("scores", "over", "legal")
_KEY = re.compile(r"\s*([^\s:：]+)\s*[:：]")
_MOVE = re.compile(r"\s*([0-9０-９]{1,9})\s*[:：]\s*([^#]*)(?:#\s*(.*))?")
_GAME = re.compile(r"(?im)^[ \t]*game[ \t]*[:：][ \t]*(\S+)")


class Line(NamedTuple):
    """One move as it is written. `comment` is markdown, and may be empty."""

    seat: Phrase
    move: Phrase
    comment: Phrase


class Turn(NamedTuple):
    """A move that was made, in full, and the table after it."""

    seat: int
    move: Move
    table: AnyTable
    comment: Phrase


@dataclass(frozen=True)
class Record:
    """The legal moves of a record. `refused` is the line that stopped it, and the reason."""

    game: AnyGame
    names: Sequence[str]
    deal: AnyTable
    turns: Sequence[Turn]
    refused: tuple[Line, str] | None


def game_named(text: str) -> Phrase | None:
    """The value of a block's `game` key."""
    if found := _GAME.search(text):
        start = text.rfind("\n", 0, found.start(1)) + 1
        return Phrase(found[1], text.count("\n", 0, start) + 1, found.start(1) - start + 1)
    return None


def judge_record(kind: Callable[..., AnyGame], text: str) -> tuple[Worked, Record, int | None]:
    """The verdict, what was played, and the number of the move at fault.

    Raises TextError if the deal cannot be read.
    """
    head, lines = _split(text)
    stated = {key[1].lower() for line in head.split("\n") if (key := _KEY.match(line))}
    # Which other keys there are, only the game's deal can tell.
    block = Block(head, stated - set(_CLAIMS), _CLAIMS)
    game = _game(kind, block)
    dealer = RecordDealer(game.players, Random(0), block)
    known = {*_KEYS, *_CLAIMS, *(option.name for option in game.OPTIONS)}
    try:
        table = deal = game.deal(dealer)
    except TextError:
        _refuse_unknown(block, stated, known | dealer.asked, only_typos=True)
        raise
    _refuse_unknown(block, stated, known | dealer.asked)
    dealer.finish(deal)
    names = _names(block, len(deal.hands))
    if not lines:
        raise block.need("game").error("a record needs a move", "write one a line, as in `1: 55`")

    turns: list[Turn] = []
    fault, reason = None, None
    for line in lines:
        try:
            made = _make(game, table, line)
        except TextError as error:
            fault = _at_move(error.faults[0], line)
            break
        if isinstance(made, Refusal):
            fault, reason = line.move.illegal(made.reason), made.reason
            break
        turns.append(Turn(table.seat, *made, line.comment))
        table = made[1]
    record = Record(game, names, deal, turns, None if reason is None else (line, reason))
    if fault and not (reason is not None and line is lines[-1] and _expects_refusal(block)):
        if reason is not None and line is not lines[-1]:
            fault = line.move.fault(reason, code="illegal-move")
        return Worked("wrong", faults=(fault,)), record, len(turns) + 1
    block.legality(fault)
    _judge_claims(block, table)
    block.judge("moves", [])
    return block.finish(), record, None


def _split(text: str) -> tuple[str, list[Line]]:
    """The keys, and the moves."""
    rows = text.split("\n", 3 * MOST_MOVES)
    first = next((n for n, row in enumerate(rows) if _MOVE.match(row)), len(rows))
    lines = list(_lines(rows, first))
    if len(lines) > MOST_MOVES or "\n" in rows[-1]:
        message = f"a record may have {MOST_MOVES:,} moves, and this one has more"
        raise Phrase("", 1).error(message, code="too-large")
    return "\n".join(rows[:first]), lines


def _lines(rows: Sequence[str], first: int) -> Iterator[Line]:
    for number, row in enumerate(rows[first : 3 * MOST_MOVES], first + 1):
        if found := _MOVE.match(row):
            yield Line(
                *(Phrase((found[n] or "").rstrip(), number, found.start(n) + 1) for n in (1, 2, 3))
            )
        elif row.strip():
            hint = "keys come before the moves, and a comment stays on its move's line, after ` # `"
            raise Phrase(row, number).error("expected a move like `1: 55`", hint)


def _game(kind: Callable[..., AnyGame], block: Block) -> AnyGame:
    options: dict[str, Any] = {}
    for option in kind().OPTIONS:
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
    if refusal := game.refuse_options():
        raise block.need("game").error(refusal.reason)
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


def _names(block: Block, seats: int) -> list[str]:
    stated = block.get("names")
    if stated is None:
        return [seat_name(seat) for seat in range(1, seats + 1)]
    names = stated.split(",;/")
    names = names if len(names) > 1 else stated.words()
    if len(names) != seats:
        message = f"{counted(len(names), 'name')} for {counted(seats, 'seat')}"
        raise stated.error(message, "put commas between names")
    return [name.text for name in names]


def _make(game: AnyGame, table: AnyTable, line: Line) -> tuple[Move, AnyTable] | Refusal:
    """Raises TextError for a slip in the record, which breaks no rule."""
    seat = line.seat._replace(text=str(int(line.seat.text))).number(1, game.players)
    move = game.parse(line.move.text)
    if isinstance(move, Refusal):
        raise line.move.error(move.reason)
    if table.turn not in (None, seat):
        return Refusal(
            Message("it is the turn of seat {turn}, not seat {seat}", turn=table.turn, seat=seat)
        )
    made = make_move(game, table, move)
    if isinstance(made, Unclear):
        raise line.move.error(made.reason)
    return made


def _at_move(fault: Fault, line: Line) -> Fault:
    """The dealer does not know which move drew."""
    return fault if fault.line == line.move.line else line.move.fault(fault.message, *fault.hints)


def _expects_refusal(block: Block) -> bool:
    return not block.read("legal", Phrase.yes_or_no, True)


def _judge_claims(block: Block, table: AnyTable) -> None:
    points, is_over = list(table.points), table.turn is None
    state = "the hand is over" if is_over else f"seat {table.turn} is to move"
    why = f"that is what these moves add, and {state}"
    shown = " ".join(map(str, points))
    block.claim("scores", lambda stated: stated.numbers(-1_000_000), points, why, shown)
    block.claim("over", Phrase.yes_or_no, is_over, state, "yes" if is_over else "no")
