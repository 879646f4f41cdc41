/* The old code stays in place until every call is built, because one extent's arguments may be
 * another's outputs. */
#include "region/replace.h"

#include "merge/locations.h"
#include "region/spans.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/region.h"
#include "llvm/silent.h"
#include "llvm/surgery.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    Replacement replacement;
    const Extent *extent;
    LLVMBasicBlockRef head; /* leads to the old code, and then holds the call */
    LLVMBasicBlockRef exits[MOST_EXITS];
    LLVMBasicBlockRef unwind; /* where exceptions go on */
    Spans spans;              /* its blocks are the old code */
    LLVMValueRef call;
    LLVMValueRef pad;      /* a new one, or NULL */
    LLVMValueRef *results; /* of the call */
    LLVMValueRef after;    /* an instruction that they are ready for */
} Site;

typedef struct {
    Arena arena;
    const Chart *chart;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    Map places; /* of the host's values, among `copies` */
    ValueList copies;
    ValueList unmarked;
} Replacer;

static void add_copy(Replacer *replacer, LLVMValueRef value, LLVMValueRef copy)
{
    map_put(&replacer->arena, &replacer->places, map_key(value), (uint32_t)replacer->copies.count);
    VECTOR_PUSH(&replacer->arena, &replacer->copies, copy);
}

static void find_copies(Replacer *replacer, LLVMValueRef host)
{
    for (unsigned i = 0; i < LLVMCountParams(host); i++)
        add_copy(replacer, LLVMGetParam(host, i), LLVMGetParam(replacer->function, i));
    LLVMBasicBlockRef twin = LLVMGetFirstBasicBlock(replacer->function);
    FOR_EACH_BLOCK (block, host) {
        LLVMValueRef copy = LLVMGetFirstInstruction(twin);
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (LLVMIsADbgInfoIntrinsic(instruction))
                continue;
            add_copy(replacer, instruction, copy);
            copy = LLVMGetNextInstruction(copy);
        }
        twin = LLVMGetNextBasicBlock(twin);
    }
}

/* The value that stands for one of the host's in the function being changed. */
static LLVMValueRef here(const Replacer *replacer, LLVMValueRef value)
{
    uint32_t place = map_get(&replacer->places, map_key(value));
    return place < replacer->copies.count ? replacer->copies.items[place] : value;
}

static LLVMValueRef instruction_of(const Replacer *replacer, uint32_t item)
{
    return here(replacer, chart_item(replacer->chart, item)->instruction);
}

/* The block at which a way out ends. A lone way ends at once; several end where they join. */
static LLVMBasicBlockRef cut(const Replacer *replacer, const Extent *extent, uint32_t node,
                             const Link *link, bool is_alone)
{
    if (!is_alone)
        return LLVMGetInstructionParent(instruction_of(replacer, link->target));
    const Item *item = chart_item(replacer->chart, extent->nodes[node].item);
    LLVMValueRef last = here(replacer, item->instruction);
    return LLVMIsATerminatorInst(last) ? LLVMGetSuccessor(last, (unsigned)(link - item->links))
                                       : bridge_split_before(LLVMGetNextInstruction(last));
}

static void cut_exits(const Replacer *replacer, Site *site, bool lone_ways)
{
    const Extent *extent = site->extent;
    for (uint32_t i = 0; i < extent->exit_count; i++) {
        const Exit *exit = &extent->exits[i];
        if ((exit->way_count == 1) == lone_ways)
            site->exits[i] = cut(replacer, extent, exit->first_node, exit->link, lone_ways);
    }
    if (extent->arrivals.count && (extent->arrivals.count == 1) == lone_ways)
        site->unwind = cut(replacer, extent, extent->arrivals.items->node,
                           extent->arrivals.items->link, lone_ways);
}

static LLVMBasicBlockRef bypassed_pad(const Replacer *replacer, const Arrival *arrival)
{
    return arrival->pad == NO_INDEX
               ? NULL
               : LLVMGetInstructionParent(instruction_of(replacer, arrival->pad));
}

