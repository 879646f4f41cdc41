"""Runs the estimators: `tailor cost` and llvm-mca."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

from .cache import digest, remembered
from .compilers import Compiler
from .cost_build import Built, run_limited
from .process import BenchError, run_ok

DEFAULT = "default"
PAPERS_BEST = "equal+localNesting+one"
WU_LARUS = "fusion+localPropagation+globalPropagation"
PRICES = ("code-size", "latency", "throughput")

# The paper does not say which of llvm-mca's figures it scores, so all three are.
MCA_FIGURES = {"llvm-mca cycles": "Total Cycles", "llvm-mca micro-ops": "Total uOps",
               "llvm-mca throughput": "Block RThroughput"}
MCA_CPU_SECONDS = 600


@dataclass(frozen=True)
class Method:
    name: str
    price: str = ""  # Empty for the method's own.

    @property
    def label(self) -> str:
        return f"{self.name} ({self.price})" if self.price else self.name


@dataclass(frozen=True)
class Estimate:
    total: float
    cpu_seconds: float
    top_tenth: Sequence[str] = ()  # The dearest functions; llvm-mca names none.


class TailorCost:
    def __init__(self, tailor: Compiler, flags: Sequence[str]) -> None:
        self.tailor = tailor
        self.flags = flags
        self.key = digest(tailor.files_digest, flags)

    def command(self, *arguments: str | Path) -> list[str | Path]:
        return [self.tailor.cc.with_name("tailor"), "cost", *arguments, *self.flags]

    def method_names(self) -> list[str]:
        return run_ok(self.command("--list-methods"), Path.cwd()).stdout.decode().split()

    def ask(self, *arguments: str | Path) -> tuple[dict[str, Any], float]:
        """Returns the JSON answer, and the CPU seconds that it took."""
        finished = run_ok(self.command(*arguments, "--json"), Path.cwd())
        try:
            return json.loads(finished.stdout), finished.usage.cpu_seconds
        except ValueError as error:
            raise BenchError(f"tailor cost printed no JSON for {arguments}: {error}") from error

    def estimate(self, built: Built, method: Method, again: bool) -> Estimate:
        def make() -> dict[str, Any]:
            price = ("--price", method.price) if method.price else ()
            answer, cpu_seconds = self.ask(built.module, "--method", method.name, *price)
            ranked = sorted(answer["functions"], key=lambda each: (-each["cost"], each["name"]))
            return {"total": answer["total"], "cpu_seconds": cpu_seconds,
                    "top_tenth": [each["name"] for each in ranked[:ceil(len(ranked) / 10)]]}

        record = built.folder / "estimates" / f"{method.label}.json"
        return Estimate(**remembered(record, digest(built.key, self.key), make, again))


def mca_estimates(mca: Path, built: Built, again: bool) -> dict[str, Estimate]:
    """As in the paper: default options, and the whole assembly file as one block."""
    def make() -> dict[str, float]:
        finished = run_limited([mca, built.assembly], built.folder, MCA_CPU_SECONDS)
        summary = finished.stdout[:1000].decode()
        figures = {"cpu_seconds": finished.usage.cpu_seconds}
        for title in MCA_FIGURES.values():
            found = re.search(rf"^{title}: +([\d.]+)$", summary, re.MULTILINE)
            if not found:
                raise BenchError(f"llvm-mca printed no '{title}' for {built.assembly}")
            figures[title] = float(found[1])
        return figures

    record = remembered(built.folder / "mca.json", built.key, make, again)
    return {label: Estimate(record[title], record["cpu_seconds"])
            for label, title in MCA_FIGURES.items()}
