"""What the tests of every kind of example block need."""

from donimoes_docs.diagnostics import TextError


def block_faults(judge_block, text):
    """A block's faults, whether they stop it being read or are wrong claims."""
    try:
        worked = judge_block(text)
    except TextError as error:
        return error.faults
    assert (worked.status == "wrong") == bool(worked.faults)
    return worked.faults


def mangle(text, junk, chance):
    """Text with a few slips: pieces of `junk` put in, or characters left out."""
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(junk) + text[at + chance.randrange(4) :]
    return text