static void find_old_code(Replacer *replacer, Site *site)
{
    Arena *arena = &replacer->arena;
    const Extent *extent = site->extent;
    LLVMBasicBlockRef entry =
        LLVMGetInstructionParent(instruction_of(replacer, extent->nodes[0].item));
    site->head =
        LLVMGetInstructionParent(LLVMGetUser(LLVMGetFirstUse(LLVMBasicBlockAsValue(entry))));
    Map seen = {0};
    for (uint32_t i = 0; i < extent->exit_count; i++)
        map_put(arena, &seen, map_key(site->exits[i]), 0);
    map_put(arena, &seen, map_key(site->unwind), 0);
    for (size_t i = 0; i < extent->arrivals.count; i++)
        map_put(arena, &seen, map_key(bypassed_pad(replacer, &extent->arrivals.items[i])), 0);
    BlockList blocks = {0};
    VECTOR_PUSH(arena, &blocks, entry);
    for (size_t at = 0; at < blocks.count; at++) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(blocks.items[at]);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
            if (map_get(&seen, map_key(LLVMGetSuccessor(end, i))) == NO_INDEX)
                VECTOR_PUSH(arena, &blocks, LLVMGetSuccessor(end, i));
            map_put(arena, &seen, map_key(LLVMGetSuccessor(end, i)), 0);
        }
    }
    site->spans = spans_find(arena, blocks, &replacer->unmarked);
}

static LLVMBasicBlockRef add_block(const Replacer *replacer, const Site *site)
{
    return LLVMInsertBasicBlockInContext(
        LLVMGetTypeContext(LLVMTypeOf(replacer->function)),
        LLVMGetInstructionParent(instruction_of(replacer, site->extent->nodes[0].item)), "");
}

/* A phi's place among those of its block is that of its item. */
typedef LLVMValueRef PhiValue(const Replacer *, const Site *, uint32_t exit, uint32_t item);

static void add_incoming(const Replacer *replacer, const Site *site, uint32_t exit,
                         LLVMBasicBlockRef from, PhiValue *value_of)
{
    bool unwinds = exit == EXIT_UNWIND;
    uint32_t item =
        unwinds ? site->extent->arrivals.items->link->target : site->extent->exits[exit].target;
    for (LLVMValueRef phi = LLVMGetFirstInstruction(unwinds ? site->unwind : site->exits[exit]);
         LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        LLVMValueRef value = value_of(replacer, site, exit, item++);
        LLVMAddIncoming(phi, &value, &from, 1);
    }
}

static LLVMValueRef value_on(const Replacer *replacer, uint32_t phi, const Link *link)
{
    return here(replacer, chart_item(replacer->chart, phi)->inputs[link->ordinal].value);
}

static LLVMValueRef exit_value(const Replacer *replacer, const Site *site, uint32_t exit,
                               uint32_t phi)
{
    const Exit *exits = site->extent->exits;
    size_t result = site->replacement.pattern->outputs.count;
    for (uint32_t i = 0; i <= exit; i++)
        for (size_t j = 0; j < exits[i].joined.count; j++, result++)
            if (exits[i].joined.items[j] == phi)
                return site->results[result];
    return value_on(replacer, phi, exits[exit].link);
}

static LLVMValueRef unwind_value(const Replacer *replacer, const Site *site, uint32_t exit,
                                 uint32_t phi)
{
    (void)exit;
    const Arrival *first = site->extent->arrivals.items;
    return extent_passes_exception(replacer->chart, site->extent, first, phi)
               ? site->pad
               : value_on(replacer, phi, first->link);
}

static LLVMBasicBlockRef build_pad(const Replacer *replacer, Site *site)
{
    const Extent *extent = site->extent;
    if (extent->unwinding == UNWINDS_TO_PAD) {
        add_incoming(replacer, site, EXIT_UNWIND, site->head, unwind_value);
        return site->unwind;
    }
    uint64_t alive = spans_alive_at(&site->spans, site->unwind);
    for (size_t i = 0; i < extent->arrivals.count; i++) {
        LLVMBasicBlockRef pad = bypassed_pad(replacer, &extent->arrivals.items[i]);
        alive |= pad ? spans_pass(&site->spans, pad, spans_alive_at(&site->spans, pad)) : 0;
    }
    LLVMBasicBlockRef block = add_block(replacer, site);
    LLVMPositionBuilderAtEnd(replacer->builder, block);
    site->pad = LLVMInstructionClone(instruction_of(replacer, extent->pad));
    LLVMInsertIntoBuilder(replacer->builder, site->pad);
    spans_build_ends(&site->spans, replacer->builder, alive);
    LLVMBuildBr(replacer->builder, site->unwind);
    add_incoming(replacer, site, EXIT_UNWIND, block, unwind_value);
    return block;
}

