#include "merge/draft.h"

#include "pipeline/stage.h"
#include "support/hash.h"
#include "llvm/ir.h"

/* In the probe table: a probe that is in the current draft and has no size yet. */
#define PENDING (NO_INDEX - 1)

enum {
    PROBE_CELL_BYTES = 8,
};

Draft draft_begin(Merger *merger)
{
    return (Draft){.merger = merger, .scratch = scratch_begin(merger->module)};
}

static uint32_t add_keyed(Draft *draft, LLVMValueRef global, uint64_t key)
{
    VECTOR_PUSH(&draft->arena, &draft->globals, global);
    VECTOR_PUSH(&draft->arena, &draft->keys, key);
    if (key)
        map_put(&draft->merger->arena, &draft->merger->probes_by_key, key, PENDING);
    return (uint32_t)draft->globals.count - 1;
}

uint32_t draft_add(Draft *draft, LLVMValueRef global)
{
    return add_keyed(draft, global, 0);
}

/* Equal for constants that take about as many bytes to load. */
static uint64_t constant_class(LLVMValueRef constant)
{
    if (!constant)
        return 0;
    LLVMValueRef global = bridge_underlying_global(constant);
    if (global)
        return 1 + (uint64_t)bridge_is_dso_local(global);
    if (type_kind_of(constant) != LLVMIntegerTypeKind || !LLVMIsAConstantInt(constant) ||
        LLVMGetIntTypeWidth(LLVMTypeOf(constant)) > 64)
        return 3 + (uint64_t)(LLVMIsNull(constant) != 0);
    long long value = LLVMConstIntGetSExtValue(constant);
    uint64_t magnitude = value < 0 ? ~(uint64_t)value : (uint64_t)value;
    return hash_add(value < 0, magnitude ? 64 - (uint64_t)__builtin_clzll(magnitude) : 0);
}

static uint64_t function_class(LLVMValueRef function)
{
    uint64_t key =
        hash_add(map_key(LLVMGlobalGetValueType(function)), LLVMGetFunctionCallConv(function));
    for (int index = 1; index <= attributes_last_index(function); index++)
        key = hash_add(key, map_key(attribute_find(function, index, "byval")));
    return hash_add(key, attribute_find(function, 1, "sret") != NULL);
}

static uint64_t route_key(Draft *draft, const Route *route, LLVMValueRef member, bool is_thunk)
{
    const Body *body =
        merger_body(draft->merger, map_get(&draft->merger->by_function, map_key(member)));
    uint64_t key =
        hash_add(hash_add(function_class(member), function_class(route->function)), is_thunk);
    key = hash_add(key, body->family);
    const Plan *plan = route->plan;
    if (!plan)
        return key | 1U;
    key = hash_bytes(key, plan->members[route->member].parameters,
                     LLVMCountParams(member) * sizeof(uint32_t));
    key = hash_add(key,
                   plan->has_identifier ? (uint64_t)__builtin_clz(route->member * 2 + 1) + 1 : 0);
    for (size_t i = 0; i < plan->columns.count; i++)
        if (plan->columns.items[i].delivery == DELIVER_ARGUMENT)
            key = hash_add(key, constant_class(plan->columns.items[i].values[route->member]));
    return key | 1U;
}

static LLVMValueRef probe_cell(LLVMBuilderRef builder, LLVMValueRef probe, unsigned index)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(probe));
    LLVMValueRef offset =
        LLVMConstInt(LLVMInt32TypeInContext(context), (uint64_t)index * PROBE_CELL_BYTES, false);
    return LLVMBuildGEP2(builder, LLVMInt8TypeInContext(context), LLVMGetParam(probe, 0), &offset,
                         1, "");
}

/* Loading every argument makes the probe blind to their order, as real callers mostly are. */
static LLVMValueRef build_call_probe(Draft *draft, const Route *route, LLVMValueRef member)
{
    LLVMContextRef context = route->rules->context;
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
    LLVMValueRef probe =
        LLVMAddFunction(draft->merger->module, "",
                        LLVMFunctionType(LLVMVoidTypeInContext(context), &pointer, 1, false));
    AttributeList attributes = attributes_at(&draft->arena, member, -1);
    for (unsigned i = 0; i < attributes.count; i++)
        if (rules_attribute(route->rules, attributes.items[i]) == ROLE_SETTING)
            attribute_add(probe, -1, attributes.items[i]);

    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, probe, ""));
    LLVMValueRef *arguments = ARENA_NEW(&draft->arena, LLVMValueRef, LLVMCountParams(member));
    for (unsigned i = 0; i < LLVMCountParams(member); i++)
        arguments[i] = LLVMBuildLoad2(builder, LLVMTypeOf(LLVMGetParam(member, i)),
                                      probe_cell(builder, probe, i + 1), "");
    LLVMValueRef call = calls_build(builder, route, &(CallRequest){.arguments = arguments});
    LLVMValueRef result =
        calls_result(builder, route, call, LLVMGetReturnType(LLVMGlobalGetValueType(member)));
    LLVMBuildStore(builder, result ? result : LLVMGetParam(probe, 0), LLVMGetParam(probe, 0));
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    return probe;
}

uint64_t draft_add_call_probe(Draft *draft, const Route *route, LLVMValueRef member)
{
    uint64_t key = route_key(draft, route, member, false);
    if (map_get(&draft->merger->probes_by_key, key) == NO_INDEX)
        add_keyed(draft, build_call_probe(draft, route, member), key);
    return key;
}

uint64_t draft_add_thunk(Draft *draft, const Route *route, LLVMValueRef member)
{
    uint64_t key = route_key(draft, route, member, true);
    if (map_get(&draft->merger->probes_by_key, key) == NO_INDEX) {
        LLVMValueRef thunk = bridge_function_like(member);
        calls_build_thunk(route, thunk);
        add_keyed(draft, thunk, key);
    }
    return key;
}

bool draft_measure(Draft *draft)
{
    Merger *merger = draft->merger;
    draft->sizes = ARENA_NEW(&draft->arena, TrueSize, draft->globals.count);
    bool compiled =
        merger_compile(merger, draft->globals.items, draft->globals.count, draft->sizes);
    for (size_t i = 0; i < draft->keys.count; i++) {
        if (!draft->keys.items[i])
            continue;
        map_put(&merger->arena, &merger->probes_by_key, draft->keys.items[i],
                compiled ? (uint32_t)merger->probes.count : NO_INDEX);
        VECTOR_PUSH(&merger->arena, &merger->probes,
                    (ProbeSize){draft->sizes[i].bytes, draft->sizes[i].frame_bytes});
    }
    return compiled;
}

ProbeSize draft_probe_size(const Merger *merger, uint64_t key)
{
    return merger->probes.items[map_get(&merger->probes_by_key, key)];
}

void draft_discard(Draft *draft)
{
    scratch_discard(&draft->scratch);
    arena_release(&draft->arena);
}

void draft_drop(Draft *draft, LLVMValueRef invalid, const uint32_t *members, size_t count)
{
    ValueList functions = {0};
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(&draft->arena, &functions, merger_at(draft->merger, members[i])->function);
    stage_drop_draft(draft->merger->options->stage, invalid, functions);
}

Reason draft_explain(Draft *draft, const uint32_t *members, size_t count)
{
    for (size_t i = 0; i < draft->globals.count; i++) {
        LLVMValueRef global = draft->globals.items[i];
        if (LLVMIsAFunction(global) && !bridge_function_is_valid(global)) {
            draft_drop(draft, global, members, count);
            return REASON_INVALID_IR;
        }
    }
    return REASON_UNMEASURABLE;
}
