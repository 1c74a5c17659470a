"""What a game says of itself. Examples, playtests and play all go through it.

A game writes `deal`, `moves` and `play`, about one hand. The rest has defaults.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from donimoes_docs.diagram.drawing.scene import Scene, in_rows, stacked
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.game.board import Board, ImpossibleError, off_the_board
from donimoes_docs.engine.game.chain import Chain
from donimoes_docs.engine.game.dealer import Dealer, State
from donimoes_docs.engine.game.moves import DRAW, PASS, SLOTS, Move, read_move
from donimoes_docs.engine.game.pictures.board_scene import board_scene, legible_zoom, piece_row
from donimoes_docs.engine.game.pictures.chain_scene import chain_scene
from donimoes_docs.engine.game.pictures.scene_parts import boneyard_note, noted, tile_row, titled
from donimoes_docs.engine.game.pieces import Piece, Shape
from donimoes_docs.engine.game.seats import leaders, seat_name
from donimoes_docs.engine.game.table import Pile, Table
from donimoes_docs.engine.game.tricks import Trick, trick_scene
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.tiles import Tile, TileName

Value = TypeVar("Value", int, str, bool)


class Option(Generic[Value]):
    """`target = Option(100, "…")` in a game's class makes `--target` and `self.target`.

    A bool is a switch. One that is not `on_page` is left out of the site's form.
    """

    def __init__(
        self, default: Value, help: str, choices: Sequence[Value] = (), *, on_page: bool = True
    ) -> None:
        self.default: Value = default
        # A range is read as its two ends.
        has_gaps = isinstance(choices, range) and choices.step != 1
        self.choices: Sequence[Value] = tuple(choices) if has_gaps else choices
        self.help, self.on_page = help, on_page

    def __set_name__(self, owner: type, keyword: str) -> None:
        self.keyword, self.name = keyword, keyword.replace("_", "-")

    def __get__(self, game: object, owner: type | None = None) -> Value:
        return self.default


@dataclass(frozen=True)
class Counts:
    """How often each rule came into play in one game, for a playtest.

    `rates` are (hits, chances), and `means` are (total, count).
    """

    tallies: Mapping[str, int] = field(default_factory=dict)
    rates: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    means: Mapping[str, tuple[int, int]] = field(default_factory=dict)


class Game(Generic[State]):
    """A game under one choice of options. A state is a frozen Table."""

    OPTIONS: ClassVar[tuple[Option[Any], ...]] = ()
    NOTATION: ClassVar[Sequence[str]] = ("TILE", "TILE on TILE", "draw", "pass")
    # What the page calls a word of a move, an option or a choice, if not by the word itself.
    LABELS: ClassVar[Mapping[str, str]] = {}
    LOWEST_WINS: ClassVar[bool] = False
    # Seats that win together.
    SIDES: ClassVar[Collection[tuple[int, ...]]] = ()

    # The seats that make decisions. A table may have a hand and points for a dummy too.
    players: Any = 2

    def __init_subclass__(cls) -> None:
        named = {k: v for each in reversed(cls.__mro__) for k, v in vars(each).items()}
        cls.OPTIONS = tuple(value for value in named.values() if isinstance(value, Option))

    def __init__(self, **options: int | str | bool) -> None:
        if unknown := options.keys() - {option.keyword for option in self.OPTIONS}:
            raise TypeError(f"{type(self).__name__} has no option {listing(sorted(unknown), 'or')}")
        vars(self).update({option.keyword: option.default for option in self.OPTIONS} | options)

    def deal(self, dealer: Dealer[State]) -> State:
        """The start of a hand. All chance comes from the dealer."""
        raise NotImplementedError

    def moves(self, table: State) -> Sequence[Move]:
        """Every legal move. It is asked only while the hand lasts, and there is one at least."""
        raise NotImplementedError

    def play(self, table: State, move: Move) -> State | Refusal:
        """The next state, or the rule that the move breaks."""
        raise NotImplementedError

    def picture(self, view: State) -> Scene | Diagram:
        """What lies on the table. The hands and the scores are added to it.

        This one shows each field that is a Board, a Chain or a Trick, or that holds tiles or
        pieces.
        """
        fields = [(k, v) for k, v in vars(view).items() if k not in ("hands", "boneyard")]
        scene = stacked(_field_scene(*field, view.turn) for field in fields)
        return noted(scene, boneyard_note(view) if view.boneyard else "")

    def view(self, table: State, seat: int) -> State:
        """What that seat may see. Bots and people are given nothing else."""
        view = table.showing(seat) if table.turn else table.showing(*range(len(table.hands) + 1))
        piles = {
            k: v.face_down() for k, v in vars(view).items() if type(v) is Pile and k != "boneyard"
        }
        return view.but(**piles) if piles else view

    def winners(self, totals: Sequence[int], hands: Sequence[State]) -> Sequence[int]:
        """After each hand: who has won or drawn the game, or nobody if it goes on."""
        return leaders([-total for total in totals] if self.LOWEST_WINS else totals)

    def refuse_options(self) -> Refusal | None:
        """Why these options cannot go together, if they cannot."""
        return None

    def parse(self, text: str) -> Move | Refusal:
        """A move as it is typed. Two ways to write one move must give equal moves."""
        return read_move(text, self.NOTATION)

    def meanings(self, table: State, move: Move) -> Sequence[Move]:
        """The legal moves that a shortened one may stand for: those that start with its words."""
        return [each for each in self.moves(table) if _is_short_for(move, each)]

    def picture_hand(self, view: State, seat: int) -> Scene:
        """While no seat holds anything, no hand is drawn."""
        hand = view.hands[seat - 1]
        if not all(isinstance(held, Tile) for held in hand):
            return _pieces_scene(hand, seat)
        if not any(view.hands):
            return Scene()
        return tile_row(sorted(hand, key=lambda tile: (tile.high, tile.low), reverse=True))

    def score_name(self, score: int) -> str:
        """A seat's total, as it is written by its hand."""
        return plural("{count} point", "{count} points", score)

    def score_parts(self, table: State, seat: int) -> Sequence[tuple[str, int]]:
        """For the score sheet of a hand that is over: what the seat scored for, and how much."""
        return ()

    def prompt(self, view: State) -> str:
        """What the seat to move must do now, if the table does not make that plain."""
        return ""

    def announce(self, before: State, move: Move, after: State) -> Sequence[str]:
        """Sentences for every seat to hear. Points and the end of the hand are added to them."""
        seat = before.seat
        if move == PASS:
            return [Message("Seat {seat} passes.", to_you="You pass.", seat=seat)]
        if move == DRAW:
            count = len(before.boneyard) - len(after.boneyard)
            return [
                plural(
                    "Seat {seat} draws {count} tile.",
                    "Seat {seat} draws {count} tiles.",
                    count,
                    to_you="You draw {tiles}.",
                    seat=seat,
                    tiles=plural("{count} tile", "{count} tiles", count),
                )
            ]
        if isinstance(move[0], Tile | TileName):
            return [
                Message(
                    "Seat {seat} plays {move}.",
                    to_you="You play {move}.",
                    seat=seat,
                    move=move.labelled(self.LABELS),
                )
            ]
        return [
            Message(
                "Seat {seat}: {move}.",
                to_you="You: {move}.",
                seat=seat,
                move=move.labelled(self.LABELS),
            )
        ]

    def greedy(self, view: State, moves: Sequence[Move], rng: Random) -> Move:
        """A sensible bot's choice. This one wins or scores at once, or sheds a heavy tile.

        A bot with a fourth argument is also given its seat's earlier views: see `ask_bot`.
        """
        seat = view.seat

        def merit(move: Move) -> tuple[int, bool, int, int, float]:
            after = view
            # A rule may turn on a tile that is face down here.
            with suppress(Exception):
                after = tried if isinstance(tried := self.play(view, move), Table) else view
            hand = after.hands[seat - 1]
            # With the other hands face down, a hand may only seem to be blocked.
            points = (after if after.turn or not hand else view).points[seat - 1]
            weight = sum(tile.pips + 1 for tile in hand if isinstance(tile, Tile))
            winners = after.declared_winners
            result = 0 if winners is None else 1 if seat in winners else -1
            return result, not hand, -points if self.LOWEST_WINS else points, -weight, rng.random()

        return max(moves, key=merit) if len(moves) > 1 else moves[0]

    def counts(self, hands: Sequence[State]) -> Counts:
        """Of a whole game, from its hands as they ended."""
        return Counts({"hands": len(hands)})


