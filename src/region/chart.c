#include "region/chart.h"

#include "cost/call_graph.h"
#include "merge/legality.h"
#include "merge/shape.h"
#include "region/hosts.h"
#include "shrink/scope.h"
#include "llvm/ir.h"
#include "llvm/silent.h"
#include "llvm/surgery.h"

typedef struct {
    Chart *chart;
    Rules *rules;
    Arena arena;
    KeyTable keys;
    CallGraph calls;
    CallGraph jumps;
} Charter;

/* For one function. */
typedef struct {
    Charter *charter;
    Chart *chart;
    Arena arena;
    Key key;
    Shaper shaper;
    LLVMValueRef function;
    uint32_t node; /* in both call graphs */
    uint32_t family;
    uint32_t first_item;
    Map items; /* by instruction */
    Map covered_blocks;
    VECTOR(const Link *) * arrivals; /* for each item that is a phi: the links to it, in order */
} Builder;

static ItemKind kind_of(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMCall:
        return ITEM_CALL;
    case LLVMInvoke:
        return ITEM_INVOKE;
    case LLVMPHI:
        return ITEM_PHI;
    case LLVMLandingPad:
        return ITEM_PAD;
    case LLVMResume:
        return ITEM_RESUME;
    default:
        return LLVMIsATerminatorInst(instruction) ? ITEM_BRANCH : ITEM_PLAIN;
    }
}

static bool is_join(LLVMBasicBlockRef block)
{
    LLVMUseRef first = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    return first && LLVMGetNextUse(first);
}

static void add_slot(Builder *builder, LLVMValueRef variable)
{
    Chart *chart = builder->chart;
    Slot slot = {.variable = variable};
    bridge_is_static_alloca(variable, &slot.bytes);
    map_put(&chart->arena, &chart->slots_by_variable, map_key(variable),
            (uint32_t)chart->slots.count);
    VECTOR_PUSH(&chart->arena, &chart->slots, slot);
}

/* A join always has an item, if only its jump. */
static void add_items(Builder *builder, LLVMBasicBlockRef block, Host *host)
{
    Chart *chart = builder->chart;
    size_t first = chart->items.count;
    FOR_EACH_INSTRUCTION (instruction, block) {
        Silence silence = silence_of(instruction);
        host->has_slots |= LLVMIsAAllocaInst(instruction) != NULL;
        if (silence == SILENT_SLOT) {
            add_slot(builder, instruction);
            /* Slots must stay in the first block, and so must all that comes before them. */
            for (size_t i = first; i < chart->items.count; i++)
                chart->items.items[i].shape = NO_INDEX;
        }
        if (silence != SILENT_NOT ||
            (is_jump(instruction) && (chart->items.count > first || !is_join(block))))
            continue;
        ItemKind kind = kind_of(instruction);
        host->has_pads |= kind == ITEM_PAD;
        host->is_leaf &= !is_call(instruction) || intrinsic_name(instruction);
        map_put(&builder->arena, &builder->items, map_key(instruction),
                (uint32_t)chart->items.count);
        Item item = {.instruction = instruction,
                     .host = (uint32_t)chart->hosts.count,
                     .bytes = price_of_instruction(&chart->prices, instruction),
                     .kind = kind,
                     .may_unwind = bridge_may_unwind(instruction),
                     .is_inner =
                         chart->items.count > first && (kind == ITEM_PHI || kind == ITEM_PAD)};
        VECTOR_PUSH(&chart->arena, &chart->items, item);
    }
}

/* Follows silent instructions and jumps from `at` to the next item. */
static void connect(Builder *builder, Link *link, LLVMValueRef at, uint32_t source)
{
    Chart *chart = builder->chart;
    VECTOR(Mark) marks = {0};
    while ((link->target = map_get(&builder->items, map_key(at))) == NO_INDEX) {
        Silence silence = silence_of(at);
        if (silence == SILENT_START || silence == SILENT_END) {
            uint32_t slot = map_get(&chart->slots_by_variable, map_key(silent_marked_slot(at)));
            VECTOR_PUSH(&builder->arena, &marks, (Mark){slot, silence == SILENT_START});
            if (silence == SILENT_START)
                VECTOR_PUSH(&chart->arena, &chart->slots.items[slot].starts, link);
        }
        if (is_jump(at))
            link->via = at;
        at = is_jump(at) ? LLVMGetFirstInstruction(LLVMGetSuccessor(at, 0))
                         : LLVMGetNextInstruction(at);
    }
    link->mark_count = (uint32_t)marks.count;
    if (marks.count)
        link->marks = arena_copy(&chart->arena, marks.items, marks.count, sizeof(Mark));
    Item *target = chart_item(chart, link->target);
    link->ordinal = target->entries++;
    target->loops += source != NO_INDEX && source >= link->target;
    target->follows_call = source == NO_INDEX || is_call(chart_item(chart, source)->instruction);
    if (target->kind == ITEM_PHI)
        VECTOR_PUSH(&builder->arena, &builder->arrivals[link->target - builder->first_item], link);
}

