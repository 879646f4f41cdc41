/* One walk over the instructions, for their fingerprints, library calls and source lines. */
#include "cost/digest.h"

#include "pipeline/exclude.h"
#include "support/hash.h"
#include "support/words.h"
#include "llvm/debug.h"
#include "llvm/source_path.h"
#include "llvm/symbol_names.h"
#include "llvm/walk.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    Arena scratch;
    const CostEstimate *estimate;
    uint32_t *ranks; /* for each of the estimate's functions: its place in the digest */
    StringList names;
    Map name_of_function; /* a place in `names` */
    /* For each name: where the last function to call it listed it among its callees. */
    IndexList last_call;
} Digester;

/* Each symbol is copied once, so that calls to one function share a pointer. */
static uint32_t intern(Digester *digester, LLVMValueRef function)
{
    uint32_t index = map_get(&digester->name_of_function, map_key(function));
    if (index != NO_INDEX)
        return index;
    index = (uint32_t)digester->names.count;
    const char *name = name_of(function);
    map_put(&digester->scratch, &digester->name_of_function, map_key(function), index);
    VECTOR_PUSH(&digester->scratch, &digester->names,
                arena_string(digester->arena, name, strlen(name)));
    VECTOR_PUSH(&digester->scratch, &digester->last_call, NO_INDEX);
    return index;
}

/* Leaves `place` as it is if `location` is NULL. */
static void locate(Arena *arena, LLVMMetadataRef location, SourcePlace *place)
{
    if (!location)
        return;
    size_t length = 0;
    const char *symbol =
        LLVMDILocationGetInlinedAt(location) ? bridge_location_symbol(location, &length) : NULL;
    *place = (SourcePlace){source_path_of_scope(arena, LLVMDILocationGetScope(location)),
                           LLVMDILocationGetLine(location),
                           length ? arena_string(arena, symbol, length) : NULL};
}

static void add_call(Digester *digester, DigestFunction *caller, LLVMValueRef instruction,
                     LLVMValueRef callee, DigestCall call)
{
    uint32_t index = intern(digester, callee);
    uint32_t place = digester->last_call.items[index];
    call.name = digester->names.items[index];
    if (place < caller->callees.count && caller->callees.items[place].name == call.name) {
        DigestCall *known = &caller->callees.items[place];
        known->frequency += call.frequency;
        if (call.depth > known->depth)
            locate(digester->arena, LLVMInstructionGetDebugLoc(instruction), &known->place);
        known->depth = MAX(known->depth, call.depth);
        known->is_indirect &= call.is_indirect;
        return;
    }
    if (call.depth)
        locate(digester->arena, LLVMInstructionGetDebugLoc(instruction), &call.place);
    digester->last_call.items[index] = (uint32_t)caller->callees.count;
    VECTOR_PUSH(digester->arena, &caller->callees, call);
}

static uint32_t depth_of(const FunctionCost *function, const BlockCost *block)
{
    return block->loop == NO_INDEX ? 0 : function->loops.items[block->loop].depth;
}

/* Of the intrinsics, only those for blocks of memory become calls. */
static LLVMValueRef library_callee(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    if (!callee || !LLVMIsDeclaration(callee))
        return NULL;
    return !LLVMGetIntrinsicID(callee) || LLVMIsAMemIntrinsic(call) ? callee : NULL;
}

/* The numbers that can bound a loop: those compared with, passed, stored or started from. */
static uint64_t hash_numbers(uint64_t hash, LLVMValueRef instruction)
{
    for (int i = 0, count = LLVMGetNumOperands(instruction); i < count; i++) {
        LLVMValueRef number = LLVMIsAConstantInt(LLVMGetOperand(instruction, (unsigned)i));
        if (number && LLVMGetIntTypeWidth(LLVMTypeOf(number)) <= 64)
            hash = hash_add(hash, LLVMConstIntGetZExtValue(number));
    }
    return hash;
}

