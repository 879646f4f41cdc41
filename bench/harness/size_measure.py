"""Builds, checks and measures every row of one program."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from . import checks, firmware_suite, size_stock
from .build import REPORT_NAME, Build, Step
from .cache import digest, digest_files, remembered
from .compilers import Compiler
from .platforms import Platform
from .process import BenchError, total_usage
from .recipe import WORKLOADS, Recipe, obtain
from .size_rows import PLAIN, STOCK, TAILOR_ROWS, ProgramResults, Result


@dataclass(frozen=True)
class Settings:
    work: Path
    llvm: int
    platform: Platform
    stock: Compiler
    tailor: Compiler | None
    rows: Sequence[str]
    link_flags: Sequence[str]
    keep_objects: bool
    alternate: bool
    all_stacks: bool


def measure_program(recipe: Recipe, settings: Settings, pool: Executor) -> ProgramResults:
    """Runs the steps on `pool`, and must itself run outside it."""
    results = ProgramResults(recipe.name, recipe.is_cxx)
    try:
        measurement = _Measurement(recipe, settings, pool, results)
        if STOCK in settings.rows:
            measurement.measure_stock()
        if settings.tailor:
            measurement.measure_tailor(settings.tailor)
    except BenchError as error:
        print(f"{recipe.name}: {error}", file=sys.stderr)
        for row in settings.rows:
            results.rows.setdefault(row, Result(error=str(error)))
    return results


class _Measurement:
    def __init__(self, recipe: Recipe, settings: Settings, pool: Executor,
                 results: ProgramResults) -> None:
        """Measures plain, which every other row is checked and counted against."""
        self.settings = settings
        self.pool = pool
        self.results = results
        self.program = pool.submit(obtain, recipe, settings.work).result()
        results.version = self.program.version
        self.plain = Build(self.program, settings.stock, settings.work)
        self.plain_objects = list(pool.map(self.plain.compile, self.program.sources))
        link = pool.submit(self.plain.link, self.plain_objects).result()
        self.expected_output = pool.submit(self._check, link).result()
        self.plain_sections = settings.platform.sections(link.output)
        self.plain_bytes = settings.platform.count(self.plain_sections, self.plain_sections)
        self.plain_usage = total_usage(step.usage for step in [*self.plain_objects, link])
        results.rows[PLAIN] = self._announce(PLAIN, self._count(self.plain_objects, link))

    def measure_stock(self) -> None:
        variants = self.results.stock_variants

        def measure_one(stack: size_stock.Stack) -> Result:
            try:
                link = self.plain.link(self.plain_objects, size_stock.link_flags(stack),
                                       keep_failure=True)
                result = self._check_and_count(self.plain_objects, link)
            except BenchError as error:
                result = Result(error=str(error))
            return self._announce("+".join(stack), result)

        def measure(stacks: Sequence[size_stock.Stack]) -> list[int | None]:
            measured = list(self.pool.map(measure_one, stacks))
            variants.update(zip(map("+".join, stacks), measured))
            return [result.code_bytes for result in measured]

        options = tuple(name for name in size_stock.available_options(self.settings.llvm)
                        if name not in self.settings.platform.default_options)
        size_stock.search(options, self.plain_bytes, measure, self.settings.all_stacks)
        candidates = {PLAIN: self.results.rows[PLAIN], **variants}
        sizes = {name: r.code_bytes for name, r in candidates.items() if r.code_bytes is not None}
        self.results.best_stock = min(sizes, key=sizes.__getitem__)
        self.results.rows[STOCK] = candidates[self.results.best_stock]

    def measure_tailor(self, compiler: Compiler) -> None:
        settings = self.settings
        build = Build(self.program, compiler, settings.work)
        pair = self.plain if settings.alternate else None
        objects = list(self.pool.map(
            lambda source: build.compile(source, pair, keep=settings.keep_objects),
            self.program.sources))

        def measure_one(row: str) -> Result:
            flags = [*TAILOR_ROWS[row], *settings.link_flags, f"-ftailor-report={REPORT_NAME}"]
            try:
                link = build.link(objects, flags, pair)
                result = self._check_and_count(objects, link)
                result.functions, result.functions_merged = _merged_functions(link)
            except BenchError as error:
                result = Result(error=str(error))
            if settings.keep_objects:
                result.usage = result.plain_usage = None
            return self._announce(row, result)

        rows = [row for row in settings.rows if row in TAILOR_ROWS]
        self.results.rows.update(zip(rows, self.pool.map(measure_one, rows)))

    def _check(self, link: Step) -> str:
        """Returns a digest of the output. Emulation is slow, so there a pass is remembered."""
        emulator = self.settings.platform.emulator

        def check() -> dict[str, str]:
            return {"output": sha256(self.program.check(link.output, emulator)).hexdigest()}

        if not emulator:
            return check()["output"]
        record = self.settings.work / "checks" / f"{digest_files([link.output])}.json"
        return str(remembered(record, digest(emulator, _checks_digest()), check)["output"])

    def _check_and_count(self, objects: Sequence[Step], link: Step) -> Result:
        try:
            if self._check(link) != self.expected_output:
                raise BenchError("its output differs from plain's")
        except (BenchError, OSError, ValueError) as error:
            # A miscompiled program can also leave a file missing or unreadable.
            raise BenchError(f"check: {error}\nprogram: {link.output}") from error
        return self._count(objects, link)

    def _count(self, objects: Sequence[Step], link: Step) -> Result:
        steps = [*objects, link]
        paired = [step.paired_usage for step in steps if step.paired_usage]
        alternated = len(paired) == len(steps)
        plain_link = link.paired_usage
        platform = self.settings.platform
        sections = platform.sections(link.output)
        return Result(binary=str(link.output), sections=sections,
                      code_bytes=platform.count(sections, self.plain_sections),
                      usage=total_usage(step.usage for step in steps),
                      plain_usage=total_usage(paired) if alternated else self.plain_usage,
                      alternated=alternated, link_seconds=link.usage.cpu_seconds,
                      plain_link_seconds=plain_link.cpu_seconds if plain_link else None)

    def _announce(self, row: str, result: Result) -> Result:
        outcome = f"FAILED: {result.error}" if result.error else f"{result.code_bytes:,} bytes"
        sys.stderr.write(f"{self.results.name}, {row}: {outcome}\n")
        return result


def _checks_digest() -> str:
    return digest_files([Path(checks.__file__), Path(firmware_suite.__file__),
                         *sorted(WORKLOADS.glob("exercise.*"))])


def _merged_functions(link: Step) -> tuple[int, int]:
    report = link.output.with_name(REPORT_NAME)
    try:
        summary = json.loads(report.read_text())["summary"]
        return int(summary["functions"]), int(summary["functions_merged"])
    except (OSError, ValueError, KeyError) as error:
        raise BenchError(f"report: no summary in {report} ({error})") from error
