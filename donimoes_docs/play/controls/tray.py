"""Where loose tiles lie: under the board or beside it, whichever leaves the board larger."""

from functools import lru_cache
from math import ceil

from donimoes_docs.diagram.drawing.paths import Box, Point

_GAP = 0.45


@lru_cache(1)
def tray_for(board: Box, count: int, slot: Point, shape: float) -> tuple[Box, list[Point]]:
    """The box round it all, and the middle of each slot. `shape` is the room's width to height."""

    def laid_out(columns: int, is_beside: bool) -> Box:
        width, height = columns * slot[0], ceil(count / columns) * slot[1]
        if is_beside:
            left = board.left + board.width + _GAP
            return Box(left, board.top + (board.height - height) / 2, width, height)
        top = board.top + board.height + _GAP
        return Box(board.left + (board.width - width) / 2, top, width, height)

    def room_needed(tray: Box) -> tuple[float, float]:
        whole = board.with_(tray)
        return round(max(whole.width / shape, whole.height), 2), whole.width * whole.height

    trays = [laid_out(n, is_beside) for n in range(1, count + 1) for is_beside in (False, True)]
    if not trays:
        return board, []
    tray = min(trays, key=room_needed)
    columns = round(tray.width / slot[0])
    return board.with_(tray), [
        (tray.left + (n % columns + 0.5) * slot[0], tray.top + (n // columns + 0.5) * slot[1])
        for n in range(count)
    ]
