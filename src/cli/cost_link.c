#include "cli/cost_link.h"

#include "pipeline/library_calls.h"
#include "pipeline/notes.h"
#include "pipeline/stock_passes.h"
#include "support/words.h"
#include "llvm/linker.h"
#include "llvm/walk.h"

typedef struct {
    bool is_program; /* rather than a library, which keeps what it exports */
    StringList kept;
} Exports;

static void hide(const Exports *exports, LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    const char *name = name_of(global);
    if (LLVMIsDeclaration(global) || has_local_linkage(global) || linkage == LLVMAppendingLinkage ||
        linkage == LLVMAvailableExternallyLinkage)
        return;
    if (strcmp(name, "main") == 0 || words_contain(exports->kept, name)) {
        if (linkage == LLVMLinkOnceODRLinkage)
            LLVMSetLinkage(global, LLVMWeakODRLinkage);
    } else if (exports->is_program) {
        LLVMSetLinkage(global, LLVMInternalLinkage);
    }
}

static void internalize(LLVMModuleRef module, StringList kept)
{
    LLVMValueRef entry = LLVMGetNamedFunction(module, "main");
    Exports exports = {entry && !LLVMIsDeclaration(entry), kept};
    FOR_EACH_FUNCTION (function, module)
        hide(&exports, function);
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;
         global = LLVMGetNextGlobal(global))
        hide(&exports, global);
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(module); alias;
         alias = LLVMGetNextGlobalAlias(alias))
        hide(&exports, alias);
}

bool cost_link_finish(LLVMModuleRef module, const CostProfile *profile, StringList kept,
                      Error *error)
{
    Arena arena = {0};
    Options options = options_default();
    StringList deferred = notes_read(&arena, module, NOTES_DEFERRED);
    /* Training saw the symbols as the linker had left them. */
    if (deferred.count || (profile->kind == COUNTS_TAILOR && bridge_module_is_for_lto(module))) {
        library_calls_release(module);
        internalize(module, kept);
    }
    bool ok = cost_profile_apply_to_program(profile, module, error) &&
              stock_passes_catch_up(module, &options, deferred, error) &&
              (!deferred.count || stock_passes_link(module, &options, deferred, error));
    arena_release(&arena);
    return ok;
}
