"""Chances as exact fractions: how we print one, and whether an author's figure is right."""

import re
from fractions import Fraction

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.messages import Message

# How far, in percentage points, a figure like `~70%` may be from the truth.
ROUGHLY = 2

_FRACTION = re.compile(r"([0-9]{1,12})(?:(?:/|⁄|in)([0-9]{1,12}))?")
_PERCENTAGE = re.compile(r"([~≈]?)([0-9]{1,3})(?:[.,]([0-9]{1,20}))?%")


def percentage(chance: Fraction, places: int = 2) -> str:
    """Rounded half up in whole numbers. Floats would print 1/8 as 12% and we want 13%."""
    whole, decimals = divmod(int(chance * 100 * 10**places + Fraction(1, 2)), 10**places)
    if not places:
        return f"{whole}%"
    return Message("{whole}.{decimals}%", whole=whole, decimals=f"{decimals:0{places}}")


def disagreement(stated: Phrase, chance: Fraction) -> str | None:
    """None if `stated` is right. Otherwise the true chance, put the way that `stated` is."""
    text = re.sub(r"\s*(/|⁄|in|%|~|≈)\s*", r"\1", " ".join(stated.text.lower().split()))
    if fraction := _FRACTION.fullmatch(text):
        above, below = int(fraction[1]), int(fraction[2] or 1)
        if below == 0:
            raise stated.error(f"{quoted(stated.text)} divides by zero")
        return None if Fraction(above, below) == chance else f"{chance} ({percentage(chance)})"
    if figure := _PERCENTAGE.fullmatch(text):
        is_rough, whole, decimals = figure.groups("")
        claimed = Fraction(int(whole + decimals), 10 ** len(decimals))
        if is_rough:
            # Nothing is near never, or near always.
            leeway = ROUGHLY if 0 < chance < 1 else 0
            is_near = claimed <= 100 and abs(claimed - 100 * chance) <= leeway
            return None if is_near else f"{percentage(chance)} ({chance})"
        truth = percentage(chance, len(decimals))
        return None if claimed == Fraction(truth[:-1]) else f"{truth} ({chance})"
    raise stated.error(f"{quoted(stated.text)} is not a chance", "write `2/7`, `28.6%` or `~30%`")
