"""A record's claims about best play from its last position: `best` and `margin`."""

from collections.abc import Sequence
from typing import Any, NoReturn

from donimoes_docs.diagnostics import Fault, TextError, counted
from donimoes_docs.engine.bots.best_play import WIN, BestPlay, TooLarge, Unsearchable, sides_of
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.played_hand import BestLine, Quiz, Turn
from donimoes_docs.engine.game.referee import Unclear, make_move, moves_of
from donimoes_docs.engine.game.table import Pile, Table
from donimoes_docs.engine.records.text import without_comment
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import listing

QUIZ_CLAIMS = ("best", "margin")
# Five tricks of Forty-two have taken up to about 20,000 for marks, and 50,000 for points.
MOST_POSITIONS = 200_000

_MOST_PROBED = 20_000
_RESULTS = {"win": WIN, "loss": -WIN}


def judge_quiz(
    block: Block, keys: Sequence[str], game: AnyGame, table: AnyTable, unlisted: Sequence[object]
) -> Quiz:
    """Hold the block to those of its `keys`. Raises TextError if best play cannot be found.

    `unlisted` is what lies in the boneyard, but not in the block's `boneyard`.
    """
    typed = {key: without_comment(block.need(key)) for key in keys}
    key, at = keys[0], typed[keys[0]]
    if table.turn is None:
        raise at.error(f"`{key}` is about the next move, but the hand is over", "stop it earlier")
    if len(sides := sides_of(game)) != 2:
        hint = "the game must have two seats, or two `SIDES`"
        raise at.error(f"`{key}` needs two sides, and this game has {len(sides)}", hint)
    # A slip in a claim is reported without waiting for the search.
    named = _read_moves(typed["best"], game, table) if "best" in typed else []
    claimed = _read_margin(typed["margin"]) if "margin" in typed else None

    boneyard = _Unlisted(len(table.boneyard), at, unlisted)
    start = table.but(boneyard=Pile(boneyard)) if unlisted else table
    try:
        quiz = _solved(game, start)
    except TooLarge as error:
        raise at.error(str(error), "start later in the hand", code="too-large") from None
    except Unsearchable as error:
        raise at.error(f"`{key}` cannot be worked out: {error}") from None
    if unlisted and not _ends_without_a_draw(game, start):
        raise boneyard.error("there are too many ways to play on to rule out a draw")

    if "best" in typed:
        block.judge("best", _judge_best(typed["best"], named, quiz))
    if "margin" in typed:
        truth, stated = _typed_margin(quiz.margin), typed["margin"]
        message = f"`margin` is {truth}, not {stated.text}: {_each_margin(quiz)}"
        block.judge("margin", [] if claimed == quiz.margin else [block.wrong(stated, message)])
    return quiz


def _solved(game: AnyGame, table: AnyTable) -> Quiz:
    search, lines = BestPlay(game, table.seat, MOST_POSITIONS), []
    for first, after in search.successors(table):
        margin, turns = search.margin(after), [Turn(table.seat, first, after, 0)]
        for move, later in search.line(after, margin):
            turns.append(Turn(turns[-1].table.seat, move, later, 0))
        lines.append(BestLine(margin, turns))
    return Quiz(sorted(lines, key=lambda line: -line.margin))


def _ends_without_a_draw(game: AnyGame, start: AnyTable) -> bool:
    """Tries even the lines that the search cuts off. A draw raises, and too many give False."""
    waiting = [start]
    for _ in range(_MOST_PROBED):
        if not waiting:
            break
        table = waiting.pop()
        tried = (game.play(table, move) for move in moves_of(game, table))
        waiting += (after for after in tried if isinstance(after, Table) and after.turn)
    return not waiting


class _Unlisted(Sequence[Any]):
    """A boneyard that the record does not list in full, so that nothing may be drawn from it."""

    def __init__(self, size: int, claim: Phrase, unlisted: Sequence[object]) -> None:
        self._size, self._claim, self._unlisted = size, claim, unlisted

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: object) -> NoReturn:
        raise self.error("a draw is still possible")

    def error(self, cause: str) -> TextError:
        lacking = counted(len(self._unlisted), "tile")
        return self._claim.error(
            f"{cause}, so `boneyard` must be whole, but it lacks {lacking}",
            f"add these, in the order that they lie: {' '.join(map(str, self._unlisted))}",
        )


def _read_moves(stated: Phrase, game: AnyGame, table: AnyTable) -> list[Move | Fault]:
    """Each in full, or else why it is not legal."""
    moves: list[Move | Fault] = []
    for phrase in stated.split(",;"):
        if isinstance(move := game.parse(phrase.text), Refusal):
            raise phrase.error(move.reason, "put commas between moves")
        made = make_move(game, table, move)
        if isinstance(made, Unclear):
            raise phrase.error(made.reason)
        moves.append(phrase.fault(made.reason) if isinstance(made, Refusal) else made[0])
    return moves


def _read_margin(stated: Phrase) -> int:
    return _RESULTS.get(stated.text.lower()) or stated.number(-1_000_000)


def _typed_margin(margin: int) -> str:
    return next((word for word, value in _RESULTS.items() if value == margin), str(margin))


def _judge_best(stated: Phrase, named: Sequence[Move | Fault], quiz: Quiz) -> list[Fault]:
    best = [line.move for line in quiz.best]
    if {*named} == {*best}:
        return []
    message = f"`best` is `{', '.join(map(str, best))}`, not `{stated.text[:60]}`"
    illegal = [each.message for each in named if isinstance(each, Fault)]
    return [Block.wrong(stated, f"{message}: {_each_margin(quiz)}", *illegal)]


def _each_margin(quiz: Quiz) -> str:
    margins = (f"{_typed_margin(line.margin)} after `{line.move}`" for line in quiz.lines)
    return f"with best play, the margin is {listing(margins)}"
