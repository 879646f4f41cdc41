/* LLVM's scalar evolution answers more, but it sees nothing in unoptimized code, so that two builds
 * of one program would get different trip counts; and it takes longer than parsing the module. */
#include "cost/values.h"

#include "llvm/facts.h"

#include <math.h>

/* These bound the time of one question. */
enum {
    MOST_STEPS = 48,
    MOST_SLOT_STORES = 200,
    MOST_SLOT_USES = 100,
    MOST_OPERATIONS = 6,
};

const TreeNode *values_dominators(Values *values)
{
    if (values->dominators)
        return values->dominators;
    const Graph *graph = &values->body->graph;
    values->dominators = tree_of_dominators(values->arena, graph);
    values->positions = ARENA_NEW(values->arena, uint32_t, graph->nodes.count);
    for (uint32_t i = 0; i < graph->order.count; i++)
        values->positions[graph->order.items[i]] = i;
    return values->dominators;
}

static bool is_slot(LLVMValueRef address)
{
    return LLVMIsAAllocaInst(address) || LLVMIsAArgument(address);
}

/* The parameter that a use hands a value to, if the callee has a body. */
static LLVMValueRef receiver_of(LLVMUseRef use)
{
    LLVMValueRef call = LLVMGetUser(use);
    LLVMValueRef callee = is_call(call) ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
    unsigned number = bridge_operand_number(use);
    return callee && !LLVMIsDeclaration(callee) && number < LLVMCountParams(callee)
               ? LLVMGetParam(callee, number)
               : NULL;
}

static bool is_only_read(LLVMValueRef parameter)
{
    LLVMValueRef pending[MOST_STEPS] = {parameter};
    int count = 1;
    int uses = 0;
    for (int i = 0; i < count; i++) {
        FOR_EACH_USE (use, pending[i]) {
            if (++uses > MOST_SLOT_USES)
                return false;
            if (LLVMIsALoadInst(LLVMGetUser(use)))
                continue;
            LLVMValueRef receiver = receiver_of(use);
            if (count == MOST_STEPS || !receiver)
                return false;
            pending[count++] = receiver;
        }
    }
    return true;
}

static SlotStores find_stores(Values *values, LLVMValueRef slot)
{
    SlotStores stores = {.is_followed = true};
    FOR_EACH_USE (use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = LLVMGetInstructionOpcode(user);
        if (opcode == LLVMLoad || (opcode == LLVMCall && bridge_is_annotation(user)))
            continue;
        LLVMValueRef receiver = receiver_of(use);
        if (receiver && is_only_read(receiver))
            continue;
        bool writes = receiver || (opcode == LLVMStore && LLVMGetOperand(user, 0) != slot);
        if (!writes || stores.count == MOST_SLOT_STORES)
            return (SlotStores){0};
        uint32_t node = body_node_of(values->body, user);
        if (values->body->graph.nodes.items[node].is_reached)
            VECTOR_PUSH(values->arena, &stores, (SlotStore){user, node});
    }
    return stores;
}

static SlotStores stores_to(Values *values, LLVMValueRef slot)
{
    uint32_t place = map_get(&values->slot_index, map_key(slot));
    if (place != NO_INDEX)
        return values->slots.items[place];
    SlotStores stores = find_stores(values, slot);
    map_put(values->arena, &values->slot_index, map_key(slot), (uint32_t)values->slots.count);
    VECTOR_PUSH(values->arena, &values->slots, stores);
    return stores;
}

/* The last of a block's stores that comes before the instruction, or NULL. */
static LLVMValueRef store_before(SlotStores stores, uint32_t node, LLVMValueRef instruction)
{
    LLVMValueRef last = NULL;
    for (size_t i = 0; i < stores.count; i++) {
        LLVMValueRef store = stores.items[i].store;
        if (stores.items[i].node == node && bridge_comes_before(store, instruction) &&
            (!last || bridge_comes_before(last, store)))
            last = store;
    }
    return last;
}

static Sum stored_by(LLVMValueRef store)
{
    return (Sum){.base = store && LLVMIsAStoreInst(store) ? LLVMGetOperand(store, 0) : NULL,
                 .loop = NO_INDEX};
}

static uint32_t nearest_dominating_store(Values *values, SlotStores stores, uint32_t node)
{
    const TreeNode *tree = values_dominators(values);
    uint32_t nearest = NO_INDEX;
    for (size_t i = 0; i < stores.count; i++) {
        uint32_t at = stores.items[i].node;
        if (at != node && (nearest == NO_INDEX || tree[at].depth > tree[nearest].depth) &&
            tree_is_ancestor(tree, at, node))
            nearest = at;
    }
    return nearest;
}

