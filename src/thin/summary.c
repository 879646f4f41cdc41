#include "thin/summary.h"

#include "merge/merger.h"
#include "pipeline/notes.h"
#include "specialize/work.h"
#include "support/hash.h"
#include "support/words.h"
#include "llvm/thin.h"

enum {
    /* A shorter function is inlined, or too small to gain from a merge. */
    FEWEST_SKETCHED_STEPS = 8,
};

ValueList summary_globals(Arena *arena, LLVMModuleRef module)
{
    ValueList globals = {0};
    FOR_EACH_FUNCTION (function, module)
        VECTOR_PUSH(arena, &globals, function);
    for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
        VECTOR_PUSH(arena, &globals, at);
    for (LLVMValueRef at = LLVMGetFirstGlobalAlias(module); at; at = LLVMGetNextGlobalAlias(at))
        VECTOR_PUSH(arena, &globals, at);
    for (LLVMValueRef at = LLVMGetFirstGlobalIFunc(module); at; at = LLVMGetNextGlobalIFunc(at))
        VECTOR_PUSH(arena, &globals, at);
    return globals;
}

bool summary_is_defined(LLVMValueRef global)
{
    return !LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage;
}

static MentionKind mention_kind(LLVMValueRef global)
{
    if (!summary_is_defined(global))
        return MENTION_USE;
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage
               ? MENTION_SHARED_DEFINITION
               : MENTION_DEFINITION;
}

static bool is_laid_out_in_order(LLVMValueRef global)
{
    if (word_after(name_of(global), "llvm.global_ctors") ||
        word_after(name_of(global), "llvm.global_dtors"))
        return LLVMGetArrayLength2(LLVMGlobalGetValueType(global)) > 0;
    bool is_object = LLVMIsAFunction(global) || LLVMIsAGlobalVariable(global);
    const char *section = is_object && summary_is_defined(global) ? LLVMGetSection(global) : NULL;
    return section && *section && strcmp(section, "llvm.metadata") != 0 &&
           strcmp(section, ".text.startup") != 0;
}

static void list_globals(ModuleSummary *summary, LLVMModuleRef module)
{
    Arena scratch = {0};
    ValueList globals = summary_globals(&scratch, module);
    for (size_t i = 0; i < globals.count; i++) {
        LLVMValueRef global = globals.items[i];
        summary->keeps_its_place |= is_laid_out_in_order(global);
        if (!has_local_linkage(global) && !word_after(name_of(global), "llvm."))
            VECTOR_PUSH(&summary->arena, &summary->mentions,
                        (Mention){hash_string(0, name_of(global)), mention_kind(global)});
        if (LLVMIsAFunction(global) && summary_is_defined(global))
            FOR_EACH_BLOCK (block, global)
                summary->instructions += work_count_instructions(block);
    }
    arena_release(&scratch);
}

static void keep_sketches(ModuleSummary *summary, Merger *merger)
{
    for (uint32_t i = 0; i < merger->candidates.count; i++) {
        if (!merger_is_open(merger, i) || !summary_is_defined(merger_at(merger, i)->function))
            continue;
        const Sketch *sketch = merger_sketch(merger, i);
        if (sketch->step_count >= FEWEST_SKETCHED_STEPS)
            VECTOR_PUSH(&summary->arena, &summary->sketches, *sketch);
        merger_drop_bodies(merger);
    }
}

static bool sketch_functions(ModuleSummary *summary, LLVMModuleRef module, Error *error)
{
    /* Not the link's own settings: training and use must find the same groups. */
    Options options = options_default();
    options.goal = GOAL_SIZE;
    options.merge = false;
    options.threads = 1;
    Target target;
    if (!target_create(&target, module, &options, error))
        return false;
    Report report = {0};
    Merger merger;
    bool ok = merger_create(&merger, module, &options, &target, &report, error);
    if (ok) {
        keep_sketches(summary, &merger);
        merger_destroy(&merger);
    }
    arena_release(&report.arena);
    target_destroy(&target);
    return ok;
}

bool summary_of_module(ModuleSummary *summary, LLVMModuleRef module, Error *error)
{
    char *compatibility = bridge_module_compatibility(module);
    summary->compatibility = hash_string(0, compatibility);
    LLVMDisposeMessage(compatibility);
    summary->is_split = bridge_module_is_split(module);
    summary->settings = notes_read(&summary->arena, module, NOTES_SETTINGS);
    size_t assembly_bytes;
    LLVMGetModuleInlineAsm(module, &assembly_bytes);
    summary->has_assembly = assembly_bytes > 0;
    /* Assembly may name a local symbol, which joining could rename. */
    summary->stays_alone = summary->has_assembly;
    list_globals(summary, module);
    return sketch_functions(summary, module, error);
}
