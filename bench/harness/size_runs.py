"""One run of each size benchmark program, on which its builds' run time is compared.

A check starts its program many times and for an instant, so it would measure mostly the loader.
"""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .cache import digest, digest_files, remembered
from .recipe import WORKLOADS, Program
from .speed_inputs import Run

# Takes the source tree and an empty folder, and writes the run's input into the folder.
Prepare = Callable[[Path, Path], object]

_LUA_SCRIPT = WORKLOADS / "speed" / "words.lua"
_SQL_SCRIPT = WORKLOADS / "exercise.sql"


@dataclass(frozen=True)
class Workload:
    words: tuple[str, ...] = ()
    prepare: Prepare = lambda tree, folder: None
    is_long: bool = True  # About 0.2 s or more. A program that is its own test has a fixed length.


def _text(pattern: str, kilobytes: int) -> Prepare:
    """The files that match, cut or repeated to this size."""
    def prepare(tree: Path, folder: Path) -> None:
        text = b"".join(path.read_bytes() for path in sorted(tree.glob(pattern)))
        size = kilobytes * 1000
        (folder / "input").write_bytes((text * (size // len(text) + 1))[:size])

    return prepare


def _lua(tree: Path, folder: Path) -> None:
    shutil.copy(_LUA_SCRIPT, folder)
    _text("src/*.c", 300)(tree, folder)


def _sql(tree: Path, folder: Path) -> None:
    shutil.copy(_SQL_SCRIPT, folder / "input")


def _manifest(tree: Path, folder: Path) -> None:
    edges = (f"build out/{n}.o: cc out/{n // 2}.o\n  flags = -DUNIT={n}\n" for n in range(1, 20000))
    (folder / "build.ninja").write_text(
        "rule cc\n  command = cc $flags -c $in -o $out\nbuild out/0.o: cc\n" + "".join(edges))


def _cppcheck(tree: Path, folder: Path) -> None:
    for name in ("cfg/std.cfg", "test/cfg/posix.c"):
        shutil.copy(tree / name, folder)


def _mawk(tree: Path, folder: Path) -> None:
    shutil.copy(tree / "test" / "wfrq0.awk", folder)
    _text("*.c", 2500)(tree, folder)


def _yaml(tree: Path, folder: Path) -> None:
    (folder / "input").write_text("".join(
        f"- name: item {n}\n  size: [{n}, {{unit: 'cm'}}]\n" for n in range(5000)))


_WORKLOADS = {
    "bzip2": Workload(("-9", "-c", "input"), _text("manual.ps", 1000)),
    "lua5.4": Workload((_LUA_SCRIPT.name, "input"), _lua),
    "sqlite3": Workload(("-init", "/dev/null", "-batch", "-bail", ":memory:", ".read input"), _sql),
    "tinyxml2": Workload(
        prepare=lambda tree, folder: shutil.copytree(tree / "resources", folder / "resources"),
        is_long=False),
    "libjsoncpp": Workload(is_long=False),
    "ninja-build": Workload(("-n",), _manifest),
    "re2": Workload(is_long=False),
    "cppcheck": Workload(("-q", "--enable=style", "posix.c"), _cppcheck),
    "lz4": Workload(("-12", "-c", "input"), _text("lib/*.[ch]", 1800)),
    "mawk": Workload(("-f", "wfrq0.awk", "input"), _mawk),
    "muparser": Workload(is_long=False),
    "yaml-cpp": Workload(("input",), _yaml),
}


def is_long(name: str) -> bool:
    return _WORKLOADS[name].is_long


def prepare_run(program: Program, work: Path) -> Run:
    workload = _WORKLOADS[program.recipe.name]
    folder = work / "size-runs" / program.recipe.name
    key = digest(program.key, digest_files([Path(__file__), _LUA_SCRIPT, _SQL_SCRIPT]))

    def prepare() -> dict[str, str]:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        workload.prepare(program.tree, folder)
        return {}

    remembered(folder.with_name(f"{folder.name}.json"), key, prepare, again=not folder.exists())
    return Run(folder=folder, words=workload.words, key=key)