/* Whether a store's block may run on the way to `node` without going round a loop. */
static bool may_precede(const Values *values, uint32_t store, uint32_t node)
{
    const Graph *graph = &values->body->graph;
    if (values->positions[store] >= values->positions[node])
        return false;
    /* The order may put what follows a loop before the loop's own blocks. */
    uint32_t loop = graph->nodes.items[tree_common_ancestor(values->dominators, store, node)].loop;
    return graph_loop_contains(graph, loop, store) || !graph_loop_contains(graph, loop, node);
}

/* What the slot holds before the instruction: a value, a loop's variable, or no base if unknown. */
static Sum slot_contents(Values *values, LLVMValueRef slot, LLVMValueRef instruction)
{
    const Graph *graph = &values->body->graph;
    Sum unknown = {.loop = NO_INDEX};
    SlotStores stores = stores_to(values, slot);
    bool is_parameter = LLVMIsAArgument(slot) != NULL;
    if (stores.count == 1 && !is_parameter)
        return stored_by(stores.items[0].store);
    uint32_t node = body_node_of(values->body, instruction);
    if (!stores.is_followed || !graph->nodes.items[node].is_reached)
        return unknown;
    LLVMValueRef store = store_before(stores, node, instruction);
    if (store)
        return stored_by(store);

    uint32_t last = nearest_dominating_store(values, stores, node);
    uint32_t loop = graph->nodes.items[node].loop;
    for (; loop != NO_INDEX; loop = graph->loops.items[loop].parent) {
        bool is_written = false;
        for (size_t i = 0; i < stores.count; i++)
            is_written |= graph_loop_contains(graph, loop, stores.items[i].node);
        if (is_written)
            break;
    }
    bool varies = loop != NO_INDEX && (last == NO_INDEX || !graph_loop_contains(graph, loop, last));
    uint32_t since = varies ? graph->loops.items[loop].header : last;
    since = since == NO_INDEX ? 0 : since;
    for (size_t i = 0; i < stores.count; i++) {
        uint32_t at = stores.items[i].node;
        if (at != since && tree_is_ancestor(values->dominators, since, at) &&
            may_precede(values, at, node))
            return unknown;
    }
    if (varies)
        return (Sum){.base = slot, .loop = loop};
    if (last != NO_INDEX)
        return stored_by(store_before(stores, last, body_terminator(values->body, last)));
    return is_parameter ? (Sum){.base = slot, .loop = NO_INDEX, .is_pointee = true} : unknown;
}

