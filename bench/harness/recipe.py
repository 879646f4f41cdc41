"""What a benchmark program is, and how its source gets ready to compile."""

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


@dataclass(frozen=True)
class Recipe:
    name: str  # Of the Debian source package.
    is_cxx: bool
    check: Check
    sources: str  # Patterns in the source tree, separated by spaces, as are the next four.
    exclude: str = ""
    own_sources: str = ""  # In workloads/.
    flags: str = ""
    libraries: str = ""
    prepare: str = ""  # A shell script that generates sources; not part of the build time.


@dataclass(frozen=True)
class Program:
    recipe: Recipe
    version: str
    tree: Path
    # Relative to the tree, so that __FILE__ makes no size depend on the work folder.
    sources: tuple[Path, ...]
    key: str

    def check(self, binary: Path) -> bytes:
        with tempfile.TemporaryDirectory(prefix="tailor-bench-") as scratch:
            copy = Path(scratch) / self.recipe.name
            shutil.copy(binary, copy)
            return self.recipe.check(copy, self.tree)


def _matches(tree: Path, patterns: str) -> list[Path]:
    found: list[Path] = []
    for pattern in patterns.split():
        paths = sorted(path.relative_to(tree) for path in tree.glob(pattern))
        if not paths:
            raise BenchError(f"nothing in {tree} matches {pattern}")
        found += paths
    return found


def obtain(recipe: Recipe, work: Path) -> Program:
    tree = work / "sources" / recipe.name
    stamp = tree / "tailor-bench.json"
    with locked(tree):
        record = read_record(stamp)
        if record is None or record["prepare"] != recipe.prepare:
            version = fetch_source(recipe.name, work / "apt", tree)
            run_ok(["sh", "-ec", recipe.prepare], tree)
            record = {"version": version, "prepare": recipe.prepare}
            write_record(stamp, record)
    excluded = _matches(tree, recipe.exclude)
    sources = [path for path in _matches(tree, recipe.sources) if path not in excluded]
    own = [WORKLOADS / name for name in recipe.own_sources.split()]
    key = digest(record, list(map(str, sources)), digest_files(own), recipe.flags)
    return Program(recipe, record["version"], tree, (*sources, *own), key)
