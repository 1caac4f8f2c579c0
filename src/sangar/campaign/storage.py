"""A campaign as bytes, for a database; and any number of them as one backup file."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from sangar.campaign.model import Campaign
from sangar.campaign.soundness import faults
from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.textfiles import check_size
from sangar.core.zipfiles import expand, open_zip

FORMAT = "sangar-campaign"
VERSION = 1
MAX_BYTES = 256 * 1024 * 1024
"""Of a backup, and of all that is in it."""
MAX_CAMPAIGN_BYTES = 64 * 1024 * 1024
MAX_VALUES = 4_000_000
MAX_FILES = 20_000
_MANIFEST = "sangar-backup.json"
_SAFE_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,199}", re.ASCII)


def _stamped(data: Data) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION, **data}, separators=(",", ":")).encode()


def _unstamped(content: bytes, file: str) -> Data:
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise InputError(f"holds more than {MAX_VALUES:,} values", file)
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise InputError("not a campaign of Sangar, or a damaged one", file)
    if not isinstance(version := data.pop("version", None), int) or version < 1:
        raise InputError("the campaign is damaged (it has no format version)", file)
    if version > VERSION:
        raise InputError(f"saved in format {version}, but this Sangar reads format {VERSION}: please upgrade", file)
    return data


def _loaded(content: bytes, file: str) -> Campaign:
    data = _unstamped(content, file)
    try:
        return codec.load(Campaign, data)
    except InputError as error:
        raise InputError(f"the campaign is damaged ({error.cause})", file) from None


def write_campaign(campaign: Campaign) -> bytes:
    """It holds the secret seed."""
    return zlib.compress(_stamped(codec.dump(campaign)), 3)


def read_campaign(content: bytes, file: str = "the stored campaign") -> Campaign:
    """For what `write_campaign` wrote. A file from outside goes through `read_backup`."""
    try:
        return _loaded(zlib.decompress(content), file)
    except zlib.error:
        raise InputError("the campaign is damaged", file) from None


class Backup(NamedTuple):
    campaigns: Mapping[str, Campaign]
    files: Mapping[str, bytes]
    """Pictures, accounts and whatever else the caller keeps. Keys here and above are plain file names."""


def write_backup(backup: Backup) -> bytes:
    """A zip file."""
    if odd := [name for name in (*backup.campaigns, *backup.files) if not _SAFE_NAME.fullmatch(name)]:
        raise ValueError(f"{odd[0]!r} is not a plain file name")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, _stamped({"campaigns": list(backup.campaigns), "files": list(backup.files)}))
        for name, campaign in backup.campaigns.items():
            archive.writestr(f"campaigns/{name}.json", _stamped(codec.dump(campaign)))
        for name, content in backup.files.items():
            archive.writestr(f"files/{name}", content)
    return buffer.getvalue()


def read_backup(content: bytes, file: str) -> Backup:
    """All of it, checked, or else an `InputError`."""
    check_size(content, MAX_BYTES, file)
    try:
        with open_zip(content, MAX_FILES) as archive:
            return _contents(archive, file)
    except InputError as error:
        raise error.at(file) from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, OSError):
        raise InputError("not a backup of Sangar's campaigns, or a damaged one", file) from None


def check_backup_size(content: bytes, file: str) -> None:
    """That one which has just been written is small enough to be read again."""
    check_size(content, MAX_BYTES, file)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_members(archive, file)


def _check_members(archive: zipfile.ZipFile, file: str) -> None:
    members = archive.infolist()
    if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_BYTES:
        raise InputError(f"holds more than {MAX_FILES:,} files, or expands past {MAX_BYTES:,} bytes", file)


def _folder(archive: zipfile.ZipFile) -> str:
    """Safari unpacks what it downloads, and zipping that again puts a folder around it."""
    folders = [name.removesuffix(_MANIFEST) for name in archive.namelist() if name.rpartition("/")[2] == _MANIFEST]
    if len(folders) > 1:
        raise InputError(f"holds {len(folders)} backups; zip only one of them")
    return "".join(folders)


def _contents(archive: zipfile.ZipFile, file: str) -> Backup:
    _check_members(archive, file)
    root = _folder(archive)
    manifest = _unstamped(expand(archive, root + _MANIFEST, MAX_CAMPAIGN_BYTES), file)
    for names in (manifest["campaigns"], manifest["files"]):
        plain = isinstance(names, list) and all(isinstance(each, str) and _SAFE_NAME.fullmatch(each) for each in names)
        if not plain or len(set(names)) < len(names):
            raise InputError("the backup's list of contents is damaged", file)
    campaigns = {}
    for name in manifest["campaigns"]:
        campaign = campaigns[name] = _loaded(expand(archive, f"{root}campaigns/{name}.json", MAX_CAMPAIGN_BYTES), file)
        if fault := next(faults(campaign), None):
            raise InputError(f"the campaign {campaign.title[:80]!r} is damaged ({fault})", file)
    return Backup(campaigns, {name: expand(archive, f"{root}files/{name}", MAX_BYTES) for name in manifest["files"]})
