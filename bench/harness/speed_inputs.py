"""The speed benchmark's input files, made from the photographs, music and text of two packages."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .build import Build
from .cache import digest, digest_files, locked
from .compilers import Compiler
from .debian import fetch_files
from .process import BenchError, run_ok
from .recipe import WORKLOADS, Recipe, obtain

CONVERTER = Recipe("convert", package="libstb", own_sources="speed/convert.c speed/driver.h",
                   flags="-I.", libraries="-lm")
# A binary package, and a folder in it.
SKIMAGE = ("python3-skimage", "usr/lib/python3/dist-packages/skimage")
MUSIC = ("frozen-bubble-data", "usr/share/games/frozen-bubble/snd")


@dataclass(frozen=True)
class Photograph:
    """The file as it is shipped."""
    name: str


@dataclass(frozen=True)
class Image:
    """A PPM or PGM file: the photograph, cropped or repeated to this size."""
    photograph: str
    width: int
    height: int
    channels: int = 3


@dataclass(frozen=True)
class Video:
    """A pan and zoom over the photograph."""
    photograph: str
    width: int
    height: int
    frames: int


@dataclass(frozen=True)
class Sound:
    """Raw 16-bit samples from the start of a piece of music."""
    music: str
    rate: int
    channels: int
    seconds: int


@dataclass(frozen=True)
class Text:
    """The start of the Python sources in those folders of scikit-image that match."""
    folders: str
    kilobytes: int


@dataclass(frozen=True)
class Joined:
    parts: tuple["Input", ...]


@dataclass(frozen=True)
class Music:
    """The Ogg Vorbis file as it is shipped."""
    name: str


@dataclass(frozen=True)
class Excerpt:
    whole: "Input"
    skipped_bytes: int
    size_bytes: int


@dataclass(frozen=True)
class Script:
    """A file in workloads/speed."""
    name: str


Input = Photograph | Image | Video | Sound | Text | Joined | Music | Excerpt | Script
Arguments = Sequence[str | Input]


@dataclass(frozen=True)
class Run:
    """The arguments of one run. Files are named relative to `folder`, where it runs."""
    words: tuple[str, ...]
    folder: Path
    key: str
    files: frozenset[str] = frozenset()  # Those of the words that name an input.

    def shell_command(self, binary: Path) -> str:
        line = shlex.join([str(binary), *self.words])
        return f"(cd {shlex.quote(str(self.folder))} && {line} >/dev/null)"


def run_options(training: Sequence[Run], bench: Run) -> list[str]:
    """For `tailor tune` and `tailor model collect`, in the folder where `program` is linked."""
    def line(run: Run) -> str:
        words = (str(run.folder / word) if word in run.files else word for word in run.words)
        return shlex.join(["./program", *words])

    return [*(f"--train={line(run)} >/dev/null" for run in training), f"--bench={line(bench)}"]


class Inputs:
    def __init__(self, work: Path, stock: Compiler) -> None:
        self._work = work
        self._folder = work / "inputs"
        self._compiler = replace(stock, name=f"{stock.name}-O1", compile_flags=("-O1",),
                                 link_flags=("-fuse-ld=lld",))

    def prepare(self, arguments: Arguments) -> Run:
        files = {item: self._file(item) for item in arguments if not isinstance(item, str)}
        words = tuple(item if isinstance(item, str) else files[item].name for item in arguments)
        return Run(words, self._folder, digest(words, digest_files(files.values())),
                   frozenset(path.name for path in files.values()))

    def _file(self, item: Input) -> Path:
        made_from = WORKLOADS / "speed" / (item.name if isinstance(item, Script) else "convert.c")
        name = f"{type(item).__name__.lower()}-{digest(repr(item), digest_files([made_from]))[:8]}"
        path = self._folder / name
        with locked(path):
            if not path.exists():
                partial = path.with_suffix(".partial")
                partial.write_bytes(self._contents(item))
                partial.replace(path)
        return path

    def _contents(self, item: Input) -> bytes:
        match item:
            case Photograph(name):
                return self._photograph(name).read_bytes()
            case Image(name, width, height, channels):
                return self._convert("image", self._photograph(name), width, height, channels)
            case Video(name, width, height, frames):
                return self._convert("video", self._photograph(name), width, height, frames)
            case Sound(name, rate, channels, seconds):
                return self._convert("sound", self._unpack(*MUSIC) / name, rate, channels, seconds)
            case Text(folders, kilobytes):
                sources = sorted(self._unpack(*SKIMAGE).glob(f"{folders}/**/*.py"))
                text = b"".join(path.read_bytes() for path in sources)
                if len(text) < kilobytes * 1000:
                    raise BenchError(f"only {len(text):,} bytes are there for {item}")
                return text[:kilobytes * 1000]
            case Joined(parts):
                return b"".join(map(self._contents, parts))
            case Music(name):
                return (self._unpack(*MUSIC) / name).read_bytes()
            case Excerpt(whole, skipped_bytes, size_bytes):
                rest = self._file(whole).read_bytes()[skipped_bytes:]
                if len(rest) < size_bytes:
                    raise BenchError(f"only {len(rest):,} bytes are there for {item}")
                return rest[:size_bytes]
            case Script(name):
                return (WORKLOADS / "speed" / name).read_bytes()

    def _photograph(self, name: str) -> Path:
        return self._unpack(*SKIMAGE) / "data" / name

    def _unpack(self, package: str, folder: str) -> Path:
        root = self._work / "media" / package
        fetch_files(package, self._work / "apt", root)
        return root / folder

    def _convert(self, kind: str, source: Path, *numbers: int) -> bytes:
        build = Build(obtain(CONVERTER, self._work), self._compiler, self._work)
        converter = build.link([build.compile(path) for path in build.program.sources]).output
        return run_ok([converter, kind, source, *map(str, numbers)], self._work).stdout
