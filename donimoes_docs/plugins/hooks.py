"""Turn what a plug-in names into a puzzle or a game, once, as it loads.

Only the hooks that the manual offers are taken, so any other name is free for a helper.
"""

from collections.abc import Callable, Collection
from typing import Any, Generic, NamedTuple, TypeVar

from donimoes_docs.diagnostics import nearest
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, LayoutPuzzle, MovePuzzle
from donimoes_docs.messages import listing
from donimoes_docs.plugins.source import has_own, place_of, written_names
from donimoes_docs.tiles import HIGHEST_NUMBER

Loaded = TypeVar("Loaded")

_MOVE_NEEDS = "start", "parse", "candidates", "play", "is_solved", "draw"
_MOVE_HOOKS = *_MOVE_NEEDS, "lacks", "key", "scatter", "vary"
_LAYOUT_NEEDS = "start", "verify"
_LAYOUT_HOOKS = *_LAYOUT_NEEDS, "verify_partial", "squares_and_tiles", "scatter", "vary"
_PUZZLE_HOOKS = frozenset({*_MOVE_HOOKS, *_LAYOUT_HOOKS, "GOAL_TEXT"})
_GAME_NEEDS = "deal", "moves", "play"
GAME_HOOKS = frozenset({
    *_GAME_NEEDS, "picture", "view", "winners", "refuse_options", "parse", "meanings",
    "picture_hand", "score_name", "score_parts", "prompt", "announce", "greedy", "counts",
    "players", "NOTATION", "LABELS", "LOWEST_WINS", "SIDES",
})  # fmt: skip


class Kind(NamedTuple, Generic[Loaded]):
    """A kind of thing that is registered.

    `make` gives the author's object from what a `module:Object` names, and `resolve` gives what
    the package uses. `group` is where installed ones are listed, and `hooks` are what we ask for.
    """

    noun: str
    make: Callable[[Any], Any]
    resolve: Callable[[Any], Loaded]
    group: str = ""
    hooks: frozenset[str] = frozenset()


class MissingHooksError(Exception):
    """The message says which, and where."""


def _instance(found: Any) -> Any:
    return found() if isinstance(found, type) else found


def _as_puzzle(plugin: Any) -> AnyPuzzle:
    if isinstance(plugin, MovePuzzle | LayoutPuzzle):
        return plugin
    is_layout = _is_layout(plugin)
    _require(plugin, _LAYOUT_NEEDS if is_layout else _MOVE_NEEDS, _PUZZLE_HOOKS)
    names = _LAYOUT_HOOKS if is_layout else _MOVE_HOOKS
    members: dict[str, object] = {
        name: staticmethod(getattr(plugin, name)) for name in names if _has_method(plugin, name)
    }
    members["GOAL_TEXT"] = plugin.GOAL_TEXT if has_own(plugin, "GOAL_TEXT") else ""
    if not isinstance(members["GOAL_TEXT"], str):
        raise MissingHooksError(f"its `GOAL_TEXT` is not a string{place_of(plugin, 'GOAL_TEXT')}")
    if "scatter" in members:  # it is our own random boards that need a double-two set
        members["SETS"] = range(1, HIGHEST_NUMBER + 1)
    if not is_layout and has_own(plugin, "GRADE_POINTS"):
        members["GRADE_POINTS"] = _grade_points(plugin.GRADE_POINTS)
    puzzle: AnyPuzzle = type("PlugIn", (LayoutPuzzle if is_layout else MovePuzzle,), members)()
    return puzzle


def _grade_points(given: object) -> tuple[int, int, int]:
    match given:
        case (int(medium), int(hard), int(expert)) if medium < hard < expert:
            return medium, hard, expert
    raise TypeError("`GRADE_POINTS` must be three rising numbers, such as `15, 22, 30`")


def _is_layout(plugin: object) -> bool:
    """One that cannot `play` may be a layout puzzle whose `verify` is misspelt or missing."""
    is_nearly = has_own(plugin, "verify_partial") or nearest("verify", dir(plugin), 0.8)
    return has_own(plugin, "verify") or bool(is_nearly and not has_own(plugin, "play"))


def _game_class(found: object) -> Any:
    from donimoes_docs.plugins.game_class import as_game

    return as_game(found)


def _whole_game(game: type) -> Any:
    _require(game, _GAME_NEEDS, GAME_HOOKS)
    return game


def _has_method(plugin: object, name: str) -> bool:
    return has_own(plugin, name) and callable(getattr(plugin, name))


def _require(plugin: object, needed: Collection[str], hooks: frozenset[str]) -> None:
    if lacking := [name for name in needed if not _has_method(plugin, name)]:
        misspelt = nearest(lacking[0], set(written_names(plugin)) - hooks, 0.8)
        guess = f", and has `{misspelt}`" if misspelt else ""
        names = listing(f"`{name}`" for name in lacking)
        raise MissingHooksError(f"it lacks {names}{guess}{place_of(plugin, misspelt)}")


def _unchanged(found: Any) -> Any:
    return found


PUZZLE = Kind("puzzle", _instance, _as_puzzle, "donimoes.puzzles", _PUZZLE_HOOKS)
GAME = Kind("game", _game_class, _whole_game, "donimoes.games", GAME_HOOKS)
EXAMPLE_BLOCK = Kind("example block", _unchanged, _unchanged)
