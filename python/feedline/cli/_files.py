"""Finds the images, sounds and videos under a folder, and in tars."""

from __future__ import annotations

import functools
import os
import tarfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from .. import _core
from ..errors import ArgumentError, DataError


def _video_suffixes() -> tuple[str, ...]:
    arguments = {info.name: info for info in _core.find_schema("readers.video").arguments}
    return tuple(pattern.removeprefix("*") for pattern in arguments["file_filters"].default)


#: By kind. The first that has a suffix counts.
SUFFIXES = {
    "image": (
        *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".bmp", ".gif", ".avif"),
        *(".pnm", ".pbm", ".pgm", ".ppm", ".pfm", ".tif", ".tiff", ".jp2", ".j2k"),
    ),
    "sound": (
        *(".wav", ".w64", ".rf64", ".flac", ".ogg", ".oga", ".opus", ".mp3"),
        *(".aif", ".aiff", ".aifc", ".au", ".caf", ".sph"),
    ),
    "video": _video_suffixes(),
}
_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz")


@dataclass
class Found:
    #: By kind, for those that were asked for.
    files: dict[str, list[str]]
    tars: list[str] = field(default_factory=list)
    #: What cannot even be opened, and why.
    unreadable: list[tuple[str, str]] = field(default_factory=list)
    #: How many files are of no such kind.
    others: int = 0


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _kind_of(name: str, other: str) -> str:
    """`other` is the kind of a name with an unknown suffix."""
    return next((kind for kind, ends in SUFFIXES.items() if name.lower().endswith(ends)), other)


def _sort_file(found: Found, path: str, is_regular: bool, other: str) -> None:
    is_tar = path.lower().endswith(_TAR_SUFFIXES)
    if (paths := found.tars if is_tar else found.files.get(_kind_of(path, other))) is None:
        found.others += 1
    elif is_regular:
        paths.append(path)
    else:
        what = "a pipe, socket or device" if os.path.exists(path) else "a broken link"
        found.unreadable.append((path, f"expected a file, got {what}"))


def _type_of(entry: os.DirEntry[str]) -> tuple[bool, bool]:
    """Whether it is a folder, and whether a regular file."""
    try:
        return entry.is_dir(), entry.is_file()
    except OSError:  # Such as a link to itself.
        return False, False


def find_files(paths: Iterable[str], kinds: Sequence[str], takes_all: bool = False) -> Found:
    """Follows links, but enters no folder twice.

    A file with an unknown suffix is of the first of `kinds` if it is in `paths`, or if `takes_all`.
    """
    found, folders, seen = Found({kind: [] for kind in kinds}), [], set()
    for path in dict.fromkeys(paths):
        if os.path.isdir(path):
            folders.append(path)
        elif os.path.lexists(path):
            _sort_file(found, path, os.path.isfile(path), kinds[0])
        else:
            raise ArgumentError(f'expected a folder or a file, but "{path}" does not exist')
    for folder in folders:  # It grows meanwhile.
        try:
            status = os.stat(folder)
            if (identity := (status.st_dev, status.st_ino)) in seen:
                continue
            seen.add(identity)
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            found.unreadable.append((folder, f"cannot list the folder: {error.strerror}"))
            continue
        for entry in entries:
            if _is_hidden(entry.name):
                continue
            is_folder, is_regular = _type_of(entry)
            if is_folder:
                folders.append(entry.path)
            else:
                _sort_file(found, entry.path, is_regular, kinds[0] if takes_all else "")
    return found


class _StrictHeader(tarfile.TarInfo):
    """By itself, `tarfile` takes a damaged header for the end, or passes over it."""

    @classmethod
    def fromtarfile(cls, tar: tarfile.TarFile) -> _StrictHeader:
        try:
            return super().fromtarfile(tar)
        except tarfile.HeaderError as error:
            if type(error).__name__ in ("EOFHeaderError", "EmptyHeaderError"):
                raise
            raise DataError(f"expected a header at byte {tar.offset}: {error}") from None


def _contents(tar: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    file = tar.extractfile(member)
    return file.read() if file else b""


def tar_members(path: str, other: str) -> Iterator[tuple[str, str, Callable[[], bytes]]]:
    """The name and kind of each file that has one, and what reads it. Damage to the tar raises."""
    with open(path, "rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    with tarfile.open(
        path, "r:gz" if is_gzip else "r:", tarinfo=_StrictHeader, ignore_zeros=True
    ) as tar:
        for member in tar:
            *folders, name = member.name.split("/")
            kind = _kind_of(name, other)
            if not member.isfile() or not kind or _is_hidden(name) or "__MACOSX" in folders:
                continue
            if member.size > (most := _core.get_limit("max_record_bytes")):
                raise DataError(
                    f"expected at most {most} bytes in {member.name}, got {member.size}; "
                    "FEEDLINE_MAX_RECORD_BYTES raises the limit"
                )
            yield member.name, kind, functools.partial(_contents, tar, member)
