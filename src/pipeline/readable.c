/* A load through such a parameter cannot fault, so it may leave a loop that runs it only sometimes,
 * and its guard goes along. LLVM learns this only by inlining into the variable's owner.
 *
 * A caller's own attributes are not passed on: a C++ reference may have been deleted since.
 */
#include "pipeline/readable.h"

#include "pipeline/known_calls.h"
#include "llvm/ir.h"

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

static Extent extent_of_object(const Marker *marker, LLVMValueRef object)
{
    uint64_t bytes = 0;
    if (LLVMIsAAllocaInst(object) && bridge_is_static_alloca(object, &bytes))
        return (Extent){bytes, MAX(LLVMGetAlignment(object), 1U)};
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

static void mark_parameter(Marker *marker, LLVMValueRef parameter)
{
    Extent least = {UINT64_MAX, UINT64_MAX};
    unsigned position = known_calls_position(parameter);
    FOR_EACH_USE (use, LLVMGetParamParent(parameter)) {
        Extent passed = extent_of(marker, LLVMGetOperand(LLVMGetUser(use), position));
        least = (Extent){MIN(least.bytes, passed.bytes), MIN(least.alignment, passed.alignment)};
    }
    if (!least.bytes)
        return;
    if (!known_calls_has_attribute(parameter, "dereferenceable"))
        known_calls_add_attribute(parameter, "dereferenceable", least.bytes);
    if (!known_calls_has_attribute(parameter, "align"))
        known_calls_add_attribute(parameter, "align", least.alignment);
    map_put(&marker->arena, &marker->by_parameter, map_key(parameter),
            (uint32_t)marker->extents.count);
    VECTOR_PUSH(&marker->arena, &marker->extents, least);
}

void readable_mark_parameters(LLVMModuleRef module)
{
    Marker marker = {.layout = LLVMGetModuleDataLayout(module)};
    ValueList parameters = known_calls_pointer_parameters(&marker.arena, module);
    for (size_t i = 0; i < parameters.count; i++)
        mark_parameter(&marker, parameters.items[i]);
    arena_release(&marker.arena);
}
