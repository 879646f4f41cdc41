"""How long an estimate takes: against llvm-mca, against parsing, and as the module grows."""

import re
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .cache import digest, remembered
from .cost_build import Builder, Built
from .cost_estimators import TailorCost, mca_estimates
from .cost_variants import RELEASE
from .process import BenchError, Command, run_ok
from .speed_measure import alternate

ROUNDS = 11
FOLD = 10

TAILOR, PARSER = "tailor", "parser"
# The module as built, then modules of this many copies of it.
AS_BUILT, NO_COPY, ONE_COPY, MANY_COPIES = "as built", "0", "1", str(FOLD)


@dataclass(frozen=True)
class Timing:
    seconds: dict[str, dict[str, float]]  # Medians, by tool and module.
    mca_seconds: float | None

    def net_seconds(self, tool: str, module: str) -> float:
        """Without starting up, which on a small module would hide how the rest grows."""
        return self.seconds[tool][module] - self.seconds[tool][NO_COPY]


def _definitions(builder: Builder, module: Path) -> int:
    symbols = run_ok([builder.tool("llvm-nm"), "--defined-only", module], module.parent).stdout
    return len(symbols.splitlines())


def _link_copies(builder: Builder, built: Built, count: int, output: Path) -> None:
    """One program whose main calls each copy's, so that every copy is reached."""
    private = run_ok([builder.tool("opt"), "-passes=internalize",
                      "-internalize-public-api-list=main", "-S", built.module],
                     built.folder).stdout
    target = b"".join(re.findall(rb"^target .*\n", private, re.MULTILINE)).decode()
    mains = [f"main{index}" for index in range(count)]
    parts = {name: re.sub(rb"@main\b(?!\.)", f"@{name}".encode(), private) for name in mains}
    parts["main"] = "\n".join([
        target, *(f"declare i32 @{name}(i32, ptr)" for name in mains),
        "define i32 @main(i32 %count, ptr %words) {",
        *(f"  call i32 @{name}(i32 %count, ptr %words)" for name in mains),
        "  ret i32 0", "}"]).encode()
    files = [output.with_name(f"{name}.ll") for name in parts]
    for file, text in zip(files, parts.values()):
        file.write_bytes(text)
    run_ok([builder.tool("llvm-link"), *files, "-o", output], output.parent)
    for file in files:
        file.unlink()


def prepare_modules(builder: Builder) -> dict[str, Path]:
    built = builder.build(RELEASE)
    if built.error:
        raise BenchError(f"{RELEASE.label}: {built.error}")
    folder = builder.folder / "timing"
    copies = {name: folder / f"copies-{name}.bc" for name in (NO_COPY, ONE_COPY, MANY_COPIES)}

    def make() -> dict[str, int]:
        for name, module in copies.items():
            _link_copies(builder, built, int(name), module)
        return {name: _definitions(builder, module) for name, module in copies.items()}

    sizes = remembered(folder / "copies.json", digest(built.key, list(copies)), make)
    if sizes[MANY_COPIES] < 0.99 * FOLD * (sizes[ONE_COPY] - sizes[NO_COPY]):
        raise BenchError(f"{copies[MANY_COPIES]} lost some of its {FOLD} copies")
    return {AS_BUILT: built.module, **copies}


def time_estimate(builder: Builder, tailor: TailorCost, with_mca: bool, again: bool) -> Timing:
    modules = prepare_modules(builder)
    commands: dict[str, Command] = {}
    for name, module in modules.items():
        commands[f"{TAILOR} {name}"] = tailor.command(module, "--json")
        commands[f"{PARSER} {name}"] = [builder.tool("opt"), "-disable-output", "-disable-verify",
                                        module]
    built = builder.build(RELEASE)
    record = builder.folder / "timing" / "rounds.json"
    if again:
        record.unlink(missing_ok=True)
    rounds = alternate(record, digest(built.key, tailor.key), list(commands), ROUNDS,
                       lambda name: run_ok(commands[name], builder.folder).usage.cpu_seconds)
    tailor.tailor.require_unchanged()
    seconds = {tool: {name: median(each[f"{tool} {name}"] for each in rounds) for name in modules}
               for tool in (TAILOR, PARSER)}
    if not with_mca:
        return Timing(seconds, None)
    [estimate, *_] = mca_estimates(builder.tool("llvm-mca"), built, again).values()
    return Timing(seconds, estimate.cpu_seconds)