static void add_links(Builder *builder, uint32_t index)
{
    Item *item = chart_item(builder->chart, index);
    LLVMValueRef instruction = item->instruction;
    bool ends_block = LLVMIsATerminatorInst(instruction) != NULL;
    item->link_count = ends_block ? LLVMGetNumSuccessors(instruction) : 1;
    item->links = ARENA_NEW(&builder->chart->arena, Link, item->link_count);
    for (uint32_t i = 0; i < item->link_count; i++) {
        item->links[i].via = ends_block ? instruction : NULL;
        connect(builder, &item->links[i],
                ends_block ? LLVMGetFirstInstruction(LLVMGetSuccessor(instruction, i))
                           : LLVMGetNextInstruction(instruction),
                index);
    }
}

static Input input_for(const Builder *builder, LLVMValueRef value, uint32_t position)
{
    Chart *chart = builder->chart;
    Input input = {.value = value, .position = position};
    input.root = bridge_strip_offset(value, &input.offset);
    input.is_constant = LLVMIsConstant(input.root);
    input.item = map_get(&builder->items, map_key(input.root));
    input.slot = LLVMIsAAllocaInst(input.root)
                     ? map_get(&chart->slots_by_variable, map_key(input.root))
                     : NO_INDEX;
    if (input.item != NO_INDEX)
        chart_item(chart, input.item)->uses++;
    if (input.slot != NO_INDEX)
        chart->slots.items[input.slot].uses++;
    return input;
}

/* Returns whether all of them could be passed as arguments. */
static bool add_phi_inputs(Builder *builder, uint32_t index)
{
    Item *item = chart_item(builder->chart, index);
    uint32_t head = index;
    while (chart_item(builder->chart, head)->is_inner)
        head--;
    Arena scratch = {0};
    Map by_block = {0};
    for (unsigned i = 0; i < LLVMCountIncoming(item->instruction); i++)
        map_put(&scratch, &by_block, map_key(LLVMGetIncomingBlock(item->instruction, i)), i);
    item->input_count = chart_item(builder->chart, head)->entries;
    item->inputs = ARENA_NEW(&builder->chart->arena, Input, item->input_count);
    bool is_free = true;
    for (uint32_t i = 0; i < item->input_count; i++) {
        const Link *link = builder->arrivals[head - builder->first_item].items[i];
        uint32_t place = map_get(&by_block, map_key(LLVMGetInstructionParent(link->via)));
        item->inputs[i] = input_for(builder, LLVMGetIncomingValue(item->instruction, place), place);
        is_free &=
            !item->inputs[i].is_constant || !bridge_is_thread_dependent(item->inputs[i].root);
    }
    arena_release(&scratch);
    return is_free;
}

/* A shared function would add its frame to each level of a recursion, or end a loop of jumps. */
static bool may_recurse(const Builder *builder, LLVMValueRef instruction)
{
    const CallGraph *calls = &builder->charter->calls;
    uint32_t callee = is_call(instruction)
                          ? map_get(&calls->index, map_key(LLVMGetCalledValue(instruction)))
                          : NO_INDEX;
    if (callee != NO_INDEX &&
        calls->nodes.items[callee].component == calls->nodes.items[builder->node].component)
        return true;
    return builder->charter->jumps.nodes.items[builder->node].recursive &&
           (call_is_in_tail_position(instruction) || follows_call_in_tail_position(instruction));
}

static bool may_share(Builder *builder, const Item *item)
{
    LLVMValueRef instruction = item->instruction;
    return item->shape != NO_INDEX && !LLVMIsAReturnInst(instruction) &&
           map_get(&builder->covered_blocks, map_key(LLVMGetInstructionParent(instruction))) &&
           !may_recurse(builder, instruction) &&
           legality_allows_sharing(builder->charter->rules, &builder->arena, instruction);
}

static void add_all_operands(Builder *builder, Item *item)
{
    item->input_count = (uint32_t)LLVMGetNumOperands(item->instruction);
    item->inputs = ARENA_NEW(&builder->chart->arena, Input, item->input_count);
    for (uint32_t i = 0; i < item->input_count; i++)
        item->inputs[i] = input_for(builder, LLVMGetOperand(item->instruction, i), i);
}

static void add_free_operands(Builder *builder, Item *item)
{
    shape_of_copy(&builder->shaper, item->instruction);
    item->inputs = ARENA_NEW(&builder->chart->arena, Input, builder->shaper.operands.count);
    for (size_t i = 0; i < builder->shaper.operands.count; i++) {
        FreeOperand operand = builder->shaper.operands.items[i];
        item->inputs[item->input_count++] = input_for(builder, operand.value, operand.position);
    }
}

