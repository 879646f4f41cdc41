/* IPRA generates callees first, and tells each call which registers its callee really changes.
 * Left to itself, it goes wrong in these ways:
 *
 * - It trusts a definition that is reached through a PLT, patched while the program runs, or
 *   surrounded by inline assembly and x87 code that count on the usual convention.
 * - It lets a `norecurse` function save nothing. LLVM 19 then clobbers the caller's frame pointer.
 * - It takes a callee's frame pointer for clobbered, so that frameless callers start to save it.
 * - It generates only what the call graph reaches.
 *
 * It trusts only exact definitions, and a `nobuiltin` one is not exact. That attribute has no other
 * effect on a function of the program's own, so it serves to hide one.
 */
#include "shrink/backend_registers.h"

#include "shrink/backend_rules.h"
#include "llvm/ir.h"

static bool has(const Map *set, LLVMValueRef value)
{
    return map_get(set, map_key(value)) != NO_INDEX;
}

static void add_once(Arena *arena, Map *set, ValueList *list, LLVMValueRef value)
{
    if (has(set, value))
        return;
    map_put(arena, set, map_key(value), 0);
    VECTOR_PUSH(arena, list, value);
}

static bool is_root(LLVMValueRef function)
{
    bridge_drop_dead_constant_users(function);
    FOR_EACH_USE (use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!bridge_is_callee(use) && !LLVMIsABlockAddress(user))
            return true;
    }
    return !has_local_linkage(function);
}

bool backend_allows_ipra(const Shrinker *shrinker)
{
    Arena arena = {0};
    Map seen = {0};
    ValueList reached = {0};
    size_t defined = 0;
    FOR_EACH_FUNCTION (function, shrinker->module) {
        if (LLVMIsDeclaration(function))
            continue;
        defined++;
        if (is_root(function))
            add_once(&arena, &seen, &reached, function);
    }
    for (size_t i = 0; i < reached.count; i++) {
        LLVMValueRef function = reached.items[i];
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INSTRUCTION (instruction, block) {
                LLVMValueRef callee = is_call(instruction) ? LLVMGetCalledValue(instruction) : NULL;
                if (callee && LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee))
                    add_once(&arena, &seen, &reached, callee);
            }
        }
    }
    bool allowed = reached.count == defined;
    arena_release(&arena);
    return allowed;
}

static bool has_only_plain_callers(LLVMValueRef function, const Map *plain)
{
    FOR_EACH_USE (use, function)
        if (LLVMIsAInstruction(LLVMGetUser(use)) && !has(plain, function_of(LLVMGetUser(use))))
            return false;
    return true;
}

/* Any other call changes all that the convention allows, and leaves nothing to tell. */
static bool calls_only(LLVMValueRef function, const Map *transparent)
{
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (LLVMIsAResumeInst(instruction))
                return false;
            if (backend_is_real_call(instruction) &&
                LLVMGetInstructionCallConv(instruction) != LLVMPreserveMostCallConv &&
                !has(transparent, LLVMGetCalledValue(instruction)))
                return false;
        }
    }
    return true;
}

ValueList backend_find_transparent(const Shrinker *shrinker, Arena *arena)
{
    Map plain = {0};
    FOR_EACH_FUNCTION (function, shrinker->module)
        if (backend_is_plain(shrinker, function))
            map_put(arena, &plain, map_key(function), 0);
    ValueList candidates = {0};
    /* The unwinder restores only the registers that the usual convention keeps. */
    FOR_EACH_FUNCTION (function, shrinker->module)
        if (has_local_linkage(function) && has(&plain, function) &&
            attribute_find(function, -1, "nounwind") && !attribute_find(function, -1, "noreturn") &&
            LLVMGetFunctionCallConv(function) != LLVMPreserveMostCallConv &&
            has_only_plain_callers(function, &plain))
            VECTOR_PUSH(arena, &candidates, function);

    Map found = {0};
    ValueList transparent = {0};
    for (size_t known = SIZE_MAX; known != transparent.count;) {
        known = transparent.count;
        for (size_t i = 0; i < candidates.count; i++)
            if (!has(&found, candidates.items[i]) && calls_only(candidates.items[i], &found))
                add_once(arena, &found, &transparent, candidates.items[i]);
    }
    return transparent;
}

ValueList backend_hide_others(LLVMModuleRef module, Arena *arena, ValueList transparent)
{
    Map shown = {0};
    for (size_t i = 0; i < transparent.count; i++)
        map_put(arena, &shown, map_key(transparent.items[i]), 0);
    ValueList hidden = {0};
    FOR_EACH_FUNCTION (function, module) {
        if (!backend_has_code(function) || has(&shown, function) ||
            attribute_find(function, -1, "nobuiltin"))
            continue;
        attribute_set(function, "nobuiltin", true);
        VECTOR_PUSH(arena, &hidden, function);
    }
    return hidden;
}

void backend_keep_callee_saves(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        attribute_set(function, "norecurse", false);
}
