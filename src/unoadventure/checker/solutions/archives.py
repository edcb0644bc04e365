"""Unpack a zip or tar file, within limits, and without the folders that are never source code."""

import contextlib
import errno
import re
import shutil
import tarfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from unoadventure import UnoException
from unoadventure._common.text import printable

MEGABYTE = 1_000_000
_LARGEST_FILE, _LARGEST_CONTENT, _LARGEST_TAR = 200 * MEGABYTE, 50 * MEGABYTE, 1000 * MEGABYTE
_MOST_FILES, _MOST_IN_A_TAR = 5_000, 100_000
_NOT_SOURCES = {"bin", "obj", "dist", "node_modules", "site-packages", "__pycache__", "__MACOSX"}
READABLE = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
UNREADABLE = (".rar", ".7z", ".zipx", ".tar.zst")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Member(NamedTuple):
    path: str
    size: int
    open: Callable[[], IO[bytes] | None]


def may_hold_sources(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name not in _NOT_SOURCES


def holds_any(file: Path, endings: tuple[str, ...]) -> bool:
    with contextlib.suppress(UnoException), _opened(file) as members:
        return any(member.path.lower().endswith(endings) for member in members)
    return True  # Unpacking it will say what is wrong.


def unpack(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    size = 0
    with _opened(file) as members:
        for count, member in enumerate(members, 1):
            size += member.size  # Neither library reads more than the size that is declared.
            if count > _MOST_FILES or size > _LARGEST_CONTENT:
                limits = f"{_MOST_FILES:,} files or {_LARGEST_CONTENT // MEGABYTE} MB"
                raise UnoException(f"{printable(file.name)} unpacks to over the limit of {limits}")
            (folder / member.path).parent.mkdir(parents=True, exist_ok=True)
            with open(folder / member.path, "wb") as copy:
                if content := member.open():
                    shutil.copyfileobj(content, copy)


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[Iterator[_Member]]:
    name = printable(file.name)
    if file.stat().st_size > _LARGEST_FILE:
        raise UnoException(f"{name} is over the limit of {_LARGEST_FILE // MEGABYTE} MB")
    try:
        if file.suffix.lower() == ".zip":
            with zipfile.ZipFile(file) as archive:
                yield _wanted(_in_zip(archive, name))
        else:
            with tarfile.open(file, encoding="utf-8", errors="replace") as tar:
                yield _wanted(_in_tar(tar, name))
    except UnoException:
        raise
    except NotImplementedError:
        advice = "unpack it, or pack it again as an ordinary zip file"
        raise UnoException(f"{name} is packed in a way that we cannot read: {advice}") from None
    except Exception as error:  # Each way of packing has errors of its own.
        if getattr(error, "errno", None) in (*NO_ROOM, errno.EACCES, errno.EIO, errno.EMFILE):
            raise  # The machine is at fault.
        cause = str(getattr(error, "strerror", None) or error).partition(":\n")[0]
        raise UnoException(f"{name} cannot be unpacked, and may be damaged: {cause}") from None


def _in_zip(archive: zipfile.ZipFile, name: str) -> Iterator[_Member]:
    def opened(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise UnoException(f"{name} needs a password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # `zipfile` unpacks bzip2 and LZMA past the declared size.
        return archive.open(member)

    for member in archive.infolist():
        path = member.filename
        with contextlib.suppress(UnicodeError):  # macOS writes UTF-8, and does not say so.
            path = path.encode("cp437").decode()
        if not path.endswith(("/", "\\")):
            yield _Member(path, member.file_size, partial(opened, member))


def _in_tar(archive: tarfile.TarFile, name: str) -> Iterator[_Member]:
    files: dict[str, tarfile.TarInfo] = {}
    for count, member in enumerate(archive):
        # Even what we leave out has to be read, to get past it.
        if count >= _MOST_IN_A_TAR or member.offset_data + member.size > _LARGEST_TAR:
            raise UnoException(f"{name} unpacks to far over the limit: pack only the solution")
        file = files.get(member.linkname, member) if member.islnk() else member
        if file.isfile():
            files[member.name] = file
            yield _Member(member.name, file.size, partial(archive.extractfile, file))


def _wanted(members: Iterator[_Member]) -> Iterator[_Member]:
    """Give each file a path that stays inside the folder, and that every system allows."""
    for member in members:
        # macOS keeps an accent apart from its letter, and some Windows tools write backslashes.
        path = re.sub(r'[:*?"<>|]', "_", unicodedata.normalize("NFC", member.path))
        names = [name for name in re.split(r"[\\/]", path) if name.strip(". ")]
        if names and all(map(may_hold_sources, names[:-1])):
            yield member._replace(path="/".join(names))
