/* A clone keeps its function's signature, so any call, variadic or musttail, can simply change its
 * callee; LLVM drops the unused parameters later. It also keeps the function's counts, as the
 * generic code does: either may be what the next input runs.
 */
#include "specialize/clones.h"

#include "specialize/copyable.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/region.h"

#include <inttypes.h>

bool clones_take_constant(LLVMValueRef value)
{
    return folding_can_record(value) &&
           (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value) || LLVMIsAFunction(value));
}

uint32_t clones_find(Specializer *specializer, LLVMValueRef instruction)
{
    LLVMValueRef callee = is_call(instruction) ? folding_callee(instruction) : NULL;
    uint32_t mask = callee ? folding_mask(&specializer->folding, callee) : 0;
    for (unsigned i = 0; i < 32; i++)
        if (mask >> i & 1U && !clones_take_constant(LLVMGetOperand(instruction, i)))
            mask &= ~(1U << i);
    if (!mask)
        return NO_INDEX;

    Arena *arena = &specializer->arena;
    LLVMValueRef *constants = ARENA_NEW(arena, LLVMValueRef, LLVMCountParams(callee));
    Key key = {.arena = arena};
    key_add_value(&key, callee);
    for (unsigned i = 0; i < LLVMCountParams(callee); i++) {
        constants[i] = i < 32 && mask >> i & 1U ? LLVMGetOperand(instruction, i) : NULL;
        key_add_value(&key, constants[i]);
    }
    uint32_t index = key_finish(&specializer->clone_keys, &key);
    if (index == specializer->clones.count) {
        Clone *clone = ARENA_NEW(arena, Clone, 1);
        *clone = (Clone){.function = callee, .constants = constants};
        VECTOR_PUSH(arena, &specializer->clones, clone);
    }
    return index;
}

void clones_substitute(const Clone *clone, LLVMValueRef copy)
{
    for (unsigned i = 0; i < LLVMCountParams(copy); i++)
        if (clone->constants[i])
            LLVMReplaceAllUsesWith(LLVMGetParam(copy, i), clone->constants[i]);
}

void clones_fold(const Specializer *specializer, LLVMValueRef function)
{
    /* The stage will find an invalid one, on which the pass might crash first. */
    if (bridge_function_is_valid(function))
        bridge_run_function_passes(function, specializer->target.size->machine, "instsimplify");
}

static LLVMValueRef make_clone(Specializer *specializer, Clone *clone, uint32_t number)
{
    LLVMValueRef made = bridge_function_clone(clone->function);
    const char *name = arena_format(&specializer->arena, "%s.specialized.%" PRIu32,
                                    name_of(clone->function), number);
    LLVMSetValueName2(made, name, strlen(name));
    /* Profiles name call targets by this, and must go on meaning the original. */
    LLVMGlobalEraseMetadata(made,
                            LLVMGetMDKindIDInContext(LLVMGetModuleContext(specializer->module),
                                                     "PGOFuncName", sizeof "PGOFuncName" - 1));
    clones_substitute(clone, made);
    clones_fold(specializer, made);
    return made;
}

void clones_make(Specializer *specializer)
{
    /* All are made first, from functions whose calls are still as the trials saw them. */
    uint32_t count = (uint32_t)specializer->wanted.count;
    for (uint32_t i = 0; i < count; i++)
        specializer->wanted.items[i]->made =
            make_clone(specializer, specializer->wanted.items[i], i + 1);
    FOR_EACH_FUNCTION (function, specializer->module) {
        if (!count || !copyable_may_change(function))
            continue;
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INSTRUCTION (instruction, block) {
                uint32_t index = clones_find(specializer, instruction);
                if (index != NO_INDEX && specializer->clones.items[index]->made)
                    LLVMSetOperand(instruction, (unsigned)LLVMGetNumOperands(instruction) - 1,
                                   specializer->clones.items[index]->made);
            }
        }
    }
}
