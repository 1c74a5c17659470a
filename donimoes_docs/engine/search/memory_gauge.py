"""How much memory a search holds."""

import gc
import sys
from types import FunctionType, ModuleType

# A dict's share of each entry, just after it has grown.
_BYTES_AN_ENTRY = 90
_FIRST_WEIGHING, _WEIGH_EVERY = 50, 20_000


class MemoryGauge:
    """Estimates a search's memory from samples, since a plug-in's states may be of any size."""

    def __init__(self, start: object, memory: int) -> None:
        self.start = start
        self.memory = memory
        self.due = _FIRST_WEIGHING

    def is_full(self, key: object, keys: int, state: object, states: int) -> bool:
        self.due = keys + min(keys // 4, _WEIGH_EVERY)
        weighed: set[int] = set()
        weigh(self.start, weighed)  # what is shared with the start costs nothing more
        size = keys * (weigh(key, weighed) + _BYTES_AN_ENTRY) + states * weigh(state, weighed)
        return size * self.due / keys > self.memory  # as it will be by the next weighing


def weigh(root: object, weighed: set[int]) -> int:
    """The bytes of all that `root` holds and is not yet in `weighed`."""
    size, waiting = 0, [root]
    for each in waiting:
        if id(each) not in weighed and not isinstance(each, type | ModuleType | FunctionType):
            weighed.add(id(each))
            size += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return size