static void build_call(Replacer *replacer, Site *site, LLVMBasicBlockRef next)
{
    const Pattern *pattern = site->replacement.pattern;
    const Extent *extent = site->extent;
    LLVMBuilderRef builder = replacer->builder;
    LLVMBasicBlockRef pad = extent->arrivals.count ? build_pad(replacer, site) : NULL;
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(site->head));
    LLVMPositionBuilderAtEnd(builder, site->head);
    spans_build_starts(&site->spans, builder);
    ValueList arguments = {0};
    for (size_t i = 0; i < pattern->parameters.count; i++) {
        const Input *input = extent->uses.items[pattern->parameters.items[i].use].input;
        LLVMValueRef root = here(replacer, input->root);
        if (pattern->parameters.items[i].is_private)
            VECTOR_PUSH(&replacer->arena, &replacer->unmarked, root);
        else
            VECTOR_PUSH(&replacer->arena, &arguments,
                        bridge_build_offset(builder, root, input->offset));
    }
    LLVMValueRef shared = site->replacement.shared;
    LLVMTypeRef type = LLVMGlobalGetValueType(shared);
    unsigned count = (unsigned)arguments.count;
    if (pad) {
        site->call = LLVMBuildInvoke2(builder, type, shared, arguments.items, count, next, pad, "");
    } else {
        site->call = LLVMBuildCall2(builder, type, shared, arguments.items, count, "");
        LLVMSetTailCall(site->call, !chart_host(replacer->chart, extent->nodes[0].item)->has_slots);
        attribute_set(site->call, "nounwind", extent->unwinding == UNWINDS_NEVER);
        LLVMBuildBr(builder, next);
    }
    LLVMSetInstructionCallConv(site->call, LLVMGetFunctionCallConv(shared));
}

static LLVMValueRef build_choice(const Replacer *replacer, const Site *site,
                                 const LLVMBasicBlockRef *ways)
{
    uint32_t count = site->extent->exit_count;
    if (count < 2)
        return count ? LLVMBuildBr(replacer->builder, ways[0])
                     : LLVMBuildUnreachable(replacer->builder);
    LLVMValueRef number = site->results[site->replacement.pattern->results.count - 1];
    if (count == 2)
        return LLVMBuildCondBr(replacer->builder, number, ways[1], ways[0]);
    LLVMValueRef choice = LLVMBuildSwitch(replacer->builder, number, ways[count - 1], count - 1);
    for (uint32_t i = 0; i + 1 < count; i++)
        LLVMAddCase(choice, LLVMConstInt(LLVMTypeOf(number), i, false), ways[i]);
    return choice;
}

static void build_site(Replacer *replacer, Site *site)
{
    LLVMBuilderRef builder = replacer->builder;
    LLVMMetadataRef location =
        LLVMInstructionGetDebugLoc(instruction_of(replacer, site->extent->nodes[0].item));
    LLVMSetCurrentDebugLocation2(builder,
                                 location ? location : locations_unknown(replacer->function));
    LLVMBasicBlockRef next = add_block(replacer, site);
    build_call(replacer, site, next);

    uint32_t count = (uint32_t)site->replacement.pattern->results.count;
    site->results = ARENA_NEW(&replacer->arena, LLVMValueRef, count);
    LLVMPositionBuilderAtEnd(builder, next);
    for (uint32_t i = 0; i < count; i++)
        site->results[i] =
            count > 1 ? LLVMBuildExtractValue(builder, site->call, i, "") : site->call;
    LLVMBasicBlockRef ways[MOST_EXITS] = {0};
    for (uint32_t i = 0; i < site->extent->exit_count; i++) {
        ways[i] = add_block(replacer, site);
        LLVMPositionBuilderAtEnd(builder, ways[i]);
        spans_build_ends(&site->spans, builder, spans_alive_at(&site->spans, site->exits[i]));
        LLVMBuildBr(builder, site->exits[i]);
        add_incoming(replacer, site, i, ways[i], exit_value);
    }
    LLVMPositionBuilderAtEnd(builder, next);
    site->after = build_choice(replacer, site, ways);
}

