/* Phis and results are built as variables in memory, which LLVM then turns back into values. */
#include "region/outline.h"

#include "merge/locations.h"
#include "merge/weaken.h"
#include "llvm/debug.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/surgery.h"

#include <llvm-c/DebugInfo.h>

static const char TIDY_PASSES[] = "mem2reg,simplifycfg,early-cse,tailcallelim";

typedef struct {
    Arena arena;
    Rules *rules;
    const Chart *chart;
    const Pattern *pattern;
    const Extent *model;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMValueRef function;
    LLVMValueRef *results;    /* a variable for each */
    LLVMValueRef *parameters; /* what each is at its first use */
    LLVMValueRef exception;   /* a variable */
    LLVMBasicBlockRef finish;
    LLVMBasicBlockRef unwind;
    /* For each node. */
    LLVMBasicBlockRef *blocks;
    LLVMValueRef *values;
    LLVMValueRef *phis; /* a variable, or NULL */
} Outliner;

static LLVMValueRef original(const Outliner *outliner, uint32_t extent, uint32_t node)
{
    return chart_item(outliner->chart, outliner->pattern->extents[extent]->nodes[node].item)
        ->instruction;
}

static LLVMValueRef host_of(const Outliner *outliner, uint32_t extent)
{
    return function_of(original(outliner, extent, 0));
}

static LLVMTypeRef result_type(const Outliner *outliner)
{
    LLVMTypeRef *types = outliner->pattern->results.items;
    unsigned count = (unsigned)outliner->pattern->results.count;
    if (count > 1)
        return LLVMStructTypeInContext(outliner->context, types, count, false);
    return count ? types[0] : LLVMVoidTypeInContext(outliner->context);
}

static bool may_unwind(const Outliner *outliner)
{
    for (uint32_t i = 0; i < outliner->pattern->extent_count; i++) {
        Unwinding unwinding = outliner->pattern->extents[i]->unwinding;
        if (unwinding != UNWINDS_NEVER && (unwinding != UNWINDS_TO_CALLER ||
                                           !attribute_find(host_of(outliner, i), -1, "nounwind")))
            return true;
    }
    return false;
}

static void declare(Outliner *outliner)
{
    const Pattern *pattern = outliner->pattern;
    LLVMTypeRef *types = ARENA_NEW(&outliner->arena, LLVMTypeRef, pattern->argument_count);
    for (size_t i = 0, count = 0; i < pattern->parameters.count; i++)
        if (!pattern->parameters.items[i].is_private)
            types[count++] =
                LLVMTypeOf(pattern_input(pattern, 0, pattern->parameters.items[i].use)->value);
    LLVMValueRef host = host_of(outliner, 0);
    LLVMValueRef function = LLVMAddFunction(
        LLVMGetGlobalParent(host), "",
        LLVMFunctionType(result_type(outliner), types, pattern->argument_count, false));
    outliner->function = function;
    LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMSetUnnamedAddress(function, LLVMGlobalUnnamedAddr);
    LLVMSetFunctionCallConv(function, LLVMFastCallConv);
    if (LLVMGetSection(host))
        LLVMSetSection(function, LLVMGetSection(host));
    if (outliner->model->has_cleanups)
        LLVMSetPersonalityFn(function, LLVMGetPersonalityFn(host));
    AttributeList attributes = attributes_at(&outliner->arena, host, -1);
    for (unsigned i = 0; i < attributes.count; i++)
        if (rules_attribute(outliner->rules, attributes.items[i]) == ROLE_SETTING)
            attribute_add(function, -1, attributes.items[i]);
    attribute_set(function, "optsize", true);
    attribute_set(function, "minsize", true);
    attribute_set(function, "nounwind", !may_unwind(outliner));
    attribute_set(function, "noreturn", !outliner->model->exit_count);
}

