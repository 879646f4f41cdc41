#include "thin/summary.h"

#include "merge/merger.h"
#include "pipeline/global_list.h"
#include "pipeline/known_calls.h"
#include "pipeline/notes.h"
#include "specialize/work.h"
#include "support/hash.h"
#include "support/words.h"
#include "thin/assembly.h"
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

const char *summary_export_suffix(LLVMValueRef global)
{
    return strstr(name_of(global), ".llvm.");
}

/* Compilers give many statics such reserved names, but never those of their helpers. */
bool summary_hides_library(LLVMValueRef global)
{
    return name_of(global)[0] != '_' && known_calls_may_gain_users(global);
}

static bool is_weak(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMExternalWeakLinkage || linkage == LLVMWeakAnyLinkage ||
           linkage == LLVMLinkOnceAnyLinkage;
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

static bool lists_constructors(LLVMValueRef global)
{
    return (word_after(name_of(global), "llvm.global_ctors") ||
            word_after(name_of(global), "llvm.global_dtors")) &&
           LLVMGetArrayLength2(LLVMGlobalGetValueType(global)) > 0;
}

static void list_section(ModuleSummary *summary, LLVMValueRef global, const Map *retained)
{
    bool is_object = LLVMIsAFunction(global) || LLVMIsAGlobalVariable(global);
    const char *section = is_object && summary_is_defined(global) ? LLVMGetSection(global) : NULL;
    if (!section || !*section || strcmp(section, "llvm.metadata") == 0 ||
        strcmp(section, ".text.startup") == 0)
        return;
    bool is_retained = map_get(retained, map_key(global)) != NO_INDEX;
    VECTOR_PUSH(
        &summary->arena, &summary->section_entries,
        (SectionEntry){hash_string(0, section), bridge_section_traits(global) << 1U | is_retained});
    summary->keeps_its_place = true;
}

static void list_name(ModuleSummary *summary, LLVMValueRef global)
{
    const char *name = name_of(global);
    const char *suffix = summary_export_suffix(global);
    if (suffix)
        VECTOR_PUSH(&summary->arena, &summary->static_names,
                    hash_bytes(0, name, (size_t)(suffix - name)));
    if (LLVMGetLinkage(global) == LLVMInternalLinkage) {
        VECTOR_PUSH(&summary->arena, &summary->static_names, hash_string(0, name));
        summary->stays_alone |= summary_hides_library(global);
    } else if (!has_local_linkage(global) && !word_after(name, "llvm.")) {
        VECTOR_PUSH(&summary->arena, &summary->mentions,
                    (Mention){hash_string(0, name), mention_kind(global), is_weak(global)});
    }
}

static void list_globals(ModuleSummary *summary, LLVMModuleRef module)
{
    Arena scratch = {0};
    Map retained = {0};
    GlobalList used = global_list_read(&scratch, module, "llvm.used");
    for (size_t i = 0; i < used.count; i++)
        map_put(&scratch, &retained, map_key(used.items[i]), 0);
    ValueList globals = summary_globals(&scratch, module);
    for (size_t i = 0; i < globals.count; i++) {
        LLVMValueRef global = globals.items[i];
        summary->keeps_its_place |= lists_constructors(global);
        list_section(summary, global, &retained);
        list_name(summary, global);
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

typedef struct {
    uint64_t hash;
    bool is_for_executable;
} FlagHasher;

/* Joining would give all members the greatest or least of their values, or fail. */
static void hash_flag(const char *name, const char *value, void *state)
{
    static const char *const HARMLESS[] = {
        "Debug Info Version", "Dwarf Version", "DWARF64", "debug-info-assignment-tracking",
        "frame-pointer",      "uwtable"};
    FlagHasher *hasher = state;
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++)
        if (strcmp(name, HARMLESS[i]) == 0)
            return;
    if (hasher->is_for_executable &&
        (strcmp(name, "PIC Level") == 0 || strcmp(name, "PIE Level") == 0))
        return;
    /* A sum, since imports add flags in any order. */
    hasher->hash += hash_string(hash_string(0, name), value);
}

static uint64_t compatibility_of(LLVMModuleRef module, bool is_for_executable)
{
    FlagHasher hasher = {
        hash_string(hash_string(0, LLVMGetTarget(module)), LLVMGetDataLayoutStr(module)),
        is_for_executable};
    bridge_module_visit_flags(module, hash_flag, &hasher);
    return hasher.hash;
}

bool summary_of_module(ModuleSummary *summary, LLVMModuleRef module, bool is_for_executable,
                       Error *error)
{
    summary->compatibility = compatibility_of(module, is_for_executable);
    summary->is_split = bridge_module_is_split(module);
    summary->settings = notes_read(&summary->arena, module, NOTES_SETTINGS);
    assembly_summarize(summary, module);
    list_globals(summary, module);
    return sketch_functions(summary, module, error);
}
