#include "pipeline/notes.h"

#include "llvm/named_metadata.h"

#include <llvm-c/Core.h>
#include <string.h>

static const char *const NAMES[] = {
    [NOTES_DEFERRED] = "tailor.deferred", [NOTES_SETTINGS] = "tailor.settings",
    [NOTES_DONE] = "tailor.done",         [NOTES_PROFILED] = "tailor.profiled",
    [NOTES_INPUTS] = "tailor.inputs",     [NOTES_REPORT] = "tailor.report",
    [NOTES_WARNINGS] = "tailor.warnings",
};

void notes_add(LLVMModuleRef module, NotesKind kind, const char *word)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMMetadataRef text = LLVMMDStringInContext2(context, word, strlen(word));
    LLVMMetadataRef node = LLVMMDNodeInContext2(context, &text, 1);
    LLVMAddNamedMetadataOperand(module, NAMES[kind], LLVMMetadataAsValue(context, node));
}

StringList notes_read(Arena *arena, LLVMModuleRef module, NotesKind kind)
{
    unsigned count = LLVMGetNamedMetadataNumOperands(module, NAMES[kind]);
    LLVMValueRef *nodes = ARENA_NEW(arena, LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(module, NAMES[kind], nodes);

    StringList words = {0};
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand =
            LLVMGetMDNodeNumOperands(nodes[i]) ? LLVMGetOperand(nodes[i], 0) : NULL;
        unsigned length;
        const char *text = operand ? LLVMGetMDString(operand, &length) : NULL;
        if (text)
            VECTOR_PUSH(arena, &words, arena_string(arena, text, length));
    }
    return words;
}

void notes_erase(LLVMModuleRef module, NotesKind kind)
{
    bridge_named_metadata_erase(module, NAMES[kind]);
}
