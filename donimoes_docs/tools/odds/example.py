"""Judge an `odds` block."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from donimoes_docs.diagnostics import Mend
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.messages import Message, listing
from donimoes_docs.tools.odds.chance import ROUGHLY, disagreement, percentage
from donimoes_docs.tools.odds.events import hits_of, read_range, worded_event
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
    wording = worded_event(event.text) if event else ""
    return block.finish(*_parts(pool, wording, hits))


def _check_chance(block: Block, pool: Pool, hits: Sequence[Draw]) -> None:
    if not (stated := block.get("chance")):
        return
    faults = []
    chance = Fraction(len(hits), len(pool.draws))
    if truth := disagreement(stated, chance):
        why = f"the event hits {len(hits)} of {pool.size}"
        hints = [f"the hits are {listing(hits)}"] if 1 < len(hits) <= _MOST_NAMED else []
        if stated.text[0] in "~≈":
            hints.append(
                f"a rough figure must be within {ROUGHLY} points"
                if 0 < len(hits) < len(pool.draws)
                else "an event that is impossible or certain has no rough figure"
            )
        message = f"`chance` is {truth}, not {' '.join(stated.text.split())}: {why}"
        faults.append(replace(block.wrong(stated, message, *hints), mends=(Mend(str(chance)),)))
    block.judge("chance", faults)


def _check_pool(block: Block, pool: Pool) -> None:
    size, totals = len(pool.draws), pool.totals
    noun = "throws" if pool.is_dice else "tiles"
    block.claim("size", Phrase.number, size, f"the pool holds {pool.size}")
    block.claim(
        "totals",
        Phrase.numbers,
        list(totals.values()),
        f"that many {noun} make each total from {min(totals)} to {max(totals)}",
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


def _fairness(pool: Pool) -> Message:
    totals = pool.totals
    if pool.die:
        low, high = pool.die
        return Message("each total from {low} to {high} is equally likely", low=low, high=high)
    most, least = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    ends = {"most": most, "many": pool.counted(totals[most]), "least": least, "few": totals[least]}
    if totals[least]:
        return Message("a total of {most} has {many}, but a total of {least} has {few}", **ends)
    return Message("a total of {most} has {many}, but a total of {least} has none", **ends)


def _parts(pool: Pool, event: str, hits: Sequence[Draw] | None) -> list[Part]:
    caption = Message("The pool: {size}", size=pool.size)
    remarks = []
    if hits is not None:
        caption = Message("Hits: {hits} of {size}", hits=len(hits), size=pool.size)
        chance = _chance(pool, hits)
        remarks = [Message("The chance of “{event}” is {chance}.", event=event, chance=chance)]
    remarks.append(
        Message("The pool is a fair die: {reason}.", reason=_fairness(pool))
        if pool.die
        else Message("The pool is not a fair die: {reason}.", reason=_fairness(pool))
    )
    chart = Message("How many tiles make each total")
    if pool.is_dice:
        chart = Message("How many throws make each total")
    panels = Panel(pool_picture(pool, hits), caption), Panel(chart_picture(pool, hits), chart)
    parts: list[Part] = [Panels(panels), *map(Remark, remarks)]
    if pool.is_petition:
        rows = tuple(
            (name, worded_event(test), _chance(pool, hits_of(Phrase(test, 1), pool)))
            for name, test in CHALLENGES.items()
        )
        parts.append(Tally((Message("Challenge"), Message("Passed by"), Message("Chance")), rows))
    return parts


def _chance(pool: Pool, hits: Sequence[Draw]) -> Message:
    chance = Fraction(len(hits), len(pool.draws))
    return Message("{fraction}, or {percentage}", fraction=chance, percentage=percentage(chance))
