"""Checks a JSON report against the claims in a test file.

    check_report.py REPORT TEST [PREFIX...]

A claim is a line `PREFIX: VERB WORD...`; the default prefix is EXPECT. A word is a function name,
a shell pattern for names, or a condition on a JSON field: `kind=aligned|constants`, `bytes>0`,
`frame_growth<=64`. A list compares by its length.

    merged NAME... CONDITION...          one merge holds these functions and no others
    shared NAME...                       they end in one body, with others or in several steps
    apart NAME...                        no two of them end in one body
    untouched NAME...                    they are in no merge
    member NAME... CONDITION...          how each of them went into its first merge
    refused REASON NAME... CONDITION...  each is in no merge, and is skipped for this reason
    rewritten KIND NAME... CONDITION...  one rewrite of this kind changes all of these
    spared KIND NAME...                  none of this kind changes any of them
    every CONDITION...                   there are merges, and this holds for each
    report CONDITION...                  on the top level and the summary

Every report must also agree with itself, and must admit to no internal failure.
"""

import json
import operator
import re
import sys
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

Record = dict[str, Any]

CONDITION = re.compile(r"(\w+)(<=|>=|<|>|=)(.+)")
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SUFFIX = ".merged."
INTERNAL_FAILURES = ("invalid-ir", "unmeasurable")


class Mismatch(Exception):
    pass


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Mismatch(complaint)


def check_conditions(record: Record, conditions: Sequence[re.Match[str]]) -> None:
    for condition in conditions:
        field, relation, wanted = condition.groups()
        require(field in record, f"there is no field {field}")
        value = len(record[field]) if isinstance(record[field], list) else record[field]
        if relation == "=":
            holds = json.dumps(value).strip('"') in wanted.split("|")
        else:
            holds = ORDERINGS[relation](value, int(wanted))
        require(holds, f"{field} is {json.dumps(value)}")


