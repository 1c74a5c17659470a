"""Judge an `odds` block."""

from collections.abc import Sequence
from fractions import Fraction

from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.messages import listing
from donimoes_docs.tools.odds.chance import ROUGHLY, disagreement, percentage
from donimoes_docs.tools.odds.events import hits_of, read_range
from donimoes_docs.tools.odds.pictures import chart_picture, pool_picture
from donimoes_docs.tools.odds.pools import CHALLENGES, DEFAULT_POOL, Draw, Pool, read_pool

_MOST_NAMED = 16


def judge_block(text: str) -> Worked:
    block = Block(text, ("pool", "event"), ("chance", "size", "totals", "die"))
    pool = read_pool(block.get("pool") or Phrase(DEFAULT_POOL, 1))
    event = block.input_for("chance", "event")
    hits = hits_of(event, pool) if event else None
    if hits is not None:
        _check_chance(block, pool, hits)
    _check_pool(block, pool)
    wording = " ".join(event.text.lower().split()) if event else ""
    return block.finish(*_parts(pool, wording, hits))


def _check_chance(block: Block, pool: Pool, hits: Sequence[Draw]) -> None:
    if not (stated := block.get("chance")):
        return
    faults = []
    if truth := disagreement(stated, Fraction(len(hits), len(pool.draws))):
        why = f"the event hits {len(hits)} of {counted(len(pool.draws), pool.noun)}"
        hints = [f"the hits are {listing(hits)}"] if 1 < len(hits) <= _MOST_NAMED else []
        if stated.text[0] in "~≈":
            hints.append(f"a rough figure must be within {ROUGHLY} points")
        message = f"`chance` is {truth}, not {' '.join(stated.text.split())}: {why}"
        faults.append(block.wrong(stated, message, *hints))
    block.judge("chance", faults)


def _check_pool(block: Block, pool: Pool) -> None:
    size, totals = len(pool.draws), pool.totals
    block.claim("size", Phrase.number, size, f"the pool holds {counted(size, pool.noun)}")
    block.claim(
        "totals",
        Phrase.numbers,
        list(totals.values()),
        f"that many {pool.noun}s make each total from {min(totals)} to {max(totals)}",
        " ".join(map(str, totals.values())),
    )
    shown = "{}-{}".format(*pool.die) if pool.die else "no"
    block.claim("die", _read_die, pool.die, _fairness(pool), shown)


def _read_die(stated: Phrase) -> tuple[int, int] | None:
    if stated.text.lower() == "no":
        return None
    if not stated.text[0].isdigit():
        raise stated.error("`die` is a range like `1-6`, or `no`")
    return read_range(stated)


def _fairness(pool: Pool) -> str:
    totals = pool.totals
    if pool.die:
        return "each total from {} to {} is equally likely".format(*pool.die)
    most, least = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    common = counted(totals[most], pool.noun)
    return f"a total of {most} has {common}, but a total of {least} has {totals[least] or 'none'}"


def _parts(pool: Pool, event: str, hits: Sequence[Draw] | None) -> list[Part]:
    size = counted(len(pool.draws), pool.noun)
    caption = f"The pool: {size}" if hits is None else f"Hits: {len(hits)} of {size}"
    panels = (
        Panel(pool_picture(pool, hits), caption),
        Panel(chart_picture(pool, hits), f"How many {pool.noun}s make each total"),
    )
    parts: list[Part] = [Panels(panels)]
    if hits is not None:
        chance = Fraction(len(hits), len(pool.draws))
        parts.append(Remark(f"The chance of “{event}” is {chance}, or {percentage(chance)}."))
    verdict = "The pool is a fair die" if pool.die else "The pool is not a fair die"
    parts.append(Remark(f"{verdict}: {_fairness(pool)}."))
    if pool.is_petition:
        rows = (_challenge(pool, name, test) for name, test in CHALLENGES.items())
        parts.append(Tally(("Challenge", "Passed by", "Chance"), tuple(rows)))
    return parts


def _challenge(pool: Pool, name: str, event: str) -> tuple[str, str, str]:
    chance = Fraction(len(hits_of(Phrase(event, 1), pool)), len(pool.draws))
    return name, event, f"{chance}, or {percentage(chance)}"