static void add_shape(Builder *builder, uint32_t index)
{
    Item *item = chart_item(builder->chart, index);
    Key *key = &builder->key;
    KeyTable *keys = &builder->charter->keys;
    bool is_shared = may_share(builder, item);
    if (item->kind == ITEM_PHI) {
        is_shared &= add_phi_inputs(builder, index);
        key_add_number(key, LLVMPHI);
        key_add_type(key, LLVMTypeOf(item->instruction));
    } else if (item->kind == ITEM_PAD) {
        shape_of_label(key, item->instruction);
        item->clauses = key_finish(keys, key);
        key_add_number(key, LLVMLandingPad);
        key_add_type(key, LLVMTypeOf(item->instruction));
        key_add_value(key, LLVMGetPersonalityFn(builder->function));
    } else if (is_shared) {
        add_free_operands(builder, item);
        key_add_number(key, item->kind == ITEM_BRANCH ? item->link_count : 0);
    } else {
        add_all_operands(builder, item);
    }
    key_add_word(key, builder->family, 0);
    uint32_t shape = key_finish(keys, key);
    item->shape = is_shared ? shape : NO_INDEX;
}

static void add_reach(Chart *chart, uint32_t first)
{
    for (uint32_t i = (uint32_t)chart->items.count; i-- > first;) {
        Item *item = chart_item(chart, i);
        item->reach = 1;
        for (uint32_t j = 0; j < item->link_count; j++) {
            const Item *target = chart_item(chart, item->links[j].target);
            item->reach += target->entries == 1 ? target->reach : 0;
        }
    }
}

static uint32_t family_of(Builder *builder)
{
    const char *section = LLVMGetSection(builder->function);
    key_add_text(&builder->key, section ? section : "");
    shape_add_settings(builder->charter->rules, &builder->key, builder->function, -1, -1);
    return key_finish(&builder->charter->keys, &builder->key);
}

static void find_covered_blocks(Builder *builder)
{
    bool *covered = ARENA_NEW(&builder->arena, bool, LLVMCountBasicBlocks(builder->function));
    scope_covers_blocks(builder->chart->shrinker->options, builder->function, covered);
    FOR_EACH_BLOCK (block, builder->function)
        map_put(&builder->arena, &builder->covered_blocks, map_key(block), *covered++);
}

static void add_host(Builder *builder)
{
    Chart *chart = builder->chart;
    LLVMValueRef function = builder->function;
    size_t block_count = LLVMCountBasicBlocks(function);
    LLVMBasicBlockRef *blocks = ARENA_NEW(&builder->arena, LLVMBasicBlockRef, block_count);
    bridge_reverse_postorder(function, blocks);
    find_covered_blocks(builder);

    Host host = {.function = function,
                 .has_slots = attributes_have_by_value(function) ||
                              LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)),
                 .is_leaf = true,
                 .is_recursive = builder->charter->calls.nodes.items[builder->node].recursive};
    builder->first_item = (uint32_t)chart->items.count;
    builder->family = family_of(builder);
    for (size_t i = 0; i < block_count; i++)
        add_items(builder, blocks[i], &host);
    VECTOR_PUSH(&chart->arena, &chart->hosts, host);

    uint32_t end = (uint32_t)chart->items.count;
    builder->arrivals =
        arena_alloc(&builder->arena, end - builder->first_item, sizeof *builder->arrivals);
    connect(builder, ARENA_NEW(&chart->arena, Link, 1), LLVMGetFirstInstruction(blocks[0]),
            NO_INDEX);
    for (uint32_t i = builder->first_item; i < end; i++)
        add_links(builder, i);
    for (uint32_t i = builder->first_item; i < end; i++)
        add_shape(builder, i);
    add_reach(chart, builder->first_item);
}

void chart_build(Chart *chart, Shrinker *shrinker)
{
    *chart = (Chart){.shrinker = shrinker, .prices = prices_for(&shrinker->target)};
    Charter charter = {.chart = chart, .rules = &shrinker->rules};
    charter.keys.arena = &charter.arena;
    charter.calls = call_graph_build(&charter.arena, shrinker->module, CALLS_DIRECT);
    charter.jumps = call_graph_build(&charter.arena, shrinker->module, CALLS_IN_TAIL_POSITION);
    for (uint32_t node = 0; node < charter.calls.nodes.count; node++) {
        Builder builder = {.charter = &charter,
                           .chart = chart,
                           .function = charter.calls.nodes.items[node].function,
                           .node = node};
        builder.key.arena = &builder.arena;
        builder.shaper = (Shaper){.rules = charter.rules,
                                  .key = &builder.key,
                                  .divides_in_hardware = shrinker->target.divides_in_hardware,
                                  .is_for_copies = true};
        if (!attribute_find_string(builder.function, "nooutline") &&
            hosts_admit(shrinker, builder.function))
            add_host(&builder);
        arena_release(&builder.arena);
    }
    chart->visited = ARENA_NEW(&chart->arena, uint32_t, chart->items.count);
    arena_release(&charter.arena);
}

void chart_destroy(Chart *chart)
{
    arena_release(&chart->arena);
}

uint32_t chart_stamp(Chart *chart, uint32_t count)
{
    if (chart->stamp > UINT32_MAX / 2) {
        memset(chart->visited, 0, chart->items.count * sizeof *chart->visited);
        chart->stamp = 0;
    }
    uint32_t first = chart->stamp + 1;
    chart->stamp += count;
    return first;
}
