"""The machines that the size benchmark builds for: how to compile, run and count for each."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from . import code_bytes
from .compilers import Compiler
from .process import BenchError
from .recipe import Launcher


@dataclass(frozen=True)
class Platform:
    name: str
    flags: tuple[str, ...] = ()  # For compiling and for linking.
    link_flags: tuple[str, ...] = ()
    emulator: Launcher = ()
    needs: tuple[str, ...] = ()  # Files that the packages of bench/NAME-packages.txt install.
    is_firmware: bool = False
    # Stock options that -Oz turns on by itself: asking for them gives the very same file.
    default_options: tuple[str, ...] = ()

    @property
    def is_native(self) -> bool:
        return not self.emulator

    @property
    def machine(self) -> str:
        return os.uname().machine if self.is_native else self.name

    def require_installed(self) -> None:
        for path in self.needs:
            if not Path(path).exists():
                raise BenchError(f"{path} is missing: install the packages in "
                                 f"bench/{self.name}-packages.txt")

    def aim(self, compiler: Compiler) -> Compiler:
        if self.is_native:
            return compiler
        return replace(compiler, name=f"{compiler.name}-{self.name}",
                       compile_flags=(*compiler.compile_flags, *self.flags),
                       link_flags=(*compiler.link_flags, *self.flags, *self.link_flags))

    def sections(self, program: Path) -> dict[str, int]:
        read = code_bytes.loaded_sizes if self.is_firmware else code_bytes.section_sizes
        return read(program)

    def count(self, sections: dict[str, int], plain: dict[str, int]) -> int:
        if self.is_firmware:
            return sum(sections.values())
        return code_bytes.code_bytes(sections, plain)


_AARCH64_ROOT = "/usr/aarch64-linux-gnu"
_PICOLIBC = "/usr/lib/picolibc/arm-none-eabi"
_LIBGCC = "/usr/lib/gcc/arm-none-eabi/12.2.1"
_MULTILIB = "thumb/v7e-m/nofp"

NATIVE = Platform("native")
AARCH64 = Platform(
    "aarch64", flags=("--target=aarch64-linux-gnu",),
    emulator=("qemu-aarch64", "-cpu", "cortex-a72", "-L", _AARCH64_ROOT),
    needs=("/usr/bin/qemu-aarch64", f"{_AARCH64_ROOT}/include/c++"),
    default_options=("machine-outliner",))
THUMBV7EM = Platform(
    "thumbv7em",
    flags=("--target=thumbv7em-none-eabi", "-mcpu=cortex-m4", "-mfloat-abi=soft", "-ffreestanding",
           "-fno-exceptions", "-fno-rtti", "-fno-unwind-tables", f"-isystem{_PICOLIBC}/include"),
    link_flags=("-nostdlib", "-static", f"-L{_PICOLIBC}/lib/{_MULTILIB}",
                f"-L{_LIBGCC}/{_MULTILIB}"),
    # qemu-user 7.2 cannot start a Cortex-M. This core runs the same Thumb-2 instructions.
    emulator=("qemu-arm", "-cpu", "cortex-a15"),
    needs=("/usr/bin/qemu-arm", _PICOLIBC, _LIBGCC), is_firmware=True,
    default_options=("machine-outliner",))

PLATFORMS = {platform.name: platform for platform in (NATIVE, AARCH64, THUMBV7EM)}
