"""Plants faults in copies of Tailor's plugin, and counts the programs that it takes to catch each.

A fault counts as caught only by a program that Tailor itself gets right.
"""

import json
import shlex
import shutil
from pathlib import Path

from bench.harness.process import BenchError, run_ok

from .cases import case_of, sort_of
from .faults import FAULTS, Fault
from .options import exit_with, new_parser
from .trial import ROOT, Tools, find_tools, try_case


def replace_output(command: list[str], output: Path) -> list[str]:
    at = command.index("-o")
    return [*command[:at], "-o", str(output), *command[at + 2:]]


def build_with(fault: Fault, tree: Path, copy: Path) -> None:
    """Compiles the changed file, and links it ahead of the library that holds the right one."""
    source = ROOT / fault.file
    text = source.read_text()
    if text.count(fault.right) != 1:
        raise BenchError(f"{fault.file} does not hold {fault.right!r} once: update soak/faults.py")
    shutil.rmtree(copy, ignore_errors=True)
    for folder in ("bin", "lib"):
        shutil.copytree(tree / folder, copy / folder, symlinks=True)
    changed, changed_object = copy / source.name, copy / "changed.o"
    changed.write_text(text.replace(fault.right, fault.wrong))

    compile_words = next((shlex.split(entry["command"]) for entry
                          in json.loads((tree / "compile_commands.json").read_text())
                          if Path(entry["file"]).resolve() == source), None)
    if not compile_words:
        raise BenchError(f"{tree} was not built from {source}: name another --tree")
    run_ok([*replace_output(compile_words[:-1], changed_object), "-w", "-O0", changed], tree)

    commands = run_ok(["ninja", "-t", "commands", "tailor_plugin"], tree).stdout.decode()
    link = commands.splitlines()[-1]
    linker, *words = [word for word in shlex.split(link) if word not in (":", "&&")]
    plugin = copy / words[words.index("-o") + 1]
    run_ok([linker, changed_object, *replace_output(words, plugin), "-Wl,--strip-debug"], tree)


def catch(name: str, seeds: range, sound: Tools, faulty: Tools, folder: Path) -> bool:
    tried = [seed for seed in seeds if sort_of(seed) in FAULTS[name].sorts]
    for count, seed in enumerate(tried, 1):
        outcome = try_case(case_of(seed), faulty, folder / "failure", bisects=False)
        if outcome.verdict != "failed":
            continue
        if try_case(case_of(seed), sound, folder / "sound", bisects=False).verdict == "failed":
            raise BenchError(f"seed {seed} fails without a planted fault too: run the soak")
        print(f"{name}: caught by program {count}, seed {seed}: {outcome.problem.splitlines()[0]}",
              flush=True)
        return True
    print(f"{name}: missed by {len(tried)} programs", flush=True)
    return False


def main() -> bool:
    parser = new_parser("soak.plant", __doc__, "0-999")
    parser.add_argument("--tree", type=Path, required=True, metavar="FOLDER",
                        help="a finished build, such as build/llvm-22")
    parser.add_argument("--fault", action="append", choices=FAULTS,
                        help="may be repeated; default: all")
    arguments = parser.parse_args()
    tree = arguments.tree.absolute()
    sound = find_tools(tree / "bin", arguments.launcher)
    caught = []
    for name in arguments.fault or FAULTS:
        folder = arguments.out.absolute() / "planted" / name
        build_with(FAULTS[name], tree, folder)
        faulty = find_tools(folder / "bin", arguments.launcher)
        caught.append(catch(name, arguments.seeds, sound, faulty, folder))
    return all(caught)


if __name__ == "__main__":
    exit_with(main)
