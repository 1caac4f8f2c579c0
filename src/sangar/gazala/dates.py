"""Days of 1942, counted from the first of May, so that 32 is 1 June."""

import re
from datetime import date, timedelta

from sangar.core.errors import InputError

_EVE = date(1942, 4, 30)
_MONTHS = {"May": 5, "June": 6, "July": 7}
LAST_DAY = 92
MALTA_CONVOY = range(43, 48)
"""12 to 16 June."""


def day_of(text: str) -> int:
    """
    >>> day_of("26 May"), day_of("jun 1st"), day_of("1942-06-21")
    (26, 32, 52)
    """
    plain = text.strip().lower()
    months = [number for name, number in _MONTHS.items() if name[:3].lower() in plain]
    days = re.findall(r"\d+", plain.replace("1942", ""))
    try:
        when = date(1942, months[0], int(days[0])) if len(months) == len(days) == 1 else date.fromisoformat(plain)
    except (ValueError, OverflowError):
        when = _EVE
    if not 1 <= (when - _EVE).days <= LAST_DAY:
        raise InputError(f"{text[:80]!r} is no day of May, June or July 1942; write it as in 26 May")
    return (when - _EVE).days


def date_of(day: int) -> str:
    """
    >>> date_of(32)
    '1 June'
    """
    when = _EVE + timedelta(day)
    return f"{when.day} {('May', 'June', 'July', 'August')[when.month - 5]}"