class Report:
    """Raises Mismatch on loading a report that contradicts itself."""

    def __init__(self, path: Path | str):
        self.json: Record = json.loads(Path(path).read_text())
        self.merges: list[Record] = self.json["merges"]
        self.rewrites: list[Record] = self.json["rewrites"]
        self.skipped: list[Record] = self.json["skipped"]
        self.bytes_saved: int = self.json["summary"]["bytes_saved"]
        self._check_consistency()

    def _check_consistency(self) -> None:
        require(not self.json["warnings"], f"warnings: {self.json['warnings']}")
        for skip in self.skipped:
            require(skip["reason"] not in INTERNAL_FAILURES, f"{skip['reason']}: {skip}")
        changes = self.merges + self.rewrites + self.json["specializations"]
        for group in {change.get("group") for change in changes}:
            indices = sorted(change["index"] for change in changes if change.get("group") == group)
            require(indices == list(range(1, len(indices) + 1)), f"the indices are {indices}")
        for merge in self.merges:
            index, names = merge["index"], merge["functions"]
            require(len(set(names)) == len(names) >= 2, f"merge {index} holds {names}")
            require(names == [member["name"] for member in merge["members"]],
                    f"merge {index} has members that are not its functions")
            new_name = f"{names[0].split(SUFFIX)[0]}{SUFFIX}{index}"
            require(merge["merged"] in (names if merge["kind"] == "identical" else [new_name]),
                    f"merge {index} is named {merge['merged']}")
        saved = sum(merge["bytes_before"] - merge["bytes_after"] for merge in self.merges)
        require(saved == self.bytes_saved, f"the merges save {saved}, not {self.bytes_saved}")

    def _members(self, pattern: str) -> list[Record]:
        first: dict[str, Record] = {}
        for merge in self.merges:
            for member in merge["members"]:
                if fnmatchcase(member["name"], pattern) and SUFFIX not in member["name"]:
                    first.setdefault(member["name"], member)
        return list(first.values())

    def _merged_members(self, patterns: Sequence[str]) -> list[Record]:
        for pattern in patterns:
            require(self._members(pattern), f"{pattern} is in no merge")
        return [member for pattern in patterns for member in self._members(pattern)]

    def _final_body(self, name: str) -> str:
        for merge in self.merges:
            if name in merge["functions"]:
                name = merge["merged"]
        return name

    def _skips(self, reason: str, pattern: str) -> list[Record]:
        return [skip for skip in self.skipped if skip["reason"] == reason
                and any(fnmatchcase(name, pattern) for name in skip["functions"])]

    def merged(self, patterns: Sequence[str]) -> list[Record]:
        names = {member["name"] for member in self._merged_members(patterns)}
        found = [merge for merge in self.merges if set(merge["functions"]) == names]
        require(found, "no merge holds exactly these")
        return found

    def shared(self, patterns: Sequence[str]) -> list[Record]:
        bodies = {self._final_body(member["name"]) for member in self._merged_members(patterns)}
        require(len(bodies) == 1, f"they end in {sorted(bodies)}")
        return []

    def apart(self, names: Sequence[str]) -> list[Record]:
        require(len({self._final_body(name) for name in names}) == len(names), "two share a body")
        return []

    def untouched(self, patterns: Sequence[str]) -> list[Record]:
        for pattern in patterns:
            require(not self._members(pattern), f"{pattern} is merged")
        return []

    def refused(self, words: Sequence[str]) -> list[Record]:
        reason, *patterns = words
        self.untouched(patterns)
        for pattern in patterns:
            require(self._skips(reason, pattern), f"{pattern} is not skipped for {reason}")
        return [skip for pattern in patterns for skip in self._skips(reason, pattern)]

    def _rewrites(self, kind: str, pattern: str) -> list[Record]:
        return [rewrite for rewrite in self.rewrites if rewrite["kind"] == kind
                and any(fnmatchcase(name, pattern) for name in rewrite["functions"])]

    def rewritten(self, words: Sequence[str]) -> list[Record]:
        kind, *patterns = words
        found = [rewrite for rewrite in self.rewrites
                 if all(rewrite in self._rewrites(kind, pattern) for pattern in patterns)]
        require(found, "no rewrite changes all of these")
        return found[:1]

    def spared(self, words: Sequence[str]) -> list[Record]:
        kind, *patterns = words
        for pattern in patterns:
            require(not self._rewrites(kind, pattern), f"{pattern} is rewritten")
        return []

    def check(self, claim: str) -> None:
        """Each verb returns the records that the claim's conditions apply to."""
        verbs: dict[str, Callable[[Sequence[str]], list[Record]]] = {
            "merged": self.merged,
            "shared": self.shared,
            "apart": self.apart,
            "untouched": self.untouched,
            "member": self._merged_members,
            "refused": self.refused,
            "rewritten": self.rewritten,
            "spared": self.spared,
            "every": lambda _: self.merges,
            "report": lambda _: [self.json | self.json["summary"]],
        }
        verb, *words = claim.split()
        conditions = [match for word in words if (match := CONDITION.fullmatch(word))]
        names = [word for word in words if not CONDITION.fullmatch(word)]
        require(verb in verbs, f"there is no verb {verb}")
        needs_two_words = verb in ("refused", "apart", "rewritten", "spared")
        require(len(words) > needs_two_words, "the claim is empty")
        records = verbs[verb](names)
        require(records or not conditions, "the conditions apply to nothing")
        for record in records:
            check_conditions(record, conditions)

    def describe(self) -> str:
        lines = [f"{merge['index']}. {merge['kind']}: {' '.join(merge['functions'])}"
                 for merge in self.merges]
        lines += [f"{rewrite['index']}. {rewrite['kind']} x{rewrite['places']}: "
                  + " ".join(rewrite["functions"]) for rewrite in self.rewrites]
        lines += [f"{skip['reason']}: {' '.join(skip['functions'])}" for skip in self.skipped]
        return "\n".join(lines)


def main(report_path: str, test_path: str, *prefixes: str) -> int:
    report = Report(report_path)
    text = Path(test_path).read_text()
    failures = []
    for prefix in prefixes or ["EXPECT"]:
        claims = re.findall(rf"(?<![\w-]){re.escape(prefix)}: (.+)", text)
        if not claims:
            failures.append(f"{test_path} has no {prefix} line")
        for claim in claims:
            try:
                report.check(claim)
            except Mismatch as mismatch:
                failures.append(f"{prefix}: {claim}: {mismatch}")
    if failures:
        print(*failures, "The report says:", report.describe(), sep="\n", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