static void add_block(Digester *digester, const FunctionCost *function, const BlockCost *block,
                      DigestFunction *digest)
{
    uint64_t operations = 0;
    uint64_t numbers = 0;
    FOR_EACH_INSTRUCTION (instruction, block->block) {
        LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
        bool calls = opcode == LLVMCall || opcode == LLVMInvoke;
        operations = hash_add(operations, opcode);
        if (calls || opcode == LLVMICmp || opcode == LLVMStore || opcode == LLVMPHI ||
            opcode == LLVMAdd)
            numbers = hash_numbers(numbers, instruction);
        LLVMValueRef callee = calls ? library_callee(instruction) : NULL;
        if (!callee)
            continue;
        operations = hash_string(operations, name_of(callee));
        add_call(digester, digest, instruction, callee,
                 (DigestCall){.callee = NO_INDEX,
                              .depth = depth_of(function, block),
                              .frequency = block->frequency});
    }
    /* Sums, because the order of blocks means nothing. */
    digest->fingerprint += hash_add(hash_add(operations, numbers), depth_of(function, block));
    if (block->loop != NO_INDEX)
        digest->loops.items[block->loop].fingerprint += operations;
    digest->cost_per_call += block->frequency * block->price;
}

/* clang notes where a loop's statement starts on the branches back to its header. */
static LLVMMetadataRef statement_location(LLVMBasicBlockRef header)
{
    static const char KIND[] = "llvm.loop";
    LLVMValueRef label = LLVMBasicBlockAsValue(header);
    unsigned kind =
        LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(label)), KIND, sizeof KIND - 1);
    FOR_EACH_USE (use, label) {
        LLVMValueRef branch = LLVMIsAInstruction(LLVMGetUser(use));
        LLVMValueRef notes = branch ? LLVMGetMetadata(branch, kind) : NULL;
        LLVMValueRef first =
            notes && LLVMGetMDNodeNumOperands(notes) > 1 ? LLVMGetOperand(notes, 1) : NULL;
        if (first && LLVMIsAMDNode(first) &&
            LLVMGetMetadataKind(LLVMValueAsMetadata(first)) == LLVMDILocationMetadataKind)
            return LLVMValueAsMetadata(first);
    }
    return NULL;
}

static LLVMMetadataRef loop_location(LLVMBasicBlockRef header)
{
    LLVMMetadataRef location = statement_location(header);
    for (LLVMValueRef instruction = LLVMGetLastInstruction(header);
         instruction && !(location && LLVMDILocationGetLine(location));
         instruction = LLVMGetPreviousInstruction(instruction))
        location = LLVMInstructionGetDebugLoc(instruction);
    return location;
}

static DigestFunction describe(Digester *digester, const FunctionCost *function)
{
    Arena *arena = digester->arena;
    ReportFunction source = function_describe(arena, function->function);
    /* What linking tools name a module that they made. */
    if (source.file &&
        (strcmp(source.file, "llvm-link") == 0 || strcmp(source.file, "ld-temp.o") == 0))
        source.file = NULL;
    DigestFunction digest = {.name = source.name,
                             .place = {source.file, source.line, NULL},
                             .cost = function->cost,
                             .calls = function->calls,
                             .is_root = function->is_root,
                             .is_recursive = function->is_recursive,
                             .is_profiled = function->is_profiled};
    for (size_t i = 0; i < function->loops.count; i++) {
        const LoopCost *loop = &function->loops.items[i];
        DigestLoop entry = {.place = {.file = source.file},
                            .depth = loop->depth,
                            .trips = loop->trips,
                            .source = loop->source,
                            .cost = loop->cost};
        if (source.line)
            locate(arena, loop_location(function->blocks.items[loop->header].block), &entry.place);
        VECTOR_PUSH(arena, &digest.loops, entry);
    }
    for (size_t i = 0; i < function->sites.count; i++) {
        const CallCost *site = &function->sites.items[i];
        add_call(digester, &digest, site->call,
                 digester->estimate->functions.items[site->callee].function,
                 (DigestCall){.callee = digester->ranks[site->callee],
                              .depth = depth_of(function, &function->blocks.items[site->block]),
                              .frequency = site->frequency,
                              .is_indirect = site->is_indirect});
    }
    for (size_t i = 0; i < function->blocks.count; i++)
        add_block(digester, function, &function->blocks.items[i], &digest);
    return digest;
}

