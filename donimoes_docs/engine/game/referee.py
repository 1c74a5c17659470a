"""Play a move that someone wrote, and hold the game's own methods to what they promise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from donimoes_docs.engine.game.board import ImpossibleError, off_the_board
from donimoes_docs.engine.game.dealer import State
from donimoes_docs.engine.game.game import AnyGame, AnyTable, Game
from donimoes_docs.engine.game.moves import Move, is_short_for
from donimoes_docs.engine.game.table import Table
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile, TileName

CHANGED = "`play` changed the table that it was given: use `but`, and tuples for lists"


@dataclass(frozen=True)
class Unclear(Refusal):
    """Words that could mean more than one legal move. They break no rule."""


def make_move(game: Game[State], table: State, move: Move) -> tuple[Move, State] | Refusal:
    """Play what someone wrote: the move in full, and the next state.

    A shortened move must have just one meaning, as `52` may have `52 on 55`. A move that the
    game does not list is refused even if its `play` would take it.
    """
    if table.turn is None:
        return Refusal(Message("the hand is over"))
    listed = moves_of(game, table)
    meant = [move] if move in listed else game.meanings(table, move)
    meant = meant or _respelt(game, listed, move)
    if len(meant) > 1:
        choices = listing([f"`{each}`" for each in meant], "or")
        reason = Message(
            "{move} fits in more than one place: say {choices}", move=move.shown, choices=choices
        )
        return Unclear(reason)
    if not meant:
        return _why_not(game, table, move)
    before = changeable_parts(table)
    after = game.play(table, meant[0])
    require_unchanged(table, before)
    if isinstance(after, Refusal):
        if meant[0] in listed:
            raise TypeError(listed_but_refused(meant[0], after))
        return after if after.reason else _not_legal(move)
    return meant[0], a_table("play", after)


def moves_of(game: Game[State], table: State) -> list[Move]:
    """Those that the game lists, which must be Moves for a typed one to be among them."""
    listed = game.moves(table)
    if not isinstance(listed, Iterable) or isinstance(listed, Move | str):
        raise TypeError(f"`moves` must return a list of Moves, not {listed!r}")
    moves = list(listed)
    for move in moves:
        if not isinstance(move, Move):
            raise TypeError(f"`moves` lists {move!r}, which is not a Move")
    return moves


def changeable_parts(table: AnyTable) -> list[str]:
    """What its lists, sets and dicts hold now, for telling whether `play` has changed them."""
    parts = []
    for value in vars(table).values():
        try:
            hash(value)
        except TypeError:
            parts.append(repr(value))
    return parts


def require_unchanged(table: AnyTable, parts_before: list[str]) -> None:
    if changeable_parts(table) != parts_before:
        raise TypeError(CHANGED)


def listed_but_refused(move: Move, refusal: Refusal) -> str:
    return f"`moves` lists `{move}`, but `play` refuses it: {refusal.reason}"


def refusal_of_options(game: AnyGame) -> Refusal | None:
    return returned("refuse_options", game.refuse_options(), Refusal, may_be_none=True)


def a_table(method: str, value: State) -> State:
    """An author's method may forget to return one, or may count seats from 0."""
    seats = len(returned(method, value, Table).hands)
    if len(value.points) != seats:
        raise TypeError(f"`{method}` must give `points` a number for each of the {seats} hands")
    if value.turn is not None and not 0 < value.turn <= seats:
        raise TypeError(f"`{method}` gives the turn to seat {value.turn}, which has no player")
    return value


def _why_not(game: Game[State], table: State, move: Move) -> Refusal:
    """`play` may name the rule, but need only work for a listed move."""
    if refusal := off_the_board(table, move):
        return refusal
    before, after, impossible = changeable_parts(table), None, None
    try:
        after = game.play(table, move)
    except ImpossibleError as error:
        impossible = Refusal(error.args[0])
    except Exception:
        pass  # It names no rule, so the move is refused in general words.
    require_unchanged(table, before)
    if isinstance(after, Refusal) and after.reason:
        return after
    if isinstance(move[0], Tile | TileName) and any(table.hands):
        unheld = table.without(move[0])
        impossible = unheld if isinstance(unheld, Refusal) else impossible
    return impossible or _not_legal(move)


def _not_legal(move: Move) -> Refusal:
    return Refusal(Message("{move} is not a legal move here", move=move.shown))


def _respelt(game: AnyGame, listed: Sequence[Move], move: Move) -> list[Move]:
    """The listed moves that it is another spelling of, whole or shortened.

    Each is read as if it were typed, so a game may list the square `a1` as text.
    """
    read = ((game.parse(str(each)), each) for each in listed)
    spelt = {words.in_reading_order: each for words, each in read if isinstance(words, Move)}
    move = move.in_reading_order
    if move in spelt:
        return [spelt[move]]
    return [each for words, each in spelt.items() if is_short_for(move, words)]
