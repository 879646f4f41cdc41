"""Builds a variant of a program as one module, and its executable from exactly that module."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .build import Build
from .cache import digest, digest_files, remembered
from .compilers import Compiler
from .cost_variants import Variant
from .process import BenchError, Finished, run
from .recipe import Program
from .speed_inputs import Run

# A random sequence of passes can make opt, or the program, run for ever.
TOOL_CPU_SECONDS = 30
RUN_CPU_SECONDS = 10


@dataclass(frozen=True)
class Built:
    variant: Variant
    folder: Path
    key: str
    output: str = ""  # A digest of what the run printed.
    error: str = ""

    @property
    def module(self) -> Path:
        return self.folder / "module.bc"

    @property
    def assembly(self) -> Path:
        return self.folder / "module.s"

    @property
    def binary(self) -> Path:
        return self.folder / "program"


def run_limited(command: Sequence[str | Path], cwd: Path,
                cpu_seconds: int = TOOL_CPU_SECONDS) -> Finished:
    """A limit on CPU time gives the same verdict on a busy machine. Errors take one line."""
    finished = run(["prlimit", f"--cpu={cpu_seconds}", "--core=0", *command], cwd)
    name = Path(command[0]).name
    if finished.status == -signal.SIGKILL:
        raise BenchError(f"{name}: killed, at a limit of {cpu_seconds} s of CPU time")
    if finished.status != 0:
        message = finished.stderr.decode(errors="replace").strip().partition("\n")[0]
        if message.startswith("PLEASE submit"):
            message = ""
        ending = finished.problem().partition("\n")[0]
        raise BenchError(f"{name}: {ending} {message[:120]}".strip())
    return finished


class Builder:
    def __init__(self, program: Program, workload: Run, stock: Compiler, work: Path) -> None:
        self.program = program
        self.workload = workload
        self.stock = stock
        self.work = work
        self.folder = work / "cost" / program.recipe.name

    def tool(self, name: str) -> Path:
        return self.stock.cc.with_name(name)

    def front_end(self, variant: Variant) -> Build:
        """Variants with the same flags share their objects, which are bitcode."""
        flags = (*variant.compile_flags, "-emit-llvm")
        compiler = replace(self.stock, name=f"{self.stock.name}-ir-{digest(flags)[:8]}",
                           compile_flags=flags)
        return Build(self.program, compiler, self.work)

    def objects(self, variant: Variant) -> list[Path]:
        front_end = self.front_end(variant)
        return [front_end.compile(source).output for source in self.program.sources]

    def build(self, variant: Variant) -> Built:
        """A source that does not compile raises; a later failure is part of the result."""
        return self.build_from(self.objects(variant), variant, self.folder / variant.label)

    def build_from(self, objects: Sequence[Path], variant: Variant, folder: Path) -> Built:
        key = digest(digest_files(objects), self.stock.version, repr(variant), self.workload.key,
                     self.program.recipe.libraries)
        built = Built(variant, folder, key)

        def make() -> dict[str, str]:
            try:
                self.make_module(objects, built)
                self._make_binary(built)
                finished = run_limited([built.binary, *self.workload.words], self.workload.folder,
                                       RUN_CPU_SECONDS)
            except BenchError as error:
                return {"error": str(error)}
            if not finished.stdout:
                return {"error": "printed nothing"}
            return {"output": finished.stdout_digest()}

        return replace(built, **remembered(built.folder / "build.json", key, make))

    def _link(self, inputs: Sequence[str | Path], built: Built) -> None:
        driver = self.stock.cxx if self.program.recipe.is_cxx else self.stock.cc
        # Binding at load time keeps the lazy resolver out of the counts of functions.
        run_limited([driver, "-fuse-ld=lld", "-Wl,-z,now", *inputs,
                     *self.program.recipe.libraries.split(), "-o", built.binary], built.folder)

    def make_module(self, objects: Sequence[Path], built: Built) -> None:
        variant = built.variant
        if variant.is_lto:
            self._link([*variant.compile_flags, "-Wl,--save-temps=precodegen", *objects], built)
            [optimized] = built.folder.glob("*.precodegen.bc")
            optimized.replace(built.module)
        else:
            run_limited([self.tool("llvm-link"), *objects, "-o", built.module], built.folder)
        if variant.passes:
            linked = built.module.replace(built.folder / "linked.bc")
            run_limited([self.tool("opt"), f"-passes={variant.passes}", linked, "-o", built.module],
                        built.folder)
            linked.unlink()

    def _make_binary(self, built: Built) -> None:
        run_limited([self.tool("llc"), f"-O{built.variant.codegen_level}", "-relocation-model=pic",
                     built.module, "-o", built.assembly], built.folder)
        self._link([built.assembly], built)
