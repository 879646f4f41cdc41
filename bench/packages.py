"""Builds Debian's packages with Tailor, for size and with a profile, and runs their own tests."""

import sys
from dataclasses import asdict

from harness import options
from harness.cache import write_record
from harness.compilers import stock_compiler, tailor_compiler
from harness.package_run import MODES, Result, Setup, Trial
from harness.package_suite import PACKAGES, TAILOR
from harness.process import BenchError, stop_all
from harness.tables import markdown_table

FORMAT = 1
HEADER = ("Package", "Version", "Mode", "Passed", "Failed", "Excused", "Skipped", "Links",
          "Merges", "Rewrites", "Specializations")


def table_row(name: str, mode: str, result: Result) -> list[str]:
    counts = (result.passed, len(result.failed), len(result.excused), result.skipped, result.links,
              result.merges, result.rewrites, result.specializations)
    return [name, result.version, mode, *(f"{count:,}" for count in counts)]


def main() -> int:
    parser = options.common_parser(__doc__, "packages.json")
    parser.add_argument("--only", metavar="NAMES", default=",".join(p.name for p in PACKAGES),
                        help="packages, with commas; 'tailor' is Tailor itself (all of Debian's)")
    parser.add_argument("--modes", metavar="NAMES", help="size, profile or both (both)")
    arguments = options.parse(parser)
    known = {package.name: package for package in (*PACKAGES, TAILOR)}
    names = options.choose(parser, "package", arguments.only, list(known))
    modes = options.choose(parser, "mode", arguments.modes, MODES)
    stock = stock_compiler(arguments.llvm)
    setup = Setup(arguments.work.resolve(), arguments.llvm,
                  tailor_compiler(arguments.bin.resolve(), stock), stock, arguments.link_flags,
                  arguments.jobs)

    rows, records, notes, problems = [], [], [], []
    for name in names:
        for mode in modes:
            label = f"{name}, {mode}"
            try:
                trial = Trial(known[name], mode, setup)
                print(f"{label}: {trial.folder}", file=sys.stderr)
                result = trial.result()
            except BenchError as error:
                problems.append(f"FAILED {label}: {error}")
                continue
            except KeyboardInterrupt:
                stop_all()
                raise
            rows.append(table_row(name, mode, result))
            records.append({"package": name, "mode": mode, **asdict(result)})
            notes += [f"{label}: {test} fails with stock clang too" for test in result.excused]
            notes += [f"{label}: warning: {warning}" for warning in result.warnings]
            problems += [f"FAILED {label}: {problem}" for problem in result.problems(mode)]

    write_record(arguments.json or setup.work / "packages.json",
                 {"format": FORMAT, "results": records, "problems": problems})
    print(markdown_table(HEADER, rows, left=3), *notes, *problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(options.exit_status(main))
