"""Prints a plan of the choices that a report's link took, or of one for each callee named."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    choices = json.load(file)["choices"]
for index, choice in enumerate(choices):
    assert all(index in choices[other]["conflicts"] for other in choice["conflicts"])
if sys.argv[2:]:
    picked = [next(choice for choice in choices if choice["entry"].get("callee") == name)
              for name in sys.argv[2:]]
else:
    picked = sorted((choice for choice in choices if choice["chosen"]), key=lambda c: c["chosen"])
print(json.dumps({"format": 1, "kind": "plan", "profile": "app.profile",
                  "specializations": [choice["entry"] for choice in picked]}, indent=2))
