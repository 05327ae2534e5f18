"""The SQLite file in which a sweep keeps its work. docs/sweeps.md describes the format."""
import json
import sqlite3
import zlib
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Dict, Iterable, Iterator, List, Optional, Sequence, Tuple

import numpy as np
from filelock import FileLock, Timeout

from sim.core.errors import InputError
from sim.engine.counts import Counts
from sim.study.figures import Figures
from sim.study.sweep.cell import Cell

FILE_NAME = "sweep.sqlite"
APPLICATION_ID = 0x4255524E  # "BURN"
FORMAT_VERSION = 1  # a change needs a migration, and a stored sample in tests/study/stores

_SCHEMA = f"""
BEGIN;
CREATE TABLE counts (content TEXT, shelf TEXT, figures BLOB NOT NULL, PRIMARY KEY (content, shelf));
CREATE TABLE sweep (description TEXT NOT NULL);
CREATE TABLE rows (position INTEGER PRIMARY KEY, scenario TEXT, overrides TEXT, row TEXT, error TEXT);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Store:
    """`counts` holds every cell ever finished here; `sweep` and `rows` hold the latest sweep's table."""

    def __init__(self, connection: sqlite3.Connection):
        self.db = connection

    def description(self) -> Optional[Dict[str, Any]]:
        found = self.db.execute("SELECT description FROM sweep").fetchone()
        return json.loads(found[0]) if found else None

    def _holds(self, description: Dict[str, Any]) -> bool:
        return (self.description() or {}).get("signature") == description["signature"]

    def finished(self, description: Dict[str, Any]) -> List[int]:
        """The positions that this very sweep has already done."""
        if not self._holds(description):
            return []
        return [position for position, in self.db.execute("SELECT position FROM rows WHERE error IS NULL")]

    def begin(self, description: Dict[str, Any]) -> None:
        same = self._holds(description)
        with self.db:
            self.db.execute("DELETE FROM rows WHERE error IS NOT NULL OR NOT ?", [same])
            self.db.execute("DELETE FROM sweep")
            self.db.execute("INSERT INTO sweep VALUES (?)", [json.dumps(description)])

    def figures(self, content: str, shelves: Iterable[str]) -> Optional[Figures]:
        for shelf in shelves:
            query = "SELECT figures FROM counts WHERE content = ? AND shelf = ?"
            for (blob,) in self.db.execute(query, [content, shelf]).fetchall():
                return _unpacked(blob)
        return None

    def keep(
        self,
        cell: Cell,
        row: Optional[Dict[str, Any]],
        counts: Optional[Tuple[str, bytes]] = None,
        error: Optional[str] = None,
    ) -> None:
        """One transaction for each cell."""
        with self.db:
            if counts:
                self.db.execute("INSERT OR REPLACE INTO counts VALUES (?, ?, ?)", [cell.content, *counts])
            texts = [json.dumps(part) for part in (cell.request.name, cell.overrides, row)]
            self.db.execute(
                "INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?, ?)",
                [cell.position, *texts, error and json.dumps(error)],
            )

    def rows(self) -> Iterator[Sequence[Any]]:
        for texts in self.db.execute("SELECT scenario, overrides, row, error FROM rows ORDER BY position"):
            yield [text and json.loads(text) for text in texts]


@contextmanager
def writing(folder: Path) -> Iterator[Store]:
    """The lock is the operating system's, so it goes with the process however that ends."""
    with _explained(folder):
        if (folder / FILE_NAME).exists():
            with closing(_connect(folder)):
                pass  # a stranger's file is refused before anything is put beside it
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(str(folder / f".{FILE_NAME}.lock"), timeout=0), closing(_connect(folder)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            if not _version(db):
                db.executescript(_SCHEMA)
            yield Store(db)


@contextmanager
def reading(folder: Path) -> Iterator[Optional[Store]]:
    """None if no sweep has begun there. A sweep may be running meanwhile."""
    with _explained(folder):
        if not (folder / FILE_NAME).is_file():
            yield None
            return
        with closing(_connect(folder)) as db:
            db.execute("BEGIN")  # every read sees the same moment
            yield Store(db) if _version(db) else None


def _version(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _connect(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    db = sqlite3.connect(path)
    blank = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not blank and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise InputError(f"{path}: is not a sweep store. Move it, or choose another --out.")
    if _version(db) > FORMAT_VERSION:
        raise InputError(f"{path}: has format {_version(db)}, from a later burnout-sim. Upgrade to open it.")
    return db


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise InputError(
            f"{folder}: is in use by another sweep. Wait for it, or choose another --out."
        ) from None
    except (sqlite3.OperationalError, OSError) as error:
        raise InputError(
            f"{folder}: cannot be written: {getattr(error, 'strerror', None) or error}. Free some space, or"
            " choose another --out. Finished cells are kept, and the same command resumes."
        ) from None
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{folder / FILE_NAME}: is not a sweep store ({error}). Move it, or choose another --out."
        ) from None


def packed(figures: Figures) -> bytes:
    counts = figures.counts
    short = None if counts.fell_short is None else counts.fell_short.astype(int).tolist()
    parts = {"keys": counts.keys, "totals": counts.totals.tolist(), "runs": counts.runs, "fell_short": short}
    return zlib.compress(json.dumps({**parts, "ceilings": list(figures.ceilings.items())}).encode())


def _unpacked(blob: bytes) -> Figures:
    parts = json.loads(zlib.decompress(blob))
    short = None if parts["fell_short"] is None else np.array(parts["fell_short"], bool)
    counts = Counts([tuple(key) for key in parts["keys"]], np.array(parts["totals"]), parts["runs"], short)
    return Figures(counts, {tuple(key): most for key, most in parts["ceilings"]})