/* A region of a region is named after the original host. */
static const char *with_suffix(Arena *arena, const char *name, size_t length, const char *suffix)
{
    const char *earlier = memmem(name, length, REGION_INFIX, strlen(REGION_INFIX));
    return arena_format(arena, "%.*s%s", (int)(earlier ? (size_t)(earlier - name) : length), name,
                        suffix);
}

static void add_name(Outliner *outliner, const char *suffix)
{
    const char *name = name_of(host_of(outliner, 0));
    name = with_suffix(&outliner->arena, name, strlen(name), suffix);
    LLVMSetValueName2(outliner->function, name, strlen(name));
    for (uint32_t i = 0; i < outliner->pattern->extent_count; i++) {
        LLVMMetadataRef model = LLVMGetSubprogram(host_of(outliner, i));
        if (!model)
            continue;
        size_t length = 0;
        name = bridge_subprogram_name(model, &length);
        bridge_subprogram_create(outliner->function,
                                 with_suffix(&outliner->arena, name, length, suffix), model);
        return;
    }
}

static LLVMValueRef build_private_slot(const Outliner *outliner, const Parameter *parameter)
{
    const Pattern *pattern = outliner->pattern;
    const Input *first = pattern_input(pattern, 0, parameter->use);
    LLVMValueRef slot = LLVMInstructionClone(first->root);
    LLVMInsertIntoBuilder(outliner->builder, slot);
    LLVMInstructionSetDebugLoc(slot, NULL);
    for (uint32_t i = 0; i < pattern->extent_count; i++)
        weaken_instruction(outliner->rules, slot, pattern_input(pattern, i, parameter->use)->root);
    return bridge_build_offset(outliner->builder, slot, first->offset);
}

static LLVMBasicBlockRef add_block(const Outliner *outliner)
{
    return LLVMAppendBasicBlockInContext(outliner->context, outliner->function, "");
}

static void build_entry(Outliner *outliner)
{
    const Pattern *pattern = outliner->pattern;
    Arena *arena = &outliner->arena;
    LLVMBuilderRef builder = outliner->builder;
    uint32_t node_count = outliner->model->node_count;
    LLVMPositionBuilderAtEnd(builder, add_block(outliner));
    outliner->results = ARENA_NEW(arena, LLVMValueRef, pattern->results.count);
    for (uint32_t i = 0; i < pattern->results.count; i++)
        outliner->results[i] = LLVMBuildAlloca(builder, outliner->pattern->results.items[i], "");
    outliner->blocks = ARENA_NEW(arena, LLVMBasicBlockRef, node_count);
    outliner->values = ARENA_NEW(arena, LLVMValueRef, node_count);
    outliner->phis = ARENA_NEW(arena, LLVMValueRef, node_count);
    for (uint32_t i = 0; i < node_count; i++) {
        LLVMValueRef instruction = original(outliner, 0, i);
        outliner->blocks[i] = add_block(outliner);
        if (LLVMIsAPHINode(instruction))
            outliner->phis[i] = LLVMBuildAlloca(builder, LLVMTypeOf(instruction), "");
        if (LLVMIsALandingPadInst(instruction) && !outliner->exception)
            outliner->exception = LLVMBuildAlloca(builder, LLVMTypeOf(instruction), "");
    }
    outliner->parameters = ARENA_NEW(arena, LLVMValueRef, pattern->parameters.count);
    for (unsigned i = 0, count = 0; i < pattern->parameters.count; i++)
        outliner->parameters[i] = pattern->parameters.items[i].is_private
                                      ? build_private_slot(outliner, &pattern->parameters.items[i])
                                      : LLVMGetParam(outliner->function, count++);
    LLVMBuildBr(builder, outliner->blocks[0]);
}

