/* A program, or LD_PRELOAD, may replace a function that a shared library exports. clang ignores
 * that within the function's own file, but every other file calls the replacement, and libraries
 * offer hooks that way. Once all files are one module, LLVM would inline those calls too, or draw
 * conclusions from the body. So for the length of the link they go to a declaration, as they did.
 *
 * Only callees change: LLVM takes the addresses of two functions to differ.
 */
#include "pipeline/exports.h"

#include "merge/locations.h"
#include "pipeline/exclude.h"
#include "support/words.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

#include <string.h>

static const char PREFIX[] = "tailor.exported.";

/* LLVM already distrusts weak definitions, and all copies of an inline function are alike. */
static bool may_be_replaced(LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) && LLVMGetLinkage(function) == LLVMExternalLinkage &&
           !bridge_is_dso_local(function);
}

/* Code without a source was compiled by plain clang, whose -flto promises no such thing. */
static ValueList calls_from_other_files(Arena *arena, LLVMValueRef function)
{
    ValueList calls = {0};
    const char *home = function_source(arena, function).path;
    FOR_EACH_USE (use, function) {
        if (!bridge_is_callee(use))
            continue;
        const char *source = function_source(arena, function_of(LLVMGetUser(use))).path;
        if (source && (!home || strcmp(source, home) != 0))
            VECTOR_PUSH(arena, &calls, LLVMGetUser(use));
    }
    return calls;
}

static void hide(LLVMValueRef function)
{
    Arena arena = {0};
    ValueList calls = calls_from_other_files(&arena, function);
    if (calls.count) {
        /* Each call carries the attributes that its own file declared. */
        LLVMValueRef stand_in = LLVMAddFunction(
            LLVMGetGlobalParent(function), arena_format(&arena, "%s%s", PREFIX, name_of(function)),
            LLVMGlobalGetValueType(function));
        LLVMSetFunctionCallConv(stand_in, LLVMGetFunctionCallConv(function));
        for (size_t i = 0; i < calls.count; i++)
            LLVMSetOperand(calls.items[i], (unsigned)LLVMGetNumOperands(calls.items[i]) - 1,
                           stand_in);
    }
    arena_release(&arena);
}

void exports_hide_callees(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (may_be_replaced(function))
            hide(function);
}

void exports_restore_callees(LLVMModuleRef module)
{
    for (LLVMValueRef next = LLVMGetFirstFunction(module); next;) {
        LLVMValueRef stand_in = next;
        next = LLVMGetNextFunction(next);
        const char *name = word_after(name_of(stand_in), PREFIX);
        if (!name || !LLVMIsDeclaration(stand_in))
            continue;
        /* Control-flow integrity leaves an alias under the name. */
        LLVMValueRef function = LLVMGetNamedFunction(module, name);
        function = function ? function : LLVMGetNamedGlobalAlias(module, name, strlen(name));
        /* With the definition gone, the linker finds the name or reports it. */
        if (!function)
            function = LLVMAddFunction(module, name, LLVMGlobalGetValueType(stand_in));
        FOR_EACH_USE (use, stand_in)
            if (bridge_is_callee(use))
                locations_complete_call(LLVMGetUser(use));
        LLVMReplaceAllUsesWith(stand_in, function);
        LLVMDeleteFunction(stand_in);
    }
}
