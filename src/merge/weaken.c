#include "merge/weaken.h"

#include "llvm/ir.h"
#include "llvm/walk.h"

bool weaken_attributes(const Rules *rules, LLVMValueRef kept, LLVMValueRef other)
{
    Arena scratch = {0};
    bool changed = false;
    for (int index = -1; index <= attributes_last_index(kept); index++) {
        AttributeList list = attributes_at(&scratch, kept, index);
        for (unsigned i = 0; i < list.count; i++) {
            if (attribute_is_on(other, index, list.items[i]) ||
                rules_attribute(rules, list.items[i]) == ROLE_SYMBOL)
                continue;
            attribute_remove(kept, index, list.items[i]);
            /* The one setting whose value may differ: its size is fixed, its type a promise. */
            if (attribute_is(list.items[i], "sret"))
                attribute_add(kept, index, attribute_untyped_sret(kept, list.items[i]));
            changed = true;
        }
    }
    arena_release(&scratch);
    return changed;
}

static bool weaken_metadata(Rules *rules, LLVMValueRef kept, LLVMValueRef other)
{
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(kept, &count);
    bool changed = false;
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        Role role = rules_instruction_metadata(rules, kind);
        if (role == ROLE_HINT ||
            (role == ROLE_PROMISE && LLVMGetMetadata(kept, kind) == LLVMGetMetadata(other, kind)))
            continue;
        LLVMSetMetadata(kept, kind, NULL);
        changed = true;
    }
    LLVMDisposeValueMetadataEntries(entries);
    return changed;
}

static bool weaken_alignment(LLVMValueRef kept, LLVMValueRef other)
{
    unsigned own = LLVMGetAlignment(kept);
    unsigned theirs = LLVMGetAlignment(other);
    LLVMSetAlignment(kept, LLVMIsAAllocaInst(kept) ? MAX(own, theirs) : MIN(own, theirs));
    return LLVMGetAlignment(kept) != own;
}

static bool weaken_tail_call(LLVMValueRef kept, LLVMValueRef other)
{
    LLVMTailCallKind own = LLVMGetTailCallKind(kept);
    LLVMTailCallKind theirs =
        LLVMIsACallInst(other) ? LLVMGetTailCallKind(other) : LLVMTailCallKindNone;
    if (own == theirs || own == LLVMTailCallKindNoTail)
        return false;
    LLVMSetTailCallKind(kept, theirs == LLVMTailCallKindNoTail ? theirs : LLVMTailCallKindNone);
    return LLVMGetTailCallKind(kept) != own;
}

/* The flags of an address also speak of its partial sums, which depend on how it is spelled. */
static bool same_partial_sums(LLVMValueRef a, LLVMValueRef b)
{
    int count = LLVMGetNumOperands(a);
    if (count != LLVMGetNumOperands(b))
        return false;
    if (LLVMGetGEPSourceElementType(a) != LLVMGetGEPSourceElementType(b))
        return count == 2;
    for (unsigned i = 1; count > 2 && i < (unsigned)count; i++)
        if (LLVMIsConstant(LLVMGetOperand(a, i)) && LLVMGetOperand(a, i) != LLVMGetOperand(b, i))
            return false;
    return true;
}

bool weaken_instruction(Rules *rules, LLVMValueRef kept, LLVMValueRef other)
{
    bool changed = weaken_metadata(rules, kept, other);
    changed |= bridge_intersect_flags(kept, other);
    if (LLVMIsAGetElementPtrInst(kept) && !same_partial_sums(kept, other))
        changed |= bridge_drop_flags(kept);
    if (LLVMIsALoadInst(kept) || LLVMIsAStoreInst(kept) || LLVMIsAAllocaInst(kept))
        changed |= weaken_alignment(kept, other);
    if (is_call(kept))
        changed |= weaken_attributes(rules, kept, other);
    if (LLVMIsACallInst(kept))
        changed |= weaken_tail_call(kept, other);
    return changed;
}
