"""The 24 ways in which each program is built: the paper's 14, and 10 that people use."""

import random
from dataclasses import dataclass

PAPER, REAL = "paper", "real"
KINDS = (PAPER, REAL)

SEQUENCE_SEED = 1
SEQUENCE_COUNT = 10
SEQUENCE_LENGTHS = (5, 294)

# The paper's pool under the new pass manager's names, less prune-eh, which LLVM has dropped.
PASSES = """
    adce dce dse deadargelim globaldce loop-deletion
    gvn sccp instcombine<no-verify-fixpoint> aggressive-instcombine reassociate sink memcpyopt
    tailcallelim mem2reg sroa reg2mem require<profile-summary>,function(codegenprepare)
    simplifycfg jump-threading break-crit-edges mergereturn
    indvars lcssa function(loop-mssa(licm)) loop-reduce loop-rotate loop-simplify loop-unroll
    function(loop(loop-unroll-and-jam)) loop-extract loop-extract<single>
    inline always-inline partial-inliner ipsccp globalopt constmerge mergefunc function-attrs
    lower-atomic lower-invoke lower-switch lower-global-dtors
    strip strip-dead-debug-info strip-dead-prototypes strip-debug-declare strip-nondebug
""".split()

# Without optnone, opt would leave every function alone. noinline stays, as in the paper.
UNOPTIMIZED = ("-O0", "-Xclang", "-disable-O0-optnone")


@dataclass(frozen=True)
class Variant:
    kind: str
    name: str
    compile_flags: tuple[str, ...]  # For clang, on each source.
    passes: str = ""  # For opt, on the linked module.
    codegen_level: int = 2

    @property
    def label(self) -> str:
        return f"{self.kind}-{self.name}"

    @property
    def is_lto(self) -> bool:
        return "-flto" in self.compile_flags


def _random_sequences() -> list[Variant]:
    draw = random.Random(SEQUENCE_SEED)
    sequences = [draw.choices(PASSES, k=draw.randint(*SEQUENCE_LENGTHS))
                 for _ in range(SEQUENCE_COUNT)]
    # What the strip passes leave nameless needs a symbol, to be found in callgrind's output.
    return [Variant(PAPER, f"random{index}", UNOPTIMIZED,
                    f"module({','.join(passes)},name-anon-globals)")
            for index, passes in enumerate(sequences)]


# Its output is what every other build must print.
REFERENCE = Variant(PAPER, "O0", UNOPTIMIZED, "default<O0>")
# The build for the experiments that need only one.
RELEASE = Variant(REAL, "O2", ("-O2",))
# Local clean-up, inlining only what must be: libstdc++ exports no copy of that.
MINIMAL = Variant(REAL, "minimal", ("-O2", "-Xclang", "-disable-llvm-passes"),
                  "always-inline,elim-avail-extern,globaldce,"
                  "function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg)")

VARIANTS = (
    REFERENCE,
    *(Variant(PAPER, f"O{level}", UNOPTIMIZED, f"default<O{level}>") for level in (1, 2, 3)),
    *_random_sequences(),
    Variant(REAL, "O1", ("-O1",), codegen_level=1),
    RELEASE,
    Variant(REAL, "O3", ("-O3",), codegen_level=3),
    Variant(REAL, "Os", ("-Os",)),
    Variant(REAL, "Oz", ("-Oz",)),
    Variant(REAL, "lto", ("-O2", "-flto")),
    Variant(REAL, "inline-0", ("-O2", "-mllvm", "-inline-threshold=0")),
    Variant(REAL, "inline-1000", ("-O2", "-mllvm", "-inline-threshold=1000")),
    Variant(REAL, "scalar", ("-O2", "-fno-unroll-loops", "-fno-vectorize", "-fno-slp-vectorize")),
    MINIMAL,
)