static bool is_old_code(const Site *site, LLVMValueRef value)
{
    for (size_t i = 0; LLVMIsAInstruction(value) && i < site->spans.blocks.count; i++)
        if (site->spans.blocks.items[i] == LLVMGetInstructionParent(value))
            return true;
    return false;
}

/* Code outside may use an address, or need an alias scope, that the old code made. */
static void rescue(const Replacer *replacer, const Site *site, LLVMValueRef instruction)
{
    bridge_retire_variables(instruction, site->call);
    Silence silence = silence_of(instruction);
    if (silence == SILENT_SCOPE) {
        LLVMPositionBuilderBefore(replacer->builder, site->call);
        LLVMInsertIntoBuilder(replacer->builder, LLVMInstructionClone(instruction));
    } else if (silence == SILENT_OFFSET) {
        int64_t offset = 0;
        LLVMValueRef root = bridge_strip_offset(instruction, &offset);
        LLVMPositionBuilderBefore(replacer->builder,
                                  is_old_code(site, root) ? site->after : site->call);
        LLVMReplaceAllUsesWith(instruction, bridge_build_offset(replacer->builder, root, offset));
    }
}

static void redirect_outputs(const Replacer *replacer, const Site *site)
{
    const IndexList *outputs = &site->replacement.pattern->outputs;
    const Node *nodes = site->extent->nodes;
    for (size_t i = 0; i < outputs->count; i++)
        LLVMReplaceAllUsesWith(instruction_of(replacer, nodes[outputs->items[i]].item),
                               site->results[i]);
    for (uint32_t i = 0; site->pad && i < site->extent->node_count; i++)
        if (nodes[i].is_exception)
            LLVMReplaceAllUsesWith(instruction_of(replacer, nodes[i].item), site->pad);
}

static void replace_all(Replacer *replacer, Site *sites, size_t count)
{
    /* Joins are found before any block is split, and keep their beginnings through that. */
    for (size_t i = 0; i < count; i++)
        cut_exits(replacer, &sites[i], false);
    for (size_t i = 0; i < count; i++)
        cut_exits(replacer, &sites[i], true);
    for (size_t i = 0; i < count; i++)
        bridge_split_before(instruction_of(replacer, sites[i].extent->nodes[0].item));
    for (size_t i = 0; i < count; i++)
        find_old_code(replacer, &sites[i]);
    for (size_t i = 0; i < count; i++)
        build_site(replacer, &sites[i]);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < sites[i].spans.blocks.count; j++)
            FOR_EACH_INSTRUCTION (instruction, sites[i].spans.blocks.items[j])
                rescue(replacer, &sites[i], instruction);
    for (size_t i = 0; i < count; i++)
        redirect_outputs(replacer, &sites[i]);
    for (size_t i = 0; i < replacer->unmarked.count; i++)
        silent_drop_markers(replacer->unmarked.items[i]);
    /* One may be about a value that is no longer computed here. */
    silent_drop_assumptions(replacer->function);
}

bool replace_extents(const Chart *chart, LLVMValueRef function, const Replacement *replacements,
                     size_t count)
{
    Replacer replacer = {.chart = chart,
                         .function = function,
                         .builder =
                             LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function)))};
    Site *sites = ARENA_NEW(&replacer.arena, Site, count);
    for (size_t i = 0; i < count; i++)
        sites[i] = (Site){.replacement = replacements[i],
                          .extent = replacements[i].pattern->extents[replacements[i].extent]};
    LLVMValueRef host = chart_host(chart, sites[0].extent->nodes[0].item)->function;
    if (host != function)
        find_copies(&replacer, host);
    replace_all(&replacer, sites, count);
    LLVMDisposeBuilder(replacer.builder);
    arena_release(&replacer.arena);
    if (!bridge_sweep(function) ||
        !bridge_run_function_passes(function, chart->shrinker->target.size->machine,
                                    "dce,simplifycfg"))
        return false;
    silent_pin_starts(function);
    return true;
}
