"""From the bytes of a MusicXML file, packed or plain, to each part's measures."""

import io
import lzma
import zipfile
import zlib
from typing import TypeAlias

from lxml import etree

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.marks import tidy

Element: TypeAlias = etree._Element

_CONTAINER = "META-INF/container.xml"
# What zipfile lets through from a damaged, encrypted or oddly compressed archive.
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def written_parts(data: bytes) -> list[tuple[str, list[Element]]]:
    """Each part's name, and the elements that hold its bars."""
    root = _parse(_unpack(data) if data.startswith(b"PK") else data)
    names = {
        entry.get("id"): tidy(entry.findtext("part-name", ""))
        for entry in root.iterfind("part-list/score-part")
    }
    if root.tag == "score-partwise":
        parts = [(part.get("id"), part.findall("measure")) for part in root.iterfind("part")]
    elif root.tag == "score-timewise":
        by_id: dict[str | None, list[Element]] = {}
        for part in root.iterfind("measure/part"):
            part.set("number", part.getparent().get("number", ""))
            by_id.setdefault(part.get("id"), []).append(part)
        parts = list(by_id.items())
    else:
        raise InputError(f"not a MusicXML score: its root element is <{root.tag}>")
    limits.PARTS.check(len(parts))
    return [(names.get(part_id, ""), measures) for part_id, measures in parts]


def _parse(data: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities="internal", load_dtd=False, no_network=True, remove_comments=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"not valid XML: {error.msg}") from error


def _unpack(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _member(archive, _score_name(archive))
    except InputError:
        raise
    except _ZIP_ERRORS as error:
        raise InputError(f"not a readable .mxl archive: {error}") from error


def _score_name(archive: zipfile.ZipFile) -> str:
    names = archive.namelist()
    if _CONTAINER in names:
        for entry in _parse(_member(archive, _CONTAINER)).iter("{*}rootfile"):
            if entry.get("full-path") in names:
                return entry.get("full-path")
    # Some editors write a Chinese title in one encoding in the container and another in the zip.
    for name in names:
        is_metadata = "META-INF/" in name or name.startswith("__MACOSX/")
        if name.lower().endswith((".xml", ".musicxml")) and not is_metadata:
            return name
    raise InputError("the archive holds no MusicXML score")


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    size = archive.getinfo(name).file_size
    limits.UNPACKED_BYTES.check(size)
    with archive.open(name) as member:
        return member.read(size)
