"""Loading and saving matches. The database is the truth, and memory only a cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone

from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.explain import Refusal
from sangar.core.match import AnyMatch
from sangar.core.saves import Save, pack, unpack
from sangar.players.match import Match
from sangar.web.accounts.models import Account
from sangar.web.row_cache import RowCache
from sangar.web.table.kinds import kind_named, kind_of
from sangar.web.table.models import StoredEntry, StoredGame
from sangar.web.table.presenting.shell import public_revision

MatchT = TypeVar("MatchT", bound=AnyMatch)
Stamp = tuple[int, datetime]
"""The version alone would not do: a game that is deleted and restored counts from 0 again."""
_remembered = RowCache[AnyMatch](128)
written = Signal()
"""Sent with `id` and `match`, inside the transaction that stores a change."""


class Stale(Exception):
    """The game has changed since the command was made."""


class Overtaken(Stale):
    """Another process stored a change while this one was being computed."""


def open_save(save: Save) -> AnyMatch:
    return kind_named(save.head.setting.get("game")).open(save)


def save_of(match: AnyMatch) -> Save:
    return Save(match.record.head, match.record.entries, codec.dump(match.seating))


def create(match: AnyMatch, owner: Account | None = None) -> UUID:
    """With no owner, it is for the owner of this Sangar, or for whoever commands the mission that it is."""
    with transaction.atomic():
        row = StoredGame.objects.create(updated=timezone.now(), owner=owner)
        _write(row.id, (row.version, row.updated), match)
    return row.id


def export(id: UUID) -> tuple[str, Save]:
    """A game's title and save, read without opening it: a game whose board is missing can still be taken away."""
    row, save = _read(id)
    return row.summary.get("title", "game"), save


def put_back(id: UUID, save: Save, summary: Data) -> None:
    """The reverse of `export`, which likewise needs no board."""
    head = pack({"head": codec.dump(save.head), "seating": save.seating})
    with transaction.atomic():
        StoredGame.objects.create(id=id, head=head, summary=summary, updated=timezone.now())
        StoredEntry.objects.bulk_create(
            StoredEntry(game_id=id, number=number, content=pack(codec.dump(entry)))
            for number, entry in enumerate(save.entries)
        )


def delete(id: UUID) -> None:
    StoredGame.objects.filter(id=id).delete()
    _remembered.forget(id)


def narrowed(match: AnyMatch, kind: type[MatchT]) -> MatchT:
    if not isinstance(match, kind):
        raise Http404("That is another kind of game.")
    return match


@contextmanager
def reading(id: UUID) -> Iterator[Match]:
    """A game of ASL."""
    with reading_any(id) as match:
        yield narrowed(match, Match)


@contextmanager
def reading_any(id: UUID) -> Iterator[AnyMatch]:
    with _opened(id) as (_, match):
        yield match


@contextmanager
def changing(id: UUID) -> Iterator[AnyMatch]:
    """The change is computed outside the transaction, and stored by compare-and-swap."""
    with _opened(id) as (stamp, match):
        yield match
        with transaction.atomic():
            stamp = _write(id, stamp, match)
            written.send(StoredGame, id=id, match=match)
        _remembered.remember(id, stamp, match)


@contextmanager
def _opened(id: UUID) -> Iterator[tuple[Stamp, AnyMatch]]:
    with _remembered.locked(id):
        if (match := _remembered.recall(id, stamp := _stamp(id))) is None:
            row, save = _read(id)
            stamp, match = (row.version, row.updated), open_save(save)
            match.record.stored = len(match.record.entries) if not match.record.notices else 0
            _remembered.remember(id, stamp, match)
        revisions = dict(match.record.head.revisions)
        try:
            yield stamp, match
        except BaseException as error:
            refused = isinstance(error, Refusal | Stale | Http404) and not isinstance(error, Overtaken)
            if not refused or match.record.head.revisions != revisions:
                _remembered.forget(id)
            raise


def _stamp(id: UUID) -> Stamp:
    stamp: Stamp | None = StoredGame.objects.filter(id=id).values_list("version", "updated").first()
    if stamp is None:
        raise Http404("There is no such game.")
    return stamp


def _read(id: UUID) -> tuple[StoredGame, Save]:
    """Again, if another process wrote between the reading of the head and of the entries."""
    while True:
        if (row := StoredGame.objects.filter(id=id).first()) is None:
            raise Http404("There is no such game.")
        contents = list(StoredEntry.objects.filter(game=id).order_by("number").values_list("content", flat=True))
        if _stamp(id) == (row.version, row.updated):
            name = "the stored game"
            entries = [unpack(bytes(content), name) for content in contents]
            return row, codec.load(Save, unpack(bytes(row.head), name) | {"entries": entries})


def _write(id: UUID, stamp: Stamp, match: AnyMatch) -> Stamp:
    record, (version, updated), now = match.record, stamp, timezone.now()
    head = pack({"head": codec.dump(record.head), "seating": codec.dump(match.seating)})
    summary = kind_of(match).summary(match) | ({"revision": public_revision(match)} if match.online else {})
    row = StoredGame.objects.filter(id=id, version=version, updated=updated)
    if not row.update(version=F("version") + 1, head=head, summary=summary, updated=now):
        raise Overtaken
    StoredEntry.objects.filter(game_id=id, number__gte=record.stored).delete()
    fresh = enumerate(record.entries[record.stored :], record.stored)
    StoredEntry.objects.bulk_create(
        StoredEntry(game_id=id, number=number, content=pack(codec.dump(entry))) for number, entry in fresh
    )
    record.stored = len(record.entries)
    return version + 1, now
