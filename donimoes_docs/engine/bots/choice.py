"""Which bots can play a game, and the move that one makes. None is shown more than its view."""

from random import Random

from donimoes_docs.engine.bots.game_bots import EarlierViews, ask_bot, bot_methods
from donimoes_docs.engine.bots.search import Search
from donimoes_docs.engine.game.game import AnyGame
from donimoes_docs.engine.game.match import Breach, Match
from donimoes_docs.engine.game.moves import Move

SEARCH = "search"


def bot_names(game: AnyGame) -> list[str]:
    return list(dict.fromkeys(["random", "greedy", SEARCH, *bot_methods(game)]))


def bot_move(match: Match, bot: str, rng: Random, moves: list[Move] | None = None) -> Move:
    """For the seat whose turn it is. A caller that has listed the legal `moves` may give them."""
    game, seat, moves = match.game, match.table.seat, moves or match.legal_moves()
    methods = bot_methods(game)
    if bot == "random" and bot not in methods:
        return rng.choice(moves)
    view, earlier = game.view(match.table, seat), EarlierViews(game, seat, match.past)
    if bot == SEARCH:
        # It takes nothing from `rng`, so a saved game can go on without searching again.
        rng = Random(f"{match.seed} {len(match.earlier)} {len(match.moves)} search")
    if bot not in methods:
        usual = bot_move(match, "greedy", rng, moves)
        hands_before = [game.view(hand, seat) for hand in match.earlier]
        return Search(game, view, hands_before, rng).best(moves, usual)
    chosen = ask_bot(game, methods[bot], view, moves, rng, earlier)
    if chosen not in moves:
        shown = f"`{chosen}`" if isinstance(chosen, Move) else repr(chosen)
        raise Breach(f"`{methods[bot]}` chose {shown}, which `moves` does not list", match)
    return moves[moves.index(chosen)]
