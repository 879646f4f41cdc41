"""Keys, records and locks for work that outlives a run."""

import contextlib
import fcntl
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def digest_files(paths: Iterable[Path]) -> str:
    return digest([(path.name, hashlib.sha256(path.read_bytes()).hexdigest()) for path in paths])


def read_record(path: Path) -> dict[str, Any] | None:
    try:
        record: dict[str, Any] = json.loads(path.read_text())
    except FileNotFoundError:
        return None
    return record


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Writes all or nothing, so that an interrupted run leaves no half record."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_text(json.dumps(record, indent=1) + "\n")
    partial.replace(path)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other threads and runs from making `path` at the same time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(path.name + ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def remembered(path: Path, key: str, make: Callable[[], dict[str, Any]],
               again: bool = False) -> dict[str, Any]:
    """What `make` returned under this key before, or else returns now."""
    with locked(path):
        record = read_record(path)
        if again or record is None or record["key"] != key:
            path.unlink(missing_ok=True)
            record = {"key": key, "value": make()}
            write_record(path, record)
    value: dict[str, Any] = record["value"]
    return value
