"""Settings for lit. `make check` passes the build folder as the parameter `tree`."""

import json
import os
import platform
import re
import shlex
import sys
from pathlib import Path

import lit.formats

# lit defines both before it runs this file.
config = globals()["config"]
lit_config = globals()["lit_config"]

if "tree" not in lit_config.params:
    lit_config.fatal("run the tests with `make check TESTS=PATH`")
tree = Path(lit_config.params["tree"])
build = json.loads((tree / "test-config.json").read_text())
llvm_major = build["llvm_major"]
llvm_bindir = Path(build["llvm_bindir"])

config.name = "Tailor"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = str(tree / "tests")
config.environment["PATH"] = os.pathsep.join([str(llvm_bindir), os.environ["PATH"]])
config.available_features.update([f"llvm-{llvm_major}", platform.machine()])

preload = []
if build["asan_runtime"]:
    config.available_features.add("sanitized")
    # A finding must not pass for the exit status 1 that a test of bad input expects.
    config.environment["ASAN_OPTIONS"] = "abort_on_error=1"
    config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:print_stacktrace=1"
    # clang, opt and lld are not sanitized themselves, and leave their memory to the system.
    preload = [
        "env",
        f"LD_PRELOAD={build['asan_runtime']}",
        "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:alloc_dealloc_mismatch=0",
    ]

plugin = tree / "lib" / "tailor" / f"tailor-{llvm_major}.so"
with_slurm = Path(config.test_source_root, "Inputs", "with_slurm.py")
commands = {
    "%tailor-cc": [*preload, tree / "bin" / "tailor-cc"],
    "%tailor-cxx": [*preload, tree / "bin" / "tailor-c++"],
    "%tailor": [tree / "bin" / "tailor"],
    "%clangxx": [*preload, llvm_bindir / "clang++"],
    "%clang": [*preload, llvm_bindir / "clang"],
    "%opt": [*preload, llvm_bindir / "opt", f"-load-pass-plugin={plugin}"],
    "%plugin": [plugin],
    "%preload": preload,  # goes before any other command that ends up loading the plugin
    "%bin": [tree / "bin"],
    "%llvm-bin": [llvm_bindir],
    "%python": [sys.executable],
    "%with-slurm": [sys.executable, with_slurm, "--cc", llvm_bindir / "clang"],
    "%llvm-major": [llvm_major],
}
for name, words in commands.items():
    config.substitutions.append((re.escape(name), shlex.join(map(str, words))))
