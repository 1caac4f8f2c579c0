"""Files that are too large, too deeply nested, or small until they are opened. Each is made in a moment."""

import gzip
import io
import json
import struct
import zipfile
import zlib

from openpyxl import Workbook

MB = 2**20
SHEET = "xl/worksheets/sheet1.xml"
_SHEET_AROUND = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">%s</worksheet>'
_LAUGHS = b'<!DOCTYPE a [<!ENTITY e0 "laugh">%s]><a>&e9;</a>' % b"".join(
    b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9)
)


def deflated(megabytes):
    packer = zlib.compressobj(9, wbits=-15)
    return (packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + packer.flush()


def zipped(entries, swelling=None, claims=1000 * MB):
    """The entry named by `swelling` expands to a gigabyte, whatever size it claims."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in entries.items():
            if name != swelling:
                archive.writestr(name, content)
        if swelling:
            archive.writestr(swelling, deflated(1000), zipfile.ZIP_STORED)
            entry = archive.getinfo(swelling)
            entry.compress_type, entry.file_size = zipfile.ZIP_DEFLATED, claims
            entry.CRC = zlib.crc32(bytes(min(claims, MB)))
    return file.getvalue()


def crowded_zip(megabytes):
    """It lists one empty file as often as will fit."""
    one = zipped({"a": b""})
    start, end = one.index(b"PK\x01\x02"), one.index(b"PK\x05\x06")
    listing = one[start:end] * (megabytes * MB // (end - start))
    return one[:start] + listing + one[end : end + 12] + struct.pack("<IIH", len(listing), start, 0)


def archives(main, megabytes, others=()):
    yield "a gigabyte", zipped(dict(others), main)
    yield "a gigabyte that claims 100 bytes", zipped(dict(others), main, claims=100)
    yield "countless files", crowded_zip(megabytes)


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", b"\x78\xda" + deflated(1000)) + chunk(b"IEND", b"")


def yaml():
    yield "3 MB", b"title: " + b"a" * 3 * MB
    yield "nested brackets", b"[" * 150_000
    yield "nested lists", b"- " * 100_000
    aliases = (b"a%d: &a%d [%s]\n" % (n + 1, n + 1, b"*a%d, " % n * 9) for n in range(15))
    yield "multiplying aliases", b"a0: &a0 laugh\n" + b"".join(aliases)
    yield "a long text repeated by alias", b"a: &a %s\nb: [%s]" % (b"x" * 150_000, b"*a," * 10_000)
    yield "an alias of itself", b"a: &a [*a]"


def requests():
    yield "5 MB", b'{"text": "%s"}' % (b"a" * 5 * MB)
    yield "nested", b'{"document": {"a": %s}}' % (b"[" * 800 + b"]" * 800)
    yield "nested past Python's limit", b"[" * 100_000
    yield "countless values", b'{"areas": [%s[]]}' % (b"[]," * MB)
    yield "a draft of 3 MB", b'{"document": {"title": "%s"}}' % (b"a " * 1_500_000)


def saves():
    def save(**parts):
        return gzip.compress(json.dumps({"format": "sangar-game", "version": 1, **parts}).encode(), 1)

    yield "65 MB", bytes(65 * MB)
    yield "a gigabyte", gzip.compress(b"")[:10] + deflated(1000)
    yield "nested", gzip.compress(b"[" * MB)
    yield "countless values", gzip.compress(b"[" + b"[]," * 5 * MB, 1)
    yield "countless wrong inputs", save(head={"flight": [0] * 1_900_000}, entries=[])
    yield "countless wrong events", save(head={}, entries=[{"events": [0] * 1_900_000}])


def vasl_saves():
    yield "9 MB", bytes(9 * MB)
    yield from archives("savedGame", 7)
    yield "countless commands", zipped({"savedGame": b"!VCSK00" + b"1b" * 10 * MB})
    yield "endless escapes", zipped({"savedGame": b"!VCSK00" + b"5c" * 10 * MB + b"1b"})


def boards():
    described = {"BoardMetadata.xml": b'<boardMetadata width="33" height="10" boardImageFileName="bd99.png"/>'}
    yield "33 MB", bytes(33 * MB)
    yield from archives("bd99.png", 30, described)
    yield "multiplying entities", zipped({"BoardMetadata.xml": _LAUGHS})
    yield "nested XML", zipped({"BoardMetadata.xml": b"<a>" * 140_000 + b"</a>" * 140_000})
    yield "a vast picture", zipped({"bd99.png": png(12_000, 12_000)})
    swelling = gzip.compress(b"")[:10] + deflated(1000)
    yield "a gigabyte of LOSData", zipped(described | {"bd99.png": b"", "LOSData": swelling})


def overlays():
    yield from archives("data", 30)
    yield "a vast picture", zipped({"data": b"z1 C3", "ovrz1a.png": png(12_000, 12_000)})


def backups():
    yield from archives("sangar-backup.json", 60)
    yield "nested", zipped({"sangar-backup.json": b"[" * MB})
    yield "countless values", zipped({"sangar-backup.json": b"[]," * 5 * MB})
    stamp = {"format": "sangar-campaign", "version": 1}
    listed = {"sangar-backup.json": json.dumps(stamp | {"campaigns": ["a"], "files": []})}
    yield (
        "countless wrong values",
        zipped(listed | {"campaigns/a.json": json.dumps(stamp | {"journal": [0] * 3_900_000})}),
    )


def workbooks():
    Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def changed(name, old, new):
        assert old in parts[name]
        return zipped(parts | {name: parts[name].replace(old, new + old)})

    yield "6 MB", bytes(6 * MB)
    yield from archives("xl/styles.xml", 4, parts)
    yield "multiplying entities", zipped(parts | {SHEET: _LAUGHS})
    yield "nested XML", zipped(parts | {SHEET: _SHEET_AROUND % (b"<a>" * 2 * MB + b"</a>" * 2 * MB)})
    yield (
        "one endless row",
        zipped(parts | {SHEET: _SHEET_AROUND % b"<sheetData><row>%s</row></sheetData>" % (b"<c/>" * 4 * MB)}),
    )
    yield "countless styles", changed("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 90_000)
    yield (
        "countless sheets",
        changed("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="1" r:id="rId1"/>' * 5000),
    )
    yield "countless cells of CSV", b"," * 4 * MB


def pictures():
    yield "16 MB", bytes(16 * MB)
    yield "49 million pixels", png(7000, 7000)
    yield "4 billion pixels", png(65_000, 65_000)
    yield "one endless column", png(1, 16_000_000)
    yield "a vast GIF", b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;"
