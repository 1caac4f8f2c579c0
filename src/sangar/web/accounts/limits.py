"""How much of something a visitor may have in a stretch of time. It is counted in the database, so across workers."""

import hashlib
import ipaddress
import math
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from sangar.web.accounts.models import Tally
from sangar.web.accounts.visitors import account_of


class TooOften(Exception):
    """`Rationing` answers it with a 429, from any view."""

    def __init__(self, complaint: str, seconds: int) -> None:
        wait = "a minute" if seconds <= 60 else f"{math.ceil(seconds / 60)} minutes"
        super().__init__(f"{complaint}. Try again in {wait}.")
        self.seconds = seconds


@dataclass(frozen=True)
class Limit:
    """The time runs from the first use. Count outside any transaction that a refusal would roll back."""

    name: str
    most: int
    seconds: int
    complaint: str

    def spend(self, who: str) -> None:
        """Count one, or raise `TooOften`. The test and the count are one statement, so a rush gets no more."""
        if not self._add(who, 1, spent__lt=self.most):
            self.check(who)

    def check(self, who: str) -> None:
        if tally := self._tally(who).filter(spent__gte=self.most).first():
            raise TooOften(self.complaint, max(1, math.ceil((tally.ends - timezone.now()).total_seconds())))

    def charge(self, who: str, amount: float) -> None:
        """Count what has been used already."""
        self._add(who, amount)

    def refund(self, who: str) -> None:
        self._tally(who).filter(spent__gte=1).update(spent=F("spent") - 1)

    def _add(self, who: str, amount: float, **condition: int) -> bool:
        if not self._tally(who).exists():
            Tally.objects.filter(ends__lte=timezone.now()).delete()
            fresh = Tally(self._key(who), ends=timezone.now() + timedelta(seconds=self.seconds))
            Tally.objects.bulk_create([fresh], ignore_conflicts=True)
        return bool(self._tally(who).filter(**condition).update(spent=F("spent") + amount))

    def _tally(self, who: str) -> QuerySet[Tally]:
        return Tally.objects.filter(key=self._key(who), ends__gt=timezone.now())

    def _key(self, who: str) -> str:
        return hashlib.sha256(ascii((self.name, who)).encode()).hexdigest()


def visitor(request: HttpRequest) -> str:
    """His account, or else where he comes from."""
    account = account_of(request)
    return str(account.id) if account else origin(request)


def origin(request: HttpRequest) -> str:
    """One household has a whole IPv6 network of 64 bits."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