AnyGame = Game[Any]
AnyTable = Table[Any]
CHANGED = "`play` changed the table that it was given: use `but`, and tuples for lists"
# An option cannot have the name of a flag of `play` or `playtest`, or of a record's own key.
_TAKEN = (
    "games", "seed", "bots", "format", "seat", "record", "compare", "help",
    "game", "hands", "boneyard", "first", "names", "scores", "over", "legal",
)  # fmt: skip


def typed_value(value: object) -> str:
    """An option's, as a record or a form has it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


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


def _field_scene(name: str, value: object, turn: int | None) -> Scene:
    if isinstance(value, Chain):
        return chain_scene(value)
    if isinstance(value, Trick):
        return trick_scene(value)
    if isinstance(value, Board):
        return board_scene(value, zoom=legible_zoom(value))
    things = (value,) if isinstance(value, Tile | Piece | Shape) else value
    if not isinstance(things, tuple | list) or not things:
        return Scene()
    title = name.replace("_", " ").capitalize()
    if all(isinstance(each, Board) for each in things):
        # A move's squares are those of the mover's own board.
        boards = {n: titled(board_scene(each), seat_name(n)) for n, each in enumerate(things, 1)}
        return in_rows(s if n == turn else replace(s, targets=()) for n, s in boards.items())
    if all(isinstance(each, Piece | Shape) for each in things):
        return titled(_pieces_scene(things, 0), title)
    return titled(tile_row(things), title) if all(isinstance(t, Tile) for t in things) else Scene()


def _pieces_scene(things: Sequence[Any], seat: int) -> Scene:
    """A word, a number or a shape is drawn as a piece of that kind."""
    pieces = [each if isinstance(each, Piece) else Piece(seat, each) for each in things]
    return piece_row(pieces, 0.6 if any(isinstance(p.kind, Shape) for p in pieces) else 1)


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
    if changeable_parts(table) != before:
        raise TypeError(CHANGED)
    if isinstance(after, Refusal):
        if meant[0] in listed:
            raise TypeError(f"`moves` lists `{meant[0]}`, but `play` refuses it: {after.reason}")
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
    with suppress(Exception):
        try:
            after = game.play(table, move)
        except ImpossibleError as error:
            impossible = Refusal(error.args[0])
    if changeable_parts(table) != before:
        raise TypeError(CHANGED)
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
    return [each for words, each in spelt.items() if _is_short_for(move, words)]


def _is_short_for(start: Move, move: Move) -> bool:
    """What is left out must begin with a word: a missing tile, square or number is a slip."""
    size = len(start)
    return move[:size] == start and len(move) > size and type(move[size]) is str
