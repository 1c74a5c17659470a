"""What the page shows for a `draw` block."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from donimoes_docs.diagnostics import counted
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally
from donimoes_docs.engine.examples.tile_groups import SCALE, Group, Standing, groups_picture
from donimoes_docs.games.draw import rules
from donimoes_docs.games.draw.arrangement import Laid, arrange
from donimoes_docs.games.draw.layout import End, Layout
from donimoes_docs.games.draw.rules import Ending, Hands
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile, full_set

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas

_MARGIN = 0.1
_WIDEST_SET = 12


def end_sum(layout: Layout) -> str:
    """`5 + 5 + 2 = 12`, with both halves of a double."""
    halves = [str(end.number) for end in layout.ends for _ in range(1 + end.tile.is_double)]
    return f"{' + '.join(halves)} = {layout.count}" if len(halves) > 1 else str(layout.count)


def layout_parts(layouts: Sequence[Layout], scoring: str, refused: Tile | None) -> list[Part]:
    """`layouts` are the table after each legal play, and `refused` is the tile tried next."""
    panels = list(_layout_panels(layouts[-1])) if layouts else []
    if refused:
        group = Group("", [Standing(refused.high, refused.low, "bad")])
        panels.append(Panel(groups_picture([group]), "Not allowed"))
    parts: list[Part] = [Panels(tuple(panels))]
    if layouts:
        parts.append(Remark(f"The ringed ends count {end_sum(layouts[-1])}."))
    if layouts and scoring == "fives":
        rows = (
            (str(each.plays[-1]), end_sum(each), str(rules.points_for(each.count, scoring)))
            for each in layouts
        )
        parts.append(Tally(("Play", "Count", "Points"), tuple(rows)))
    return parts


def _layout_panels(layout: Layout) -> Iterator[Panel]:
    main, *others = arrange(layout)
    yield Panel(_sheet_picture(main, layout, False))
    for sheet in others:
        yield Panel(_sheet_picture(sheet, layout, True), f"More on the {sheet[0].tile}")


def _sheet_picture(sheet: Sequence[Laid], layout: Layout, is_branch: bool) -> Picture:
    """A branch's first tile is shown elsewhere, so here it is dim."""
    xs, ys = zip(*(centre for laid in sheet for centre, _ in laid.halves), strict=True)
    left, top, ends = min(xs), min(ys), layout.ends

    def corner(centre: tuple[int, int]) -> tuple[float, float]:
        return (centre[0] - left) / 2 + _MARGIN, (centre[1] - top) / 2 + _MARGIN

    def paint(canvas: "Canvas") -> None:
        with canvas.group(scale=SCALE):
            for index, laid in enumerate(sheet):
                (start, first), (stop, second) = sorted(laid.halves)
                is_copy = is_branch and not index
                canvas.tile(*corner(start), first, second, start[0] == stop[0], dim=is_copy)
            for laid in sheet[is_branch:]:
                for centre, number in laid.halves:
                    if End(laid.tile, number) in ends:
                        canvas.rect(
                            *corner(centre), 1, 1, stroke="accent", line_width=0.1, radius=0.17
                        )

    tiles = {laid.tile for laid in sheet[is_branch:]}
    alt = f"Tiles played: {listing(play for play in layout.plays if play.tile in tiles)}."
    width, height = corner((max(xs) + 2, max(ys) + 2))
    return Picture((width + _MARGIN) * SCALE, (height + _MARGIN) * SCALE, alt, paint)


def why_it_opens(tile: Tile) -> str:
    if tile.is_double:
        return f"the {tile} is the highest double held"
    return f"no double is held, and the {tile} is highest by its larger number, then its smaller"


