"""A change to a group campaign, with all that follows from it: notices, e-mail and revoked links."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from django.core.mail import EmailMessage, get_connection

from sangar.campaign.model import Campaign, Entry
from sangar.campaign.notices import Notice, notices_for
from sangar.web.headquarters import keys, store
from sangar.web.headquarters.models import StoredNotice
from sangar.web.mail import mail_is_set_up

MAIL_FAILED = "The e-mail could not be sent. The notices are there to be copied."


@dataclass
class Change:
    campaign: Campaign
    """To perform operations on. The rest is filled in once it is stored."""
    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@contextmanager
def changing(id: UUID, actor: str) -> Iterator[Change]:
    with store.changing(id) as campaign:
        known, holders = campaign.revision, keys.holders(campaign)
        yield (change := Change(campaign))
    change.entries = campaign.journal[known:]
    if keys.revoke_links_known_to(id, campaign, holders - keys.holders(campaign)):
        change.warnings.append("The private links that the last holder of the post knew no longer work.")
    if not send(id, actor, [notice for entry in change.entries for notice in notices_for(campaign, entry)]):
        change.warnings.append(MAIL_FAILED)


def send(id: UUID, actor: str, notices: Sequence[Notice]) -> bool:
    """Keeps them to be copied, and mails them if it can. False if the mail failed."""
    mailed, went = mail(notices)
    StoredNotice.objects.bulk_create(
        StoredNotice(
            campaign_id=id, actor=actor, to=_listed(each), subject=each.subject, text=each.text, mailed=each in mailed
        )
        for each in notices
    )
    return went


def _listed(notice: Notice) -> str:
    return "".join(f" {person.id} " for person in notice.to)


def mail(notices: Sequence[Notice]) -> tuple[list[Notice], bool]:
    """Those that went, and whether all went that could."""
    letters = [(each, to) for each in notices if (to := [person.email for person in each.to if person.email])]
    mailed: list[Notice] = []
    try:
        if letters and mail_is_set_up():
            with get_connection() as connection:
                for notice, to in letters:
                    EmailMessage(notice.subject, notice.text, to=to, connection=connection).send()
                    mailed.append(notice)
    except (OSError, ValueError) as error:
        logging.getLogger(__name__).warning("E-mail failed: %s", error)
        return mailed, False
    return mailed, True
