"""Campaigns to and from one file, with their pictures, games, notices and the ways into them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils import timezone
from pydantic import AwareDatetime, Field

from sangar.campaign import storage
from sangar.campaign.fields import Id
from sangar.campaign.model import Campaign
from sangar.campaign.reports import Part
from sangar.core import codec, saves
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.web.accounts.models import Account
from sangar.web.headquarters import store
from sangar.web.headquarters.models import (
    CompanyLink,
    Membership,
    MissionGame,
    StoredCampaign,
    StoredNotice,
    StoredPicture,
)
from sangar.web.table import store as table
from sangar.web.table.models import StoredGame

_ROWS = "headquarters.json"
_Token = Annotated[str, Field(pattern=r"^[\w-]{16,64}$")]


@dataclass(frozen=True)
class _Account:
    id: UUID
    username: Annotated[str, Field(min_length=1, max_length=150)]
    password: Annotated[str, Field(max_length=128)]
    """Its hash."""
    is_superuser: bool = False
    is_active: bool = True
    email: Annotated[str, Field(max_length=254)] = ""


@dataclass(frozen=True)
class _Member:
    person: Id
    invited: AwareDatetime
    account_id: UUID | None = None
    invitation: _Token | None = None
    invited_by: Id = ""


@dataclass(frozen=True)
class _Link:
    company: Id
    token: _Token


@dataclass(frozen=True)
class _Notice:
    at: AwareDatetime
    actor: Id
    to: str
    subject: str
    text: str
    mailed: bool = False


@dataclass(frozen=True)
class _Game:
    order: Id
    part: Part
    game_id: UUID
    summary: Data = field(default_factory=dict)


@dataclass(frozen=True)
class _Belongings:
    members: tuple[_Member, ...] = ()
    links: tuple[_Link, ...] = ()
    notices: tuple[_Notice, ...] = ()
    games: tuple[_Game, ...] = ()


@dataclass(frozen=True)
class _Rows:
    """What a backup holds beside its campaigns. It has the backup's format version, so a new field needs a default."""

    accounts: tuple[_Account, ...] = ()
    campaigns: dict[str, _Belongings] = field(default_factory=dict)


def back_up(only: UUID | None = None, accounts: bool = True) -> bytes:
    """Every campaign, solo ones too, or only one. Accounts come with their passwords' hashes."""
    stored = StoredCampaign.objects.filter(id=only) if only else StoredCampaign.objects.all()
    campaigns, belongings, files = {}, {}, {}
    with transaction.atomic():
        for id in stored.order_by("created").values_list("id", flat=True):
            campaigns[str(id)], belongings[str(id)] = store.read(id), _belongings(id)
            for picture in StoredPicture.objects.filter(campaign=id):
                files[f"{id}.{picture.name}"] = bytes(picture.content)
            for game in belongings[str(id)].games:
                files[f"{game.game_id}.sangar"] = saves.write_save(table.export(game.game_id)[1])
        known = Account.objects.filter(membership__campaign=only) if only else Account.objects.all()
        listed = known.values("id", "username", "password", "is_superuser", "is_active", "email") if accounts else ()
        rows = _Rows(tuple(_Account(**each) for each in listed), belongings)
    files[_ROWS] = json.dumps(codec.dump(rows)).encode()
    content = storage.write_backup(storage.Backup(campaigns, files))
    if only is None and len(campaigns) > 1:
        try:
            storage.check_backup_size(content, "the backup")
        except InputError as error:
            raise InputError(f"{error}. Back up one campaign at a time") from None
    return content


def _belongings(id: UUID) -> _Belongings:
    members = Membership.objects.filter(campaign=id).values(
        "person", "invited", "account_id", "invitation", "invited_by"
    )
    notices = StoredNotice.objects.filter(campaign=id).order_by("id")
    games = MissionGame.objects.filter(campaign=id).values_list("order", "part", "game_id", "game__summary")
    return _Belongings(
        tuple(_Member(**each) for each in members),
        tuple(_Link(**each) for each in CompanyLink.objects.filter(campaign=id).values("company", "token")),
        tuple(_Notice(**each) for each in notices.values("at", "actor", "to", "subject", "text", "mailed")),
        tuple(_Game(order, Part(part), game, summary) for order, part, game, summary in games),
    )


class Restored(NamedTuple):
    id: UUID
    title: str
    outcome: str


