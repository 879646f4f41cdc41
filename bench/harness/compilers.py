"""The two compilers under comparison, and what identifies each in the cache."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from .cache import digest, digest_files
from .process import BenchError, run_ok

PLAIN_COMPILE_FLAGS = ("-Oz", "-flto", "-ffunction-sections", "-fdata-sections")
PLAIN_LINK_FLAGS = (*PLAIN_COMPILE_FLAGS, "-fuse-ld=lld", "-Wl,--gc-sections,--icf=safe")


@dataclass(frozen=True)
class Compiler:
    name: str  # Its folder in the cache.
    version: str
    cc: Path
    cxx: Path
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    files: tuple[Path, ...]
    files_digest: str

    @property
    def key(self) -> str:
        return digest(self.version, self.files_digest, self.compile_flags)

    def require_unchanged(self) -> None:
        """Keeps a rebuild in mid-run from filing one compiler's results under another's key."""
        if not all(map(Path.exists, self.files)) or digest_files(self.files) != self.files_digest:
            raise SystemExit(f"{self.cc} was rebuilt during the run; run again")


def with_thin_lto(compiler: Compiler) -> Compiler:
    return replace(compiler, name=f"{compiler.name}-thin",
                   compile_flags=(*compiler.compile_flags, "-flto=thin"),
                   link_flags=(*compiler.link_flags, "-flto=thin"))


def _clang_version(driver: Path) -> str:
    return run_ok([driver, "--version"], Path.cwd()).stdout.decode().partition("\n")[0]


def stock_compiler(llvm: int) -> Compiler:
    tools = Path(f"/usr/lib/llvm-{llvm}/bin")
    if not (tools / "clang").exists() or not (tools / "ld.lld").exists():
        raise BenchError(f"LLVM {llvm} is missing: install clang-{llvm} and lld-{llvm}")
    return Compiler(f"clang-{llvm}", _clang_version(tools / "clang"), tools / "clang",
                    tools / "clang++", PLAIN_COMPILE_FLAGS, PLAIN_LINK_FLAGS, (), digest_files(()))


def tailor_compiler(bin_folder: Path, stock: Compiler) -> Compiler:
    cc = bin_folder / "tailor-cc"
    if not cc.exists():
        raise BenchError(f"{cc} is missing: run make, or name its folder with --bin")
    version = _clang_version(cc)
    if version != stock.version:
        raise BenchError(f"{cc} runs '{version}', but plain uses '{stock.version}'; "
                         "pass the --llvm that Tailor was built for")
    if os.environ.get("TAILOR_FLAGS"):
        raise BenchError("TAILOR_FLAGS would change the rows unseen: unset it, use --link-flags")
    candidates = [*bin_folder.iterdir(), *(bin_folder.parent / "lib" / "tailor").rglob("*")]
    files = tuple(sorted(path for path in candidates if path.is_file()))
    return Compiler(f"tailor-{digest(str(bin_folder), version)[:8]}", version, cc,
                    bin_folder / "tailor-c++", ("-Oz",), ("-Oz",), files, digest_files(files))
