"""Finds the images under a folder, and in tars."""

from __future__ import annotations

import os
import tarfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..errors import ArgumentError, DataError

IMAGE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".bmp", ".gif", ".avif"),
    *(".pnm", ".pbm", ".pgm", ".ppm", ".pfm", ".tif", ".tiff", ".jp2", ".j2k"),
)
_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz")
_LARGEST_MEMBER = 2**30


@dataclass
class Found:
    images: list[str] = field(default_factory=list)
    tars: list[str] = field(default_factory=list)
    #: What cannot even be opened, and why.
    unreadable: list[tuple[str, str]] = field(default_factory=list)
    #: How many files have other suffixes.
    others: int = 0


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _sort_file(found: Found, path: str, is_regular: bool, takes_all: bool) -> None:
    is_tar = path.lower().endswith(_TAR_SUFFIXES)
    if not (is_tar or takes_all or path.lower().endswith(IMAGE_SUFFIXES)):
        found.others += 1
    elif is_regular:
        (found.tars if is_tar else found.images).append(path)
    else:
        kind = "a pipe, socket or device" if os.path.exists(path) else "a broken link"
        found.unreadable.append((path, f"expected a file, got {kind}"))


def _kind(entry: os.DirEntry[str]) -> tuple[bool, bool]:
    """Whether it is a folder, and whether a regular file."""
    try:
        return entry.is_dir(), entry.is_file()
    except OSError:  # Such as a link to itself.
        return False, False


def find_files(paths: Iterable[str], takes_all: bool = False) -> Found:
    """Follows links, but enters no folder twice. A file in `paths` may have any suffix."""
    found, folders, seen = Found(), [], set()
    for path in dict.fromkeys(paths):
        if os.path.isdir(path):
            folders.append(path)
        elif os.path.lexists(path):
            _sort_file(found, path, os.path.isfile(path), True)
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
            is_folder, is_regular = _kind(entry)
            if is_folder:
                folders.append(entry.path)
            else:
                _sort_file(found, entry.path, is_regular, takes_all)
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


def tar_images(path: str, takes_all: bool) -> Iterator[tuple[str, bytes]]:
    """The names and bytes of the images in a tar. It raises where the tar is damaged."""
    with open(path, "rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    with tarfile.open(
        path, "r:gz" if is_gzip else "r:", tarinfo=_StrictHeader, ignore_zeros=True
    ) as tar:
        for member in tar:
            *folders, name = member.name.split("/")
            is_wanted = takes_all or name.lower().endswith(IMAGE_SUFFIXES)
            if not member.isfile() or not is_wanted or _is_hidden(name) or "__MACOSX" in folders:
                continue
            if member.size > _LARGEST_MEMBER:
                raise DataError(f"expected at most 1 GiB in {member.name}, got {member.size} bytes")
            if contents := tar.extractfile(member):
                yield member.name, contents.read()
