"""What a preview recalls between two readings of a book."""

import pytest

from donimoes_docs.memory import Memory, recall


@pytest.mark.parametrize(("argument", "times"), [((1, 2), 1), ([1, 2], 2), ((1, [2]), 2)])
def test_only_what_can_be_hashed_is_recalled(argument, times):
    memory, calls = Memory(), []

    def work(value):
        calls.append(value)
        return len(value)

    for _ in range(2):
        with memory.in_use():
            assert recall(work, argument) == 2
    assert len(calls) == times
