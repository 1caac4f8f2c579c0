"""Loading and saving campaigns. The database is the truth, and memory only a cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.http import Http404
from django.utils import timezone

from sangar.campaign import journal
from sangar.campaign.chain import OWNER
from sangar.campaign.model import Campaign, Entry
from sangar.campaign.operations.base import Operation
from sangar.campaign.storage import read_campaign, write_campaign
from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.web.headquarters.models import StoredCampaign
from sangar.web.row_cache import RowCache

_remembered = RowCache[Campaign](16)


class Stale(Refusal):
    """Another process changed the campaign meanwhile."""


def create(campaign: Campaign, id: UUID | None = None) -> UUID:
    content = write_campaign(campaign)
    rows = StoredCampaign.objects
    return rows.create(id=id or uuid4(), content=content, solo=campaign.solo, summary=_summary(campaign)).id


def read(id: UUID) -> Campaign:
    """It is shared between requests, so never change it."""
    stamp = StoredCampaign.objects.filter(id=id).values_list("stamp", flat=True).first()
    if (campaign := _remembered.recall(id, stamp)) is None:
        stamp, campaign = _load(id)
        _remembered.remember(id, stamp, campaign)
    return campaign


@contextmanager
def changing(id: UUID) -> Iterator[Campaign]:
    """A copy to perform operations on. It is stored by compare-and-swap, and not at all if the block raises."""
    with _remembered.locked(id):
        stamp, campaign = _load(id)
        yield campaign
        changes = {"content": write_campaign(campaign), "summary": _summary(campaign), "updated": timezone.now()}
        if not StoredCampaign.objects.filter(id=id, stamp=stamp).update(stamp=(fresh := uuid4()), **changes):
            raise Stale("Somebody else changed the campaign at the same moment. Nothing was done: try again")
        _remembered.remember(id, fresh, campaign)


def perform(id: UUID, operation: Operation, actor: str = OWNER) -> Entry:
    """Raises `Refusal`, and then nothing has changed."""
    with changing(id) as campaign:
        return journal.perform(campaign, operation, actor)


def delete(id: UUID) -> None:
    """Its games stay at the table."""
    StoredCampaign.objects.filter(id=id).delete()


def _load(id: UUID) -> tuple[UUID, Campaign]:
    row = StoredCampaign.objects.filter(id=id).first()
    if row is None:
        raise Http404("There is no such campaign.")
    return row.stamp, read_campaign(bytes(row.content))


def _summary(campaign: Campaign) -> Data:
    return {
        "title": campaign.title,
        "month": list(campaign.month),
        "companies": len(campaign.companies),
        "missions": len(campaign.mission_orders),
    }