static bool read_constant(LLVMValueRef value, double *number)
{
    if (!LLVMIsAConstantInt(value) || LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        return false;
    *number = (double)LLVMConstIntGetSExtValue(value);
    return true;
}

/* Each returns the sum with one step undone, or with no base if there is none to undo. */

static Sum undo_addition(Sum sum, LLVMOpcode opcode)
{
    double number = 0;
    if ((opcode == LLVMOr && !LLVMGetIsDisjoint(sum.base)) ||
        !read_constant(LLVMGetOperand(sum.base, 1), &number))
        return (Sum){0};
    return (Sum){.base = LLVMGetOperand(sum.base, 0),
                 .loop = NO_INDEX,
                 .offset = sum.offset + (opcode == LLVMSub ? -number : number)};
}

static Sum undo_phi(const Values *values, Sum sum)
{
    if (LLVMCountIncoming(sum.base) == 1)
        return (Sum){
            .base = LLVMGetIncomingValue(sum.base, 0), .loop = NO_INDEX, .offset = sum.offset};
    sum.loop = graph_loop_headed_by(&values->body->graph, body_node_of(values->body, sum.base));
    return sum.loop == NO_INDEX ? (Sum){0} : sum;
}

static Sum undo_step(Values *values, Sum sum)
{
    LLVMOpcode opcode = LLVMIsAConstantExpr(sum.base) ? LLVMGetConstOpcode(sum.base)
                                                      : LLVMGetInstructionOpcode(sum.base);
    int64_t bytes = 0;
    double mask = 0;
    switch (opcode) {
    case LLVMZExt:
    case LLVMSExt:
    case LLVMTrunc:
    case LLVMFreeze:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMBitCast:
        return (Sum){.base = LLVMGetOperand(sum.base, 0), .loop = NO_INDEX, .offset = sum.offset};
    case LLVMAnd: /* with these bits, it is a truncation and an extension */
        return read_constant(LLVMGetOperand(sum.base, 1), &mask) && mask == UINT32_MAX
                   ? (Sum){.base = LLVMGetOperand(sum.base, 0),
                           .loop = NO_INDEX,
                           .offset = sum.offset}
                   : (Sum){0};
    case LLVMAdd:
    case LLVMSub:
    case LLVMOr:
        return undo_addition(sum, opcode);
    case LLVMGetElementPtr:
        if (!bridge_constant_offset(LLVMGetGlobalParent(values->body->function), sum.base, &bytes))
            return (Sum){0};
        return (Sum){.base = LLVMGetOperand(sum.base, 0),
                     .loop = NO_INDEX,
                     .offset = sum.offset + (double)bytes};
    case LLVMPHI:
        return undo_phi(values, sum);
    case LLVMLoad: {
        LLVMValueRef slot = LLVMGetOperand(sum.base, 0);
        Sum contents = is_slot(slot) ? slot_contents(values, slot, sum.base) : (Sum){0};
        contents.offset = sum.offset;
        return contents;
    }
    default:
        return (Sum){0};
    }
}

Sum values_sum(Values *values, LLVMValueRef value)
{
    Sum sum = {.base = value, .loop = NO_INDEX};
    for (int step = 0; step < MOST_STEPS && sum.loop == NO_INDEX; step++) {
        double number = 0;
        if (read_constant(sum.base, &number))
            return (Sum){.base = NULL, .loop = NO_INDEX, .offset = sum.offset + number};
        Sum undone = undo_step(values, sum);
        if (!undone.base)
            break;
        sum = undone;
    }
    return sum;
}

Sum values_pointee(Values *values, LLVMValueRef slot, LLVMValueRef instruction)
{
    Sum contents = is_slot(slot) ? slot_contents(values, slot, instruction) : (Sum){0};
    if (!contents.base)
        return (Sum){.base = instruction, .loop = NO_INDEX};
    return contents.loop == NO_INDEX && !contents.is_pointee ? values_sum(values, contents.base)
                                                             : contents;
}

Sum values_incoming(Values *values, Sum variable, uint32_t from)
{
    LLVMValueRef terminator = body_terminator(values->body, from);
    Sum unknown = {.base = terminator, .loop = NO_INDEX};
    if (is_slot(variable.base))
        return values_pointee(values, variable.base, terminator);
    for (unsigned i = 0; i < LLVMCountIncoming(variable.base); i++)
        if (LLVMGetIncomingBlock(variable.base, i) == values->body->blocks[from])
            return values_sum(values, LLVMGetIncomingValue(variable.base, i));
    return unknown;
}

static bool is_scaling(LLVMOpcode opcode)
{
    return opcode == LLVMMul || opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr ||
           opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMAnd;
}

static double scale(LLVMOpcode opcode, double number, double by)
{
    const double largest = 0x1p62;
    switch (opcode) {
    case LLVMMul:
        return number * by;
    case LLVMShl:
        return ldexp(number, (int)fmin(fabs(by), 64));
    case LLVMLShr:
    case LLVMAShr:
        return floor(ldexp(number, -(int)fmin(fabs(by), 64)));
    case LLVMAnd:
        return fabs(number) < largest && fabs(by) < largest
                   ? (double)((int64_t)number & (int64_t)by)
                   : number;
    default:
        return by == 0 ? 0 : trunc(number / by);
    }
}

Amount values_amount(Values *values, const Amount *parameters, Sum sum)
{
    struct {
        LLVMOpcode opcode;
        double by;
        double offset;
    } operations[MOST_OPERATIONS];
    int count = 0;
    while (count < MOST_OPERATIONS && is_scaling(sum_opcode(sum)) &&
           read_constant(LLVMGetOperand(sum.base, 1), &operations[count].by)) {
        operations[count].opcode = sum_opcode(sum);
        operations[count++].offset = sum.offset;
        sum = values_sum(values, LLVMGetOperand(sum.base, 0));
    }
    Amount amount = {0, !sum.base};
    if (sum.base && LLVMIsAArgument(sum.base) && sum.loop == NO_INDEX &&
        sum.is_pointee == (type_kind_of(sum.base) == LLVMPointerTypeKind))
        amount = parameters[bridge_argument_number(sum.base)];
    amount.mean += sum.offset;
    while (count-- > 0)
        amount.mean = scale(operations[count].opcode, amount.mean, operations[count].by) +
                      operations[count].offset;
    return amount.share > 0 && fabs(amount.mean) < 0x1p62 ? amount : (Amount){0};
}
