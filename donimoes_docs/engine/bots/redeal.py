"""From one seat's view, imagine whole tables that would look the same to it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from itertools import chain, count
from random import Random
from typing import Any

from donimoes_docs.engine.game.board import LaidTile
from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.engine.game.tile_count import tiles_in
from donimoes_docs.tiles import Tile


def redeals(game: AnyGame, view: AnyTable, rng: Random) -> Iterator[AnyTable]:
    """Without end. What there is to deal is learnt from a deal of our own, not the true one."""
    dealer = Dealer[Any](game.players, rng)
    sample = game.deal(dealer)
    whole_set = _whole_set(sample, dealer)
    unseen = list((whole_set - _seen(view)).elements())
    masks = vars(game.view(sample, view.seat))
    secrets = [
        name
        for name, part in vars(sample).items()
        if name not in ("hands", "boneyard") and part != masks[name] and not tiles_in(part)
    ]
    covered = [
        name
        for name, part in vars(view).items()
        if name not in secrets and _turned_up(part, lambda: None, rng) is not part
    ]
    while True:
        # A twin or a piece from a bag may be counted as seen too often, and so run short.
        spare = (rng.choice(list(whole_set)) for _ in count())
        draw = chain(rng.sample(unseen, len(unseen)), spare).__next__
        parts = {name: _turned_up(getattr(view, name), draw, rng) for name in covered}
        if secrets:
            fresh = game.deal(Dealer(game.players, rng))
            tables = view, fresh, game.view(fresh, view.seat)
            parts |= {name: _secret(*(getattr(t, name) for t in tables)) for name in secrets}
        yield view.but(**parts)


def _whole_set(sample: AnyTable, dealer: Dealer[Any]) -> Counter[Any]:
    """All that was dealt, whether or not the table keeps it, and any tile that was set out."""
    hands: Any = dealer.settled.get("hands", ())
    boneyard: Any = dealer.settled.get("boneyard", Pile())
    return Counter[Any](chain(*hands, boneyard.order)) | Counter[Any](sorted(tiles_in(sample)))


def _seen(view: AnyTable) -> Counter[Any]:
    """Tiles wherever they lie, and whatever else a hand may hold."""
    return Counter[Any](tiles_in(view)) | Counter[Any](chain(*view.hands))


def _turned_up(part: Any, draw: Callable[[], Any], rng: Random) -> Any:
    """With a `draw` for each face-down tile in it. A part that has none is returned itself."""
    if part is FACE_DOWN:
        return draw()
    if isinstance(part, Tile | Square | str | int | None):
        return part
    if isinstance(part, LaidTile) and part.numbers == FACE_DOWN:
        return part._replace(numbers=(tile := draw()) and tuple(rng.sample(tile, 2)))
    if isinstance(part, tuple | list):
        items = [_turned_up(item, draw, rng) for item in part]
        if all(new is old for new, old in zip(items, part, strict=True)):
            return part
        return getattr(part, "_make", type(part))(items)
    if isinstance(part, dict):
        changes = _changes(part, draw, rng)
        return part | changes if changes else part
    if is_dataclass(part) and not isinstance(part, type):
        changes = _changes({f.name: getattr(part, f.name) for f in fields(part)}, draw, rng)
        return replace(part, **changes) if changes else part
    return part


def _changes(parts: dict[Any, Any], draw: Callable[[], Any], rng: Random) -> dict[Any, Any]:
    turned = {key: _turned_up(part, draw, rng) for key, part in parts.items()}
    return {key: part for key, part in turned.items() if part is not parts[key]}


def _secret(seen: Any, fresh: Any, masked: Any) -> Any:
    """A secret that is no tile, such as the tosses to come, is taken from a `fresh` deal.

    `masked` is the seat's view of that, and shows which of a tuple's items are secret.
    """
    if fresh == masked:
        return seen
    if isinstance(seen, Pile):
        return Pile(fresh.order[: len(seen)])
    if type(seen) is type(fresh) is type(masked) is tuple and len(seen) == len(fresh):
        return tuple(map(_secret, seen, fresh, masked))
    return fresh