static int compare_costs(const void *left, const void *right)
{
    const FunctionCost *a = *(const FunctionCost *const *)left;
    const FunctionCost *b = *(const FunctionCost *const *)right;
    /* They lie in one array, in module order. */
    return a->cost != b->cost ? COMPARE(b->cost, a->cost) : COMPARE(a, b);
}

Digest digest_create(Arena *arena, const CostEstimate *estimate, const CostSettings *settings)
{
    size_t count = estimate->functions.count;
    Digester digester = {.arena = arena, .estimate = estimate};
    const FunctionCost **ranked = ARENA_NEW(&digester.scratch, const FunctionCost *, count);
    for (size_t i = 0; i < count; i++)
        ranked[i] = &estimate->functions.items[i];
    qsort(ranked, count, sizeof *ranked, compare_costs);
    digester.ranks = ARENA_NEW(&digester.scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        digester.ranks[ranked[i] - estimate->functions.items] = i;

    Digest digest = {*settings,
                     estimate->total,
                     estimate->scale,
                     {ARENA_NEW(arena, DigestFunction, count), count, count}};
    /* In module order, which is kinder to the cache. */
    for (size_t i = 0; i < count; i++)
        digest.functions.items[digester.ranks[i]] =
            describe(&digester, &estimate->functions.items[i]);
    arena_release(&digester.scratch);
    digest_find_callers(&digest);
    return digest;
}

void digest_find_callers(Digest *digest)
{
    Arena scratch = {0};
    double *most_calls = ARENA_NEW(&scratch, double, digest->functions.count);
    for (size_t i = 0; i < digest->functions.count; i++)
        digest->functions.items[i].main_caller = NO_INDEX;
    for (uint32_t i = 0; i < digest->functions.count; i++) {
        const DigestFunction *caller = &digest->functions.items[i];
        for (size_t j = 0; j < caller->callees.count; j++) {
            const DigestCall *call = &caller->callees.items[j];
            double calls = caller->calls * call->frequency;
            if (call->callee == NO_INDEX || call->callee == i || calls <= most_calls[call->callee])
                continue;
            most_calls[call->callee] = calls;
            digest->functions.items[call->callee].main_caller = i;
            digest->functions.items[call->callee].main_call_depth = call->depth;
        }
    }
    arena_release(&scratch);
}

const char *digest_display_name(Arena *arena, const char *symbol)
{
    if (!word_after(symbol, "_"))
        return *symbol ? symbol : "<unnamed>";
    char *signature = bridge_symbol_signature(symbol);
    const char *copy = arena_string(arena, signature, strlen(signature));
    LLVMDisposeMessage(signature);
    return copy;
}

/* Keeps both ends, where the class and the function's own name are. */
static const char *shorten(Arena *arena, const char *name)
{
    size_t length = strlen(name);
    if (length <= LONGEST_NAME_BYTES)
        return name;
    return arena_format(arena, "%.*s...%s", LONGEST_NAME_BYTES / 2, name,
                        name + length - (LONGEST_NAME_BYTES / 2));
}

const char *digest_brief_name(Arena *arena, const char *symbol)
{
    if (*symbol != '_')
        return shorten(arena, digest_display_name(arena, symbol));
    char *qualified = bridge_symbol_qualified_name(symbol);
    const char *copy = arena_string(arena, qualified, strlen(qualified));
    LLVMDisposeMessage(qualified);
    return shorten(arena, copy);
}

double digest_share(const Digest *digest, double cost)
{
    return digest->total > 0 ? cost / digest->total : 0;
}
