import pytest

from donimoes_docs.diagnostics import TextError


@pytest.fixture
def faults():
    """A block's faults, whether they stop it being read or are wrong claims."""

    def run(judge_block, text):
        try:
            worked = judge_block(text)
        except TextError as error:
            return error.faults
        assert (worked.status == "wrong") == bool(worked.faults)
        return worked.faults

    return run


@pytest.fixture
def mangle():
    """Text with a few slips: pieces of `junk` put in, or characters left out."""

    def run(text, junk, chance):
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(junk) + text[at + chance.randrange(4) :]
        return text

    return run
