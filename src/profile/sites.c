/* A loop's invariants are recorded together, on entry to the outermost loop that one of them is
 * defined outside of. That is where a guard would go, and it keeps recording out of inner loops.
 */
#include "profile/sites.h"

#include "pipeline/exclude.h"
#include "llvm/flow.h"

#include <stdlib.h>

enum {
    /* Less than this is not worth a guard that runs as often as the use. */
    LEAST_WORTH_WITHIN_LOOP = 16,
};

typedef struct {
    SiteOperand operand;
    uint64_t worth;
    bool is_outermost; /* it varies in the parent loop, or there is none */
} Invariant;

typedef VECTOR(Invariant) InvariantList;

typedef struct {
    Arena *arena;
    Arena scratch;
    const FoldingParameters *folding;
    BridgeFlow *flow;
    Map invariants_by_anchor;
    VECTOR(InvariantList) invariants;
    Map load_sites;
} Finder;

FoldingParameters sites_find_folding_parameters(Arena *arena, LLVMModuleRef module)
{
    return folding_find_parameters(arena, module);
}

ValueList sites_number_instructions(Arena *arena, LLVMValueRef function)
{
    ValueList instructions = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (!LLVMIsADbgInfoIntrinsic(instruction))
                VECTOR_PUSH(arena, &instructions, instruction);
    return instructions;
}

static SiteOperand make_operand(LLVMValueRef value, Origin origin, uint32_t index,
                                ValueKind pointers)
{
    LLVMTypeKind type = type_kind_of(value);
    ValueKind kind = type == LLVMIntegerTypeKind ? VALUE_INTEGER : VALUE_FLOAT;
    return (SiteOperand){value, type == LLVMPointerTypeKind ? pointers : kind, origin, index};
}

static bool is_defined_in(BridgeLoop *loop, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && bridge_loop_contains(loop, LLVMGetInstructionParent(value));
}

static void add_invariant(Finder *finder, BridgeLoop *loop, SiteOperand operand, uint64_t worth)
{
    LLVMBasicBlockRef preheader = bridge_loop_preheader(loop);
    if (!preheader)
        return;
    uint64_t key = map_key(LLVMGetBasicBlockTerminator(preheader));
    if (map_get(&finder->invariants_by_anchor, key) == NO_INDEX) {
        map_put(&finder->scratch, &finder->invariants_by_anchor, key,
                (uint32_t)finder->invariants.count);
        VECTOR_PUSH(&finder->scratch, &finder->invariants, (InvariantList){0});
    }
    InvariantList *list = &finder->invariants.items[map_get(&finder->invariants_by_anchor, key)];
    BridgeLoop *parent = bridge_loop_parent(loop);
    if (!list->count || list->items[list->count - 1].operand.value != operand.value)
        VECTOR_PUSH(&finder->scratch, list,
                    (Invariant){operand, 0, !parent || is_defined_in(parent, operand.value)});
    list->items[list->count - 1].worth += worth;
}

/* A field or a global, rather than an element of the data that a loop walks over. */
static bool loads_setting(const Finder *finder, LLVMValueRef value)
{
    if (!LLVMIsALoadInst(value) || type_kind_of(value) != LLVMIntegerTypeKind)
        return false;
    LLVMValueRef address = LLVMGetOperand(value, 0);
    while (LLVMIsAGetElementPtrInst(address)) {
        for (int i = 1; i < LLVMGetNumOperands(address); i++)
            if (!LLVMIsConstant(LLVMGetOperand(address, (unsigned)i)))
                return false;
        address = LLVMGetOperand(address, 0);
    }
    BridgeLoop *loop = bridge_flow_loop(finder->flow, LLVMGetInstructionParent(value));
    return !loop || !LLVMIsAPHINode(address) || !is_defined_in(loop, address);
}

static void note_uses(Finder *finder, SiteOperand operand)
{
    FoldingUseList uses = folding_uses(&finder->scratch, finder->folding, operand.value);
    uint64_t worth_outside_loops = 0;
    for (size_t i = 0; i < uses.count; i++) {
        LLVMValueRef user = uses.items[i].user;
        BridgeLoop *loop = bridge_flow_loop(finder->flow, LLVMGetInstructionParent(user));
        if (!loop || is_defined_in(loop, operand.value))
            worth_outside_loops += is_call(user) && folding_callee(user) ? 0 : uses.items[i].worth;
        uint64_t worth = uses.items[i].worth;
        for (; loop && !is_defined_in(loop, operand.value); loop = bridge_loop_parent(loop)) {
            add_invariant(finder, loop, operand, worth);
            worth = MIN(worth * 4, (uint64_t)UINT32_MAX);
        }
    }
    if (!worth_outside_loops || !loads_setting(finder, operand.value))
        return;
    BridgeLoop *loop = bridge_flow_loop(finder->flow, LLVMGetInstructionParent(operand.value));
    if (!loop || worth_outside_loops >= LEAST_WORTH_WITHIN_LOOP)
        map_put(&finder->scratch, &finder->load_sites, map_key(operand.value), 0);
}