class Restoration(NamedTuple):
    campaigns: list[Restored]
    renamed: list[str]
    """A sentence for each account whose name was taken."""

    @property
    def sentences(self) -> list[str]:
        said = [f"{each.title}: {each.outcome}." for each in self.campaigns]
        return [*(said or ["The backup holds no campaign."]), *self.renamed]


def restore(content: bytes, file: str) -> Restoration:
    """All of it or nothing. It only adds: a campaign that has changed since comes back beside its later self."""
    backup = storage.read_backup(content, file)
    try:
        rows = codec.load(_Rows, json.loads(backup.files.get(_ROWS, b"{}")))
        with transaction.atomic():
            renamed = list(_restore_accounts(rows.accounts))
            restored = [
                _restore_campaign(key, campaign, rows.campaigns.get(key, _Belongings()), backup.files)
                for key, campaign in backup.campaigns.items()
            ]
    except InputError as error:
        raise InputError(f"the backup is damaged ({error.cause})", file) from None
    except (ValueError, RecursionError, KeyError, IntegrityError):
        raise InputError("the backup's list of accounts, links and games is damaged", file) from None
    return Restoration(restored, renamed)


def _restore_accounts(accounts: Sequence[_Account]) -> Iterator[str]:
    """Another installation's owner does not become an owner of one that is in use."""
    unused = not (Account.objects.exists() or StoredCampaign.objects.exists())
    for each in accounts:
        if Account.objects.filter(id=each.id).exists():
            continue
        name = each.username
        if Account.objects.filter(username__iexact=name).exists():
            name = f"{name[:140]}-{each.id.hex[:4]}"
            yield f"The account name {each.username} was taken, so the restored account is {name}."
        Account.objects.create(**vars(replace(each, username=name, is_superuser=each.is_superuser and unused)))


def _restore_campaign(key: str, campaign: Campaign, belongings: _Belongings, files: Mapping[str, bytes]) -> Restored:
    """It becomes the newest, which is the one that the command line takes."""
    alike = StoredCampaign.objects.filter(summary__title=campaign.title).values_list("id", flat=True)
    same = next((id for id in alike if store.read(id) == campaign), None)
    if same:
        StoredCampaign.objects.filter(id=same).update(created=timezone.now())
        _restore_games(same, belongings.games, files)
        return Restored(same, campaign.title, "it is here already, unchanged")
    beside = StoredCampaign.objects.filter(id=(id := _id(key))).exists()
    id = store.create(campaign, uuid4() if beside else id)
    _restore_keys(id, replace(belongings, links=()) if beside else belongings, invitations=not beside)
    _restore_games(id, belongings.games, files)
    StoredNotice.objects.bulk_create(StoredNotice(campaign_id=id, **vars(each)) for each in belongings.notices)
    pictures = (
        (name.removeprefix(f"{key}."), content) for name, content in files.items() if name.startswith(f"{key}.")
    )
    StoredPicture.objects.bulk_create(StoredPicture(campaign_id=id, name=name, content=each) for name, each in pictures)
    return Restored(id, campaign.title, "restored beside the one that is here, which is kept" if beside else "restored")


def _id(key: str) -> UUID:
    try:
        return UUID(key)
    except ValueError:
        return uuid4()


def _restore_keys(id: UUID, belongings: _Belongings, invitations: bool) -> None:
    accounts = set(Account.objects.values_list("id", flat=True))
    for each in belongings.members:
        kept = replace(each, invitation=each.invitation if invitations else None)
        Membership.objects.create(
            campaign_id=id, **vars(kept if kept.account_id in accounts else replace(kept, account_id=None))
        )
    CompanyLink.objects.bulk_create(CompanyLink(campaign_id=id, **vars(each)) for each in belongings.links)


def _restore_games(id: UUID, games: Sequence[_Game], files: Mapping[str, bytes]) -> None:
    """A mission that has a game here keeps it."""
    campaign = store.read(id)
    for each in games:
        mission = {"campaign_id": id, "order": campaign.order(each.order).id, "part": each.part}
        if not MissionGame.objects.filter(**mission).exists():
            name = f"{each.game_id}.sangar"
            game = uuid4() if StoredGame.objects.filter(id=each.game_id).exists() else each.game_id
            table.put_back(game, saves.read_save(files[name], name), each.summary)
            MissionGame.objects.create(game_id=game, **mission)
