/* A load through such a parameter cannot fault, so it may leave a loop that runs it only sometimes,
 * and its guard goes along. LLVM learns this only by inlining into the variable's owner.
 *
 * A caller's own attributes are not passed on: a C++ reference may have been deleted since.
 */
#include "pipeline/readable.h"

#include "cost/call_graph.h"
#include "pipeline/exclude.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

#include <llvm-c/Target.h>

typedef struct {
    uint64_t bytes;
    uint64_t alignment;
} Extent;

typedef struct {
    Arena arena;
    LLVMTargetDataRef layout;
    Map by_parameter;
    VECTOR(Extent) extents;
} Marker;

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static bool has_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, index, attribute_kind(name)) != NULL;
}

static Extent extent_of_object(const Marker *marker, LLVMValueRef object)
{
    uint64_t bytes = 0;
    if (LLVMIsAAllocaInst(object) && bridge_is_static_alloca(object, &bytes))
        return (Extent){bytes, LLVMGetAlignment(object)};
    if (LLVMIsAGlobalVariable(object) && has_local_linkage(object) && !LLVMIsThreadLocal(object) &&
        !LLVMGetSection(object))
        return (Extent){LLVMABISizeOfType(marker->layout, LLVMGlobalGetValueType(object)),
                        MAX(LLVMGetAlignment(object), 1U)};
    uint32_t known = map_get(&marker->by_parameter, map_key(object));
    return known < marker->extents.count ? marker->extents.items[known] : (Extent){0};
}

static Extent extent_of(const Marker *marker, LLVMValueRef pointer)
{
    BridgeAddress address;
    if (!LLVMIsAGetElementPtrInst(pointer))
        return extent_of_object(marker, pointer);
    if (!bridge_decompose_address(pointer, &address) || address.index)
        return (Extent){0};
    Extent whole = extent_of_object(marker, LLVMGetOperand(pointer, 0));
    uint64_t offset = (uint64_t)LLVMConstIntGetSExtValue(address.offset);
    if (offset >= whole.bytes)
        return (Extent){0};
    uint64_t both = offset | whole.alignment;
    return (Extent){whole.bytes - offset, both & -both};
}

static bool has_only_known_callers(LLVMValueRef function)
{
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use) ||
            LLVMGetCalledFunctionType(LLVMGetUser(use)) != LLVMGlobalGetValueType(function))
            return false;
    return has_local_linkage(function) && LLVMGetFirstUse(function);
}

/* Other attributes make it a copy, or give its alignment a meaning in the calling convention. */
static bool is_plain_pointer(LLVMValueRef function, unsigned parameter)
{
    static const char *const SPECIAL[] = {"align", "byref", "byval",        "dereferenceable",
                                          "sret",  "nest",  "preallocated", "inalloca"};
    for (size_t i = 0; i < COUNT_OF(SPECIAL); i++)
        if (has_attribute(function, parameter + 1, SPECIAL[i]))
            return false;
    return type_kind_of(LLVMGetParam(function, parameter)) == LLVMPointerTypeKind;
}

static void add_attribute(LLVMValueRef function, unsigned parameter, const char *name,
                          uint64_t value)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMAddAttributeAtIndex(function, parameter + 1,
                            LLVMCreateEnumAttribute(context, attribute_kind(name), value));
}

static void mark_function(Marker *marker, LLVMValueRef function)
{
    /* A coroutine may outlive its caller's variables. */
    if (!has_only_known_callers(function) || exclude_is_marked(function) ||
        has_attribute(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                      "presplitcoroutine"))
        return;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        if (!is_plain_pointer(function, i))
            continue;
        Extent least = {UINT64_MAX, UINT64_MAX};
        FOR_EACH_USE (use, function) {
            Extent passed = extent_of(marker, LLVMGetOperand(LLVMGetUser(use), i));
            least =
                (Extent){MIN(least.bytes, passed.bytes), MIN(least.alignment, passed.alignment)};
        }
        if (!least.bytes)
            continue;
        add_attribute(function, i, "dereferenceable", least.bytes);
        add_attribute(function, i, "align", least.alignment);
        map_put(&marker->arena, &marker->by_parameter, map_key(LLVMGetParam(function, i)),
                (uint32_t)marker->extents.count);
        VECTOR_PUSH(&marker->arena, &marker->extents, least);
    }
}

void readable_mark_parameters(LLVMModuleRef module)
{
    Marker marker = {.layout = LLVMGetModuleDataLayout(module)};
    CallGraph graph = call_graph_build(&marker.arena, module, CALLS_DIRECT);
    LLVMValueRef *by_component = ARENA_NEW(&marker.arena, LLVMValueRef, graph.nodes.count);
    for (size_t i = 0; i < graph.nodes.count; i++)
        if (!graph.nodes.items[i].recursive)
            by_component[graph.nodes.items[i].component] = graph.nodes.items[i].function;
    /* Callers first. */
    for (size_t i = graph.nodes.count; i-- > 0;)
        if (by_component[i])
            mark_function(&marker, by_component[i]);
    arena_release(&marker.arena);
}