/* Arithmetic is left out: it folds once what it is made from has. */
static bool is_root(LLVMValueRef instruction)
{
    return LLVMIsALoadInst(instruction) || LLVMIsAPHINode(instruction) ||
           LLVMIsAExtractValueInst(instruction) ||
           (is_call(instruction) && !intrinsic_name(instruction)) ||
           (LLVMIsABinaryOperator(instruction) &&
            LLVMGetInstructionOpcode(instruction) == LLVMSub &&
            !LLVMIsConstant(LLVMGetOperand(instruction, 0)));
}

static int compare_invariants(const void *left, const void *right)
{
    const Invariant *a = left;
    const Invariant *b = right;
    if (a->worth != b->worth)
        return COMPARE(b->worth, a->worth);
    return a->operand.origin != b->operand.origin ? COMPARE(a->operand.origin, b->operand.origin)
                                                  : COMPARE(a->operand.index, b->operand.index);
}

static void fill_loop_site(Finder *finder, Site *site, InvariantList *list)
{
    qsort(list->items, list->count, sizeof(Invariant), compare_invariants);
    size_t count = MIN(list->count, (size_t)MAX_SITE_OPERANDS);
    bool has_news = false;
    for (size_t i = 0; i < count; i++)
        has_news |= list->items[i].is_outermost;
    site->kind = SITE_LOOP;
    for (size_t i = 0; has_news && i < count; i++)
        VECTOR_PUSH(finder->arena, &site->operands, list->items[i].operand);
}

static void fill_call_site(Finder *finder, Site *site, bool census)
{
    LLVMValueRef call = site->anchor;
    LLVMValueRef target = LLVMGetCalledValue(call);
    if (!LLVMIsConstant(target) && !LLVMIsAInlineAsm(target)) {
        site->kind = SITE_TARGET;
        uint32_t last = (uint32_t)LLVMGetNumOperands(call) - 1;
        if (folding_can_record(target))
            VECTOR_PUSH(finder->arena, &site->operands,
                        make_operand(target, ORIGIN_OPERAND, last, VALUE_FUNCTION));
        return;
    }
    site->kind = SITE_CALL;
    if (!LLVMIsAFunction(target) || intrinsic_name(call) || exclude_is_marked(target))
        return;
    uint32_t mask = folding_callee(call) ? folding_mask(finder->folding, target) : 0;
    for (unsigned i = 0; i < MIN(LLVMGetNumArgOperands(call), 32U); i++) {
        LLVMValueRef argument = LLVMGetOperand(call, i);
        bool can_pay =
            mask >> i & 1U && !LLVMIsConstant(argument) && site->operands.count < MAX_SITE_OPERANDS;
        if (folding_can_record(argument) && (census || can_pay))
            VECTOR_PUSH(
                finder->arena, &site->operands,
                make_operand(argument, ORIGIN_OPERAND, i, census ? VALUE_POINTER : VALUE_FUNCTION));
    }
}

SiteList sites_find(Arena *arena, const FoldingParameters *folding, LLVMValueRef function,
                    bool census)
{
    SiteList sites = {0};
    if (LLVMIsDeclaration(function) || exclude_is_marked(function))
        return sites;
    Finder finder = {.arena = arena, .folding = folding, .flow = bridge_flow_create(function)};
    ValueList instructions = sites_number_instructions(&finder.scratch, function);
    for (unsigned i = 0; !census && i < LLVMCountParams(function); i++)
        note_uses(&finder,
                  make_operand(LLVMGetParam(function, i), ORIGIN_PARAMETER, i, VALUE_FUNCTION));
    for (uint32_t i = 0; !census && i < instructions.count; i++)
        if (is_root(instructions.items[i]))
            note_uses(&finder,
                      make_operand(instructions.items[i], ORIGIN_INSTRUCTION, i, VALUE_FUNCTION));

    for (uint32_t i = 0; i < instructions.count; i++) {
        Site site = {.kind = SITE_LOAD, .anchor = instructions.items[i], .ordinal = i};
        uint32_t loop = map_get(&finder.invariants_by_anchor, map_key(site.anchor));
        if (is_call(site.anchor))
            fill_call_site(&finder, &site, census);
        else if (loop != NO_INDEX)
            fill_loop_site(&finder, &site, &finder.invariants.items[loop]);
        else if (map_get(&finder.load_sites, map_key(site.anchor)) != NO_INDEX)
            VECTOR_PUSH(arena, &site.operands,
                        make_operand(site.anchor, ORIGIN_INSTRUCTION, i, VALUE_FUNCTION));
        bool is_counted_call = census && site.kind == SITE_CALL && !intrinsic_name(site.anchor) &&
                               LLVMIsAFunction(LLVMGetCalledValue(site.anchor)) &&
                               !exclude_is_marked(LLVMGetCalledValue(site.anchor));
        if (site.operands.count || is_counted_call)
            VECTOR_PUSH(arena, &sites, site);
    }
    bridge_flow_destroy(finder.flow);
    arena_release(&finder.scratch);
    return sites;
}
