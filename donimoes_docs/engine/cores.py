"""How much work can run at once."""

import os


def cores() -> int:
    """How many cores this process may use. Windows can wait on 61 processes at most."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(61, len(allowed(0)) if allowed else os.cpu_count() or 1)
