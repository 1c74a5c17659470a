"""The `record` block: one hand of any game, replayed from its deal through the game's own rules."""

import re
from collections.abc import Collection
from dataclasses import replace
from random import Random
from unicodedata import normalize

from donimoes_docs.diagnostics import Fault, TextError, counted, quoted, suggest
from donimoes_docs.engine.blame import is_plugins_fault
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Worked
from donimoes_docs.engine.examples.options import Fixed, block_options
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import outright_result
from donimoes_docs.engine.game.played_hand import Record
from donimoes_docs.engine.game.referee import a_table, moves_of, refusal_of_options
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.records.dealer import RecordDealer
from donimoes_docs.engine.records.quiz import QUIZ_CLAIMS, judge_quiz
from donimoes_docs.engine.records.text import MoveLine, split_record
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile, TileName

_KEYS = ("game", "hands", "boneyard", "first", "names")
_LONGEST_NAME = 80
_KEY = re.compile(r"\s*([^\s:]+)\s*:")


def judge_record(
    name: str, kind: type[AnyGame], text: str, fixed: Fixed = (), *, may_have_no_move: bool = False
) -> Worked:
    """`name` is the id of that `kind` of game. Raises TextError if the deal cannot be read."""
    head, board, lines = split_record(text)
    keys = map(_KEY.match, normalize("NFKC", head).split("\n"))
    stated = {key[1].lower() for key in keys if key}
    # Which other keys there are, only the game's deal can tell.
    options = {option.name for option in kind.OPTIONS}
    asked = [key for key in QUIZ_CLAIMS if key in stated - options]
    claims = {*_CLAIMS, "legal", *asked}
    block = Block(head, stated - claims, claims)
    block.board = board
    game, deal, dealer = _dealt(kind, block, stated, fixed)
    names = _names(block, game.players, len(deal.hands))
    if not (lines or asked or may_have_no_move):
        raise _at_game(block).error("a record needs a move", "write one a line, as in `1: 55`")
    run = Run(game, deal)
    try:
        run.play(_read_play(run, line) for line in lines)
        # A tile that the set lacks is no move of this game, with or without `legal: no`.
        for word in run.refused.move if run.refused else ():
            if isinstance(word, Tile | TileName):
                lines[len(run.turns)].move._replace(text=str(word)).tile(dealer.highest)
    except TextError as error:
        if is_plugins_fault(error):
            raise
        step = len(run.turns) + 1
        fault = _at_move(error.faults[0], lines[step - 1])
        return Worked("wrong", (), (fault,), step, Record(name, game, names, deal, run.turns))
    turns = [*run.turns, run.refused] if run.refused else run.turns
    record = Record(name, game, names, deal, turns, fixed)
    if run.refused and len(turns) < len(lines):
        at, hints = lines[len(run.turns)].move, run.legal_instead()
        fault = at.fault(run.refused.refusal, *hints, code="illegal-move")
        return Worked("wrong", (), (fault,), len(turns), record)
    run.judge_legality(block, *run.legal_instead())
    if block.faults:
        return Worked("wrong", (), tuple(block.faults), len(turns), record)
    # After `legal: no`, the claims are about the position before the refused move.
    run.judge_claims(block, _CLAIMS)
    block.judge("moves", [])
    if asked:
        quiz = judge_quiz(block, asked, game, run.table, dealer.unlisted)
        record = replace(record, quiz=quiz if "best" in asked else None)
    return replace(block.finish(), record=record)


def _dealt(
    kind: type[AnyGame], block: Block, stated: Collection[str], fixed: Fixed
) -> tuple[AnyGame, AnyTable, RecordDealer]:
    """The game, its deal, and its dealer."""
    known = {*_KEYS, *_CLAIMS, *QUIZ_CLAIMS, "legal", *(option.name for option in kind.OPTIONS)}
    try:
        game = _game(kind, block, fixed)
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
    # A hand may be cut down to keep an example short, but one too large shows another game.
    size = block_options(kind, block, fixed).get("hand_size")
    for seat, hand in enumerate(deal.hands, 1):
        if isinstance(size, int) and 0 < size < len(hand):
            message = f"`hand-size` is {size}, but seat {seat} is dealt {len(hand)}"
            raise (block.get("hands") or _at_game(block)).error(message)
    return game, deal, dealer


def _game(kind: type[AnyGame], block: Block, fixed: Fixed) -> AnyGame:
    options = block_options(kind, block, fixed)
    for option in kind.OPTIONS:
        if option.name == "players" and "players" not in options and (hands := block.get("hands")):
            seats = options["players"] = hands.text.count("/") + 1
            if option.choices and seats not in option.choices:
                choices = listing(option.choices, "or")
                message = f"the game has {choices} seats, not {seats}"
                raise hands.error(message, "put `/` between hands")
    game = kind(**options)
    if refusal := refusal_of_options(game):
        raise _at_game(block).error(refusal.reason)
    if (stated := block.get("players")) and stated.number() != game.players:
        raise stated.error(f"the game has {counted(game.players, 'seat')}, not {stated.text}")
    return game


def _at_game(block: Block) -> Phrase:
    return block.get("game") or Phrase("", 1)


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


def _read_play(run: Run[AnyTable], line: MoveLine) -> Play:
    game, table = run.game, run.table
    seat = line.seat._replace(text=str(int(line.seat.text))).number(1, len(table.hands))
    move = game.parse(normalize("NFKC", line.move.text))
    if isinstance(move, Refusal):
        if table.turn and line.move.text in map(str, moves_of(game, table)):
            raise TypeError(f"`NOTATION` has no form for the legal move `{line.move.text}`")
        raise line.move.error(move.reason)
    return Play(line.move, move, seat)


def _at_move(fault: Fault, line: MoveLine) -> Fault:
    """The dealer does not know which move drew."""
    return fault if fault.line == line.move.line else line.move.fault(fault.message, *fault.hints)


def _scores(run: Run[AnyTable]) -> Truth:
    points, why = list(run.table.points), f"that is what these moves add, and {_state(run.table)}"
    return Truth(lambda stated: stated.numbers(-1_000_000), points, why, " ".join(map(str, points)))


def _over(run: Run[AnyTable]) -> Truth:
    is_over = run.table.turn is None
    return Truth(Phrase.yes_or_no, is_over, _state(run.table), "yes" if is_over else "no")


def _winners(run: Run[AnyTable]) -> Truth | str:
    if run.table.turn:
        return _state(run.table)
    if (result := outright_result(run.game, run.table)) is None:
        return "this game may last several hands, so claim the `scores`"
    return Truth(_read_winners, result, "that is how these moves end the game")


def _read_winners(stated: Phrase) -> str:
    if stated.text.lower() in ("draw", "none"):
        return stated.text.lower()
    return " ".join(map(str, sorted(stated.numbers(1))))


def _state(table: AnyTable) -> str:
    return "the hand is over" if table.turn is None else f"seat {table.turn} is to move"


_CLAIMS = {"scores": _scores, "over": _over, "winners": _winners}
