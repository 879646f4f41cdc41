"""Prints the features of the first choice for one function, or for a call to it."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    choices = json.load(file)["choices"]
choice = next(each for each in choices
              if each["entry"].get("callee", each["entry"]["function"]) == sys.argv[2]
              and each["entry"]["kind"] == sys.argv[3])
for name, value in choice["features"].items():
    print(f"{name} {value:g};")
