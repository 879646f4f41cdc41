#include "pipeline/known_calls.h"

#include "cost/call_graph.h"
#include "pipeline/exclude.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"

bool known_calls_may_gain_users(LLVMValueRef global)
{
    static const char *const PREFIXES[] = {"__", "_Unwind_", "feget", "feset", "sincos"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (strncmp(name_of(global), PREFIXES[i], strlen(PREFIXES[i])) == 0)
            return true;
    return bridge_has_library_name(global);
}

/* Its variables move to the heap, and it may outlive those of its caller. */
static bool is_coroutine(LLVMValueRef function)
{
    return attribute_find(function, -1, "presplitcoroutine") != NULL;
}

static bool has_only_known_calls(LLVMValueRef function)
{
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use) ||
            LLVMGetCalledFunctionType(LLVMGetUser(use)) != LLVMGlobalGetValueType(function) ||
            is_coroutine(function_of(LLVMGetUser(use))))
            return false;
    return has_local_linkage(function) && LLVMGetFirstUse(function) &&
           !exclude_is_marked(function) && !is_coroutine(function) &&
           !attribute_find(function, -1, "naked") && !known_calls_may_gain_users(function);
}

unsigned known_calls_position(LLVMValueRef parameter)
{
    unsigned position = 0;
    while ((parameter = LLVMGetPreviousParam(parameter)))
        position++;
    return position;
}

bool known_calls_has_attribute(LLVMValueRef parameter, const char *name)
{
    return attribute_find(LLVMGetParamParent(parameter), (int)known_calls_position(parameter) + 1,
                          name) != NULL;
}

void known_calls_add_attribute(LLVMValueRef parameter, const char *name, uint64_t value)
{
    attribute_add(LLVMGetParamParent(parameter), (int)known_calls_position(parameter) + 1,
                  attribute_create_number(LLVMGetTypeContext(LLVMTypeOf(parameter)), name, value));
}

/* These make it a copy, or give its attributes a meaning in the calling convention. */
static bool is_plain_pointer(LLVMValueRef parameter)
{
    static const char *const SPECIAL[] = {"byref",        "byval", "inalloca",  "nest",
                                          "preallocated", "sret",  "swifterror"};
    for (size_t i = 0; i < COUNT_OF(SPECIAL); i++)
        if (known_calls_has_attribute(parameter, SPECIAL[i]))
            return false;
    return type_kind_of(parameter) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(parameter)) == 0;
}

ValueList known_calls_pointer_parameters(Arena *arena, LLVMModuleRef module)
{
    CallGraph graph = call_graph_build(arena, module, CALLS_DIRECT);
    LLVMValueRef *by_component = ARENA_NEW(arena, LLVMValueRef, graph.nodes.count);
    for (size_t i = 0; i < graph.nodes.count; i++)
        if (!graph.nodes.items[i].recursive && has_only_known_calls(graph.nodes.items[i].function))
            by_component[graph.nodes.items[i].component] = graph.nodes.items[i].function;
    ValueList parameters = {0};
    for (size_t i = graph.nodes.count; i-- > 0;)
        for (unsigned j = 0; by_component[i] && j < LLVMCountParams(by_component[i]); j++)
            if (is_plain_pointer(LLVMGetParam(by_component[i], j)))
                VECTOR_PUSH(arena, &parameters, LLVMGetParam(by_component[i], j));
    return parameters;
}
