"""The date that an e-book and a PDF/X file must state. The clock would change their bytes."""

import os
from datetime import UTC, date, datetime

from donimoes_docs.book.settings.print_settings import Unfit
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, quoted

_VARIABLE = "SOURCE_DATE_EPOCH"
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
_FIRST_YEAR = 1000


def read_date(value: object) -> datetime:
    """The `date` key, in quotes or not. With no zone, a time is in UTC. Raises Unfit."""
    try:
        if isinstance(value, str | date):
            typed = datetime.fromisoformat(str(value).strip())
            found = typed.replace(tzinfo=typed.tzinfo or UTC).astimezone(UTC)
            if found.year >= _FIRST_YEAR:
                return found
    except (ValueError, OverflowError):
        pass
    raise Unfit("`date` takes the year, the month and the day, like `date = 2027-03-25`")


def revision_date(stated: datetime | None) -> datetime:
    """The book's own `date`, or else the one that a build system gives. Raises FileError."""
    seconds = os.environ.get(_VARIABLE, "").strip()
    if stated or not seconds:
        return stated or _UNDATED
    try:
        return read_date(datetime.fromtimestamp(int(seconds), UTC))
    except (ValueError, OverflowError, OSError, Unfit):
        message = f"it takes the seconds since 1970, not {quoted(seconds)}"
        hint = "unset it, or give a `date` in `book.toml`"
        raise FileError(Diagnostic("bad-setting", message, Span(_VARIABLE), (hint,))) from None