def opening_parts(hands: Hands) -> list[Part]:
    opener, opening = rules.opening(hands)
    groups = [
        Group(f"Seat {seat}", [Standing(t.high, t.low, "good" * (t == opening)) for t in hand])
        for seat, hand in enumerate(hands, 1)
    ]
    remark = Remark(f"Seat {opener} opens: {why_it_opens(opening)}.")
    return [Panels((Panel(groups_picture(groups)),)), remark]


def why_it_wins(ending: Ending, hands: Hands) -> str:
    fewest = ending.pips[ending.winner - 1]
    if hands and not hands[ending.winner - 1]:
        return f"seat {ending.winner} is out"
    if ending.pips.count(fewest) == 1:
        return f"seat {ending.winner} has the fewest pips, {fewest}"
    tied = [seat for seat, pips in enumerate(ending.pips, 1) if pips == fewest]
    best, next_best = sorted(min(map(rules.lightness, hands[seat - 1])) for seat in tied)[:2]
    lightest = min(hands[ending.winner - 1], key=rules.lightness)
    text = f"seats {listing(tied)} tie on {fewest}, and the {lightest} is their lightest tile"
    return text + ", as its larger number is the smaller" * (best[0] == next_best[0])


def difference_sum(ending: Ending) -> str:
    theirs, own = " + ".join(map(str, ending.opponents_pips)), ending.pips[ending.winner - 1]
    return f"{theirs} − {own} = {ending.difference}"


def why_it_scores(ending: Ending, scoring: str) -> str:
    if scoring == "fives":
        return f"All Fives rounds {ending.difference} to {ending.rounded} and divides that by 5"
    return "block scoring pays the whole difference"


def ending_parts(ending: Ending, hands: Hands, scoring: str) -> list[Part]:
    groups = [
        Group(
            f"Seat {seat}",
            [Standing(tile.high, tile.low) for tile in hand],
            counted(pips, "pip") + ", wins" * (seat == ending.winner),
            "good" if seat == ending.winner else "muted",
        )
        for seat, (hand, pips) in enumerate(zip(hands, ending.pips, strict=False), 1)
    ]
    picture = groups_picture(groups) if hands else _pips_picture(ending)
    text = (
        f"{why_it_wins(ending, hands).capitalize()}. The difference is {difference_sum(ending)}. "
        f"Seat {ending.winner} scores {ending.score(scoring)}: {why_it_scores(ending, scoring)}."
    )
    return [Panels((Panel(picture),)), Remark(text)]


def _pips_picture(ending: Ending) -> Picture:
    """Totals name no tiles, so each is a bar."""
    left, longest, step = 1.3, 4.5, 0.6

    def paint(canvas: "Canvas") -> None:
        for index, pips in enumerate(ending.pips):
            y, length = (index + 0.5) * step, longest * pips / max(ending.pips)
            wins = index + 1 == ending.winner
            canvas.text(0.05, y, f"Seat {index + 1}", size=0.375, anchor="start")
            canvas.rect(left, y - 0.2, length + 0.04, 0.4, fill="good" if wins else "faint")
            label, colour = counted(pips, "pip") + ", wins" * wins, "good" if wins else "muted"
            canvas.text(left + length + 0.2, y, label, size=0.375, anchor="start", colour=colour)

    alt = f"The pips left, by seat: {listing(ending.pips)}."
    return Picture(left + longest + 2.5, len(ending.pips) * step, alt, paint)


def set_parts(highest: int) -> list[Part]:
    """A row for each larger number, which makes a triangle."""
    tiles, across, down = full_set(highest), 2.1, 1.1
    scale = min(SCALE, _WIDEST_SET / ((highest + 1) * across))

    def paint(canvas: "Canvas") -> None:
        with canvas.group(scale=scale):
            for low, high in tiles:
                canvas.tile(low * across + 0.05, high * down + 0.05, high, low)

    text = f"The double-{highest} set has {len(tiles)} tiles."
    picture = Picture((highest + 1) * across * scale, (highest + 1) * down * scale, text, paint)
    return [Panels((Panel(picture, text),))]