static void build_ends(Outliner *outliner)
{
    LLVMBuilderRef builder = outliner->builder;
    uint32_t count = (uint32_t)outliner->pattern->results.count;
    LLVMValueRef *values = ARENA_NEW(&outliner->arena, LLVMValueRef, count);
    outliner->finish = add_block(outliner);
    LLVMPositionBuilderAtEnd(builder, outliner->finish);
    for (uint32_t i = 0; i < count; i++)
        values[i] =
            LLVMBuildLoad2(builder, outliner->pattern->results.items[i], outliner->results[i], "");
    if (count > 1)
        LLVMBuildAggregateRet(builder, values, count);
    else if (count)
        LLVMBuildRet(builder, values[0]);
    else
        LLVMBuildRetVoid(builder);
    if (!outliner->exception)
        return;
    outliner->unwind = add_block(outliner);
    LLVMPositionBuilderAtEnd(builder, outliner->unwind);
    LLVMBuildResume(builder, LLVMBuildLoad2(builder, LLVMGetAllocatedType(outliner->exception),
                                            outliner->exception, ""));
}

static LLVMValueRef build_use(const Outliner *outliner, uint32_t index)
{
    const Pattern *pattern = outliner->pattern;
    const Use *use = &outliner->model->uses.items[index];
    uint32_t parameter = pattern->parameter_of[index];
    if (parameter != NO_INDEX)
        return bridge_build_offset(
            outliner->builder, outliner->parameters[parameter],
            use->input->offset -
                pattern_input(pattern, 0, pattern->parameters.items[parameter].use)->offset);
    LLVMValueRef root = use->node != NO_INDEX ? outliner->values[use->node] : use->input->root;
    return bridge_build_offset(outliner->builder, root, use->input->offset);
}

static void build_exit(const Outliner *outliner, const Way *way)
{
    const Extent *model = outliner->model;
    size_t result = outliner->pattern->outputs.count;
    for (uint32_t i = 0; i < way->exit; i++)
        result += model->exits[i].joined.count;
    for (uint32_t i = 0; i < way->use_count; i++)
        LLVMBuildStore(outliner->builder, build_use(outliner, way->first_use + i),
                       outliner->results[result + i]);
    uint32_t last = (uint32_t)outliner->pattern->results.count - 1;
    if (model->exit_count > 1)
        LLVMBuildStore(outliner->builder,
                       LLVMConstInt(outliner->pattern->results.items[last], way->exit, false),
                       outliner->results[last]);
    LLVMBuildBr(outliner->builder, outliner->finish);
}

static void store_phis(const Outliner *outliner, const Way *way)
{
    for (uint32_t i = 0; i < way->use_count; i++)
        LLVMBuildStore(outliner->builder, build_use(outliner, way->first_use + i),
                       outliner->phis[extent_find(outliner->model, way->link->target + i)]);
}

static void build_way(const Outliner *outliner, const Way *way)
{
    if (way->node != NO_INDEX) {
        store_phis(outliner, way);
        LLVMBuildBr(outliner->builder, outliner->blocks[way->node]);
    } else if (way->exit == EXIT_UNWIND) {
        LLVMBuildBr(outliner->builder, outliner->unwind);
    } else {
        build_exit(outliner, way);
    }
}

/* Each invoke gets a pad of its own, so that the original's can be an ordinary block. */
static void build_pad(const Outliner *outliner)
{
    LLVMValueRef pad = LLVMBuildLandingPad(outliner->builder,
                                           LLVMGetAllocatedType(outliner->exception), NULL, 0, "");
    LLVMSetCleanup(pad, true);
    LLVMBuildStore(outliner->builder, pad, outliner->exception);
}

