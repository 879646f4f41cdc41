"""Faults to plant in a copy of Tailor: each replaces one piece of text in one source file."""

from dataclasses import dataclass

MERGED = ("c-family", "c-crowd", "c-files", "c++-family", "c++-files", "c++-templates")
REPEATED = ("c-repeats", "c++-repeats")
GUARDED = ("c-trained", "c-scrambled", "c++-trained", "c++-scrambled")


@dataclass(frozen=True)
class Fault:
    sorts: tuple[str, ...]  # The programs that are made to reach this code.
    file: str
    right: str
    wrong: str


GUARD = "src/specialize/guard.c"
FAULTS = {
    "select-arms-swapped": Fault(
        MERGED, "src/merge/dispatch.c",
        "test_sides(dispatcher), values[i], value,", "test_sides(dispatcher), value, values[i],"),
    "branch-arms-swapped": Fault(
        MERGED, "src/merge/dispatch.c",
        "test_sides(dispatcher), blocks[0], blocks[1]",
        "test_sides(dispatcher), blocks[1], blocks[0]"),
    "member-range-short": Fault(
        MERGED, "src/merge/dispatch.c", "LLVMIntULE, distance", "LLVMIntULT, distance"),
    "table-field-narrow": Fault(
        ("c-crowd",), "src/merge/constants.c",
        "value >= 1LL << (bits - 1)", "value >= 1LL << bits"),
    "flags-not-intersected": Fault(
        MERGED, "src/merge/weaken.c", "changed |= bridge_intersect_flags(kept, other);", ""),
    "alignment-not-weakened": Fault(
        MERGED, "src/merge/weaken.c", ": MIN(own, theirs)", ": MAX(own, theirs)"),
    "region-exits-swapped": Fault(
        REPEATED, "src/region/replace.c", "number, ways[1], ways[0]", "number, ways[0], ways[1]"),
    "guard-low-bits": Fault(
        GUARDED, GUARD, "    LLVMTypeKind kind = type_kind_of(value);\n",
        """    LLVMTypeKind kind = type_kind_of(value);
    if (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 32)
        return LLVMBuildTrunc(builder, value,
                              LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(value))), "");
"""),
    "guard-first-value": Fault(GUARDED, GUARD, 'LLVMBuildAnd(builder, all, equal, "")', "all"),
    "guard-any-value": Fault(
        GUARDED, GUARD, "LLVMBuildAnd(builder, all,", "LLVMBuildOr(builder, all,"),
    "guard-at-most": Fault(GUARDED, GUARD, "builder, LLVMIntEQ,", "builder, LLVMIntULE,"),
    "guard-floats-equal": Fault(
        GUARDED, GUARD, "        all = all ?",
        """        if (as_bits(builder, held[i]) != held[i])
            equal = LLVMBuildFCmp(builder, LLVMRealOEQ, held[i], variant->constants[i], "");
        all = all ?"""),
    "guard-any-function": Fault(
        GUARDED, GUARD, "        all = all ?",
        """        if (type_kind_of(held[i]) == LLVMPointerTypeKind)
            equal = LLVMBuildIsNotNull(builder, held[i], "");
        all = all ?"""),
}
