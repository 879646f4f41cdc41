#include "cost/targets.h"

#include "cost/values.h"
#include "support/hash.h"
#include "llvm/facts.h"
#include "llvm/ir.h"

#include <llvm-c/Target.h>

enum {
    /* In the Itanium ABI, the offset to the object's top and its type come before the slots. */
    VTABLE_PREFIX_WORDS = 2,
};

/* The kinds of group, beside those for the slots from 0 up. */
static const int64_t ANY_OF_TYPE = -1;
static const int64_t PLAIN_POINTER = -2;

typedef struct {
    Program *program;
    bool narrows;
    Map groups; /* by type and kind */
} Finder;

static uint64_t group_key(LLVMTypeRef type, int64_t kind)
{
    return hash_add(hash_add(0, map_key(type)), (uint64_t)kind);
}

static void join_group(Finder *finder, uint32_t routine, int64_t kind)
{
    Program *program = finder->program;
    uint64_t key =
        group_key(LLVMGlobalGetValueType(program->routines.items[routine].body.function), kind);
    if (map_get(&finder->groups, key) == NO_INDEX) {
        map_put(program->arena, &finder->groups, key, (uint32_t)program->groups.count);
        VECTOR_PUSH(program->arena, &program->groups, (TargetGroup){0});
    }
    IndexList *members = &program->groups.items[map_get(&finder->groups, key)].routines;
    if (!members->count || members->items[members->count - 1] != routine)
        VECTOR_PUSH(program->arena, members, routine);
}

static bool is_vtable(LLVMValueRef array)
{
    LLVMUseRef use = LLVMIsAConstantArray(array) ? LLVMGetFirstUse(array) : NULL;
    if (use && LLVMIsAConstantStruct(LLVMGetUser(use)))
        use = LLVMGetFirstUse(LLVMGetUser(use));
    if (!use || !LLVMIsAGlobalVariable(LLVMGetUser(use)))
        return false;
    /* Stripping may have taken the name; then the type information tells. */
    const char *name = name_of(LLVMGetUser(use));
    return !strncmp(name, "_ZTV", 4) || !strncmp(name, "_ZTC", 4) ||
           (LLVMGetNumOperands(array) > VTABLE_PREFIX_WORDS &&
            LLVMIsNull(LLVMGetOperand(array, 0)) &&
            LLVMIsAGlobalVariable(LLVMGetOperand(array, 1)));
}

static void join_by_uses(Finder *finder, uint32_t routine, LLVMValueRef symbol)
{
    FOR_EACH_USE (use, symbol) {
        LLVMValueRef user = LLVMGetUser(use);
        if (bridge_is_callee(use) || LLVMIsAGlobalAlias(user) || LLVMIsABlockAddress(user) ||
            !liveness_holds(&finder->program->liveness, user))
            continue;
        join_group(finder, routine, ANY_OF_TYPE);
        join_group(finder, routine,
                   is_vtable(user) ? (int64_t)bridge_operand_number(use) - VTABLE_PREFIX_WORDS
                                   : PLAIN_POINTER);
    }
}

static void find_groups(Finder *finder)
{
    const Program *program = finder->program;
    for (size_t i = 0; i < program->routines.count; i++) {
        uint32_t index = program->by_shape[i];
        const Routine *routine = &program->routines.items[index];
        if (!routine->is_address_taken)
            continue;
        if (!finder->narrows) {
            join_group(finder, index, ANY_OF_TYPE);
            continue;
        }
        join_by_uses(finder, index, routine->body.function);
        FOR_EACH_USE (use, routine->body.function)
            if (LLVMIsAGlobalAlias(LLVMGetUser(use)))
                join_by_uses(finder, index, LLVMGetUser(use));
    }
}

/* A virtual call loads its callee from a table whose address it has loaded from the object. */
static int64_t slot_of(const Finder *finder, Values *values, Sum callee)
{
    if (sum_opcode(callee) != LLVMLoad)
        return PLAIN_POINTER;
    Sum entry = values_sum(values, LLVMGetOperand(callee.base, 0));
    if (sum_opcode(entry) != LLVMLoad || entry.offset < 0 || entry.offset > UINT32_MAX)
        return PLAIN_POINTER;
    return (int64_t)entry.offset /
           LLVMPointerSize(LLVMGetModuleDataLayout(finder->program->module));
}

static uint32_t find_indirect_target(Finder *finder, Values *values, LLVMValueRef call)
{
    Program *program = finder->program;
    LLVMTypeRef type = LLVMGetCalledFunctionType(call);
    uint32_t group = NO_INDEX;
    if (finder->narrows) {
        Sum callee = values_sum(values, LLVMGetCalledValue(call));
        if (callee.base && LLVMIsAFunction(callee.base))
            return program_find(program, callee.base);
        group = map_get(&finder->groups, group_key(type, slot_of(finder, values, callee)));
        if (group == NO_INDEX)
            group = map_get(&finder->groups, group_key(type, PLAIN_POINTER));
    }
    if (group == NO_INDEX)
        group = map_get(&finder->groups, group_key(type, ANY_OF_TYPE));
    if (group == NO_INDEX)
        return NO_INDEX;
    program->groups.items[group].site_count++;
    return (uint32_t)program->routines.count + group;
}

/* Code outside the module is taken to call what it is handed: once, unless it sorts or searches. */
static void add_callbacks(Program *program, Routine *routine, Site site)
{
    const char *name = name_of(LLVMGetCalledValue(site.call));
    site.is_callback = true;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(site.call); i++) {
        LLVMValueRef argument = LLVMGetOperand(site.call, i);
        site.target = LLVMIsAGlobalValue(argument) ? program_find(program, argument) : NO_INDEX;
        if (site.target == NO_INDEX)
            continue;
        bool repeats = !strncmp(name, "qsort", strlen("qsort")) || !strcmp(name, "bsearch");
        site.repeats = repeats ? program->settings->unknown_trips : 1;
        VECTOR_PUSH(program->arena, &routine->sites, site);
    }
}

static void find_sites(Finder *finder, Routine *routine)
{
    Program *program = finder->program;
    Arena scratch = {0};
    Values values = {.arena = &scratch, .body = &routine->body};
    for (uint32_t block = 0; block < routine->body.graph.nodes.count; block++) {
        FOR_EACH_INSTRUCTION (instruction, routine->body.blocks[block]) {
            LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
            if (opcode != LLVMCall && opcode != LLVMInvoke)
                continue;
            LLVMValueRef callee = LLVMGetCalledValue(instruction);
            bool is_direct = (LLVMIsAGlobalValue(callee) && !LLVMIsAGlobalIFunc(callee)) ||
                             LLVMIsAInlineAsm(callee);
            Site site = {.call = instruction, .block = block, .repeats = 1};
            site.target = is_direct ? program_find(program, callee)
                                    : find_indirect_target(finder, &values, instruction);
            if (site.target < program->routines.count)
                program->routines.items[site.target].site_count++;
            if (site.target != NO_INDEX)
                VECTOR_PUSH(program->arena, &routine->sites, site);
            else if (is_direct && finder->narrows)
                add_callbacks(program, routine, site);
        }
    }
    arena_release(&scratch);
}

void targets_find(Program *program)
{
    Finder finder = {.program = program, .narrows = cost_is_default_method(program->settings)};
    find_groups(&finder);
    for (size_t i = 0; i < program->routines.count; i++)
        find_sites(&finder, &program->routines.items[i]);
}