static LLVMValueRef build_copy(const Outliner *outliner, uint32_t index)
{
    const Node *node = &outliner->model->nodes[index];
    LLVMValueRef model = original(outliner, 0, index);
    LLVMValueRef copy = LLVMIsAInvokeInst(model) && node->way_count == 1
                            ? bridge_call_like(model)
                            : LLVMInstructionClone(model);
    /* An invoke cannot say that it must not become a jump, as one with spare x87 results must. */
    if (LLVMIsAInvokeInst(model) && LLVMIsACallInst(copy) &&
        type_kind_of(copy) == LLVMStructTypeKind)
        LLVMSetTailCallKind(copy, LLVMTailCallKindNoTail);
    for (uint32_t i = 0; i < node->use_count; i++) {
        unsigned position = outliner->model->uses.items[node->first_use + i].input->position;
        bool is_callee = is_call(copy) && position >= LLVMGetNumArgOperands(copy);
        LLVMSetOperand(copy, is_callee ? (unsigned)LLVMGetNumOperands(copy) - 1 : position,
                       build_use(outliner, node->first_use + i));
    }
    LLVMInsertIntoBuilder(outliner->builder, copy);
    LLVMInstructionSetDebugLoc(copy, locations_unknown(outliner->function));
    /* Counts are of one place, and these calls go on to other places too. */
    LLVMSetMetadata(copy, LLVMGetMDKindIDInContext(outliner->context, "prof", 4), NULL);
    for (uint32_t i = 0; i < outliner->pattern->extent_count; i++)
        weaken_instruction(outliner->rules, copy, original(outliner, i, index));
    return copy;
}

static LLVMValueRef build_value(const Outliner *outliner, uint32_t index)
{
    LLVMValueRef model = original(outliner, 0, index);
    if (LLVMIsAPHINode(model) || LLVMIsALandingPadInst(model))
        return LLVMBuildLoad2(outliner->builder, LLVMTypeOf(model),
                              outliner->phis[index] ? outliner->phis[index] : outliner->exception,
                              "");
    return build_copy(outliner, index);
}

static void keep_output(const Outliner *outliner, uint32_t node)
{
    const IndexList *outputs = &outliner->pattern->outputs;
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->items[i] == node)
            LLVMBuildStore(outliner->builder, outliner->values[node], outliner->results[i]);
}

static void build_node(const Outliner *outliner, uint32_t index)
{
    const Node *node = &outliner->model->nodes[index];
    const Way *ways = outliner->model->ways.items + node->first_way;
    LLVMPositionBuilderAtEnd(outliner->builder, outliner->blocks[index]);
    LLVMValueRef value = outliner->values[index] = build_value(outliner, index);
    for (uint32_t i = 0; i < node->way_count; i++) {
        if (LLVMIsATerminatorInst(value)) {
            LLVMSetSuccessor(value, i, add_block(outliner));
            LLVMPositionBuilderAtEnd(outliner->builder, LLVMGetSuccessor(value, i));
        }
        if (LLVMIsAInvokeInst(value) && i == 1)
            build_pad(outliner);
        else
            keep_output(outliner, index);
        build_way(outliner, &ways[i]);
    }
}

LLVMValueRef outline_build(Shrinker *shrinker, const Chart *chart, const Pattern *pattern,
                           const char *suffix)
{
    LLVMContextRef context = shrinker->rules.context;
    Outliner outliner = {.rules = &shrinker->rules,
                         .chart = chart,
                         .pattern = pattern,
                         .model = pattern->extents[0],
                         .context = context,
                         .builder = LLVMCreateBuilderInContext(context)};
    declare(&outliner);
    if (suffix)
        add_name(&outliner, suffix);
    LLVMSetCurrentDebugLocation2(outliner.builder, locations_unknown(outliner.function));
    build_entry(&outliner);
    build_ends(&outliner);
    for (uint32_t i = 0; i < outliner.model->node_count; i++)
        build_node(&outliner, i);
    LLVMDisposeBuilder(outliner.builder);
    arena_release(&outliner.arena);
    if (bridge_function_is_valid(outliner.function) &&
        bridge_run_function_passes(outliner.function, shrinker->target.size->machine, TIDY_PASSES))
        return outliner.function;
    shrinker_drop_draft(shrinker, outliner.function,
                        chart_host(chart, outliner.model->nodes[0].item)->function);
    LLVMDeleteFunction(outliner.function);
    return NULL;
}
