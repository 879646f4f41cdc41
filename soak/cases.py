"""What a seed stands for: a sort of program, and the flags that it is built with."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from . import families


@dataclass(frozen=True)
class Sort:
    language: str
    write: Callable[[int, str], list[str]] | None  # None for csmith.
    profile: str = ""
    forced: bool = True


SORTS = {
    "c-family": Sort("c", families.family),
    "c-repeats": Sort("c", families.repeats),
    "c-crowd": Sort("c", families.crowd),
    "c-files": Sort("c", families.two_files),
    "c-trained": Sort("c", families.trained, "right"),
    "c-scrambled": Sort("c", families.trained, "scrambled"),
    "c++-family": Sort("c++", families.family),
    "c++-repeats": Sort("c++", families.repeats),
    "c++-files": Sort("c++", families.two_files),
    "c++-templates": Sort("c++", families.templates),
    "c++-trained": Sort("c++", families.trained, "right"),
    "c++-scrambled": Sort("c++", families.trained, "scrambled"),
    "csmith": Sort("c", None),
    # Forcing hides what a declined trial leaves behind.
    "c-unforced": Sort("c", families.large, forced=False),
    "c++-unforced": Sort("c++", families.large, forced=False),
}
# Seeds take these in turn, so the first few have every sort. The cheap sorts come most often.
CYCLE = [*SORTS, *["c-family", "c-repeats", "c-family", "c-trained", "c-family", "c++-templates",
                   "c-family", "c-repeats", "c-family", "c-scrambled", "c-family", "c++-family",
                   "c-crowd"] * 3, "c-files", "c-repeats", "c-trained", "csmith"]


@dataclass(frozen=True)
class Case:
    seed: int
    name: str
    compile_flags: list[str]
    link_flags: list[str]

    @property
    def sort(self) -> Sort:
        return SORTS[self.name]


def sort_of(seed: int) -> str:
    return CYCLE[seed % len(CYCLE)]


def case_of(seed: int, thin: bool = False) -> Case:
    chance = random.Random(f"flags {seed}")
    name = sort_of(seed)

    def one_of(*choices: str) -> list[str]:
        return chance.choice(choices).split()

    level = (one_of("-O2", "-O2", "-O2", "-O3", "-O3", "-Os") if SORTS[name].profile
             else one_of("-Oz", "-Oz", "-Oz", "-Oz", "-Os", "-Os", "-O2", "-O3"))
    code, linking = chance.choice([("", ""), ("-fPIC", ""), ("-fPIC", "-rdynamic"),
                                   ("-fno-pic", "-no-pie")])
    compile_flags = [*level, *code.split(), *one_of("", "", "-g"),
                     *one_of(*[""] * 7, "-fstack-protector-strong", "-fomit-frame-pointer")]
    link_flags = [
        *level, *linking.split(), *["-ftailor-force"] * SORTS[name].forced, "-ftailor-threads=1",
        *one_of("", "-ftailor-no-backend", "-ftailor-no-backend"),
        *one_of("-ftailor-effort=1", "-ftailor-effort=1", "", "", "", "-ftailor-effort=3"),
        *one_of("", "", "", "-ftailor-aligner=exact -ftailor-max-cells=200000"),
        *one_of("", "", "", "", "-ftailor-max-group=2", "-ftailor-max-group=3"),
        *one_of("", "-ftailor-max-frame-growth=unlimited"),
        *one_of("", "", "", "-Wl,--icf=none"),
    ]
    if SORTS[name].profile:
        # Merging all the copies costs twice as much as making them.
        link_flags += one_of("", *["-ftailor-no-merge"] * 3)
    elif SORTS[name].forced and "repeats" not in name:
        # Forced regions take half of a link's time, and hide the merged functions' own code.
        link_flags += one_of("", *["-ftailor-no-regions"] * 2)
    if thin:
        compile_flags += ["-flto=thin"]
        link_flags += one_of("", "", "-ftailor-thin-group=0")
    return Case(seed, name, compile_flags, link_flags)
