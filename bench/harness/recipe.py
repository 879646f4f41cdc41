"""What a benchmark program is, and how its source gets ready to compile."""

import shlex
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .cache import digest, digest_files, locked, read_record, write_record
from .debian import fetch_source
from .process import BenchError, run_ok

WORKLOADS = Path(__file__).resolve().parent.parent / "workloads"

# Takes the program, alone in a scratch folder, and its source tree. Raises BenchError when a known
# fact does not hold; otherwise returns output that every build must reproduce.
Check = Callable[[Path, Path], bytes]
# The qemu-user command that runs a program for another machine, or nothing.
Launcher = tuple[str, ...]


@dataclass(frozen=True)
class Recipe:
    name: str
    is_cxx: bool = False
    check: Check | None = None  # The speed benchmark compares the output of its runs instead.
    sources: str = ""  # Patterns in the source tree, separated by spaces, as are the next four.
    exclude: str = ""
    own_sources: str = ""  # In workloads/, with their headers and any linker script.
    flags: str = ""
    libraries: str = ""
    prepare: str = ""  # A shell script that generates sources; not part of the build time.
    package: str | None = ""  # In Debian, unless it is `name`. None: only our own sources.

    @property
    def origin(self) -> str:
        """Programs of one origin may share code."""
        return self.package or self.name


@dataclass(frozen=True)
class Program:
    recipe: Recipe
    version: str
    tree: Path
    # Relative to the tree, so that neither __FILE__ nor the names of static functions in a profile
    # depend on where the work folder or the repository is.
    sources: tuple[Path, ...]
    key: str
    linker_scripts: tuple[Path, ...] = ()

    def check(self, binary: Path, launcher: Launcher = ()) -> bytes:
        if self.recipe.check is None:
            raise BenchError(f"{self.recipe.name} has no check")
        with tempfile.TemporaryDirectory(prefix="tailor-bench-") as scratch:
            copy = Path(scratch) / self.recipe.name
            _install(binary, copy, launcher)
            return self.recipe.check(copy, self.tree)


def _install(binary: Path, path: Path, launcher: Launcher) -> None:
    """A foreign program gets a script in its place, so that other programs can start it too."""
    if not launcher:
        shutil.copy(binary, path)
        return
    foreign = shutil.copy(binary, path.with_name(path.name + ".elf"))
    path.write_text(f'#!/bin/sh\nexec {shlex.join(launcher)} -0 "$0" {shlex.quote(str(foreign))} '
                    '"$@"\n')
    path.chmod(0o755)


def _matches(tree: Path, patterns: str) -> list[Path]:
    found: list[Path] = []
    for pattern in patterns.split():
        paths = sorted(path.relative_to(tree) for path in tree.glob(pattern))
        if not paths:
            raise BenchError(f"nothing in {tree} matches {pattern}")
        found += paths
    return found


def _copy_into(tree: Path, own: Path) -> Path:
    copy = tree / "tailor-bench" / own.name
    if not copy.exists() or copy.read_bytes() != own.read_bytes():
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(own, copy)
    return copy.relative_to(tree)


def obtain(recipe: Recipe, work: Path) -> Program:
    package = recipe.origin
    tree = work / "sources" / package
    stamp = tree / "tailor-bench.json"
    own = [WORKLOADS / name for name in recipe.own_sources.split()]
    with locked(tree):
        record = read_record(stamp)
        if record is None or record["prepare"] != recipe.prepare:
            tree.mkdir(exist_ok=True)
            version = "" if recipe.package is None else fetch_source(package, work / "apt", tree)
            run_ok(["sh", "-ec", recipe.prepare], tree)
            record = {"version": version, "prepare": recipe.prepare}
            write_record(stamp, record)
        copies = [_copy_into(tree, path) for path in own]
    excluded = _matches(tree, recipe.exclude)
    sources = [path for path in _matches(tree, recipe.sources) if path not in excluded]
    key = digest(record, list(map(str, sources)), digest_files(own), recipe.flags)
    sources += [path for path in copies if path.suffix in (".c", ".cc")]
    scripts = tuple(tree / path for path in copies if path.suffix == ".ld")
    return Program(recipe, record["version"], tree, tuple(sources), key, scripts)
