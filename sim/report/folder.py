"""An output folder. A file is replaced whole, and only if it is just as this program wrote it."""
import fnmatch
import hashlib
import json
import os
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Dict, Iterable, Iterator, List, Mapping

from sim.core.errors import InputError

LEDGER = ".sim-files.json"  # for each file written here: the command, then the digests that it may have

Ledger = Dict[str, List[str]]


def check_folder(folder: Path, patterns: Iterable[str]) -> None:
    """For before the work: whether files with such names could be written. It leaves nothing behind."""
    with _explained(folder):
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        tempfile.TemporaryFile(dir=nearest).close()
        ledger = _read_ledger(folder)
        present = os.listdir(folder) if nearest == folder else []
        for name in (name for pattern in patterns for name in fnmatch.filter(present, pattern)):
            if not _is_ours(folder / name, ledger):
                raise InputError(
                    f"{folder / name}: was not written by sim, or has been changed since. "
                    "Move it, or choose another --out."
                )


def write_files(folder: Path, command: str, files: Mapping[str, bytes]) -> None:
    """What the same command wrote before and does not write now is removed, so that nothing stale is left."""
    check_folder(folder, files)
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        old = _read_ledger(folder)
        new = {name: [command, _digest(content)] for name, content in files.items()}
        stale = [name for name, entry in old.items() if entry[0] == command and name not in new]
        # Until all are replaced, either version of a file counts as ours.
        during = {**old, **{name: entry + old.get(name, [])[1:] for name, entry in new.items()}}
        _replace_all(folder, {LEDGER: _encoded(during), **files})
        for name in stale:
            if _is_ours(folder / name, old):
                (folder / name).unlink()
        _replace_all(folder, {LEDGER: _encoded({**{n: e for n, e in old.items() if n not in stale}, **new})})


def _replace_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """All are written before any is moved into place, so a full disk leaves the old set as it was."""
    drafts = {name: folder / f".{name}.{os.getpid()}.part" for name in files}
    try:
        for name, draft in drafts.items():
            draft.write_bytes(files[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _is_ours(path: Path, ledger: Ledger) -> bool:
    return path.is_file() and _digest(path.read_bytes()) in ledger.get(path.name, [])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _encoded(ledger: Ledger) -> bytes:
    return json.dumps(ledger, sort_keys=True).encode()


def _read_ledger(folder: Path) -> Ledger:
    """Without a readable ledger, nothing here is ours."""
    with suppress(FileNotFoundError, ValueError, AttributeError):
        entries = json.loads((folder / LEDGER).read_bytes()).items()
        return {name: entry for name, entry in entries if name == Path(name).name and entry}
    return {}


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}. Choose another --out.") from None
