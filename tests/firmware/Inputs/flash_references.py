"""Prints the symbols in flash that .ramfunc refers to, in an image linked with --emit-relocs."""

import json
import subprocess
import sys

RAM_START = 0x20000000

image = json.loads(subprocess.check_output(
    ["llvm-readobj", "--elf-output-style=JSON", "--sections", "--symbols", "--relocations",
     sys.argv[1]]))[0]
sections = {entry["Section"]["Index"]: entry["Section"]["Name"]["Name"]
            for entry in image["Sections"]}
symbols = [entry["Symbol"] for entry in image["Symbols"]]
targets = [symbols[entry["Relocation"]["Symbol"]["Value"]]
           for table in image["Relocations"] if sections[table["SectionIndex"]] == ".rel.ramfunc"
           for entry in table["Relocs"]]
print("in flash:", *sorted({target["Name"]["Name"] for target in targets
                            if target["Value"] < RAM_START}))
