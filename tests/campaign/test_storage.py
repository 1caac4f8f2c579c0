import io
import json
import zipfile
from pathlib import Path

import pytest

from sangar.campaign import storage
from sangar.campaign.corrections import Correct, consequences
from sangar.campaign.journal import perform
from sangar.campaign.operations.reporting import TakeDefaults
from sangar.campaign.storage import Backup, read_backup, write_backup
from sangar.core.errors import InputError
from tests.campaigns import battalion, fight


@pytest.fixture(scope="module")
def backup():
    campaign = battalion()
    fight(campaign, narrative="Señor “Tiger” =1+1")
    return Backup({"one": campaign}, {"photo.png": b"\x89PNG"})


def edited(backup, change, member="campaigns/one.json"):
    source, buffer = zipfile.ZipFile(io.BytesIO(write_backup(backup))), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in source.namelist():
            content = source.read(name)
            if name == member:
                change(data := json.loads(content))
                content = json.dumps(data)
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_backup_holds_everything(backup):
    assert read_backup(write_backup(backup), "b.zip") == backup


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(version=2), "please upgrade"),
        (lambda data: data.pop("seed"), "damaged .*seed"),
        (lambda data: data["formations"]["battalion"].update(parent="a"), "chain of command"),
        (lambda data: data["formations"]["b"]["pieces"].append(data["formations"]["b"]["pieces"][0]), "two places"),
        (lambda data: data["formations"]["b"]["pieces"][0].update(counter="12-6"), "no unit"),
        (lambda data: data["formations"]["b"]["pieces"][5].update(lent_to="c"), "loan"),
        (lambda data: data["journal"][0]["operation"].update(type="mutiny"), "unknown operation"),
    ],
)
def test_a_damaged_campaign_is_refused_with_its_cause(backup, change, cause):
    with pytest.raises(InputError, match=f"b.zip: .*{cause}"):
        read_backup(edited(backup, change), "b.zip")


def test_what_is_no_backup_is_refused(backup):
    for content in (b"", b"words", write_backup(backup)[:-200]):
        with pytest.raises(InputError, match="not a backup"):
            read_backup(content, "b.zip")
    with pytest.raises(InputError, match="list of contents"):
        read_backup(edited(backup, lambda data: data.update(files=["../photo.png"]), "sangar-backup.json"), "b.zip")


def test_a_backup_that_expands_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 10_000)
    with pytest.raises(InputError, match="expands past"):
        read_backup(write_backup(Backup({}, {"zeros": bytes(20_000)})), "b.zip")


def test_a_backup_of_format_1_opens_and_plays_on():
    file = Path(__file__).parents[1] / "format-1" / "campaign-in-refit.zip"
    campaign = read_backup(file.read_bytes(), file.name).campaigns["kept"]
    order = next(each.order for each in campaign.companies if each.order and each.order.refit)
    perform(campaign, TakeDefaults(order.id))
    assert not order.open
    assert consequences(campaign, Correct(order.id, order.reports["primary"])) == ({}, [])


def rezipped(content, *folders):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for folder in folders:
            for name in old.namelist():
                new.writestr(f"{folder}/{name}", old.read(name))
                new.writestr(f"__MACOSX/{folder}/._{name}", b"")
    return buffer.getvalue()


def test_a_backup_that_was_unpacked_and_zipped_again_opens(backup):
    content = write_backup(backup)
    assert read_backup(rezipped(content, "March"), "March.zip") == read_backup(content, "backup.zip")
    with pytest.raises(InputError, match="holds 2 backups"):
        read_backup(rezipped(content, "March", "April"), "both.zip")
